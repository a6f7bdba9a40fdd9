// The viewer's page. It draws the frames that the program sends, and sends back the user's input.

import { Camera } from "./camera.js";
import { byId, download } from "./dom.js";
import { Hud, notify } from "./hud.js";
import { connect } from "./link.js";
import { Pointer } from "./pointer.js";
import { Renderer } from "./renderer.js";
import { Sharpness } from "./sharpness.js";
import { Speaker } from "./sound.js";
import { Sticks } from "./sticks.js";
import { OVERLAYS } from "./wire.js";

/** @import { Frame, Header } from "./wire.js" */

const SLEEP = 1 << OVERLAYS.indexOf("Sleep");

class Page {
  #canvas;
  #renderer;
  #camera = new Camera();
  #speaker = new Speaker();
  #sharpness = new Sharpness();
  #send = connect({
    opened: () => notify("Waiting for the program to show a frame…"),
    received: (frame) => this.#receive(frame),
    lost: (reason) => notify(`${reason || "The connection to the program is lost."} Trying again…`),
  });
  #hud = new Hud(this.#send, this.#camera);
  #sticks = new Sticks(this.#camera, () => this.#hud.widgets.pressFirst());
  #pointer;

  /** @type {Header | undefined} */
  #header;
  /** Frames received and not yet drawn. The program sends more only as these are owned up to. */
  #undrawn = 0;
  #drawnAt = 0;
  #held = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    this.#canvas = canvas;
    this.#renderer = new Renderer(gl);
    this.#pointer = new Pointer(canvas, this.#send, this.#camera);
    this.#pointer.onpoint = (lifted) => this.#sticks.point(this.#pointer.at, lifted);
    byId("picture").onclick = () => this.#savePicture();
    const measure = () => this.#camera.resize(canvas.getBoundingClientRect(), byId("stage").getBoundingClientRect());
    new ResizeObserver(measure).observe(byId("stage"));
    measure();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // which asks for it back
    canvas.addEventListener("webglcontextrestored", () => location.reload());
    this.#tick();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#undrawn++;
    this.#header = frame.header;
    this.#renderer.receive(frame, performance.now());
    this.#camera.direct(frame.header);
    this.#pointer.receive(frame.header);
    this.#hud.receive(frame.header);
    this.#speaker.play(frame.header.effects ?? []);
    if (frame.moment) download(frame.moment, `${frame.header.title || "Carom"}-step-${frame.header.steps}.snapshot`);
    notify("");
  }

  #tick() {
    requestAnimationFrame(() => this.#tick());
    const now = performance.now();
    const ms = now - this.#drawnAt;
    this.#drawnAt = now;
    if (!this.#header) return;
    const [camera, shapes, seconds] = [this.#camera, this.#renderer.shapes, Math.min(ms / 1000, 0.5)];
    this.#renderer.advance(now, ms, this.#header.selected?.number ?? 0);
    this.#sticks.advance(seconds, this.#header.reads);
    camera.advance(seconds, shapes.locate(camera.follow), this.#pointer.busy);
    this.#sendControls();
    this.#sharpness.note(ms);
    this.#draw(this.#sharpness.density, now);
    this.#hud.draw(now);
    for (; this.#undrawn > 0; this.#undrawn--) {
      this.#send("drawn", {
        camera: { focus: camera.now.focus, reach: camera.now.reach },
        overlays: this.#hud.overlays & ~SLEEP,
        profile: this.#hud.profile.wanted,
      });
    }
  }

  #sendControls() {
    const { primary, secondary, busy, ray } = this.#pointer;
    const controls = { primary, secondary, stick: this.#sticks.stick, tilt: this.#sticks.tilt };
    // An idle page keeps quiet, though its camera may turn, so that it does not overrule another page.
    const held = JSON.stringify([controls, this.#pointer.at, busy && ray]);
    if (held !== this.#held) this.#send("hold", { controls, ray });
    this.#held = held;
  }

  /** @type {(density: number, now: number) => void} */
  #draw(density, now) {
    const [width, height] = [this.#camera.window.width, this.#camera.window.height].map((side) =>
      Math.max(Math.round(side * density), 1),
    );
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#renderer.draw(this.#camera, (this.#hud.overlays & SLEEP) !== 0, now);
  }

  #savePicture() {
    this.#draw(this.#sharpness.full, performance.now()); // a canvas can be read only just after it is drawn
    this.#canvas.toBlob((blob) => {
      if (blob) download(blob, `${this.#header?.title || "Carom"}.png`);
    });
  }
}

const canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
const gl = canvas.getContext("webgl2", { alpha: false, powerPreference: "high-performance" });
try {
  if (gl) new Page(canvas, gl);
  else
    notify(
      "This page needs WebGL2, which the browser does not offer. Switch on its graphics acceleration, or try another browser.",
    );
} catch (error) {
  notify(`The graphics could not be set up: ${error}`);
  throw error;
}
