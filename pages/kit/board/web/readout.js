// A table that is only read, not edited. Each row has some cells of text, and then some pictures such as bars.

import { make, rebuiltPart } from "./dom.js";
import { PICTURE_KINDS } from "./pictures.js";

/** @import {Part} from "./types.js" */
/**
 * @typedef {object} Readout
 * @property {string} title
 * @property {string[]} columns The headings of the columns of text.
 * @property {{kind: string, heading: string}[]} pictures The columns of pictures.
 * @property {{cells: string[], pictures: object[], term: string}[]} rows
 */

const MOST_ROWS_WITHOUT_SCROLLING = 12;

/**
 * Returns the table.
 * @returns {Part<Readout>}
 */
export function readout() {
  const node = make("div");
  return rebuiltPart(node, ({ title, columns, pictures, rows }) => {
    // A long table scrolls, and must take the focus so that the keys can scroll it.
    node.classList.toggle("long", rows.length > MOST_ROWS_WITHOUT_SCROLLING);
    node.tabIndex = rows.length > MOST_ROWS_WITHOUT_SCROLLING ? 0 : -1;

    const headings = [...columns, ...pictures.map((column) => column.heading)];
    const headingCells = headings.map((text) => make("th", { scope: "col" }, text));
    const head = make("thead", {}, make("tr", {}, ...headingCells));

    const body = make("tbody");
    for (const row of rows) {
      const textCells = row.cells.map((text) => make("td", { title: text }, text));
      const pictureCells = row.pictures.map((data, index) => pictureCell(pictures[index].kind, data));
      body.append(make("tr", { "data-term": row.term }, ...textCells, ...pictureCells));
    }
    return [make("table", { "aria-label": title }, head, body)];
  });
}

/**
 * Returns a table cell that holds one picture.
 * @param {string} kind
 * @param {object} data
 */
function pictureCell(kind, data) {
  const ignoreEdits = () => {};
  const picture = PICTURE_KINDS[kind](ignoreEdits);
  picture.node.className = kind;
  const settled = true; // nothing is edited here, so Python's data is always up to date
  picture.update(data, settled);
  return make("td", {}, make("div", { class: "pictures" }, picture.node));
}
