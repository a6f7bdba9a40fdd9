// Directions from keys, a gamepad, the on-screen pad, the pointer and a phone's tilt.

import { byId } from "./dom.js";
import { clamp, ease, wrap } from "./math.js";

/** @import { Camera } from "./camera.js" */
/** @import { Reads } from "./wire.js" */
/** @typedef {[number, number]} Pair */

const DEAD_ZONE = 0.12;
/** How far a phone leans for a full tilt, in rad. */
const FULL_LEAN = (22 * Math.PI) / 180;
/** How far a mouse goes from where the page found it before it tilts, in CSS pixels. */
const FIRST_MOVE = 24;
/** How fast keys move the camera, in CSS pixels a second. */
const KEY_PIXELS = 320;

/** @type {(x: number, y: number) => Pair} shortened, if need be, to a length of 1 */
function withinDisc(x, y) {
  const length = Math.max(Math.hypot(x, y), 1);
  return [clamp(x / length, -1, 1), clamp(y / length, -1, 1)];
}

/**
 * Returns how far a screen's right edge and its top edge dip, in rad. It goes by way of the gravity vector, as the
 * sensor's Euler angles leap by half a turn when a phone that is held sideways passes upright.
 * @type {(beta: number, gamma: number, screenAngle: number) => Pair} all three in degrees
 */
function dipsOf(...degrees) {
  const [beta, gamma, turn] = degrees.map((angle) => (angle * Math.PI) / 180);
  const [x, y, out] = [Math.cos(beta) * Math.sin(gamma), -Math.sin(beta), -Math.cos(beta) * Math.cos(gamma)];
  const [right, top] = [x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)];
  return [Math.atan2(right, Math.hypot(top, out)), Math.atan2(top, -out)];
}

export class Sticks {
  /** @type {Pair} */
  stick = [0, 0];
  /** @type {Pair} */
  tilt = [0, 0];

  /** @type {Set<string>} the codes of the keys that are down */
  #keys = new Set();
  /** @type {Pair} */
  #pad = [0, 0];
  /** @type {"pointer" | "stick" | "sensor"} what tilts */
  #source = "pointer";
  /** @type {Pair | undefined} the phone's dips when its sensor was switched on, or its screen last turned */
  #level;
  /** @type {{x: number, y: number} | undefined} where the page found the pointer, such as on the link that led here */
  #found;
  #pointing = false;
  #fired = false;
  #camera;
  #fire;

