// Mouse and touch on the picture: drag to orbit, scroll or pinch to zoom, click or drag the body to use the tool.

import type { Shell } from "../core/shell.ts";
import { Spot } from "../pkg/footwork.js";
import type { Controls } from "./controls.ts";

const DEGREES_PER_PIXEL = 0.35;
/** A press that travels fewer pixels than this is a click. */
const CLICK_TRAVEL = 6;
const MIDDLE_BUTTON = 4;

/** What a press on the picture does. One that `press` takes is followed by drags and a release, and any other may click. */
export interface Hand {
  /** `hard` is with Shift. */
  click(spot: () => Spot, hard: boolean): void;
  press(spot: () => Spot): boolean;
  drag(spot: () => Spot): void;
  release(): void;
}

export function listenToPointer(canvas: HTMLCanvasElement, shell: Shell, controls: Controls, toolbox: Hand): void {
  const pointers = new Map<number, PointerEvent>();
  let travel = 0;
  /** The pointer that holds a joint. It takes no part in moving the camera. */
  let grabbing: number | undefined;

  // The core consumes a spot, so each use makes its own.
  const spot = (event: PointerEvent) => (): Spot =>
    new Spot(event.offsetX, event.offsetY, canvas.clientWidth, canvas.clientHeight);

  const watchMiddleButton = (event: PointerEvent): void => {
    if (event.buttons & MIDDLE_BUTTON) controls.press("MiddleButton");
    else controls.release("MiddleButton");
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.button === 0 && pointers.size === 0 && grabbing === undefined && toolbox.press(spot(event))) {
      grabbing = event.pointerId;
      return;
    }
    pointers.set(event.pointerId, event);
    travel = pointers.size > 1 ? CLICK_TRAVEL : 0;
    watchMiddleButton(event);
    // The middle button would otherwise start scrolling.
    if (event.button === 1) event.preventDefault();
  });

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId === grabbing) toolbox.drag(spot(event));
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    watchMiddleButton(event);
    travel += distance(event, last);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) controls.orbit(0, 0, distance(last, other) / distance(event, other));
    else if (travel >= CLICK_TRAVEL) {
      controls.orbit(
        (event.clientX - last.clientX) * DEGREES_PER_PIXEL,
        (event.clientY - last.clientY) * DEGREES_PER_PIXEL,
        1,
      );
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.has(event.pointerId) || event.button !== 0 || travel >= CLICK_TRAVEL) return;
    toolbox.click(spot(event), event.shiftKey);
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    if (event.pointerId === grabbing) {
      grabbing = undefined;
      toolbox.release();
    }
    controls.release("MiddleButton");
  });

  const zoom = (event: WheelEvent): void => {
    // A reader who is scrolling past an embedded sandbox keeps scrolling.
    if (!shell.focused) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    controls.orbit(0, 0, 2 ** (pixels / 600));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

/** At least one pixel, so that it can divide. */
function distance(a: PointerEvent, b: PointerEvent): number {
  return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
}
