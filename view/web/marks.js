// Lines and flashes, drawn over the shapes.

import { bindRecords, Program, upload } from "./gl.js";
import { asFloats } from "./wire.js";

/** @import { GL, Uniforms } from "./gl.js" */
/** @import { Effect } from "./wire.js" */

const LINE_WORDS = 8;
const FLASH_WORDS = 7;
const FLASH_MS = 420;
const MAX_FLASHES = 300;

const LINE_VERTEX = `
layout(location = 0) in vec3 aFrom;
layout(location = 1) in vec4 aTo; // w is the width
layout(location = 2) in vec4 aColor;
uniform mat4 uMatrix;
uniform vec2 uWindow; // in CSS pixels
out vec2 vAt; // in pixels from the line's start: along, and across
flat out vec2 vSize;
flat out vec4 vColor;

void main() {
  const float NEAR = .021;
  vec4 a = uMatrix * vec4(aFrom, 1), b = uMatrix * vec4(aTo.xyz, 1);
  if (a.w < NEAR && b.w > NEAR) a = mix(a, b, (NEAR - a.w) / (b.w - a.w));
  if (b.w < NEAR && a.w > NEAR) b = mix(b, a, (NEAR - b.w) / (a.w - b.w));
  vec2 span = (b.xy / b.w - a.xy / a.w) * uWindow * .5;
  vec2 along = length(span) > 1e-3 ? normalize(span) : vec2(1, 0);
  float end = float(gl_VertexID & 1);
  vec2 margin = (vec2(end, gl_VertexID >> 1) * 2. - 1.) * (aTo.w * .5 + 1.);
  vec4 at = mix(a, b, end);
  vSize = vec2(length(span), aTo.w * .5);
  vAt = vec2(end * vSize.x, 0) + margin;
  vColor = aColor;
  vec2 offset = mat2(along, -along.y, along.x) * margin * 2. / uWindow;
  gl_Position = at.w > 0. ? vec4(at.xy / at.w + offset, at.z / at.w, 1) : vec4(2, 2, 2, 1);
}`;

const LINE_FRAGMENT = `
in vec2 vAt;
flat in vec2 vSize;
flat in vec4 vColor;
uniform float uOpacity;
out vec4 oColor;

void main() {
  float away = length(vAt - vec2(clamp(vAt.x, 0., vSize.x), 0));
  oColor = vec4(vColor.rgb, 1) * vColor.a * uOpacity * clamp(vSize.y - away + .5, 0., 1.);
}`;

const FLASH_VERTEX = `
layout(location = 0) in vec4 aPlace; // w is the size
layout(location = 1) in vec2 aLife; // age from 0 to 1, and angle
layout(location = 2) in vec4 aColor;
uniform mat4 uMatrix;
uniform vec3 uRight, uUp;
out vec2 vAt;
flat out float vAge;
flat out vec3 vColor;

void main() { // two quads, crossed
  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  vAt = vec2(corner & 1, corner >> 1) * 2. - 1.;
  vAge = aLife.x;
  vColor = aColor.rgb;
  float angle = aLife.y + 1.5708 * float(gl_VertexID / 6), growth = 1. - .8 * pow(1. - vAge, 3.);
  vec2 p = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * vAt * growth * aPlace.w;
  gl_Position = uMatrix * vec4(aPlace.xyz + uRight * p.x + uUp * p.y, 1);
}`;

const FLASH_FRAGMENT = `
in vec2 vAt;
flat in float vAge;
flat in vec3 vColor;
out vec4 oColor;

void main() {
  float r = length(vAt), fade = (1. - vAge) * (1. - vAge), within = max(1. - r, 0.);
  float ray = exp(-abs(vAt.y) * 16. / (within + .05)) * within * 2.2;
  float core = exp(-r * r * 28.) * fade * 1.6, halo = within * within * .5;
  float ring = exp(-(r - .62) * (r - .62) * 500.) * .22 * vAge;
  oColor = vec4((vColor * (ray + halo + ring + core) + .45 * (core + ray * within)) * fade, 0);
}`;

