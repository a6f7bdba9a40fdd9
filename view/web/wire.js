// Reads the frames that package wire writes.

/** @import { Vec } from "./math.js" */

/**
 * @typedef {object} Widget
 * @property {"slider" | "timeline" | "choice" | "button" | "readout"} kind
 * @property {string} label
 * @property {number} value
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {string[]} [options]
 * @property {string} text
 */

/** @typedef {Record<"steps" | "reset" | "grab" | "click" | "pointer" | "stick" | "tilt", boolean>} Reads */
/** @typedef {{frame: [Vec, Vec], from: Vec, spin: number, ride: boolean, yDown: boolean, follow: number}} Shot */
/** @typedef {{number: number, name: string, rows: [string, string][]}} Body */
/** @typedef {{at: Vec} & Record<"size" | "color" | "volume" | "pitch" | "seconds" | "noise", number>} Effect */
/** @typedef {{mesh: number, normal: Vec, level: number, waves: {number: Vec, phase: number, amplitude: number}[] | null}} Swell */

/** @typedef {{stages: number[]} & Record<"step" | "awake" | "contacts" | "blows" | "jammed", number>} Sample */
/** @typedef {{body: string, name: string} & Record<"bodies" | "constraints" | "substeps", number>} Island */
/** @typedef {{mean: number[], slowest: Sample, seen: number, islands: number, costliest: Island[]}} Profile */

/**
 * @typedef {object} Header
 * @property {string} title
 * @property {string} help
 * @property {string} banner
 * @property {string} error
 * @property {string[]} [warnings]
 * @property {Widget[] | null} widgets
 * @property {Reads} reads
 * @property {{title: string, url: string, picture?: string}[]} links
 * @property {string} run
 * @property {number} world
 * @property {number} dimensions
 * @property {number} steps
 * @property {number} bodies
 * @property {number} awake
 * @property {number} joints
 * @property {number} particles
 * @property {number} kinetic
 * @property {number} potential
 * @property {[Vec, Vec]} bounds
 * @property {[Vec, Vec]} extent
 * @property {Shot} shot
 * @property {boolean} paused
 * @property {number} speed
 * @property {number} stepTime
 * @property {number[]} [dropped]
 * @property {Effect[]} [effects]
 * @property {Swell[]} [swells]
 * @property {Body} [selected]
 * @property {Profile} [profile]
 * @property {string} [unsaved]
 * @property {number} grab
 * @property {boolean} holding
 */

/**
 * @typedef {object} Frame
 * @property {Header} header
 * @property {Uint32Array[]} meshes
 * @property {{shapes?: Uint32Array, poses?: Uint32Array}[]} layers still, then moving
 * @property {Uint32Array} lines
 * @property {Uint32Array[]} particles
 * @property {Blob} [moment]
 */

/** @typedef {(kind: string, fields?: object) => void} Send */

const TAG = {
  header: 0,
  mesh: 1,
  stillShapes: 2,
  stillPoses: 3,
  movingShapes: 4,
  movingPoses: 5,
  lines: 6,
  particles: 7,
  moment: 8,
};

export const FORM = { other: 0, ball: 1, box: 2, capsule: 3, cylinder: 4, plane: 5 };
export const FINISH = { plain: 0, matte: 1, metal: 2, wood: 3, glow: 4, glass: 5, liquid: 7 };

/** Each overlay's bit is one shifted by its index. The last is the page's own. */
export const OVERLAYS = ["Joints", "Contacts", "Normals", "Bounds", "Velocities", "Fields", "Blast rays", "Islands", "Sleep"];

/** @param {Uint32Array} words */
export const asFloats = (words) => new Float32Array(words.buffer, words.byteOffset, words.length);

/**
 * @param {ArrayBuffer} buffer
 * @returns {Frame}
 */
export function readFrame(buffer) {
  const words = new Uint32Array(buffer);
  /** @type {Uint32Array[][]} */
  const sections = Object.keys(TAG).map(() => []);
  for (let at = 0; at < words.length; ) {
    const end = at + 2 + Math.ceil(words[at + 1] / 4);
    sections[words[at]].push(words.subarray(at + 2, end));
    at = end;
  }
  /** @type {(section: Uint32Array) => Uint8Array<ArrayBuffer>} without its padding */
  const bytes = ({ byteOffset }) => new Uint8Array(buffer, byteOffset, words[byteOffset / 4 - 1]);
  const [moment] = sections[TAG.moment];
  return {
    header: JSON.parse(new TextDecoder().decode(bytes(sections[TAG.header][0]))),
    meshes: sections[TAG.mesh],
    layers: [
      { shapes: sections[TAG.stillShapes][0], poses: sections[TAG.stillPoses][0] },
      { shapes: sections[TAG.movingShapes][0], poses: sections[TAG.movingPoses][0] },
    ],
    lines: sections[TAG.lines][0],
    particles: sections[TAG.particles],
    moment: moment && new Blob([bytes(moment)], { type: "application/octet-stream" }),
  };
}
