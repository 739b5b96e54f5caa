// Moves of sliders. In a recorded run a value holds from start to end; in live play the move is recorded.

import type { Session } from "../core/session.ts";
import { edited_after, last_values, type Value } from "../pkg/footwork.js";
import { SLIDERS } from "./run.ts";

export type Settings = [string, Value | string][];

/** A drag simulates the run again on every move only while that takes no more ticks, and milliseconds, than these. */
const QUICK_TICKS = 900;
const QUICK_MS = 40;

export class Sliders {
  /** Those that the user's hand has moved at the playhead. A rewind carries their values back. */
  private readonly moved = new Set<string>();
  /** Whether the present drag acts from the playhead on, until it ends, and the setting that then holds. */
  private isSlow = false;
  private waiting: Settings = [];

  constructor(private readonly session: Session) {}

  /** Changes parameters as one step, and returns what was refused. */
  move(settings: Settings, label = this.labelOf(settings)): string[] {
    return this.edit(settings, { label }, (free) => (this.isLive ? this.record(free) : this.hold(free)));
  }

  /** Like `move`, but one step with the other moves until `endDrag`. */
  drag(id: string, value: Value): string | undefined {
    const { status } = this.session;
    const settings: Settings = [[id, value]];
    this.isSlow ||= status.tick > (this.session.has("crowd") ? 0 : QUICK_TICKS);
    return this.edit(settings, { label: this.labelOf(settings), gesture: id }, (free) => {
      this.waiting = this.isSlow && !this.isLive ? free : [];
      if (this.isLive || this.isSlow) return this.record(free);
      const began = performance.now();
      const problems = this.hold(free);
      this.isSlow = performance.now() - began > QUICK_MS;
      return problems;
    })[0];
  }

  endDrag(): void {
    const { waiting } = this;
    [this.waiting, this.isSlow] = [[], false];
    const gesture = waiting[0]?.[0];
    if (gesture) this.edit(waiting, { label: this.labelOf(waiting), gesture }, (free) => this.hold(free));
    this.session.workspace.endGesture();
  }

  /** A script's change, from the next tick on. It stays at its time whatever is rewound. */
  script(id: string, value: Value | string): string | undefined {
    const settings: Settings = [[id, value]];
    const [problem] = this.edit(settings, { label: this.labelOf(settings) }, (free) => this.record(free));
    this.moved.delete(id);
    return problem;
  }

  /** Like `move`, but for the whole run in live play too. */
  holdThroughout(settings: Settings): string[] {
    return this.edit(settings, { label: this.labelOf(settings) }, (free) => this.hold(free));
  }

  /** Follows a rewind: a value that the user set later than this time now holds for the whole run. */
  carryBack(time: number): void {
    const { session } = this;
    if (this.moved.size === 0) return;
    const ids = session.use((core) => edited_after(core, time)).filter((id) => this.moved.has(id));
    if (ids.length === 0) return;
    const last = session.named(session.use(last_values));
    const settings = ids.map((id): Settings[number] => [id, last.get(id) ?? ""]);
    this.edit(settings, this.carrying(), (free) => this.hold(free));
  }

  /** Goes to the start, with every value that was set on the way holding from there. */
  replay(): void {
    const { session } = this;
    session.workspace.change({ ...this.carrying(), touches: SLIDERS }, () => session.use((core) => core.replay()));
    this.forget();
  }

  /** For a new run. */
  forget(): void {
    this.moved.clear();
    this.waiting = [];
  }

  private get isLive(): boolean {
    return this.session.driver === "player" && this.session.status.tick > 0;
  }

  /** Straight after a move, carrying it back is part of it. */
  private carrying(): { label: string; follows: boolean } {
    const parts = this.session.workspace.history.last?.parts ?? {};
    return { label: "Hold the sliders for the whole run", follows: "sliders" in parts && !("run" in parts) };
  }

  private edit(
    settings: Settings,
    step: { label: string; gesture?: string; follows?: boolean },
    apply: (free: Settings) => string[],
  ): string[] {
    const { session } = this;
    const isLocked = ([id]: Settings[number]): boolean => session.layout.locked?.includes(id) ?? false;
    const refused = settings.filter(isLocked).filter(([id, value]) => String(value) !== String(session.values.get(id)));
    return session.workspace.change({ ...step, touches: SLIDERS }, () => {
      const problems = apply(settings.filter((setting) => !isLocked(setting)));
      session.refresh("change");
      session.study.noteAttempt();
      return [...refused.map(([id]) => `${id} is locked by this link`), ...problems];
    });
  }

  private record(settings: Settings): string[] {
    for (const [id] of settings) this.moved.add(id);
    return settings.flatMap(([id, value]) => this.session.use((core) => core.set(id, String(value))) ?? []);
  }

  private hold(settings: Settings): string[] {
    const [ids, texts] = [settings.map(([id]) => id), settings.map(([, value]) => String(value))];
    for (const id of ids) this.moved.delete(id);
    return this.session.use((core) => core.hold(ids, texts));
  }

  private labelOf(settings: Settings): string {
    const spec = this.session.catalogue.parameters.find(({ id }) => id === settings[0]?.[0]);
    return settings.length === 1 && spec ? `Move ${spec.label}` : "Move the sliders";
  }
}
