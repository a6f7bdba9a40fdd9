// The links to other pages: a row in the header, and a gallery of them all.

import { byId, make } from "./dom.js";

/** @import { Header } from "./wire.js" */

export class Links {
  #shown = "";

  constructor() {
    const gallery = /** @type {HTMLDialogElement} */ (byId("gallery"));
    byId("browse").onclick = () => gallery.showModal();
    gallery.onclick = (event) => {
      if (!(event.target instanceof Element && event.target.closest("a"))) gallery.close();
    };
    gallery.onkeydown = (event) => event.stopPropagation(); // its keys are not the scene's
    gallery.onclose = () => byId("browse").blur(); // or Space would open it again
  }

  /** @param {Header["links"]} links */
  show(links) {
    if (JSON.stringify(links) === this.#shown) return;
    this.#shown = JSON.stringify(links);
    byId("browse").hidden = links.length === 0;
    byId("links").replaceChildren(...links.map(({ title, url }) => anchor(url, title)));
    byId("cards").replaceChildren(
      ...links.map(({ title, url, picture }) =>
        anchor(url, ...(picture ? [make("img", { loading: "lazy", src: picture, alt: "" })] : []), make("span", {}, title)),
      ),
    );
    byId("links").querySelector("[aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
  }
}

/** @type {(href: string, ...children: (Node | string)[]) => HTMLAnchorElement} */
function anchor(href, ...children) {
  const link = make("a", { href }, ...children);
  if (link.pathname === location.pathname) link.ariaCurrent = "page";
  return link;
}
