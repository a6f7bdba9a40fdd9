// The toolbar's timeline, along which the user scrubs back.

import { byId, setText } from "./dom.js";

/** @import { Send, Widget } from "./wire.js" */

export class Timeline {
  #input = /** @type {HTMLInputElement} */ (byId("moment"));
  #label = "";
  /** While the user holds the knob, frames that are on their way must not move it. */
  #held = false;

  /** @param {Send} send */
  constructor(send) {
    this.#input.onpointerdown = () => {
      this.#held = true;
      send("pause", { value: 1 });
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#held = false;
      });
    }
    this.#input.oninput = () => {
      this.#fill();
      send("pause", { value: 1 });
      send("set", { label: this.#label, value: this.#input.valueAsNumber });
    };
  }

  /** @param {Widget | undefined} widget */
  show(widget) {
    document.body.classList.toggle("timeline", widget !== undefined);
    if (!widget) return;
    const { label, value, min, max } = widget;
    this.#label = label;
    setText(byId("clock"), `${value.toFixed(1)} s`);
    Object.assign(this.#input, { min, max }, this.#held ? {} : { value });
    this.#fill();
  }

  #fill() {
    const { min, max, valueAsNumber, style } = this.#input;
    style.setProperty("--filled", `${100 * ((valueAsNumber - Number(min)) / (Number(max) - Number(min)) || 0)}%`);
  }
}
