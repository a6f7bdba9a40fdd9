// Turns the mouse and fingers into camera moves, grabs, clicks and held buttons.

/** @import { Camera } from "./camera.js" */
/** @import { Header, Send } from "./wire.js" */

/** How far a press may move and still be a click, in CSS pixels. */
const SLOP = 6;

export class Pointer {
  /** Where it last was, in CSS pixels. */
  at = { x: innerWidth / 2, y: innerHeight / 2 };
  /** The buttons held for the program. */
  primary = false;
  secondary = false;
  /** Called when it moves, or a finger lifts. */
  onpoint = (/** @type {boolean} */ _lifted) => {};

  #send;
  #camera;
  /** @type {Header | undefined} */
  #header;
  /** @type {Map<number, {x: number, y: number}>} those that are down */
  #down = new Map();
  /**
   * What the present drag does. While asking, the program has yet to say whether there is a body to grab.
   * @type {"none" | "program" | "asking" | "grab" | "orbit" | "pan" | "pinch"}
   */
  #mode = "none";
  #travel = 0;
  #grabs = 0;
  #pressed = this.at;

  /**
   * @param {HTMLElement} surface
   * @param {Send} send
   * @param {Camera} camera
   */
  constructor(surface, send, camera) {
    this.#send = send;
    this.#camera = camera;
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#press(event);
    };
    surface.onpointermove = (event) => this.#move(event);
    surface.onpointerup = (event) => this.#lift(event);
    surface.onpointercancel = (event) => this.#lift(event);
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("blur", () => this.#end());
  }

  get busy() {
    return this.#mode !== "none";
  }

  get #gripping() {
    return this.#mode === "asking" || this.#mode === "grab";
  }

  get ray() {
    return this.#camera.ray(this.at.x, this.at.y);
  }

  /** @param {Header} header */
  receive(header) {
    this.#header = header;
    if (this.#mode === "asking" && header.grab === this.#grabs) this.#mode = header.holding ? "grab" : this.#cameraMode();
  }

  #cameraMode() {
    return this.#camera.flat ? "pan" : "orbit";
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const reads = this.#header?.reads;
    this.#down.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (this.#down.size === 1) {
      this.at = { x: event.clientX, y: event.clientY };
      this.#pressed = this.at;
      this.#travel = 0;
      this.onpoint(false);
      this.#send("aim", { ray: this.ray });
    }
    if (this.#gripping) this.#send("drop");
    if (event.button === 1 || event.shiftKey) this.#mode = reads?.pointer || reads?.tilt ? this.#cameraMode() : "pan";
    else if (reads?.pointer) this.#mode = "program";
    else if (this.#down.size > 1) this.#mode = "pinch";
    else if (reads?.tilt) this.#mode = "program";
    else if (event.button === 2) this.#mode = "pan";
    else if (reads?.grab) this.#mode = "asking";
    else this.#mode = this.#cameraMode();
    if (this.#mode === "asking") this.#send("grab", { ray: this.ray, value: ++this.#grabs });
    this.#readButtons(event);
  }

  /** @param {PointerEvent} event */
  #readButtons(event) {
    const [mine, two] = [this.#mode === "program", this.#down.size > 1];
    this.primary = mine && !two && (event.buttons & 1) !== 0;
    this.secondary = mine && (two || (event.buttons & 2) !== 0);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [was, now] = [this.#down.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (event.isPrimary) {
      this.at = now;
      this.onpoint(false);
    }
    if (!was) return;
    this.#readButtons(event); // a mouse's second button comes as a move
    const [dx, dy] = [now.x - was.x, now.y - was.y];
    const other = [...this.#down.values()].find((point) => point !== was);
    this.#down.set(event.pointerId, now);
    const wasClick = this.#travel <= SLOP;
    this.#travel += Math.hypot(dx, dy);
    if (this.#travel <= SLOP) return;
    if (wasClick && this.#gripping) this.#send("pull");
    if (this.#mode === "orbit") this.#camera.orbit(dx, dy);
    if (this.#mode === "pan") this.#camera.pan(dx, dy);
    if (this.#mode === "pinch" && other) {
      this.#camera.zoom((Math.hypot(was.x - other.x, was.y - other.y) + 1) / (Math.hypot(now.x - other.x, now.y - other.y) + 1));
      if (!this.#camera.follow) this.#camera.pan(dx / 2, dy / 2);
    }
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#down.has(event.pointerId)) return;
    const clicked = event.type === "pointerup" && this.#travel <= SLOP && this.#mode !== "pinch" && this.#mode !== "program";
    if (clicked) {
      const forProgram = this.#header?.reads.click && event.button === 0 && !event.shiftKey;
      if (forProgram) this.#send("click", { ray: this.#camera.ray(this.#pressed.x, this.#pressed.y) });
      else this.#send("select");
    }
    if (event.pointerType === "touch") this.onpoint(true);
    this.#end();
  }

  #end() {
    if (this.#gripping) this.#send("drop");
    this.#down.clear();
    this.#mode = "none";
    this.primary = false;
    this.secondary = false;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const camera = this.#camera;
    const factor = Math.exp(event.deltaY * (event.deltaMode ? 0.04 : event.ctrlKey ? 0.01 : 0.0012));
    if (camera.flat && !camera.follow) {
      const [dx, dy] = camera.offset(event.clientX, event.clientY); // what is under the pointer stays there
      camera.pan(dx * (factor - 1), dy * (1 - factor));
    }
    camera.zoom(factor);
  }
}
