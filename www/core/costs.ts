// What the last few frames cost.

/** The share of each new figure in its running mean. */
const FRESHNESS = 0.1;

type Part = "frame" | "simulate" | "pack" | "draw" | "page" | "updates";

export class Costs {
  /** Milliseconds from one frame to the next. What the other parts leave of it is the GPU's, the browser's, or idle. */
  frame = 0;
  /** Milliseconds in the ticks, in sending the crowd to the GPU, in draw calls, and in the page. */
  simulate = 0;
  pack = 0;
  draw = 0;
  page = 0;
  /** The characters that were updated, summed over the frame's ticks. */
  updates = 0;
  /** Of the last picture, shadows included. */
  drawCalls = 0;
  triangles = 0;
  /** The members of the crowd who were in it. */
  crowdDrawn = 0;

  private readonly counts = { frame: 0, simulate: 0, pack: 0, draw: 0, page: 0, updates: 0 };

  /** Browsers round their clocks to as much as a millisecond, so only a mean says anything. */
  add(part: Part, latest: number): void {
    this[part] += (latest - this[part]) * Math.max(1 / ++this.counts[part], FRESHNESS);
  }
}
