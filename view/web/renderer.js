import { makeTexture, Program, SCREEN_VERTEX } from "./gl.js";
import { castsShadow } from "./layer.js";
import { Marks } from "./marks.js";
import { add, clamp, dot, length, lerp, matrixOf, orbitAxes, scale, sub } from "./math.js";
import { Particles } from "./particles.js";
import { DEPTH_FRAGMENT, SHAPE_VERTEX } from "./shader-common.js";
import { FLAT_BACKDROP, FLAT_FRAGMENT } from "./shader-flat.js";
import { SOLID_BACKDROP, SOLID_FRAGMENT } from "./shader-solid.js";
import { FLAT_WATER, SOLID_WATER, swellUniforms } from "./shader-water.js";
import { Shapes } from "./shapes.js";
import { FINISH } from "./wire.js";

/** @import { Camera } from "./camera.js" */
/** @import { GL, Uniforms } from "./gl.js" */
/** @import { Vec } from "./math.js" */
/** @import { Frame, Swell } from "./wire.js" */

const SHADOW_PIXELS = 2048;
const SOLID_SUN = orbitAxes(-0.65, 0.92);
const FLAT_SUN = orbitAxes(-0.5, 0.65);

/** Draws frames: shadows, backdrop, shapes, glass, water, particles, then marks. */
export class Renderer {
  shapes;
  #gl;
  #marks;
  #particles;
  #depthOnly;
  #shadows;
  /** When the last frame came, and the usual time between frames, in ms. */
  #arrived = 0;
  #interval = 1000 / 60;
  /** @type {{backdrop: Program, shapes: Program, water?: Program}[]} for 3D and 2D, each made when first needed */
  #styles = [];
  /** @type {Swell[]} */
  #swells = [];
  /** @type {[Vec, Vec]} */
  #bounds = [
    [0, 0, 0],
    [0, 0, 0],
  ];

  /** @param {GL} gl */
  constructor(gl) {
    this.#gl = gl;
    this.shapes = new Shapes(gl);
    this.#marks = new Marks(gl);
    this.#particles = new Particles(gl);
    this.#depthOnly = new Program(gl, SHAPE_VERTEX, DEPTH_FRAGMENT);
    gl.activeTexture(gl.TEXTURE0); // which it keeps for good
    const depth = makeTexture(gl, gl.DEPTH_COMPONENT16, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.#shadows = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shadows);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
    gl.activeTexture(gl.TEXTURE1);
  }

  /** @type {(frame: Frame, now: number) => void} */
  receive(frame, now) {
    this.#bounds = frame.header.bounds;
    this.#swells = frame.header.swells ?? [];
    this.#interval += (Math.min(now - this.#arrived, 100) - this.#interval) * 0.1;
    this.#arrived = now;
    this.shapes.receive(frame);
    this.#marks.receive(frame.lines, frame.header.effects ?? []);
    this.#particles.receive(frame.particles);
  }

  /**
   * Moves things towards their places in the latest frame, which evens out frames that come at another rate than the screen's.
   * @param {number} now in ms
   * @param {number} sinceDrawn in ms: a slow page has no use for places in between
   * @param {number} selected a body's number
   */
  advance(now, sinceDrawn, selected) {
    const share = sinceDrawn > 40 ? 1 : Math.min((now - this.#arrived + sinceDrawn / 2) / (1.5 * this.#interval), 1);
    this.shapes.advance(share, selected);
    this.#marks.advance(share);
  }

  /** @type {(camera: Camera, showSleep: boolean, now: number) => void} */
  draw(camera, showSleep, now) {
    const gl = this.#gl;
    const uniforms = {
      ...this.#light(camera),
      uMatrix: camera.matrix,
      uFlat: Number(camera.flat),
      uEye: camera.eye,
      uRight: camera.axes.right,
      uUp: camera.axes.up,
      uFocus: camera.now.focus,
      uReach: camera.now.reach,
      uPixel: camera.pixel,
      uSize: camera.size,
      uSleep: Number(showSleep),
      uWindow: [camera.window.width, camera.window.height],
      uViewport: [gl.drawingBufferWidth, gl.drawingBufferHeight],
    };
    gl.frontFace(camera.yDown ? gl.CW : gl.CCW);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shadows);
    gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#depthOnly.use({ ...uniforms, uMatrix: uniforms.uShadowMatrix });
    this.shapes.draw(castsShadow);

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (camera.flat) gl.disable(gl.DEPTH_TEST);
    this.#particles.gather(uniforms, () => {
      this.#depthOnly.use(uniforms);
      if (!camera.flat) this.shapes.draw((batch) => !batch.clear);
    });
    this.#drawShapes(camera.flat, uniforms);
    this.#particles.spread(uniforms);
    this.#marks.draw(uniforms, now);
  }

  /** @type {(flat: boolean, uniforms: Uniforms) => void} */
  #drawShapes(flat, uniforms) {
    const gl = this.#gl;
    this.#styles[Number(flat)] ??= {
      backdrop: new Program(gl, SCREEN_VERTEX, flat ? FLAT_BACKDROP : SOLID_BACKDROP),
      shapes: new Program(gl, SHAPE_VERTEX, flat ? FLAT_FRAGMENT : SOLID_FRAGMENT),
    };
    const style = this.#styles[Number(flat)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    style.backdrop.use(uniforms);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    style.shapes.use(uniforms);
    this.shapes.draw((batch) => !batch.clear);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(false);
    this.shapes.draw((batch) => batch.clear === FINISH.glass);
    this.shapes.draw(
      (batch) => batch.clear === FINISH.liquid,
      (batch) => {
        style.water ??= new Program(gl, SHAPE_VERTEX, flat ? FLAT_WATER : SOLID_WATER);
        style.water.use({ ...uniforms, ...swellUniforms(this.#swells.find((swell) => swell.mesh === batch.mesh)) });
      },
    );
  }

  /**
   * Fits the shadow map round the whole scene or, if that is larger, round what the camera sees.
   * @param {Camera} camera
   */
  #light(camera) {
    const { right, up, back } = camera.flat ? camera.mirror(FLAT_SUN) : SOLID_SUN;
    const whole = 0.62 * length(sub(...this.#bounds)) || 1;
    const seen =
      camera.pixel *
      Math.hypot(camera.window.width, camera.window.height) *
      (camera.flat ? 0.75 : 0.5 / (0.75 - camera.now.lens));
    const all = whole < seen && !camera.flat;
    const radius = 1.2 ** Math.ceil(Math.log(all ? whole : seen) / Math.log(1.2));
    const texel = (2 * radius) / SHADOW_PIXELS;
    let middle = all ? lerp(...this.#bounds, 0.5) : camera.now.focus;
    for (const axis of [right, up]) middle = add(middle, axis, -(dot(middle, axis) % texel)); // so that edges do not crawl
    return {
      uSun: back,
      uHaze: clamp(0.35 * whole, camera.now.reach, 4 * camera.now.reach),
      uShadowTexel: texel,
      uShadowMatrix: matrixOf(middle, [
        [scale(right, 1 / radius), 0],
        [scale(up, 1 / radius), 0],
        [scale(back, -0.25 / radius), 0],
        [[0, 0, 0], 1],
      ]),
    };
  }
}
