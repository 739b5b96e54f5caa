// The slots, and a handle over each item that lies within reach in the picture.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Fighting } from "../input/fighting.ts";
import { type ItemStatus, item_spot, type Potion, Spot } from "../pkg/footwork.js";
import { useTopic } from "../ui/hooks.ts";
import { titled } from "../ui/text.ts";
import { type Dragged, useDrag } from "./drag.ts";

const SLOTS = [0, 1, 2, 3];

/** Each has a flask of its own shape, as in the picture, and a sign on it. */
const FLASKS: Record<Potion, [outline: string, sign: string]> = {
  health: ["M10 3h4v5.3a7 7 0 1 1-4 0z", "M12 12v6M9 15h6"],
  stamina: ["M10 3h4v6l5.5 11q.7 2-1.5 2H6q-2.2 0-1.5-2L10 9z", "M13 12l-3 4h4l-3 4"],
};

interface Props {
  session: Session;
  fighting: Fighting;
  items: ItemStatus[];
}

export function Inventory({ session, fighting, items }: Props): JSX.Element {
  useTopic(session, "picture");
  const slots = useRef<HTMLFieldSetElement>(null);
  const picture = slots.current?.closest(".viewer")?.getBoundingClientRect();
  const layer = useRef<HTMLDivElement>(null);
  const corner = layer.current?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const placed = (x: number, y: number): { left: string; top: string } => ({
    left: `${x - corner.x}px`,
    top: `${y - corner.y}px`,
  });
  const slotAt = (at: Dragged): number =>
    [...(slots.current?.children ?? [])].findIndex((slot) => holds(slot.getBoundingClientRect(), at));

  const [dragged, draggable] = useDrag((dropped) => {
    const [slot, frame] = [slotAt(dropped), slots.current?.getBoundingClientRect()];
    if (slot >= 0) fighting.pickUp(dropped.item, slot);
    else if (picture && frame && holds(picture, dropped) && !holds(frame, dropped)) {
      const spot = new Spot(dropped.x - picture.x, dropped.y - picture.y, picture.width, picture.height);
      fighting.putDown(dropped.item, spot);
    }
  });
  const pickUp = (item: number, byKey: boolean): void => {
    const free = SLOTS.find((slot) => !items.some((each) => each.slot === slot));
    fighting.pickUp(item);
    // The handle is about to vanish, and the focus would go with it.
    if (byKey && free !== undefined) slots.current?.querySelectorAll("button")[free]?.focus();
  };

  const slot = (index: number): JSX.Element => {
    const item = items.findIndex((each) => each.slot === index);
    const potion = items[item]?.potion;
    return (
      <button
        key={index}
        type="button"
        class={dragged && slotAt(dragged) === index ? "target" : undefined}
        aria-label={`Slot ${index + 1}: ${potion ? `drink ${potion} potion` : "empty"}`}
        aria-disabled={!potion}
        aria-keyshortcuts={potion && "Delete"}
        title={potion ? `${titled(potion)} potion. Click to drink; drag or Delete to put down` : "Drag a potion here"}
        onKeyDown={({ code }) => potion && ["Delete", "Backspace"].includes(code) && fighting.putDown(item)}
        {...(potion && draggable(item, () => fighting.drink(item)))}
      >
        {potion && dragged?.item !== item && <Flask potion={potion} />}
      </button>
    );
  };

  const handle = ({ potion, lies_near }: ItemStatus, item: number): JSX.Element | undefined => {
    const seen = lies_near && picture && session.use((core) => item_spot(core, item, picture.width, picture.height));
    // One that is being dragged must stay, or it would lose its pointer.
    if (!seen && !(dragged?.item === item && items[item]?.slot === undefined)) return undefined;
    return (
      <button
        key={item}
        type="button"
        class={`handle ${potion}`}
        style={seen ? placed(picture.x + (seen[0] ?? 0), picture.y + (seen[1] ?? 0)) : { opacity: 0 }}
        aria-label={`Pick up ${potion} potion`}
        title={`${titled(potion)} potion. Click, or drag it to a slot`}
        {...draggable(item, (byKey) => pickUp(item, byKey))}
      />
    );
  };

  const carried = dragged && items[dragged.item];
  return (
    <>
      <fieldset ref={slots} class="slots" aria-label="Inventory">
        {SLOTS.map(slot)}
      </fieldset>
      <div ref={layer} class="lying">
        {items.map(handle)}
        {carried && (
          <span class="carried" style={placed(dragged.x, dragged.y)}>
            <Flask potion={carried.potion} />
          </span>
        )}
      </div>
    </>
  );
}

function Flask({ potion }: { potion: Potion }): JSX.Element {
  const [outline, sign] = FLASKS[potion];
  return (
    <svg class={`flask ${potion}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={outline} />
      <path d={sign} />
    </svg>
  );
}

function holds({ left, right, top, bottom }: DOMRect, { x, y }: Dragged): boolean {
  return left <= x && x <= right && top <= y && y <= bottom;
}
