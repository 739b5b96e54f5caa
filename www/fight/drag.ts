// Dragging by pointer events, which a mouse and a finger send alike. HTML's own drag and drop has no touch.

import { useRef, useState } from "preact/hooks";

/** A press that travels fewer pixels than this is a click. */
const CLICK_TRAVEL = 6;

/** An item, and where the pointer has it in the window. */
export interface Dragged {
  item: number;
  x: number;
  y: number;
}

type Press = PointerEvent & { currentTarget: HTMLElement };

interface Handlers {
  onPointerDown: (event: Press) => void;
  onPointerMove: (event: Press) => void;
  onPointerUp: (event: Press) => void;
  onLostPointerCapture: (event: Press) => void;
  onClick: (event: MouseEvent) => void;
}

/** Returns what is being dragged, and what makes a button drag an item or, if it is only pressed, call `onPress`. */
export function useDrag(
  onDrop: (dropped: Dragged) => void,
): [Dragged | undefined, (item: number, onPress: (byKey: boolean) => void) => Handlers] {
  const [dragged, setDragged] = useState<Dragged>();
  const press = useRef<{ pointer: number; start: Dragged; moved: boolean } | undefined>(undefined);

  const follow = ({ pointerId, clientX: x, clientY: y }: Press): Dragged | undefined => {
    const held = press.current;
    if (held?.pointer !== pointerId) return undefined;
    held.moved ||= Math.hypot(x - held.start.x, y - held.start.y) >= CLICK_TRAVEL;
    return held.moved ? { item: held.start.item, x, y } : undefined;
  };

  const handlers = (item: number, onPress: (byKey: boolean) => void): Handlers => ({
    onPointerDown: (event) => {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      press.current = { pointer: event.pointerId, start: { item, x: event.clientX, y: event.clientY }, moved: false };
    },
    onPointerMove: (event) => event.pointerId === press.current?.pointer && setDragged(follow(event)),
    onPointerUp: (event) => {
      if (event.pointerId !== press.current?.pointer) return;
      const dropped = follow(event);
      press.current = undefined;
      setDragged(undefined);
      if (dropped) onDrop(dropped);
      else onPress(false);
    },
    onLostPointerCapture: (event) => {
      if (event.pointerId !== press.current?.pointer) return;
      press.current = undefined;
      setDragged(undefined);
    },
    // A second finger makes no click, so pointers act on release. The click that remains is the keyboard's.
    onClick: (event) => event.detail === 0 && onPress(true),
  });
  return [dragged, handlers];
}
