// The tool that a click on the picture uses: the sword, a shove, a ball or a grab.

import type { Session } from "../core/session.ts";
import { type Controls, KNOCK_DOWN, SHOVE } from "../input/controls.ts";
import {
  drag_by,
  drag_to,
  grab_joint,
  joint_at,
  release_joint,
  type Spot,
  shove_at,
  throw_at,
  throw_ball,
} from "../pkg/footwork.js";

export type Tool = "sword" | "shove" | "ball" | "grab";

export class Toolbox {
  /** Of a shove or a ball, in N·s. */
  impulse = SHOVE;
  onChange = (): void => undefined;

  /** Where the held joint was when it was grabbed, and how far the keys have since moved it, in metres. */
  private anchor: Float32Array | undefined;
  private moved = { across: 0, up: 0 };
  private throws = 0;
  /** A fight keeps its own choice, so that a click attacks there until another tool is picked. */
  private readonly chosen: Record<"fight" | "peace", Tool> = { fight: "sword", peace: "shove" };

  constructor(
    private readonly session: Session,
    private readonly controls: Controls,
  ) {}

  get tool(): Tool {
    return this.chosen[this.setting];
  }

  set tool(tool: Tool) {
    this.chosen[this.setting] = tool;
  }

  get hasSword(): boolean {
    return this.controls.fighting.hasButtons;
  }

  private get setting(): "fight" | "peace" {
    return this.hasSword ? "fight" : "peace";
  }

  /** A new run, a rewind or an undo lets go too. */
  get holding(): boolean {
    const { status, driver } = this.session;
    return this.anchor !== undefined && status.holding && driver === "player";
  }

  choose(choice: Partial<Pick<Toolbox, "tool" | "impulse">>): void {
    this.release();
    Object.assign(this, choice);
    this.onChange();
  }

  click(spot: () => Spot, hard: boolean): void {
    const impulse = hard ? KNOCK_DOWN : this.impulse;
    if (this.tool === "sword") this.controls.fighting.attack(hard);
    if (this.tool === "shove") this.controls.act((core) => shove_at(core, spot(), impulse));
    if (this.tool === "ball") this.controls.act((core) => throw_at(core, spot(), impulse));
  }

  /** Uses the tool without a pointer: on the chest from each side in turn, or on a hand. */
  use(): void {
    if (this.tool === "sword") this.controls.fighting.attack();
    else if (this.tool === "shove") this.controls.shove(this.impulse);
    else if (this.tool === "ball")
      this.controls.act((core) => throw_ball(core, this.throws++ % 2 ? -70 : 70, this.impulse));
    else if (this.holding) this.release();
    else this.hold(undefined);
  }

  /** With the grab, takes hold of the joint at a spot, if there is one. */
  press(spot: () => Spot): boolean {
    if (this.tool !== "grab") return false;
    let joint: number | undefined;
    this.session.attempt(() => {
      joint = this.session.use((core) => joint_at(core, spot()));
    });
    if (joint !== undefined) this.hold(joint);
    return joint !== undefined;
  }

  drag(spot: () => Spot): void {
    const { anchor } = this;
    if (anchor && this.holding) this.controls.act((core) => drag_to(core, spot(), anchor));
  }

  nudge(across: number, up: number): void {
    const { anchor, moved } = this;
    if (!anchor || !this.holding) return;
    moved.across += across;
    moved.up = Math.max(moved.up + up, -(anchor[1] ?? 0));
    this.controls.act((core) => drag_by(core, moved.across, moved.up, anchor));
  }

  release(): void {
    if (!this.holding) return;
    this.anchor = undefined;
    this.controls.act(release_joint);
    this.onChange();
  }

  /** A recording's later drags would fight this one, so a grab takes over as a movement key does. */
  private hold(joint: number | undefined): void {
    this.session.attempt(() => this.session.takeOver());
    this.controls.act((core) => {
      this.anchor = grab_joint(core, joint);
    });
    this.moved = { across: 0, up: 0 };
    this.onChange();
  }
}
