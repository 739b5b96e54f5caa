// A browser moves a slider to a finger as soon as it lands, even if the finger then scrolls the page.

import { mayScroll, whenMeant } from "../ui/gesture.ts";

/** Holds back what every slider inside `root` reports under a finger, until that is known to be a tap or a drag. */
export function guardSliders(root: HTMLElement): void {
  root.addEventListener("pointerdown", guard, { capture: true });
}

function guard(down: PointerEvent): void {
  const slider = down.target;
  if (!mayScroll(down) || !(slider instanceof HTMLInputElement) || slider.type !== "range") return;
  const root = down.currentTarget as HTMLElement;
  const before = slider.value;
  let wanted: string | undefined;

  const holding = new AbortController();
  const options = { capture: true, passive: true, signal: holding.signal };
  const holdBack = (event: Event): void => {
    if (event.target !== slider) return;
    event.stopPropagation();
    if (event.type === "input") wanted = slider.value;
    slider.value = before;
  };
  root.addEventListener("input", holdBack, options);
  root.addEventListener("change", holdBack, options);
  // A scroll cancels the pointer, but the slider goes on hearing the touch until it ends.
  for (const end of ["touchend", "touchcancel", "pointerup"]) {
    slider.addEventListener(end, () => setTimeout(() => holding.abort()), options);
  }
  for (const next of ["pointerdown", "keydown"]) {
    slider.addEventListener(next, (event) => event !== down && holding.abort(), options);
  }

  whenMeant(down, ({ type }) => {
    holding.abort();
    if (wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (type === "pointerup") slider.dispatchEvent(new Event("change", { bubbles: true }));
  });
}
