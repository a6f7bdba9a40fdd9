// Where the steps spend their time: by stage, in the slowest of them, and by island.

import { byId, figure, make, setText } from "./dom.js";

/** @import { Header, Island, Send } from "./wire.js" */

const STAGES = ["Bodies", "Broad phase", "Narrow phase", "Solver", "Impacts", "Particles", "Events"];

/** @type {(times: number[]) => number} */
const sum = (times) => times.reduce((total, time) => total + time, 0);

/**
 * Fills a table's body, and returns its rows.
 * @param {string} id
 * @param {string[][]} rows
 * @param {boolean} live whether the first column is of buttons
 */
function fill(id, rows, live = false) {
  const body = /** @type {HTMLTableSectionElement} */ (byId(id));
  while (body.rows.length > rows.length) body.deleteRow(-1);
  return rows.map((texts, i) => {
    const row = body.rows[i] ?? body.insertRow();
    if (row.cells.length === 0) {
      row.append(make("th", { scope: "row" }, live ? make("button", { type: "button" }) : ""));
      row.append(...texts.slice(1).map(() => make("td", {})));
    }
    for (const [j, text] of texts.entries()) setText(row.cells[j].firstElementChild ?? row.cells[j], text);
    return row;
  });
}

export class Profile {
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** Whether it can be seen, so that the program must supply it. */
  get wanted() {
    return byId("profile").hasAttribute("open") && document.body.classList.contains("settings");
  }

  /** @param {Header} header */
  show({ profile }) {
    if (!profile) return;
    const { mean, slowest, seen } = profile;
    const columns = [mean, slowest.stages].map((times) => [...times, sum(times)]);
    const rows = [...STAGES, "All"].map((name, i) => [name, ...columns.map((times) => (1000 * times[i]).toFixed(3))]);
    fill("stages", rows).forEach((row, i) => {
      columns.forEach((times, j) => {
        row.cells[j + 1].style.setProperty("--share", `${(100 * times[i]) / times[STAGES.length] || 0}%`);
      });
    });
    const counts = /** @type {const} */ ([
      ["awake bodies", slowest.awake],
      ["contacts", slowest.contacts],
      ["exact impacts", slowest.blows],
      ["jammed bodies", slowest.jammed],
    ]).flatMap(([name, count]) => (count > 0 ? [`${name}:\u00a0${figure(count)}`] : []));
    setText(
      byId("slowest"),
      seen > 0 ? [`Slowest of the last ${seen}: step\u00a0${figure(slowest.step)}`, ...counts].join(" · ") : "No step yet",
    );
    setText(byId("island-count"), `Awake islands: ${figure(profile.islands)}`);
    this.#showIslands(profile.costliest);
  }

  /** @param {Island[]} islands */
  #showIslands(islands) {
    const rows = islands.map(({ name, bodies, constraints, substeps }) => [name, ...[bodies, constraints, substeps].map(figure)]);
    fill("islands", rows, true).forEach((row, i) => {
      row.onclick = () => this.#send("inspect", { label: islands[i].body });
    });
  }
}
