// A stick and buttons for the thumbs, over the picture.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Gait } from "../pkg/footwork.js";
import { titled } from "../ui/text.ts";
import type { Controls } from "./controls.ts";
import { CENTRED, Stick, type Tilt } from "./stick.ts";

const NEXT_GAIT: Record<Gait, Gait> = { walk: "jog", jog: "run", run: "sprint", sprint: "walk" };
/** The share of the pad's width that the knob travels from the middle. */
const TRAVEL = 0.32;

type Press = PointerEvent & { currentTarget: HTMLElement };

/** A second finger makes no click, so a press acts at once; the click that remains is the keyboard's. */
function onPress(action: () => void): { onPointerDown: () => void; onClick: (event: MouseEvent) => void } {
  return { onPointerDown: action, onClick: (event) => event.detail === 0 && action() };
}

function button(label: string, action: () => void, size?: "large"): JSX.Element {
  return (
    <button type="button" class={size} {...onPress(action)}>
      {label}
    </button>
  );
}

export function TouchControls({ controls }: { controls: Controls }): JSX.Element {
  const stick = useMemo(() => new Stick(), []);
  const [knob, setKnob] = useState<Tilt>(CENTRED);
  const [gait, setGait] = useState<Gait>("jog");

  const push = (right: number, forward: number): void => {
    const excess = Math.max(1, Math.hypot(right, forward));
    setKnob([right / excess, forward / excess]);
    controls.tilt("touch", stick.read(right, forward));
  };
  const follow = ({ currentTarget: pad, pointerId, clientX, clientY }: Press): void => {
    if (!pad.hasPointerCapture(pointerId)) return;
    const { x, y, width } = pad.getBoundingClientRect();
    push((clientX - x - width / 2) / (TRAVEL * width), (y + width / 2 - clientY) / (TRAVEL * width));
  };
  const grab = (event: Press): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  };
  const shift = (): void => {
    controls.setRestingGait(NEXT_GAIT[gait]);
    setGait(NEXT_GAIT[gait]);
  };
  const toggleMode = (): void => controls.setMode(controls.mode === "strafe" ? "orient" : "strafe");
  const { fighting } = controls;
  const gaitButton = (
    <button type="button" aria-label={`Gait: ${gait}`} {...onPress(shift)}>
      {titled(gait)}
    </button>
  );

  return (
    <div class="touch">
      <div
        class="stick"
        role="application"
        aria-label="Touch stick: drag to move"
        onPointerDown={grab}
        onPointerMove={follow}
        onLostPointerCapture={() => push(0, 0)}
      >
        <span style={{ left: `${50 + 100 * TRAVEL * knob[0]}%`, top: `${50 - 100 * TRAVEL * knob[1]}%` }}>Move</span>
      </div>
      {fighting.hasButtons ? (
        <div class="moves">
          <button type="button" aria-pressed={fighting.isArmed} {...onPress(() => fighting.toggleSword())}>
            Sword
          </button>
          {gaitButton}
          {button("Jump", () => controls.jump())}
          {button("Dodge", () => fighting.make("dodge"))}
          {button("Kick", () => fighting.make("kick"))}
          {button("Lunge", () => fighting.attack(true))}
          {button("Attack", () => fighting.attack(false), "large")}
        </div>
      ) : (
        <>
          <div class="buttons">
            <button type="button" aria-pressed={controls.mode === "strafe"} {...onPress(toggleMode)}>
              Strafe
            </button>
            <button type="button" aria-label="Emote: play a gesture" {...onPress(() => controls.gesture())}>
              Emote
            </button>
            {gaitButton}
            {button("Roll", () => controls.roll())}
          </div>
          {button("Jump", () => controls.jump(), "large")}
        </>
      )}
    </div>
  );
}
