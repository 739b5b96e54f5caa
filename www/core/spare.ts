// A link for after a crash, when the core can no longer write one.

/** A link that takes longer than this to write would make a slider stutter. */
const QUICK_MS = 5;

export class SpareLink {
  link = "";
  private due = 0;
  private cost = 0;

  constructor(private readonly write: () => string) {}

  /** The next `renew` writes it, however recent it is. */
  expire(): void {
    this.due = 0;
  }

  /** Like `expire`, unless the link is slow to write. */
  hurry(): void {
    if (this.cost < QUICK_MS) this.expire();
  }

  /** A long recording is slow to compress, so its link is renewed less often. */
  renew(): void {
    const now = performance.now();
    if (now < this.due) return;
    this.link = this.write();
    this.cost = performance.now() - now;
    this.due = now + Math.max(500, 500 * this.cost);
  }
}
