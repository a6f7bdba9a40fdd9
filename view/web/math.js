/** @typedef {[number, number, number]} Vec */
/** @typedef {{right: Vec, up: Vec, back: Vec}} Axes */

/** @type {(x: number, low: number, high: number) => number} */
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

/** @type {(a: Vec, b: Vec, s?: number) => Vec} a + b * s */
export const add = (a, b, s = 1) => [a[0] + b[0] * s, a[1] + b[1] * s, a[2] + b[2] * s];

/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => add(a, b, -1);

/** @type {(a: Vec, s: number) => Vec} */
export const scale = (a, s) => [a[0] * s, a[1] * s, a[2] * s];

/** @type {(a: Vec, b: Vec, t: number) => Vec} */
export const lerp = (a, b, t) => add(a, sub(b, a), t);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec) => number} */
export const length = (a) => Math.hypot(...a);

/** @type {(angle: number) => number} the same angle, within half a turn of zero */
export const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** @type {(rate: number, seconds: number) => number} the share of a gap that closes in some time */
export const ease = (rate, seconds) => 1 - Math.exp(-rate * seconds);

/** @type {(yaw: number, pitch: number) => Axes} those of an eye that has orbited from +z */
export function orbitAxes(yaw, pitch) {
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return { right: [cy, 0, -sy], up: [-sy * sp, cp, -cy * sp], back: [sy * cp, sp, cy * cp] };
}

/**
 * Returns the matrix that gives each number of a point as `dot(point - origin, direction) + offset`.
 * @param {Vec} origin
 * @param {[direction: Vec, offset: number][]} rows
 */
export function matrixOf(origin, rows) {
  const matrix = new Float32Array(16);
  rows.forEach(([direction, offset], row) => {
    [...direction, offset - dot(origin, direction)].forEach((number, column) => {
      matrix[4 * column + row] = number;
    });
  });
  return matrix;
}
