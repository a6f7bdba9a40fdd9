import { figure, make, setText } from "./dom.js";

const SAMPLES = 240;

/** A small live chart of the latest samples. Its axis always holds zero, so that a flat line means a steady value. */
export class Plot {
  /** @type {number[][]} a value for each colour */
  #samples = [];
  #element;
  #unit;
  #colors;

  /**
   * @param {HTMLElement} element holds an output and a canvas
   * @param {string} unit
   * @param {string[]} colors of the lines; the first is the one that is written out
   * @param {string[]} [names] of the lines, for a legend
   */
  constructor(element, unit, colors, names = []) {
    this.#element = element;
    this.#unit = unit;
    this.#colors = colors;
    const keys = names.map((name) => make("span", {}, name));
    for (const [i, key] of keys.entries()) key.style.setProperty("--color", colors[i]);
    if (keys.length > 0) element.append(make("p", { className: "legend" }, ...keys));
  }

  /** @param {number[]} values */
  add(...values) {
    this.#samples = [...this.#samples.slice(1 - SAMPLES), values];
  }

  clear() {
    this.#samples = [];
  }

  draw() {
    const [canvas, output] = [this.#element.querySelector("canvas"), this.#element.querySelector("output")];
    const context = canvas?.getContext("2d");
    const last = this.#samples.at(-1);
    if (!canvas?.clientWidth || !context || !output || !last) return;
    setText(output, `${figure(last[0])} ${this.#unit}`);
    const [width, height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    Object.assign(canvas, { width, height }); // which clears it
    const [low, high] = [Math.min(0, ...this.#samples.flat()), Math.max(0, ...this.#samples.flat())];
    /** @param {number} value */
    const y = (value) => height * (0.96 - (0.8 * (value - low)) / (high - low || 1));
    const pitch = width / Math.max(this.#samples.length - 1, 1);
    context.lineWidth = 1.5 * devicePixelRatio;
    context.lineJoin = "round";
    this.#colors.forEach((color, series) => {
      context.beginPath();
      for (const [i, values] of this.#samples.entries()) context.lineTo(i * pitch, y(values[series]));
      context.strokeStyle = color;
      context.stroke();
      context.lineTo(width, y(0));
      context.lineTo(0, y(0));
      context.fillStyle = `${color}1c`;
      context.fill();
    });
  }
}
