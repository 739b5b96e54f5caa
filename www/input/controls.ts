// What the user can ask of the character, whichever device asks.

import type { Session } from "../core/session.ts";
import type { Gait, Sandbox } from "../pkg/footwork.js";

/** Impulses in N·s: one that is always absorbed, and one that always fells. */
export const SHOVE = 60;
export const KNOCK_DOWN = 260;
/** Metres. */
export const DROP = 2;

/** Physical key codes, and the name of a mouse button. */
const RIGHT = ["KeyD", "ArrowRight"];
const LEFT = ["KeyA", "ArrowLeft"];
const FORWARD = ["KeyW", "ArrowUp"];
const BACK = ["KeyS", "ArrowDown"];
const GAITS: [Gait, string[]][] = [
  ["sprint", ["KeyF", "MiddleButton"]],
  ["run", ["ShiftLeft", "ShiftRight"]],
  ["walk", ["KeyC"]],
];
const MOVES = [...RIGHT, ...LEFT, ...FORWARD, ...BACK];

export class Controls {
  private readonly down = new Set<string>();
  private shoves = 0;

  constructor(private readonly session: Session) {}

  /** Returns whether this is a button that does something while held. */
  press(code: string): boolean {
    if (!MOVES.includes(code) && !GAITS.some(([, codes]) => codes.includes(code))) return false;
    this.down.add(code);
    if (MOVES.includes(code)) this.session.attempt(() => this.session.takeOver());
    this.hold();
    return true;
  }

  release(code: string): void {
    if (this.down.delete(code)) this.hold();
  }

  releaseAll(): void {
    this.down.clear();
    this.hold();
  }

  jump(): void {
    this.session.attempt(() => this.session.takeOver());
    this.act((core) => core.jump());
  }

  /** Across the picture, where it shows best, and from each side in turn. */
  shove(impulse: number): void {
    this.act((core) => core.shove(this.shoves++ % 2 === 0 ? 70 : -70, impulse));
  }

  drop(): void {
    this.act((core) => core.drop_from(DROP));
  }

  act(call: (core: Sandbox) => void): void {
    this.session.attempt(() => this.session.use(call));
  }

  private hold(): void {
    const held = (codes: string[]): number => Number(codes.some((code) => this.down.has(code)));
    const gait = GAITS.find(([, codes]) => held(codes))?.[0] ?? "jog";
    this.session.held = { right: held(RIGHT) - held(LEFT), forward: held(FORWARD) - held(BACK), gait };
  }
}
