/** Frames slower than this, in ms, cost resolution. A steady 30 a second may be the screen's own rate. */
const SLOW_MS = 40;
const QUICK_MS = 19;
const LEAST = 0.5;

/** Chooses the canvas's pixels for each CSS pixel, so that a weak graphics processor keeps up. */
export class Sharpness {
  #pinned = new URLSearchParams(location.search).has("sharp");
  #share = 1;
  /** Time spent in slow frames in a row, or in quick ones if it is negative, in ms. */
  #strain = 0;

  get full() {
    return Math.min(devicePixelRatio, 2);
  }

  get density() {
    return Math.max(this.full * this.#share, LEAST);
  }

  /** @param {number} ms that the last frame took */
  note(ms) {
    if (this.#pinned) return;
    if (ms > SLOW_MS) this.#strain = Math.max(this.#strain, 0) + Math.min(ms, 250);
    else this.#strain = ms < QUICK_MS ? Math.min(this.#strain, 0) - ms : 0;
    if (this.#strain < 1000 && this.#strain > -4000) return;
    this.#share = this.#strain > 0 ? Math.max(this.#share * 0.75, LEAST / this.full) : Math.min(this.#share / 0.75, 1);
    this.#strain = 0;
  }
}
