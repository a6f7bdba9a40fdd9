// The program's error and its warnings.

import { byId, setText } from "./dom.js";

/** A box of text that the user can close. It comes back when the text changes. */
export class Alert {
  #box;
  #text;

  /** @param {string} id of an element that holds a paragraph and a button */
  constructor(id) {
    this.#box = byId(id);
    this.#text = this.#box.children[0];
    this.#box.children[1].addEventListener("click", () => {
      this.#box.hidden = true;
    });
  }

  /** @param {string} text or nothing */
  show(text) {
    if (text !== this.#text.textContent) this.#box.hidden = !text;
    setText(this.#text, text);
  }
}
