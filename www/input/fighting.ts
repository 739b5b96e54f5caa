// What the user can ask in a fight, whichever device asks.

import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import {
  drink_item,
  type Move,
  make_move,
  type Potion,
  pick_up,
  put_down,
  type Sandbox,
  type Spot,
} from "../pkg/footwork.js";
import type { Controls } from "./controls.ts";

export class Fighting {
  constructor(
    private readonly session: Session,
    private readonly shell: Shell,
    private readonly controls: Controls,
  ) {}

  /** Whether the scene has someone to fight. */
  get isOn(): boolean {
    return this.session.status.fight !== undefined;
  }

  get isOver(): boolean {
    return this.session.status.fight?.outcome !== undefined;
  }

  /** Whether the buttons that are also physics tools are the sword's. */
  get hasButtons(): boolean {
    return this.isOn || this.isArmed;
  }

  get isArmed(): boolean {
    return this.session.status.armed;
  }

  make(move: Move): void {
    this.controls.perform((core) => make_move(core, move));
  }

  attack(long = this.controls.isRunning): void {
    this.make(long ? "long_attack" : "attack");
  }

  /** Draws the sword and strafes. */
  engage(): void {
    this.make("equip");
    this.controls.setMode("strafe");
  }

  /** Sheathes the sword and faces the way of travel. */
  standDown(): void {
    this.make("unequip");
    this.controls.setMode("orient");
  }

  toggleSword(): void {
    if (this.isArmed) this.standDown();
    else this.engage();
  }

  restart(): void {
    if (this.isOn) this.session.attempt(() => this.session.begin("play"));
  }

  toggleMenu(): void {
    if (this.isOn) this.shell.update({ cheats: !this.shell.cheats });
    else this.shell.update({ notice: "The cheats are for the scenes with a fight: Dummy and Arena." });
  }

  toggleCheat(id: string): void {
    this.session.attempt(() => this.session.set(id, !this.session.values.get(id)));
  }

  /** Into the first free slot, unless one is given. It also moves an item between slots. */
  pickUp(item: number, slot?: number): void {
    this.handle((core) => pick_up(core, item, slot));
  }

  /** At a spot of the picture, or else at the character's feet. */
  putDown(item: number, spot?: Spot): void {
    this.handle((core) => put_down(core, item, spot));
  }

  drink(item: number): void {
    const held = this.session.status.fight?.items[item];
    if (held?.helps) this.handle((core) => drink_item(core, item));
    else if (held) this.shell.update({ notice: `Your ${held.potion} is as high as it can be, so the potion is kept.` });
  }

  /** Picks up what lies within reach, for as long as there are free slots. */
  gather(): void {
    for (const [item, { lies_near }] of this.session.status.fight?.items.entries() ?? []) {
      if (lies_near) this.pickUp(item);
    }
  }

  /** Drinks a potion of this kind, if one is carried. Without a kind, it is for whichever bar is lower. */
  quaff(kind?: Potion): void {
    const { fight } = this.session.status;
    if (!fight) return;
    const wanted = kind ?? (fight.stamina < fight.health ? "stamina" : "health");
    const item = fight.items.findIndex(({ potion, slot }) => potion === wanted && slot !== undefined);
    if (item >= 0) this.drink(item);
  }

  /** Input takes effect on the next tick, so a paused run takes one: a dropped item must not snap back. */
  private handle(call: (core: Sandbox) => void): void {
    const wasPaused = !this.session.playing;
    this.controls.perform(call);
    if (wasPaused) this.session.attempt(() => this.session.step(1));
  }
}
