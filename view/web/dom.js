// Small helpers over the document. Text from the program only ever goes into textContent.

/** @type {(id: string) => HTMLElement} */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @type {(element: Element, text: string) => void} leaves alone what is already right, so that it stays selected */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(button: Element, pressed: boolean) => void} */
export function setPressed(button, pressed) {
  if (isPressed(button) !== pressed || !button.hasAttribute("aria-pressed")) button.setAttribute("aria-pressed", String(pressed));
}

/** @type {(button: Element) => boolean} */
export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

/** @type {(list: HTMLElement, rows: [string, string][]) => void} fills a description list */
export function setRows(list, rows) {
  if (list.children.length !== rows.length) {
    list.replaceChildren(...rows.map(() => make("div", {}, make("dt", {}), make("dd", {}))));
  }
  rows.forEach(([term, description], i) => {
    setText(list.children[i].children[0], term);
    setText(list.children[i].children[1], description);
  });
}

/** @type {(file: Blob, name: string) => void} */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const FIGURES = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @type {(number: number) => string} */
export const figure = (number) => (Math.abs(number) < 1000 ? FIGURES.format(number) : Math.round(number).toLocaleString("en"));
