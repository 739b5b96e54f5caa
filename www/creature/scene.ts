// What the page shows in the creature's scene, in place of the humanoid's.

import type { Metrics, Overlay } from "../pkg/footwork.js";

export const CREATURE_LAYOUT: { plots: string[][]; overlays: Overlay[] } = {
  plots: [["creature.reach"], ["creature.clearance"], ["creature.pitch"]],
  overlays: ["predicted"],
};

export const CREATURE_OVERLAYS: [Overlay, string, string][] = [
  ["traces", "Traces", "The rays that look for footholds, and the gaps that the body measures"],
  ["rest", "Rest", "Where each foot would stand, and how far it has strayed"],
  ["predicted", "Predicted", "Each step's predicted target, and its arc"],
  ["rejected", "Rejected", "Footholds that lost: a ring on its score, a cross because it could not be used"],
  ["support", "Support", "The polygon of the planted feet"],
];

export const CREATURE_METRICS: [keyof Metrics, string, string][] = [
  ["slide_worst_cm", "Worst slide", "The longest slide of a planted foot against its surface"],
  ["wall_cm", "Inside", "The deepest that the body or a limb has been in anything"],
];

/** The prefixes of its parameters' ids. */
const GROUPS = ["creature", "step", "foothold", "course"];

export function isCreatures(id: string): boolean {
  return GROUPS.includes(id.split(".")[0] ?? "");
}

/** Left and right in turn, numbered from the front. */
export function limbName(index: number): string {
  return `${index % 2 === 0 ? "L" : "R"}${(index >> 1) + 1}`;
}
