// Tells a press on a control from a scroll that happens to start on it.

/** Pixels. A browser has begun its scroll by the time that a finger has gone this far. */
const SLOP = 16;

/** A finger or a pen, which may be about to scroll. */
export function mayScroll({ pointerType }: PointerEvent): boolean {
  return pointerType === "touch" || pointerType === "pen";
}

/**
 * Calls `onMeant` once the press is known to be no scroll: at once for a mouse, and for a finger when it has moved
 * sideways or is lifted. It is given the event that settled it. The control needs `touch-action: pan-y`.
 */
export function whenMeant(down: PointerEvent, onMeant: (event: PointerEvent) => void): void {
  if (!mayScroll(down)) {
    onMeant(down);
    return;
  }
  const unsettled = new AbortController();
  const follow = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    const [across, along] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
    const isNear = Math.hypot(across, along) < SLOP;
    if (isNear && event.type === "pointermove") return;
    unsettled.abort();
    if (event.type !== "pointercancel" && (isNear || across > along)) onMeant(event);
  };
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, follow, { capture: true, signal: unsettled.signal });
  }
}
