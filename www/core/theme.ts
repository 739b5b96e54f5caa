// Light or dark: the system's choice, until the user makes one.

import { palette, type Theme } from "../pkg/footwork.js";

const KEY = "footwork.theme";

/** Storage throws where a browser blocks it, and the theme then lasts only for the visit. */
function withStorage<T>(call: (storage: Storage) => T): T | undefined {
  try {
    return call(localStorage);
  } catch {
    return undefined;
  }
}

export const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** Colours a sandbox in the preferred theme, with the viewer's own colour for each quantity. */
export function applyTheme(root: HTMLElement, choice?: Theme): Theme {
  if (choice) withStorage((storage) => storage.setItem(KEY, choice));
  const wanted = choice ?? withStorage((storage) => storage.getItem(KEY));
  const theme = wanted === "dark" || (wanted !== "light" && systemDark.matches) ? "dark" : "light";
  root.dataset.theme = theme;
  for (const [quantity, colour] of palette(theme)) root.style.setProperty(`--${quantity}`, colour);
  return theme;
}

/** By a whole id, or by the part before its dot. */
const QUANTITIES = new Map([
  ["accel", "acceleration"],
  ["movement", "acceleration"],
  ["speed", "velocity"],
  ["gait", "velocity"],
  ["input", "input"],
  ["yaw", "facing"],
  ["lean", "lean"],
  ["pivot", "pivot"],
  ["pivot.pulse", "facing"],
  ["foot_lock.left", "left"],
  ["foot_lock.right", "right"],
]);

/** The CSS variable that colours a signal or parameter, wherever it appears. */
export function colourOf(id: string): string {
  return `--${QUANTITIES.get(id) ?? QUANTITIES.get(id.split(".")[0] ?? "") ?? "neutral"}`;
}
