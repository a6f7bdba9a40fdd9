import { add, clamp, dot, ease, length, lerp, matrixOf, orbitAxes, scale, sub, wrap } from "./math.js";

/** @import { Axes, Vec } from "./math.js" */
/** @import { Header, Shot } from "./wire.js" */

/** @type {Vec} */
const DEFAULT_FROM = [0.5, 0.42, 1];
/** The tangents of half the angle of view: in orbit, and when riding. */
const NARROW = 0.3;
const WIDE = 0.44;
const MAX_PITCH = 1.55;
/** How far the camera may trail a body that it follows, as a share of the way to the stage's nearest edge. */
const MAX_LAG = 0.4;
/** How much particles may outgrow the view of them before it is fitted again. */
const OUTGROWN = 1.3;
const REACH_LIMITS = /** @type {const} */ ([1e-4, 1e7]);

/** An orbiting camera that glides towards a goal. In 2D it looks along -z, without perspective. */
export class Camera {
  /** Reach is half the stage's height at the focus, in m. */
  now = { focus: /** @type {Vec} */ ([0, 0, 0]), reach: 1, yaw: 0, pitch: 0, lens: NARROW };
  goal = { ...this.now };
  flat = false;
  /** Whether a 2D world is mirrored, so that y points down the page. */
  yDown = false;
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
  /** @type {{body: number, at: Vec} | undefined} the followed body, and where it last was */
  #trail;
  /** Whether it jumps to the body that it follows, as it has shown nothing of this world to glide from. */
  #cut = false;

  get axes() {
    return this.mirror(orbitAxes(this.now.yaw, this.now.pitch));
  }

  /** @type {(axes: Axes) => Axes} from a world with y up to this one */
  mirror(axes) {
    if (!this.yDown) return axes;
    const [right, up, back] = [axes.right, axes.up, axes.back].map(([x, y, z]) => /** @type {Vec} */ ([x, -y, z]));
    return { right, up, back };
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
    const before = header.run === this.#header?.run ? this.#header : undefined;
    const filled = !before?.bodies && header.bodies > 0 && this.#untouched;
    this.#header = header;
    if (!before || key !== this.#key || filled || (header.world !== before.world && this.#untouched)) this.home();
    else if (this.#untouched) this.#keepParticles(header);
    if (header.dimensions !== before?.dimensions) this.now = { ...this.goal };
    this.#cut ||= header.world !== before?.world;
    if (header.shot.follow !== before?.shot.follow) this.follow = header.shot.follow;
    if (header.shot.yDown !== before?.shot.yDown || header.dimensions !== before?.dimensions) this.yDown = header.shot.yDown;
    const inspected = before?.selected?.number;
    if (this.follow === inspected && header.selected?.number !== inspected) this.follow = header.shot.follow;
    this.#key = key;
  }

  /**
   * Keeps a world of particles alone in view, as it has no size at first and no level to stay with.
   * @param {Header} header
   */
  #keepParticles({ particles, bounds, extent, shot }) {
    if (!this.#shot || particles === 0 || length(sub(...bounds)) + length(sub(...shot.frame)) > 0) return;
    const [min, max] = this.#shot.frame;
    const spans = min.map((low, k) => Math.max(max[k], extent[1][k]) - Math.min(low, extent[0][k]));
    if (Math.hypot(...spans) <= OUTGROWN * length(sub(min, max))) return;
    this.#shot.frame = extent;
    this.#fit(extent);
  }

  /** Goes back to the program's shot. */
  home() {
    if (!this.#header) return;
    const { shot, extent, dimensions } = this.#header;
    this.#shot = { ...shot, frame: length(sub(...shot.frame)) > 0 ? shot.frame : extent };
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
    const trail = this.#trail?.body === this.follow ? this.#trail.at : undefined;
    const lagBefore = length(sub(now.focus, goal.focus));
    if (followed) {
      if (trail && !this.#cut) this.#chase(sub(followed, trail), seconds);
      const shot = this.#header?.shot;
      goal.focus = shot?.follow === this.follow ? add(followed, lerp(...shot.frame, 0.5)) : followed;
      if (this.#cut) now.focus = goal.focus;
    }
    this.#cut = false;
    this.#trail = followed && { body: this.follow, at: followed };
    if (this.#untouched && !busy && !this.#header?.paused) goal.yaw += (this.#header?.shot.spin ?? 0) * seconds;
    const share = ease(12, seconds);
    now.focus = lerp(now.focus, goal.focus, followed ? ease(6, seconds) : share);
    if (followed && trail) this.#keepUp(lagBefore * (1 - ease(6, seconds)));
    now.reach *= (goal.reach / now.reach) ** share;
    for (const key of /** @type {const} */ (["yaw", "pitch", "lens"])) now[key] += (goal[key] - now[key]) * share;
  }

  /**
   * Shortens the lag behind a fast body, which easing alone would let out of sight.
   * @param {number} gliding what is left of the way to a body that the camera has yet to reach, in m
   */
  #keepUp(gliding) {
    const { now, goal } = this;
    const lag = length(sub(now.focus, goal.focus));
    const most = Math.max(gliding, MAX_LAG * now.reach * Math.min(this.stage.width / this.stage.height, 1));
    if (lag > most) now.focus = lerp(goal.focus, now.focus, most / lag);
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
