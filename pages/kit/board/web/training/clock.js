// Which epoch is on screen, and whether it is moving on. The position has a fraction, so that pictures can glide.

import { prefersReducedMotion } from "../dom.js";

const LONGEST_FRAME_MS = 100; // after a longer gap, as in a hidden tab, the run goes on from where it was
const REDUCED_MOTION_FRAME_MS = 500; // a reader who asks for less motion gets still pictures, this far apart

export class Clock {
  /** In epochs. It may be beyond `computed`, while Python catches up. */
  position = 0;
  isPlaying = false;
  /** The last epoch that Python has sent. */
  computed = 0;
  /** The last epoch of the run. */
  last = 0;
  epochsASecond = 1;
  #request = 0;
  #previousTime = 0;

  /**
   * @param {() => void} onMove Called whenever the picture should be drawn again.
   * @param {() => void} onEnd Called when playing reaches the last epoch.
   */
  constructor(onMove, onEnd) {
    this.onMove = onMove;
    this.onEnd = onEnd;
  }

  /** The position that can be shown, which has been computed. */
  get shown() {
    return Math.min(this.position, this.computed);
  }

  /** The whole epoch whose numbers are on screen. */
  get epoch() {
    return Math.floor(this.shown);
  }

  get isAtEnd() {
    return this.epoch >= this.last;
  }

  play() {
    this.isPlaying = true;
    this.#previousTime = performance.now();
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#tick());
    this.onMove();
  }

  /**
   * Stops at a whole epoch.
   * @param {number} epoch
   */
  stopAt(epoch) {
    this.isPlaying = false;
    cancelAnimationFrame(this.#request);
    this.position = epoch;
    this.onMove();
  }

  /** Moves the position on by the time since the last frame, but never beyond what has been computed. */
  #tick() {
    this.#request = requestAnimationFrame(() => this.#tick());
    const isReduced = prefersReducedMotion();
    const elapsed = performance.now() - this.#previousTime;
    if (isReduced && elapsed < REDUCED_MOTION_FRAME_MS) return;
    this.#previousTime += elapsed;

    if (this.position < this.computed) {
      const milliseconds = isReduced ? REDUCED_MOTION_FRAME_MS : Math.min(elapsed, LONGEST_FRAME_MS);
      const moved = this.position + (milliseconds / 1000) * this.epochsASecond;
      this.position = Math.min(isReduced ? Math.round(moved) : moved, this.computed);
    }
    if (this.isAtEnd) {
      this.stopAt(this.last);
      this.onEnd();
    } else {
      this.onMove();
    }
  }
}
