import { upload } from "./gl.js";
import { asFloats, FINISH, FORM } from "./wire.js";

/** @import { GL } from "./gl.js" */
/** @import { Vec } from "./math.js" */

/** The words of a shape on the wire: body, mesh, colour, traits and scale. */
const SHAPE = 7;
/** Those of a pose: position, whether it sleeps, and a quaternion. */
const POSE = 8;
/** Those of an instance: a pose, scale, whether it is selected, colour and traits. */
const INSTANCE = 14;

/** @typedef {{mesh: number, form: number, clear: number, first: number, count: number}} Batch */

/** A set of shapes, kept as instances in batches that share a mesh, and moved smoothly between frames. */
export class Layer {
  /** @type {Batch[]} */
  batches = [];
  buffer;

  #gl;
  /** @type {Uint32Array} */
  #shapes = new Uint32Array();
  #instances = new Float32Array();
  /** @type {number[]} each shape's instance */
  #places = [];
  /** The poses on show, and those that they move between. */
  #shown = new Float32Array();
  #from = new Float32Array();
  /** @type {Float32Array} */
  #to = new Float32Array();
  #settled = true;
  #selected = 0;

  /** @param {GL} gl */
  constructor(gl) {
    this.#gl = gl;
    this.buffer = gl.createBuffer();
  }

  /**
   * @param {{shapes?: Uint32Array, poses?: Uint32Array}} changes
   * @param {boolean} jump whether the poses have nothing to do with the last ones
   */
  receive({ shapes, poses }, jump) {
    if (poses) this.#to = asFloats(poses);
    if (shapes || poses) this.#settled = false;
    if (this.#settled) return;
    if (shapes || jump) {
      const kept = this.#shown;
      this.#shown = this.#to.slice();
      for (let i = 0; shapes && !jump && i < kept.length / POSE; i++) {
        if (shapes[i * SHAPE] === this.#shapes[i * SHAPE]) this.#shown.set(kept.subarray(i * POSE, (i + 1) * POSE), i * POSE);
      }
    }
    this.#from = this.#shown.slice();
    if (shapes) this.#sort(shapes);
  }

  /** @param {Uint32Array} shapes */
  #sort(shapes) {
    const count = shapes.length / SHAPE;
    /** @type {(i: number) => number} the finish of a clear shape, or zero */
    const clear = (i) => [FINISH.glass, FINISH.liquid].find((finish) => finish === ((shapes[i * SHAPE + 3] >> 8) & 0xff)) ?? 0;
    const order = Array.from({ length: count }, (_, i) => i);
    /** @type {(i: number) => number} planes come last of what is solid, so that in 2D they hide what is buried */
    const rank = (i) => clear(i) || Number((shapes[i * SHAPE + 3] & 0xff) === FORM.plane);
    order.sort((a, b) => rank(a) - rank(b) || shapes[a * SHAPE + 1] - shapes[b * SHAPE + 1]);
    const words = new Uint32Array(count * INSTANCE);
    this.#shapes = shapes.slice();
    this.#instances = new Float32Array(words.buffer);
    this.#places = new Array(count);
    this.batches = [];
    order.forEach((i, place) => {
      const [, mesh, color, traits, ...scale] = shapes.subarray(i * SHAPE, (i + 1) * SHAPE);
      words.set([...scale, 0, color, traits], place * INSTANCE + POSE);
      this.#places[i] = place;
      const last = this.batches.at(-1);
      if (last?.mesh === mesh && last.clear === clear(i)) last.count++;
      else this.batches.push({ mesh, form: traits & 0xff, clear: clear(i), first: place, count: 1 });
    });
  }

  /**
   * @param {number} share of the way to the latest poses
   * @param {number} selected a body's number
   */
  advance(share, selected) {
    if (this.#settled && selected === this.#selected) return;
    const [from, to, shown, instances] = [this.#from, this.#to, this.#shown, this.#instances];
    const t = this.#settled ? 1 : share;
    for (let i = 0; i < this.#places.length; i++) {
      const [pose, instance] = [i * POSE, this.#places[i] * INSTANCE];
      let agreement = 0;
      for (let k = 4; k < POSE; k++) agreement += from[pose + k] * to[pose + k];
      for (let k = 0; k < POSE; k++) {
        const start = k >= 4 && agreement < 0 ? -from[pose + k] : from[pose + k]; // the shorter way round
        shown[pose + k] = start + (to[pose + k] - start) * t;
        instances[instance + k] = shown[pose + k];
      }
      instances[instance + POSE + 3] = Number(this.#shapes[i * SHAPE] === selected);
    }
    upload(this.#gl, this.buffer, instances);
    this.#settled = t >= 1;
    this.#selected = selected;
  }

  /** @type {(body: number) => Vec | undefined} the middle of a body's shapes */
  locate(body) {
    /** @type {Vec} */
    const middle = [0, 0, 0];
    for (let i = 0, count = 0; i < this.#places.length; i++) {
      const found = this.#shapes[i * SHAPE] === body;
      if (found) {
        count++;
        for (let k = 0; k < 3; k++) middle[k] += (this.#shown[i * POSE + k] - middle[k]) / count;
      }
      if (found && this.#shapes[(i + 1) * SHAPE] !== body) return middle;
    }
    return undefined;
  }
}

/** @type {(batch: Batch) => boolean} */
export const castsShadow = (batch) => !batch.clear && batch.form !== FORM.plane;
