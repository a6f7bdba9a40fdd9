// Particles add their light to a buffer of their own, which has the range for a million of them.
// That is then spread over the picture, so their order does not matter.

import { bindRecords, makeTexture, Program, SCREEN_VERTEX, upload } from "./gl.js";
import { asFloats } from "./wire.js";

/** @import { GL, Uniforms } from "./gl.js" */

/** A system's words before its particles: its cube, its style, and its sizes and colours. */
const RAMP = 16;
const HEAD = 8 + 5 * RAMP;
const HALO_LEVELS = 6;

const SPRITE_VERTEX = `
layout(location = 0) in vec3 aPosition; // within the cube
layout(location = 1) in vec2 aKeys; // how far through the sizes and the colours, from 0 to 1
uniform mat4 uMatrix;
uniform vec4 uCube; // its least corner, and its side
uniform vec4 uStyle; // how many particles each stands for, whether they glow, and how many sizes and colours there are
uniform vec2 uViewport, uWindow;
uniform float uPixel, uSizes[${RAMP}];
uniform vec4 uColors[${RAMP}];
out vec4 vLight;

void main() {
  gl_Position = uMatrix * vec4(uCube.xyz + aPosition * uCube.w, 1);
  vec2 keys = aKeys * (uStyle.zw - 1.);
  ivec2 key = min(ivec2(keys), ${RAMP - 2});
  float size = mix(uSizes[key.x], uSizes[key.x + 1], keys.x - float(key.x));
  vec4 color = mix(uColors[key.y], uColors[key.y + 1], keys.y - float(key.y));
  float density = uViewport.y / uWindow.y;
  float wanted = (size > 0. ? 1.5 * size / (uPixel * gl_Position.w) : 3.) * density;
  gl_PointSize = clamp(wanted, 2., 128.);
  float cover = min(wanted / gl_PointSize, 1.); // a sprite too small to draw gives the same light, more faintly
  vLight = vec4(pow(color.rgb, vec3(2.2)), 1. - uStyle.y) * color.a * uStyle.x * cover * cover;
}`;

const SPRITE_FRAGMENT = `
in vec4 vLight;
out vec4 oLight;

void main() {
  vec2 p = gl_PointCoord * 2. - 1.;
  float soft = max(1. - dot(p, p), 0.);
  oLight = vLight * soft * soft * 2.;
}`;

const SPREAD_FRAGMENT = `
in vec2 vScreen;
uniform sampler2D uLight;
uniform vec2 uViewport;
out vec4 oColor;

vec3 halo(vec2 at, float level) {
  vec2 reach = exp2(level) * .75 / uViewport, other = vec2(reach.x, -reach.y);
  vec4 sum = textureLod(uLight, at + reach, level) + textureLod(uLight, at - reach, level) +
    textureLod(uLight, at + other, level) + textureLod(uLight, at - other, level);
  return min(sum.rgb * .25 * exp(-4. * sum.a), 6.);
}

void main() {
  vec2 at = vScreen * .5 + .5;
  vec4 sum = min(textureLod(uLight, at, 0.), 6e4);
  float cover = 1. - exp(-sum.a);
  vec3 light = sum.rgb * (sum.a > 1e-3 ? cover / sum.a : 1.);
  vec3 glow = light + .22 * halo(at, 2.) + .18 * halo(at, 4.);
  glow += .06 * max(glow.r + glow.g + glow.b - 1., 0.);
  vec3 shone = pow(1. - exp(-glow), vec3(.62)), lit = pow(light / max(cover, 1e-3), vec3(1. / 2.2)) * cover;
  vec3 color = mix(shone, min(lit, 1.), clamp(sum.a / max(max(sum.r, max(sum.g, sum.b)), 1e-4), 0., 1.));
  oColor = vec4(color, max(cover, .8 * max(color.r, max(color.g, color.b))));
}`;

export class Particles {
  #gl;
  #sprites;
  #spreader;
  #buffer;
  #attributes;
  #format;
  /** @type {Uint32Array[]} */
  #systems = [];
  /** @type {{size: string, frame: WebGLFramebuffer, light: WebGLTexture, depth: WebGLRenderbuffer} | undefined} */
  #target;

  /** @param {GL} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#sprites = new Program(gl, SPRITE_VERTEX, SPRITE_FRAGMENT);
    this.#spreader = new Program(gl, SCREEN_VERTEX, SPREAD_FRAGMENT);
    this.#buffer = gl.createBuffer();
    this.#attributes = gl.createVertexArray();
    const floats = gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
    this.#format = floats ? gl.RGBA16F : gl.RGBA8;
  }

  /** @param {Uint32Array[]} systems */
  receive(systems) {
    this.#systems = systems;
  }

  /** @type {(uniforms: Uniforms, drawDepth: () => void) => void} */
  gather(uniforms, drawDepth) {
    if (this.#systems.length === 0) return;
    const gl = this.#gl;
    this.#bindTarget();
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.colorMask(false, false, false, false);
    drawDepth();
    gl.colorMask(true, true, true, true);
    gl.depthMask(false);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    gl.bindVertexArray(this.#attributes);
    for (const words of this.#systems) {
      const head = asFloats(words);
      const ramp = { uSizes: head.subarray(8, 8 + RAMP), uColors: head.subarray(8 + RAMP, HEAD) };
      this.#sprites.use({ ...uniforms, ...ramp, uCube: head.subarray(0, 4), uStyle: head.subarray(4, 8) });
      upload(gl, this.#buffer, words.subarray(HEAD));
      bindRecords(gl, this.#buffer, [
        [3, gl.UNSIGNED_SHORT],
        [2, gl.UNSIGNED_BYTE],
      ]);
      gl.drawArrays(gl.POINTS, 0, (words.length - HEAD) / 2);
    }
    gl.bindVertexArray(null);
  }

  /** @param {Uniforms} uniforms */
  spread(uniforms) {
    if (this.#systems.length === 0) return;
    const gl = this.#gl;
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.depthFunc(gl.ALWAYS);
    this.#spreader.use({ ...uniforms, uLight: 1 });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  #bindTarget() {
    const gl = this.#gl;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const size = `${width} ${height}`;
    if (this.#target?.size === size) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.#target.frame);
      return;
    }
    if (this.#target) {
      gl.deleteFramebuffer(this.#target.frame);
      gl.deleteTexture(this.#target.light);
      gl.deleteRenderbuffer(this.#target.depth);
    }
    const levels = Math.min(HALO_LEVELS, 1 + Math.floor(Math.log2(Math.max(width, height))));
    const [frame, light, depth] = [
      gl.createFramebuffer(),
      makeTexture(gl, this.#format, width, height, levels),
      gl.createRenderbuffer(),
    ];
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, light, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
    this.#target = { size, frame, light, depth };
  }
}
