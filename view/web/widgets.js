// The program's sliders, choices, buttons and readouts.

import { byId, figure, make, setPressed, setRows, setText } from "./dom.js";

/** @import { Send, Widget } from "./wire.js" */
/** @typedef {{element: HTMLElement, show(value: number): void}} Control */

/** How long a slider ignores the program after it is moved, as frames on their way still have the old value. */
const ECHO_MS = 600;

/** @type {Record<string, (widget: Widget, set: (value: number) => void) => Control>} */
const BUILDERS = {
  slider({ label, min, max, step }, set) {
    const input = make("input", {
      type: "range",
      min: String(min),
      max: String(max),
      step: String(step || "any"),
      ariaLabel: label,
    });
    const output = make("output", {});
    let moved = -ECHO_MS;
    /** @param {number} value */
    const draw = (value) => {
      setText(output, figure(value));
      input.style.setProperty("--filled", `${(100 * (value - min)) / (max - min)}%`);
    };
    input.oninput = () => {
      moved = performance.now();
      draw(input.valueAsNumber);
      set(input.valueAsNumber);
    };
    return {
      element: make("div", { className: "slider" }, label, output, input),
      show(value) {
        if (performance.now() - moved < ECHO_MS) return;
        input.value = String(value);
        draw(value);
      },
    };
  },

  choice({ label, options = [] }, set) {
    const buttons = options.map((option, i) => make("button", { type: "button", onclick: () => set(i) }, option));
    return {
      element: make("fieldset", { className: "choice" }, make("legend", {}, label), ...buttons),
      show(value) {
        for (const [i, button] of buttons.entries()) setPressed(button, i === value);
      },
    };
  },

  button: ({ label }, set) => ({
    element: make("button", { type: "button", className: "wide", onclick: () => set(1) }, label),
    show() {},
  }),
};

export class Widgets {
  #send;
  /** @type {Map<string, Control>} by all of a widget but its value */
  #controls = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("action").onpointerdown = () => this.pressFirst();
  }

  /** @param {Widget[]} widgets */
  show(widgets) {
    const readouts = widgets.filter(({ kind }) => kind === "readout");
    setRows(
      byId("readouts"),
      readouts.map(({ label, text }) => [label, text]),
    );

    const first = widgets.find(({ kind }) => kind === "button");
    byId("action").hidden = !first || !matchMedia("(pointer: coarse)").matches; // a thumb's stand-in for Space
    setText(byId("action"), first?.label ?? "");

    const kept = this.#controls;
    this.#controls = new Map();
    for (const widget of widgets.filter(({ kind }) => kind in BUILDERS)) {
      const key = JSON.stringify({ ...widget, value: 0 });
      const control =
        kept.get(key) ?? BUILDERS[widget.kind](widget, (value) => this.#send("set", { label: widget.label, value }));
      control.show(widget.value);
      this.#controls.set(key, control);
    }
    if (String([...kept.keys()]) !== String([...this.#controls.keys()])) {
      byId("widgets").replaceChildren(...[...this.#controls.values()].map(({ element }) => element));
    }
  }

  /** Presses the first button, and reports whether there is one. */
  pressFirst() {
    const button = byId("widgets").querySelector(".wide");
    if (button instanceof HTMLElement) button.click();
    return button !== null;
  }
}
