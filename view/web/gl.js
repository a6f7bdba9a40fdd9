// Small helpers over WebGL2.

/** @typedef {WebGL2RenderingContext} GL */
/** @typedef {Record<string, number | Iterable<number>>} Uniforms */

const PREAMBLE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2DShadow;
`;

/** A vertex shader whose three vertices cover the screen. */
export const SCREEN_VERTEX = `
out vec2 vScreen;
void main() {
  vScreen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1.;
  gl_Position = vec4(vScreen, 1, 1);
}`;

export class Program {
  #gl;
  #program;
  /** @type {Map<string, {type: number, location: WebGLUniformLocation | null}>} */
  #uniforms = new Map();

  /**
   * @param {GL} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    const program = gl.createProgram();
    const shaders = [compile(gl, gl.VERTEX_SHADER, vertex), compile(gl, gl.FRAGMENT_SHADER, fragment)];
    for (const shader of shaders) gl.attachShader(program, shader);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join(""));
    }
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const info = gl.getActiveUniform(program, i);
      if (!info) continue;
      this.#uniforms.set(info.name.replace("[0]", ""), { type: info.type, location: gl.getUniformLocation(program, info.name) });
    }
    this.#gl = gl;
    this.#program = program;
  }

  /** @param {Uniforms} values those that the program lacks are passed over */
  use(values) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const [name, { type, location }] of this.#uniforms) {
      const value = values[name];
      if (value === undefined) continue;
      if (typeof value === "number") {
        if (type === gl.FLOAT) gl.uniform1f(location, value);
        else gl.uniform1i(location, value);
      } else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value);
      else gl.uniform1fv(location, value);
    }
  }
}

/** @type {(gl: GL, type: number, source: string) => WebGLShader} */
function compile(gl, type, source) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(type));
  gl.shaderSource(shader, PREAMBLE + source);
  gl.compileShader(shader);
  return shader;
}

/** @type {(gl: GL, buffer: WebGLBuffer, data: ArrayBufferView, usage?: number) => void} */
export function upload(gl, buffer, data, usage = gl.STREAM_DRAW) {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, data, usage);
}

/**
 * Points attributes at a buffer of packed records. Integers are read as fractions of their range.
 * @param {GL} gl
 * @param {WebGLBuffer} buffer
 * @param {[count: number, type: number][]} fields
 * @param {{location?: number, record?: number, instanced?: boolean}} [first] attribute and record
 */
export function bindRecords(gl, buffer, fields, { location = 0, record = 0, instanced = false } = {}) {
  const sizes = fields.map(([count, type]) => count * (type === gl.FLOAT ? 4 : type === gl.UNSIGNED_SHORT ? 2 : 1));
  const stride = sizes.reduce((sum, size) => sum + size);
  let offset = record * stride;
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  fields.forEach(([count, type], i) => {
    gl.enableVertexAttribArray(location + i);
    gl.vertexAttribPointer(location + i, count, type, type !== gl.FLOAT, stride, offset);
    gl.vertexAttribDivisor(location + i, Number(instanced));
    offset += sizes[i];
  });
}

/**
 * Makes a texture, and leaves it bound to the active unit.
 * @type {(gl: GL, format: number, width: number, height: number, levels?: number) => WebGLTexture}
 */
export function makeTexture(gl, format, width, height, levels = 1) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, levels, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, levels > 1 ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}
