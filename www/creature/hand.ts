// What the pointer does in the creature's scene: a click sets its goal, and a drag moves its body or a box.

import type { Session } from "../core/session.ts";
import type { Controls } from "../input/controls.ts";
import type { Hand } from "../input/pointer.ts";
import {
  type Handle,
  handle_at,
  move_handle_to,
  nudge_handle,
  release_joint,
  type Sandbox,
  type Spot,
  walk_course,
} from "../pkg/footwork.js";

export class CreatureHand implements Hand {
  private held: Handle | undefined;
  /** Where the press was, until it moves: a press on a box that never moves is a click. */
  private pressed: (() => Spot) | undefined;

  constructor(
    private readonly session: Session,
    private readonly controls: Controls,
  ) {}

  click(spot: () => Spot): void {
    this.order((core) => move_handle_to(core, { kind: "goal" }, spot()));
  }

  press(spot: () => Spot): boolean {
    this.session.attempt(() => {
      this.held = this.session.use((core) => handle_at(core, spot()));
    });
    this.pressed = this.held && spot;
    return this.held !== undefined;
  }

  drag(spot: () => Spot): void {
    const { held } = this;
    this.pressed = undefined;
    if (held) this.order((core) => move_handle_to(core, held, spot()));
  }

  nudge(handle: Handle, across: number, away: number): void {
    this.order((core) => nudge_handle(core, handle, across, away));
  }

  release(): void {
    if (this.pressed && this.held?.kind === "box") this.click(this.pressed);
    this.held = this.pressed = undefined;
    this.controls.act(release_joint);
  }

  walkCourse(): void {
    this.order(walk_course);
  }

  /** A recording's later orders would fight this one, so it takes over as a movement key does. */
  private order(call: (core: Sandbox) => void): void {
    this.session.attempt(() => this.session.takeOver());
    this.controls.act(call);
  }
}

/** Follows the scene, so that the pointer's listeners can be set up once. */
export function handOf(session: Session, creature: Hand, humanoid: Hand): Hand {
  const present = (): Hand => (session.status.creature ? creature : humanoid);
  return {
    click: (spot, hard) => present().click(spot, hard),
    press: (spot) => present().press(spot),
    drag: (spot) => present().drag(spot),
    release: () => present().release(),
  };
}
