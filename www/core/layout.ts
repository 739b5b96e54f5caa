// What the page shows around the character, and its part in a link.

import type { Overlay, View } from "../pkg/footwork.js";

export interface Layout {
  plots: string[][];
  overlays: Overlay[];
  /** The open lesson's id, a teacher's question, and the parameters that cannot be changed. */
  lesson?: string;
  question?: string;
  locked?: string[];
}

export const DEFAULT_LAYOUT: Layout = {
  plots: [
    ["accel.forward", "accel.right"],
    ["lean.forward", "lean.right"],
    ["pivot.dot", "pivot.pulse"],
  ],
  overlays: ["arrows", "footprints"],
};

export function layoutOf(view: View): Layout {
  const { plots = DEFAULT_LAYOUT.plots, overlays = DEFAULT_LAYOUT.overlays, lesson, question, locked } = view;
  return { plots, overlays, lesson, question, locked };
}

/** Leaves out what is as it was at first. The core adds the camera and the twin. */
export function viewOf(layout: Layout, paused?: number): View {
  const changed = <K extends keyof Layout>(key: K): Layout[K] | undefined =>
    JSON.stringify(layout[key]) === JSON.stringify(DEFAULT_LAYOUT[key]) ? undefined : layout[key];
  return { ...layout, camera: undefined, plots: changed("plots"), overlays: changed("overlays"), paused };
}
