// An analogue stick, reduced to a few positions so that a trembling thumb does not lengthen the link.

export type Tilt = readonly [right: number, forward: number];
export const CENTRED: Tilt = [0, 0];

export const DEAD_ZONE = 0.2;
const DIRECTIONS = 32;
const LEVELS = 4;
/** A position holds until the stick is this many steps away from it, so that it cannot flicker between two. */
const GRIP = 0.8;

export class Stick {
  private direction = 0;
  private level = 0;

  /** Takes a raw reading, with each axis from -1 to 1. */
  read(right: number, forward: number): Tilt {
    const level = Math.min(1, (Math.hypot(right, forward) - DEAD_ZONE) / (0.9 - DEAD_ZONE)) * LEVELS;
    const direction = (Math.atan2(right, forward) / (2 * Math.PI)) * DIRECTIONS;
    const turn = Math.abs(direction - this.direction);
    if (this.level === 0 || Math.min(turn, DIRECTIONS - turn) > GRIP) this.direction = Math.round(direction);
    if (!(level > 0)) this.level = 0;
    else if (Math.abs(level - this.level) > GRIP) this.level = Math.max(1, Math.round(level));

    const [angle, length] = [(this.direction / DIRECTIONS) * 2 * Math.PI, this.level / LEVELS];
    return length === 0 ? CENTRED : [length * Math.sin(angle), length * Math.cos(angle)];
  }
}
