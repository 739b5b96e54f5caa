// A gamepad in the standard layout. Browsers send no events for one, so it is read once a frame.

import { type Controls, KNOCK_DOWN, SHOVE } from "./controls.ts";
import { CENTRED, DEAD_ZONE, Stick } from "./stick.ts";

const BUTTONS = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right".split(" ");
/** At full tilt, in degrees a second; and doublings of the distance a second. */
const ORBIT_SPEED = 150;
const ZOOM_SPEED = 1.5;

/** An embedding page's permissions can forbid gamepads, and asking then throws. */
function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}

/**
 * Returns the reader, which takes the seconds since the last frame and whether the pad is meant for this sandbox,
 * and returns whether there is a pad to go on reading.
 */
export function gamepadReader(controls: Controls): (elapsed: number, focused: boolean) => boolean {
  const stick = new Stick();
  let wasConnected = false;
  let held = new Set<string>();
  const actions: Record<string, () => void> = {
    A: () => controls.jump(),
    B: () => controls.drop(),
    X: () => controls.shove(SHOVE),
    Y: () => controls.shove(KNOCK_DOWN),
    LS: () => controls.roll(),
    RS: () => controls.gesture(),
    Back: () => controls.toggleOverlays(),
    Start: () => controls.togglePlaying(),
    Left: () => controls.step(-1),
    Right: () => controls.step(1),
  };
  const { fighting } = controls;
  /** These take the place of the others in a fight, or with the sword drawn. */
  const fightActions: Record<string, () => void> = {
    B: () => fighting.make("dodge"),
    X: () => fighting.attack(),
    Y: () => fighting.make("kick"),
    RS: () => fighting.toggleSword(),
    Left: () => fighting.quaff(),
    Right: () => fighting.gather(),
    Start: () => (fighting.isOver ? fighting.restart() : controls.togglePlaying()),
  };
  const act = (name: string): void => ((fighting.hasButtons && fightActions[name]) || actions[name])?.();

  return (elapsed, focused) => {
    const pads = focused ? connected() : [];
    if (pads.length === 0 && !wasConnected) return false;
    wasConnected = pads.length > 0;
    // Other layouts agree on little but the first stick and the first button.
    const pad = pads.find(({ mapping }) => mapping === "standard") ?? pads[0];
    const isStandard = pad?.mapping === "standard";
    const [right = 0, back = 0, yaw = 0, pitch = 0] = pad?.axes.slice(0, isStandard ? 4 : 2) ?? [];
    const now = new Set(BUTTONS.filter((_, index) => (isStandard || index === 0) && pad?.buttons[index]?.pressed));
    for (const name of now) if (!held.has(name) && !controls.press(`Pad${name}`)) act(name);
    for (const name of held) if (!now.has(name)) controls.release(`Pad${name}`);
    held = now;

    controls.tilt("gamepad", pad ? stick.read(right, -back) : CENTRED);
    const turn = (axis: number): number =>
      Math.abs(axis) > DEAD_ZONE ? axis * Math.abs(axis) * ORBIT_SPEED * elapsed : 0;
    const zoom = (Number(now.has("Down")) - Number(now.has("Up"))) * ZOOM_SPEED * elapsed;
    if (turn(yaw) || turn(pitch) || zoom) controls.orbit(turn(yaw), turn(pitch), 2 ** zoom);
    return wasConnected;
  };
}