export class Marks {
  #gl;
  #lines;
  #flashes;
  /** The lines on show, and those that they move between, in step with the shapes. */
  #shown = new Float32Array();
  #from = new Float32Array();
  /** @type {Float32Array} */
  #to = new Float32Array();
  #drawnAt = 0;
  /** @type {{effect: Effect, age: number, angle: number}[]} */
  #live = [];
  /** @type {Effect[]} */
  #waiting = [];

  /** @param {GL} gl */
  constructor(gl) {
    /** @type {(program: Program, fields: [number, number][]) => {program: Program, buffer: WebGLBuffer, attributes: WebGLVertexArrayObject}} */
    const instanced = (program, fields) => {
      const [buffer, attributes] = [gl.createBuffer(), gl.createVertexArray()];
      gl.bindVertexArray(attributes);
      bindRecords(gl, buffer, [...fields, [4, gl.UNSIGNED_BYTE]], { instanced: true });
      return { program, buffer, attributes };
    };
    this.#gl = gl;
    this.#lines = instanced(new Program(gl, LINE_VERTEX, LINE_FRAGMENT), [
      [3, gl.FLOAT],
      [4, gl.FLOAT],
    ]);
    this.#flashes = instanced(new Program(gl, FLASH_VERTEX, FLASH_FRAGMENT), [
      [4, gl.FLOAT],
      [2, gl.FLOAT],
    ]);
    gl.bindVertexArray(null);
  }

  /** @type {(lines: Uint32Array, effects: Effect[]) => void} */
  receive(lines, effects) {
    const alike = lines.length === this.#shown.length;
    this.#to = asFloats(lines);
    this.#from = alike ? this.#shown : this.#to.slice();
    this.#shown = this.#to.slice();
    this.#waiting.push(...effects.filter(({ size }) => size > 0));
  }

  /** @param {number} share of the way to the latest lines */
  advance(share) {
    for (let line = 0; line < this.#shown.length; line += LINE_WORDS) {
      for (let i = line; i < line + 6; i++) this.#shown[i] = this.#from[i] + (this.#to[i] - this.#from[i]) * share;
    }
    upload(this.#gl, this.#lines.buffer, this.#shown);
  }

  /** @type {(uniforms: Uniforms, now: number) => void} */
  draw(uniforms, now) {
    const gl = this.#gl;
    const count = this.#shown.length / LINE_WORDS;
    gl.bindVertexArray(this.#lines.attributes);
    for (const [test, uOpacity] of [
      [gl.GREATER, 0.45],
      [gl.LEQUAL, 1],
    ]) {
      gl.depthFunc(test); // what is behind a shape shows faintly through it
      this.#lines.program.use({ ...uniforms, uOpacity });
      if (count && (test === gl.LEQUAL || !uniforms.uFlat)) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    }
    gl.disable(gl.DEPTH_TEST);
    this.#drawFlashes(uniforms, now);
    gl.bindVertexArray(null);
  }

  /** @type {(uniforms: Uniforms, now: number) => void} */
  #drawFlashes(uniforms, now) {
    const gl = this.#gl;
    const aged = (now - this.#drawnAt) / FLASH_MS;
    this.#drawnAt = now;
    for (const flash of this.#live) flash.age += aged;
    // New flashes happened at times all through the wait. The latest shows, however slow the page.
    const born = this.#waiting.map((effect, i, all) => ({
      effect,
      age: Math.min(aged, 0.2) + (aged * (all.length - 1 - i)) / all.length,
      angle: Math.random() * Math.PI,
    }));
    this.#waiting = [];
    this.#live = [...this.#live, ...born].filter(({ age }) => age < 1).slice(-MAX_FLASHES);
    if (this.#live.length === 0) return;
    const floats = new Float32Array(this.#live.length * FLASH_WORDS);
    const words = new Uint32Array(floats.buffer);
    this.#live.forEach(({ effect, age, angle }, i) => {
      floats.set([...effect.at, effect.size, age, angle], i * FLASH_WORDS);
      words[(i + 1) * FLASH_WORDS - 1] = effect.color;
    });
    upload(gl, this.#flashes.buffer, floats);
    gl.bindVertexArray(this.#flashes.attributes);
    this.#flashes.program.use(uniforms);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 12, this.#live.length);
  }
}
