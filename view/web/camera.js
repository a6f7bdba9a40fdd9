import { add, clamp, dot, ease, length, lerp, matrixOf, orbitAxes, scale, sub, wrap } from "./math.js";

/** @import { Vec } from "./math.js" */
/** @import { Header, Shot } from "./wire.js" */

/** @type {Vec} */
const DEFAULT_FROM = [0.5, 0.42, 1];
/** The tangents of half the angle of view: in orbit, and when riding. */
const NARROW = 0.3;
const WIDE = 0.44;
const MAX_PITCH = 1.55;
const REACH_LIMITS = /** @type {const} */ ([1e-4, 1e7]);

/** An orbiting camera that glides towards a goal. In 2D it looks along -z, without perspective. */
export class Camera {
  /** Reach is half the stage's height at the focus, in m. */
  now = { focus: /** @type {Vec} */ ([0, 0, 0]), reach: 1, yaw: 0, pitch: 0, lens: NARROW };
  goal = { ...this.now };
  flat = false;
  /** The number of the body in the middle of the view, or zero. */
  follow = 0;
  /** The radius of what was last fitted, in m. */
  size = 1;
  /** The window and the part of it that nothing covers, in CSS pixels. */
  window = new DOMRect(0, 0, 1, 1);
  stage = new DOMRect(0, 0, 1, 1);

  /** @type {Header | undefined} */
  #header;
  /** @type {Shot | undefined} with its frame filled in */
  #shot;
  #key = "";
  #untouched = true;
  /** @type {Vec | undefined} where the followed body last was */
  #trail;

  get axes() {
    return orbitAxes(this.now.yaw, this.now.pitch);
  }

  get distance() {
    return this.now.reach / this.now.lens;
  }

  get eye() {
    return add(this.now.focus, this.axes.back, this.distance);
  }

  /** The size of a CSS pixel at the focus, in m. */
  get pixel() {
    return (2 * this.now.reach) / this.stage.height;
  }

