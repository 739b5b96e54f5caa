// Light or dark: the system's choice, until the user makes one.

import { palette, type Theme } from "../pkg/footwork.js";
import { stored } from "./storage.ts";

export const THEME_KEY = "footwork.theme";
export const systemDark = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function preferredTheme(): Theme {
  const wanted = stored(THEME_KEY);
  return wanted === "dark" || (wanted !== "light" && systemDark.matches) ? "dark" : "light";
}

/** Colours a sandbox, with the viewer's own colour for each quantity. */
export function applyTheme(root: HTMLElement, theme: Theme): void {
  root.dataset.theme = theme;
  for (const [quantity, colour] of palette(theme)) root.style.setProperty(`--${quantity}`, colour);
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
