// What the user can ask of the character, whichever device asks.

import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { CREATURE_OVERLAYS } from "../creature/scene.ts";
import { type Gait, type Mode, type Overlay, type Sandbox, shove_chest } from "../pkg/footwork.js";
import { Fighting } from "./fighting.ts";
import { CENTRED, type Tilt } from "./stick.ts";

export const OVERLAYS: Overlay[] = ["skeleton", "capsule", "arrows", "footprints", "chains"];

/** Impulses in N·s: one that is always absorbed, and one that always fells. */
export const SHOVE = 60;
export const KNOCK_DOWN = 260;
/** Metres. */
export const DROP = 2;

/** The camera turns by whole steps of this many degrees, because its heading is recorded with the input. */
const YAW_STEP = 0.5;

/** Physical key codes, and the names of mouse and gamepad buttons. */
const RIGHT = ["KeyD", "ArrowRight"];
const LEFT = ["KeyA", "ArrowLeft"];
const FORWARD = ["KeyW", "ArrowUp"];
const BACK = ["KeyS", "ArrowDown"];
const RUN = ["ShiftLeft", "ShiftRight", "PadRB"];
const GAITS: [Gait, string[]][] = [
  ["sprint", ["KeyF", "MiddleButton", "PadRT"]],
  ["run", RUN],
  ["walk", ["KeyC", "PadLB"]],
];
const MOVES = [...RIGHT, ...LEFT, ...FORWARD, ...BACK];
/** Strafes for as long as it is held. */
const STRAFE = "PadLT";

/** One button plays these in turn. */
const GESTURES = ["wave", "cheer", "punch", "bow"];

export class Controls {
  readonly fighting: Fighting;
  private readonly down = new Set<string>();
  private readonly sticks = { touch: CENTRED, gamepad: CENTRED };
  private restingGait: Gait = "jog";
  private restingMode: Mode = "orient";
  private gestures = 0;
  private yawOwed = 0;
  private shoves = 0;

  constructor(
    private readonly session: Session,
    private readonly shell: Shell,
  ) {
    this.fighting = new Fighting(session, shell, this);
  }

  /** Returns whether this is a button that does something while held. */
  press(code: string): boolean {
    const drives = MOVES.includes(code) || code === STRAFE;
    if (!drives && !GAITS.some(([, codes]) => codes.includes(code))) return false;
    // A key that repeats while it is held would cut again a run that has just been rewound or put back.
    if (this.down.has(code)) return true;
    this.down.add(code);
    if (drives) this.session.attempt(() => this.session.takeOver());
    this.hold();
    return true;
  }

  release(code: string): void {
    if (this.down.delete(code)) this.hold();
  }

  /** The button that runs also makes an attack a long one. */
  get isRunning(): boolean {
    return RUN.some((code) => this.down.has(code));
  }

  releaseAll(): void {
    this.down.clear();
    this.hold();
  }

  tilt(device: "touch" | "gamepad", tilt: Tilt): void {
    if (String(tilt) === String(this.sticks[device])) return;
    this.sticks[device] = tilt;
    if (tilt !== CENTRED) this.session.attempt(() => this.session.takeOver());
    this.hold();
  }

  /** The gait while no button asks for another. */
  setRestingGait(gait: Gait): void {
    this.restingGait = gait;
    this.hold();
  }

  get mode(): Mode {
    return this.restingMode;
  }

  /** The mode while no button is held for another. */
  setMode(mode: Mode): void {
    this.restingMode = mode;
    this.hold();
    this.session.attempt(() => {
      this.session.takeOver();
      this.session.refresh("change");
    });
  }

  /** Turns the camera by these degrees, and multiplies its distance by `zoom`. */
  orbit(yaw: number, pitch: number, zoom: number): void {
    const turn = Math.round((this.yawOwed + yaw) / YAW_STEP) * YAW_STEP;
    this.yawOwed += yaw - turn;
    this.session.attempt(() => this.session.use((core) => core.orbit(turn, pitch, zoom)));
    this.shell.stage?.wake();
  }

  togglePlaying(): void {
    if (this.session.playing) this.session.pause();
    else this.session.play();
  }

  step(ticks: number): void {
    this.session.step(ticks);
  }

  toggleOverlays(): void {
    const ours: Overlay[] = this.fighting.hasButtons ? [...OVERLAYS, "sweeps", "shield"] : OVERLAYS;
    const all = this.session.status.creature ? CREATURE_OVERLAYS.map(([overlay]) => overlay) : ours;
    this.session.arrange({ overlays: this.session.layout.overlays.length > 0 ? [] : all });
  }

  jump(): void {
    this.perform((core) => core.jump());
  }

  roll(): void {
    this.perform((core) => core.roll());
  }

  gesture(): void {
    this.perform((core) => core.gesture(GESTURES[this.gestures++ % GESTURES.length] ?? ""));
  }

  /** Across the picture, where it shows best, and from each side in turn. */
  shove(impulse: number): void {
    this.act((core) => shove_chest(core, this.shoves++ % 2 === 0 ? 70 : -70, impulse));
  }

  drop(): void {
    this.act((core) => core.drop_from(DROP));
  }

  act(call: (core: Sandbox) => void): void {
    this.session.attempt(() => this.session.give(call));
  }

  /** Something that the character does, and so takes over from a recording. */
  perform(call: (core: Sandbox) => void): void {
    this.session.attempt(() => this.session.takeOver());
    this.act(call);
  }

  private hold(): void {
    const held = (codes: string[]): number => Number(codes.some((code) => this.down.has(code)));
    const gait = GAITS.find(([, codes]) => held(codes))?.[0] ?? this.restingGait;
    const keys: Tilt = [held(RIGHT) - held(LEFT), held(FORWARD) - held(BACK)];
    const [right, forward] = [keys, ...Object.values(this.sticks)].find((tilt) => tilt.some(Boolean)) ?? CENTRED;
    this.session.held = { right, forward, gait, mode: this.down.has(STRAFE) ? "strafe" : this.restingMode };
  }
}