  /** @param {Header} header */
  direct(header) {
    const key = JSON.stringify([header.dimensions, header.shot.from, header.shot.frame, header.shot.ride]);
    const before = this.#header;
    const filled = !before?.bodies && header.bodies > 0 && this.#untouched;
    this.#header = header;
    if (key !== this.#key || filled || (header.world !== before?.world && this.#untouched)) this.home();
    if (header.dimensions !== before?.dimensions) this.now = { ...this.goal };
    if (header.shot.follow !== before?.shot.follow) this.follow = header.shot.follow;
    this.#key = key;
  }

  /** Goes back to the program's shot. */
  home() {
    if (!this.#header) return;
    const { shot, bounds, dimensions } = this.#header;
    this.#shot = { ...shot, frame: length(sub(...shot.frame)) > 0 ? shot.frame : bounds };
    this.#untouched = true;
    this.flat = dimensions === 2;
    this.follow = shot.follow;
    const [x, y, z] = this.flat ? [0, 0, 1] : length(shot.from) > 0 ? shot.from : DEFAULT_FROM;
    this.goal.yaw = this.now.yaw + wrap(Math.atan2(x, z) - this.now.yaw);
    this.goal.pitch = Math.atan2(y, Math.hypot(x, z));
    this.goal.lens = shot.ride ? WIDE : NARROW;
    this.#fit(this.#shot.frame);
  }

  /** @param {[Vec, Vec]} frame */
  #fit([min, max]) {
    const { right, up, back } = orbitAxes(this.goal.yaw, this.goal.pitch);
    const aspect = this.stage.width / this.stage.height;
    const focus = lerp(min, max, 0.5);
    let reach = 0;
    for (let i = 0; i < 8; i++) {
      const corner = sub([(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]], focus);
      const across = Math.max(Math.abs(dot(corner, right)) / aspect, Math.abs(dot(corner, up)));
      reach = Math.max(reach, across + dot(corner, back) * this.goal.lens);
    }
    this.size = length(sub(max, focus)) || 1;
    this.goal.reach = clamp(reach * 1.04 || 5, ...REACH_LIMITS);
    if (!this.follow) this.goal.focus = focus;
  }

  /** @type {(window: DOMRect, stage: DOMRect) => void} */
  resize(window, stage) {
    this.window = window;
    this.stage = stage.width > 80 && stage.height > 80 ? stage : window;
    if (this.#untouched && this.#shot) this.#fit(this.#shot.frame);
  }

  /** @type {(dx: number, dy: number) => void} in CSS pixels */
  orbit(dx, dy) {
    this.#untouched = false;
    this.goal.yaw -= dx * 0.006;
    this.goal.pitch = clamp(this.goal.pitch + dy * 0.006, -MAX_PITCH, MAX_PITCH);
  }

  /** @type {(dx: number, dy: number) => void} in CSS pixels */
  pan(dx, dy) {
    this.#untouched = false;
    this.follow = 0;
    this.goal.focus = add(add(this.goal.focus, this.axes.right, -dx * this.pixel), this.axes.up, dy * this.pixel);
  }

  /** @type {(factor: number) => void} above 1 shows more */
  zoom(factor) {
    this.#untouched = false;
    this.goal.reach = clamp(this.goal.reach * factor, ...REACH_LIMITS);
  }

  /**
   * @param {number} seconds since the last call
   * @param {Vec | undefined} followed where the followed body is
   * @param {boolean} busy whether the user is pointing at something, which must then keep still
   */
  advance(seconds, followed, busy) {
    const { now, goal } = this;
    if (followed) {
      if (this.#trail) this.#chase(sub(followed, this.#trail), seconds);
      const shot = this.#header?.shot;
      goal.focus = shot?.follow === this.follow ? add(followed, lerp(...shot.frame, 0.5)) : followed;
    }
    this.#trail = followed;
    if (this.#untouched && !busy && !this.#header?.paused) goal.yaw += (this.#header?.shot.spin ?? 0) * seconds;
    const share = ease(12, seconds);
    now.focus = lerp(now.focus, goal.focus, followed ? ease(6, seconds) : share);
    now.reach *= (goal.reach / now.reach) ** share;
    for (const key of /** @type {const} */ (["yaw", "pitch", "lens"])) now[key] += (goal[key] - now[key]) * share;
  }

  /** @type {(moved: Vec, seconds: number) => void} */
  #chase([x, , z], seconds) {
    const pace = Math.hypot(x, z) / (this.now.reach * seconds);
    if (!this.#shot?.ride || !(pace > 0.05)) return;
    this.goal.yaw += wrap(Math.atan2(-x, -z) - this.goal.yaw) * ease(2 * Math.min(pace, 1), seconds);
  }

  /** @type {(x: number, y: number) => [number, number]} from the stage's middle, with y up, in CSS pixels */
  offset(x, y) {
    return [x - this.stage.x - this.stage.width / 2, this.stage.y + this.stage.height / 2 - y];
  }

  /** @type {(x: number, y: number) => {from: Vec, to: Vec, point: Vec}} the line of sight through a pixel */
  ray(x, y) {
    const [dx, dy] = this.offset(x, y);
    const point = add(add(this.now.focus, this.axes.right, dx * this.pixel), this.axes.up, dy * this.pixel);
    return this.flat ? { from: point, to: point, point } : { from: this.eye, to: lerp(this.eye, point, 50), point };
  }

  /** From the world to clip space. */
  get matrix() {
    const { right, up, back } = this.axes;
    const { width, height } = this.window;
    const [dx, dy] = this.offset(width / 2, height / 2);
    const [shiftX, shiftY] = [(-2 * dx) / width, (-2 * dy) / height];
    const ahead = scale(back, this.flat ? 0 : -1 / this.distance); // so that w is 1 at the focus
    const [near, far] = [0.02, 400];
    const depth = (far + near) / (far - near);
    return matrixOf(this.now.focus, [
      [add(scale(right, 2 / (width * this.pixel)), ahead, shiftX), shiftX],
      [add(scale(up, 2 / (height * this.pixel)), ahead, shiftY), shiftY],
      [scale(ahead, depth), depth - (2 * far * near) / (far - near)],
      [ahead, 1],
    ]);
  }
}
