// Keys, by their physical place. A focused control keeps the keys that it needs.

import type { Session } from "../core/session.ts";
import type { Overlay } from "../pkg/footwork.js";
import type { Controls } from "./controls.ts";

export const OVERLAYS: Overlay[] = ["skeleton", "capsule", "arrows", "footprints"];

const PRESSABLE = "button, summary, select, [type=checkbox]";

function belongsToFocus({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog[open], input:not([type=range], [type=checkbox]), textarea")) return true;
  if (code.startsWith("Arrow")) return target.matches("[type=range], select");
  return code === "Space" && target.matches(PRESSABLE);
}

export function listenToKeys(session: Session, controls: Controls, showHelp: () => void): void {
  const once: Record<string, () => void> = {
    Space: () => controls.jump(),
    KeyP: () => (session.playing ? session.pause() : session.play()),
    Digit6: showHelp,
    Digit9: () => session.arrange({ overlays: session.layout.overlays.length > 0 ? [] : OVERLAYS }),
  };
  const repeating: Record<string, () => void> = {
    Comma: () => session.step(-1),
    Period: () => session.step(1),
  };

  // A button or menu that was only clicked gives up its keys, or Space would press it again instead of jumping.
  let clicked: Element | null = null;
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element) || target.closest("dialog")) return;
    clicked = (target.closest("label")?.control ?? target).closest(PRESSABLE);
  });

  addEventListener("keydown", (event) => {
    if (event.code === "Tab") clicked = null;
    // macOS sends no key-up for a key that is released under Command.
    if (event.metaKey) controls.releaseAll();
    if (event.ctrlKey || event.altKey || event.metaKey || (event.target !== clicked && belongsToFocus(event))) return;
    const action = event.key === "?" ? showHelp : (once[event.code] ?? repeating[event.code]);
    if (action && (!event.repeat || event.code in repeating)) session.attempt(action);
    if (!action && !controls.press(event.code)) return;
    event.preventDefault();
    if (clicked instanceof HTMLElement) clicked.blur();
  });
  addEventListener("keyup", (event) => controls.release(event.code));
  addEventListener("blur", () => controls.releaseAll());
  addEventListener("contextmenu", () => controls.releaseAll());
}
