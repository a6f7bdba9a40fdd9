// All that surrounds the picture: links, heading, toolbar, plots and the selected body.

import { Alert } from "./alerts.js";
import { byId, figure, isPressed, make, setPressed, setRows, setText } from "./dom.js";
import { Links } from "./links.js";
import { Plot } from "./plot.js";
import { Profile } from "./profile.js";
import { Timeline } from "./timeline.js";
import { Widgets } from "./widgets.js";
import { OVERLAYS } from "./wire.js";

/** @import { Camera } from "./camera.js" */
/** @import { Header, Send } from "./wire.js" */

/** Numbers that change faster than this, in ms, cannot be read. */
const REFRESH_MS = 80;
const SINGULAR = { bodies: "body", awake: "awake", joints: "joint", particles: "particle" };
const SHORTCUTS = { p: "pause", ".": "step", r: "reset", c: "home", m: "mute", f: "follow", y: "flip", escape: "deselect" };

/** @param {string} text over the whole page, or nothing */
export function notify(text) {
  setText(byId("notice"), text);
  byId("notice").hidden = !text;
}

/**
 * Makes a menu that was opened with a pointer give the keys back to the scene. It cannot just lose the focus on a
 * click, which would close it. One that was reached with Tab keeps them.
 * @param {HTMLSelectElement} menu
 */
function lendKeys(menu) {
  let pointed = false;
  menu.addEventListener("pointerdown", () => {
    pointed = true;
  });
  menu.addEventListener("blur", () => {
    pointed = false;
  });
  menu.addEventListener("change", () => pointed && menu.blur());
  menu.addEventListener("keydown", (event) => {
    if (!pointed || event.key === "Tab" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    menu.blur();
    document.body.dispatchEvent(new KeyboardEvent("keydown", event));
  });
}

export class Hud {
  widgets;
  profile;
  /** A bit for each overlay that is on. */
  overlays = 0;

  #camera;
  #timeline;
  /** @type {Header | undefined} */
  #header;
  #refreshed = 0;
  #links = new Links();
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  #timePlot = new Plot(byId("time-plot"), "ms", ["#4f9dff"]);
  #energyPlot = new Plot(byId("energy-plot"), "J", ["#2fc6b2", "#ffb23f"], ["Kinetic + potential", "Kinetic"]);
  #error = new Alert("error");
  #warnings = new Alert("warnings");

  /**
   * @param {Send} send
   * @param {Camera} camera
   */
  constructor(send, camera) {
    this.widgets = new Widgets(send);
    this.profile = new Profile(send);
    this.#camera = camera;
    this.#timeline = new Timeline(send);
    byId("pause").onclick = () => send("pause", { value: Number(!this.#header?.paused) });
    for (const kind of ["step", "reset", "save"]) byId(kind).onclick = () => send(kind);
    byId("save").addEventListener("click", () => setText(byId("unsaved"), ""));
    byId("deselect").onclick = () => send("inspect");
    this.#speed.onchange = () => send("speed", { value: Number(this.#speed.value) });
    lendKeys(this.#speed);
    byId("flip").onclick = () => {
      camera.yDown = !camera.yDown;
    };
    byId("home").onclick = () => camera.home();
    byId("follow").onclick = () => {
      camera.follow = isPressed(byId("follow")) ? 0 : (this.#header?.selected?.number ?? 0);
    };
    byId("settings").onclick = () => setPressed(byId("settings"), document.body.classList.toggle("settings"));
    if (!matchMedia("(max-width: 760px), (max-height: 500px)").matches) byId("settings").click();

    OVERLAYS.forEach((name, bit) => {
      const button = make("button", { type: "button" }, name);
      button.onclick = () => {
        this.overlays ^= 1 << bit;
        setPressed(button, !isPressed(button));
      };
      byId("overlays").append(button);
      if (name === "Joints" || name === "Blast rays") button.click();
    });
    addEventListener("keydown", (event) => this.#press(event));
    // A control that was clicked gives the keys back, which belong to the scene.
    addEventListener("click", (event) => {
      if (event.detail > 0 && event.target instanceof Element)
        /** @type {HTMLElement | null} */ (event.target.closest("button, input, summary"))?.blur();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const id = SHORTCUTS[/** @type {keyof typeof SHORTCUTS} */ (event.key.toLowerCase())];
    if (id && !byId(id).hidden) byId(id).click();
    if (event.key === " " && event.target === document.body && !event.repeat && !this.widgets.pressFirst()) byId("pause").click();
  }

  /** @param {Header} header */
  receive(header) {
    const restarted = header.run !== this.#header?.run;
    const replaced = restarted || header.world !== this.#header?.world;
    if (restarted) this.#timePlot.clear();
    if (replaced) this.#energyPlot.clear();
    if (replaced || header.steps !== this.#header?.steps) {
      this.#timePlot.add(header.stepTime * 1000);
      this.#energyPlot.add(header.kinetic + header.potential, header.kinetic);
    }
    if (header.unsaved) setText(byId("unsaved"), `Not saved: ${header.unsaved}`);
    this.#header = header;
  }

  /** @param {number} now in ms */
  draw(now) {
    const header = this.#header;
    if (!header || now - this.#refreshed < REFRESH_MS) return;
    this.#refreshed = now;
    document.title = header.title ? `${header.title} · Carom` : "Carom";
    for (const id of /** @type {const} */ (["title", "help", "banner"])) setText(byId(id), header[id]);
    this.#error.show(header.error);
    this.#warnings.show((header.warnings ?? []).join("\n"));
    byId("flip").hidden = !this.#camera.flat;
    setPressed(byId("flip"), this.#camera.yDown);
    for (const id of ["pause", "step", "speed"]) byId(id).hidden = !header.reads.steps;
    byId("reset").hidden = !header.reads.reset;
    byId("energy-plot").hidden = header.bodies === 0;
    setPressed(byId("pause"), header.paused);
    if (document.activeElement !== this.#speed) this.#speed.value = String(header.speed);

    const counts = /** @type {const} */ (["bodies", "awake", "joints", "particles"]).filter((name) => header[name] > 0);
    const texts = counts.map((name) => `${figure(header[name])}\u00a0${header[name] === 1 ? SINGULAR[name] : name}`);
    setText(byId("counts"), [`Step\u00a0${figure(header.steps)}`, ...texts].join(" · "));
    this.profile.show(header);
    this.widgets.show(header.widgets ?? []);
    this.#timeline.show(header.widgets?.find(({ kind }) => kind === "timeline"));
    this.#timePlot.draw();
    this.#energyPlot.draw();
    this.#links.show(header.links);

    byId("inspector").hidden = !header.selected;
    if (header.selected) {
      setText(byId("body-name"), header.selected.name);
      setRows(byId("body-rows"), header.selected.rows);
      setPressed(byId("follow"), this.#camera.follow === header.selected.number);
    }
  }
}