  /**
   * @param {Camera} camera
   * @param {() => void} fire called when a gamepad's first button goes down
   */
  constructor(camera, fire) {
    this.#camera = camera;
    this.#fire = fire;
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
      if (!typing && !event.ctrlKey && !event.metaKey) this.#keys.add(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", () => this.#keys.clear());
    addEventListener("deviceorientation", (event) => this.#lean(event));
    screen.orientation?.addEventListener("change", () => {
      this.#level = undefined;
    });
    byId("scene").addEventListener("pointerdown", () => this.#startPointing(), { capture: true });
    byId("sensor").onclick = () => this.#useSensor();
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      byId("pad").addEventListener(type, (event) => this.#slide(event));
    }
  }

  /** @type {(at: {x: number, y: number}, lifted: boolean) => void} */
  point({ x, y }, lifted) {
    this.#found ??= { x, y };
    if (Math.hypot(x - this.#found.x, y - this.#found.y) > FIRST_MOVE) this.#startPointing();
    if (this.#source === "sensor" || !this.#pointing) return;
    const [dx, dy] = lifted ? [0, 0] : this.#camera.offset(x, y);
    const radius = Math.min(this.#camera.stage.width, this.#camera.stage.height) / 2;
    this.#source = "pointer";
    this.tilt = withinDisc(dx / radius, dy / radius);
  }

  #startPointing() {
    this.#pointing = true;
  }

  /** @type {(seconds: number, reads: Reads) => void} */
  advance(seconds, reads) {
    const touch = matchMedia("(pointer: coarse)").matches;
    byId("pad").hidden = !(touch && reads.stick);
    byId("sensor").hidden = !(touch && reads.tilt && isSecureContext);

    const gamepad = navigator.getGamepads?.().find((pad) => pad !== null);
    const [padX = 0, padY = 0] = gamepad?.axes.map((axis) => (Math.abs(axis) > DEAD_ZONE ? axis : 0)) ?? [];
    const fired = gamepad?.buttons[0]?.pressed ?? false;
    if (fired && !this.#fired) this.#fire();
    this.#fired = fired;

    const x = this.#axis(["ArrowLeft", "KeyA"], ["ArrowRight", "KeyD"]);
    const y = this.#axis(["ArrowDown", "KeyS"], ["ArrowUp", "KeyW"]);
    const shifted = this.#axis([], ["ShiftLeft", "ShiftRight"]) > 0;
    const forProgram = (reads.stick || reads.tilt) && !shifted;
    this.stick = [
      clamp((forProgram ? x : 0) + padX + this.#pad[0], -1, 1),
      clamp((forProgram ? y : 0) - padY + this.#pad[1], -1, 1),
    ];
    if (this.stick[0] || this.stick[1]) this.#source = "stick";
    if (this.#source === "stick") {
      const [goal, share] = [withinDisc(...this.stick), ease(5, seconds)]; // so that a tap is a nudge
      this.tilt = withinDisc(this.tilt[0] + (goal[0] - this.tilt[0]) * share, this.tilt[1] + (goal[1] - this.tilt[1]) * share);
    }

    const zoom = this.#axis(["Equal", "NumpadAdd"], ["Minus", "NumpadSubtract"]);
    if (zoom) this.#camera.zoom(Math.exp(1.5 * zoom * seconds));
    if (forProgram || !(x || y)) return;
    const pans = this.#camera.flat || (shifted && !reads.stick && !reads.tilt);
    this.#camera[pans ? "pan" : "orbit"](-x * KEY_PIXELS * seconds, y * KEY_PIXELS * seconds);
  }

  /** @type {(less: string[], more: string[]) => number} */
  #axis(less, more) {
    return Number(more.some((code) => this.#keys.has(code))) - Number(less.some((code) => this.#keys.has(code)));
  }

  /** @param {PointerEvent} event */
  #slide(event) {
    const pad = byId("pad");
    const { x, y, width } = pad.getBoundingClientRect();
    const radius = width / 2;
    const [dx, dy] = [event.clientX - x - radius, y + radius - event.clientY];
    this.#pad = event.buttons ? withinDisc((1.5 * dx) / radius, (1.5 * dy) / radius) : [0, 0];
    /** @type {HTMLElement} */ (pad.firstElementChild).style.translate = `${60 * this.#pad[0]}% ${-60 * this.#pad[1]}%`;
  }

  async #useSensor() {
    const { requestPermission } = /** @type {{requestPermission?: () => Promise<string>}} */ (
      globalThis.DeviceOrientationEvent ?? {}
    );
    const allowed = !requestPermission || (await requestPermission.call(DeviceOrientationEvent)) === "granted";
    const on = allowed && this.#source !== "sensor";
    this.#source = on ? "sensor" : "pointer";
    this.#level = undefined;
    this.tilt = [0, 0];
    byId("sensor").textContent = on
      ? "Use a finger instead"
      : allowed
        ? "Use this phone's tilt"
        : "The browser refused the tilt sensor";
  }

  /** @param {DeviceOrientationEvent} event */
  #lean({ beta, gamma }) {
    if (this.#source !== "sensor" || beta === null || gamma === null) return;
    const dips = dipsOf(beta, gamma, screen.orientation?.angle ?? 0);
    this.#level ??= dips;
    this.tilt = withinDisc((dips[0] - this.#level[0]) / FULL_LEAN, wrap(dips[1] - this.#level[1]) / FULL_LEAN);
  }
}
