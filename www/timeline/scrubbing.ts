// Between times and the page: where a time is drawn, and which time a pointer or a key asks for.

import type { Session } from "../core/session.ts";
import { whenMeant } from "../ui/gesture.ts";
import { clamp, type Span } from "./window.ts";

type Pointed = PointerEvent & { currentTarget: HTMLElement };
type PointerHandlers = Record<"onPointerDown" | "onPointerMove" | "onLostPointerCapture", (event: Pointed) => void>;

/** The style that puts an element at a time, or between two, on a track that shows `span`. */
export function place([first, last]: Span, from: number, to?: number): { left: string; width?: string } {
  const percent = (time: number): number => 100 * clamp((time - first) / (last - first), 0, 1);
  return { left: `${percent(from)}%`, ...(to === undefined ? {} : { width: `${percent(to) - percent(from)}%` }) };
}

/** The tracks that are being dragged. A finger's pointer is captured from the start, so that does not tell. */
const dragged = new WeakSet<HTMLElement>();

/** Reports the time under a mouse, pen or finger for as long as it is down, unless it scrolls the page. */
export function dragging(
  span: Span,
  onTime: (time: number) => void,
  onHeld?: (held: boolean) => void,
  trackOf: (element: HTMLElement) => HTMLElement | null = (element) => element,
): PointerHandlers {
  const report = (element: HTMLElement, { clientX }: PointerEvent): void => {
    const [first, last] = span;
    const box = trackOf(element)?.getBoundingClientRect();
    if (box) onTime(first + (last - first) * clamp((clientX - box.left) / box.width, 0, 1));
  };
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      const element = event.currentTarget;
      element.setPointerCapture(event.pointerId);
      onHeld?.(true);
      whenMeant(event, (meant) => {
        dragged.add(element);
        report(element, meant);
      });
    },
    onPointerMove(event) {
      const element = event.currentTarget;
      if (dragged.has(element) && element.hasPointerCapture(event.pointerId)) report(element, event);
    },
    onLostPointerCapture({ target, currentTarget }) {
      if (target !== currentTarget) return;
      dragged.delete(currentTarget);
      onHeld?.(false);
    },
  };
}

const DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** A slider's keys: arrows move by a tick, or a second with Shift. The character does not hear them. */
export function keying(
  session: Session,
  time: number,
  onTime: (time: number) => void,
  onTick = (direction: number): void => onTime(time + direction / Number(session.values.get("sim.rate"))),
): (event: KeyboardEvent) => void {
  return (event) => {
    const [first, last] = session.status.span;
    const direction = DIRECTIONS[event.code];
    const target = { PageDown: time - 10, PageUp: time + 10, Home: first, End: last }[event.code];
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (target !== undefined) onTime(target);
    else if (direction && event.shiftKey) onTime(time + direction);
    else if (direction) onTick(direction);
    // Here Space is expected to play, and a jump would drop the rest of the recording.
    else if (event.code === "Space" && !session.playing) session.attempt(() => session.play());
    else if (event.code === "Space" && session.driver !== "player") session.attempt(() => session.pause());
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

/** The keys that move the playhead, for whatever seeks when it is clicked. Controls inside it keep their own. */
export function playheadKeys(session: Session): (event: KeyboardEvent) => void {
  const scrub = (time: number): void => session.attempt(() => session.rewind.scrub(time));
  const nudge = (direction: number): void => session.attempt(() => session.rewind.nudge(direction));
  return (event) => {
    if (event.target === event.currentTarget) keying(session, session.status.time, scrub, nudge)(event);
  };
}
