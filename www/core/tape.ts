// Reads the recording in place, in the core's memory, so that plotting it on every frame makes no garbage.

import { read_signal, read_timeline, type Sandbox, Tape } from "../pkg/footwork.js";
import type { Span } from "../timeline/window.ts";
import type { Session } from "./session.ts";

let memory: WebAssembly.Memory;
let tape: Tape;
const names: string[] = [];

/** The latest read: `numbers` from `start` up to `end`. It holds until the core is next called. */
const reading = { numbers: new Float64Array(), start: 0, end: 0 };
export type Reading = Readonly<typeof reading>;

/** A new closure for each read would be garbage too, so its arguments are kept here. */
const asked = { twin: false, signal: 0, span: [0, 0] as Span };
const signal = (core: Sandbox): number =>
  read_signal(core, tape, asked.twin, asked.signal, asked.span[0], asked.span[1]);
const timeline = (core: Sandbox): number => read_timeline(core, tape, asked.twin, asked.span[0], asked.span[1]);

/** Call once, when the core has started. */
export function openTape(coreMemory: WebAssembly.Memory): void {
  [memory, tape] = [coreMemory, new Tape()];
}

/** Two numbers for each tick: its time, and the value of the catalogue's signal at `index`, or NaN. */
export function readSignal(session: Session, twin: boolean, index: number, span: Span): Reading {
  asked.signal = index;
  return read(session, signal, twin, span);
}

/** Four numbers for each band or mark: its `Lane`, its start, its end, and its state or its `eventName`. */
export function readTimeline(session: Session, twin: boolean, span: Span): Reading {
  return read(session, timeline, twin, span);
}

export function eventName(place: number): string {
  return names[place] ?? "";
}

function read(session: Session, write: (core: Sandbox) => number, twin: boolean, span: Span): Reading {
  asked.twin = twin;
  asked.span = span;
  const count = session.use(write);
  while (names.length < tape.name_count()) names.push(tape.name(names.length));
  // A view is emptied when the memory grows.
  if (reading.numbers.length === 0) reading.numbers = new Float64Array(memory.buffer);
  reading.start = tape.start();
  reading.end = reading.start + count;
  return reading;
}
