// A link for after a crash, when the core can no longer write one.

export class SpareLink {
  link = "";
  private due = 0;

  constructor(private readonly write: () => string) {}

  /** The next `renew` writes it, however recent it is. */
  expire(): void {
    this.due = 0;
  }

  /** A long recording is slow to compress, so its link is renewed less often. */
  renew(): void {
    const now = performance.now();
    if (now < this.due) return;
    this.link = this.write();
    this.due = now + Math.max(500, 500 * (performance.now() - now));
  }
}
