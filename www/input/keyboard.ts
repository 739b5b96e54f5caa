// Keys, by their physical place. A focused control keeps the keys that it needs.

import type { Session } from "../core/session.ts";
import type { Overlay } from "../pkg/footwork.js";
import type { Controls } from "./controls.ts";

export const OVERLAYS: Overlay[] = ["skeleton", "capsule", "arrows", "footprints"];

function belongsToFocus({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog[open], input:not([type=range], [type=checkbox]), textarea")) return true;
  if (code.startsWith("Arrow")) return target.matches("[type=range], select");
  return code === "Space" && target.matches("button, summary, select, [type=checkbox]");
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

  addEventListener("keydown", (event) => {
    // macOS sends no key-up for a key that is released under Command.
    if (event.metaKey) controls.releaseAll();
    if (event.ctrlKey || event.altKey || event.metaKey || belongsToFocus(event)) return;
    const action = event.key === "?" ? showHelp : (once[event.code] ?? repeating[event.code]);
    if (action && (!event.repeat || event.code in repeating)) session.attempt(action);
    if (action || controls.press(event.code)) event.preventDefault();
  });
  addEventListener("keyup", (event) => controls.release(event.code));
  addEventListener("blur", () => controls.releaseAll());
  addEventListener("contextmenu", () => controls.releaseAll());

  // A control that was clicked lets go of the focus, or Space would press it again instead of jumping.
  addEventListener("click", (event) => {
    if (event.detail === 0) return;
    setTimeout(() => {
      const focused = document.activeElement;
      if (focused instanceof HTMLElement && focused.matches(":is(button, summary, [type=checkbox]):not(dialog *)")) {
        focused.blur();
      }
    });
  });
}
