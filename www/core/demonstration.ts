// The loop that the page opens on. It runs across the picture, because lean and footwork read best from the side.

import type { Cue, Scene } from "../pkg/footwork.js";

/** Turns the stick smoothly, a cue a tick, by turning the heading that it is relative to. */
function curve(start: number, seconds: number, from: number, to: number): Cue[] {
  const ticks = seconds * 60;
  return Array.from({ length: ticks }, (_, tick) => ({
    at: Math.floor((start + tick / 60) * 1000) / 1000,
    look: from + ((to - from) * (tick + 1)) / ticks,
  }));
}

export const demonstration: { scene: Scene; seconds: number; input: Cue[] } = {
  scene: "flat",
  seconds: 28,
  input: [
    { at: 0.3, move: [1, 0], gait: "run" },
    { at: 2.8, move: [-1, 0] },
    ...curve(5, 3, 0, -180),
    { at: 8.7, do: "jump" },
    { at: 10.6, move: [1, 0] },
    { at: 12, gait: "sprint" },
    { at: 14, move: [0, 0] },
    { at: 16, move: [0.8, -0.6], look: 0, gait: "walk" },
    { at: 19, move: [0, 0], look: 127 },
    { at: 20.2, do: "shove", joint: "chest", impulse: [55, 0, 20] },
    { at: 21.6, do: "shove", joint: "chest", impulse: [240, 0, 100] },
  ],
};
