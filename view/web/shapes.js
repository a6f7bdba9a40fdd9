import { bindRecords, upload } from "./gl.js";
import { Layer } from "./layer.js";
import { FORM } from "./wire.js";

/** @import { GL } from "./gl.js" */
/** @import { Batch } from "./layer.js" */
/** @import { Frame } from "./wire.js" */

const VERTEX_WORDS = 4;

/** Every mesh and shape of a world. */
export class Shapes {
  #gl;
  #layers;
  #attributes;
  /** @type {Map<number, {buffer: WebGLBuffer, count: number}>} */
  #meshes = new Map();
  #world = -1;
  #run = "";

  /** @param {GL} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#layers = [new Layer(gl), new Layer(gl)];
    this.#attributes = gl.createVertexArray();
  }

  /** @param {Frame} frame */
  receive({ header, meshes, layers }) {
    const gl = this.#gl;
    const restarted = header.run !== this.#run;
    for (const number of [...(restarted ? this.#meshes.keys() : (header.dropped ?? [])), ...meshes.map((words) => words[0])]) {
      gl.deleteBuffer(this.#meshes.get(number)?.buffer ?? null);
      this.#meshes.delete(number);
    }
    for (const words of meshes) {
      const buffer = gl.createBuffer();
      upload(gl, buffer, words.subarray(1), gl.STATIC_DRAW);
      this.#meshes.set(words[0], { buffer, count: (words.length - 1) / VERTEX_WORDS });
    }
    this.#layers.forEach((layer, i) => {
      layer.receive(layers[i], restarted || header.world !== this.#world);
    });
    this.#world = header.world;
    this.#run = header.run;
  }

  /** @type {(share: number, selected: number) => void} see Layer */
  advance(share, selected) {
    for (const layer of this.#layers) layer.advance(share, selected);
  }

  /** @param {number} body its number */
  locate(body) {
    return body ? (this.#layers[1].locate(body) ?? this.#layers[0].locate(body)) : undefined;
  }

  /**
   * @param {(batch: Batch) => boolean} wanted
   * @param {(batch: Batch) => void} [prepare] comes before each batch that is drawn
   */
  draw(wanted, prepare) {
    const gl = this.#gl;
    const [float4, byte4] = /** @type {[number, number][]} */ ([
      [4, gl.FLOAT],
      [4, gl.UNSIGNED_BYTE],
    ]);
    gl.bindVertexArray(this.#attributes);
    for (const layer of this.#layers) {
      for (const batch of layer.batches) {
        const mesh = this.#meshes.get(batch.mesh);
        if (!mesh?.count || !wanted(batch)) continue;
        prepare?.(batch);
        if (batch.form === FORM.other || batch.clear) gl.disable(gl.CULL_FACE);
        else gl.enable(gl.CULL_FACE);
        bindRecords(gl, mesh.buffer, [
          [3, gl.FLOAT],
          [4, gl.BYTE],
        ]);
        bindRecords(gl, layer.buffer, [float4, float4, float4, byte4, byte4], {
          location: 2,
          record: batch.first,
          instanced: true,
        });
        gl.drawArraysInstanced(gl.TRIANGLES, 0, mesh.count, batch.count);
      }
    }
    gl.disable(gl.CULL_FACE);
    gl.bindVertexArray(null);
  }
}
