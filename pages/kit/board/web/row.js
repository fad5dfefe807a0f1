// One row of a table: its grip, its boxes, its pictures and its button to remove it.

import { Box, make, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";
import { PICTURES } from "./pictures.js";

/** @import {Axis} from "./dom.js" */
/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} RowData
 * @property {string} id
 * @property {string[]} cells
 * @property {number[]} faulty The columns whose cells cannot be used.
 * @property {string} rank
 * @property {string} look
 * @property {boolean} beneath Rated, but never recommended.
 * @property {(object | null)[]} pictures
 */
/**
 * @typedef {object} TableData
 * @property {string} title
 * @property {{name: string, isNumber: boolean}[]} columns
 * @property {{kind: string, heading: string, axis: Axis | null}[]} pictures
 * @property {RowData[]} rows
 * @property {boolean} fixed Rows cannot be added, removed or renamed.
 * @property {boolean} full
 * @property {string} hint
 * @property {string} look
 * @property {{k: number | null, cuts: boolean, name: string | null, suffix: string} | null} list
 */

export class Row {
  grip = make("button", { type: "button", class: "grip", tabindex: "-1" });
  remove = make("button", { type: "button", class: "remove", tabindex: "-1" });
  gallery = make("div", { class: "pictures" });
  /** @type {Map<string, Part<any>>} */
  pictures = new Map();
  isRanked = false;

  /**
   * @param {string} id
   * @param {TableData} table
   * @param {Send} send
   */
  constructor(id, { columns, fixed, list }, send) {
    this.id = id;
    this.send = send;
    this.boxes = columns.map(({ isNumber }, column) => new Box(isNumber, (text) => this.edit(column, text)));
    const cells = this.boxes.map(({ node }) => node);
    cells[0].readOnly = fixed;
    if (fixed) cells[0].tabIndex = -1;
    this.node = make("div", { class: "row" }, ...(list ? [this.grip] : []), ...cells, this.gallery);
    if (!fixed) this.node.append(this.remove);
  }

  /** The boxes that can be typed in. */
  get cells() {
    return this.boxes.map(({ node }) => node).filter((node) => node.offsetParent && !node.readOnly);
  }

  /** @returns {HTMLElement[]} What the left and right arrows move along. */
  get stops() {
    return [this.grip, ...this.cells, this.remove].filter((node) => node.isConnected);
  }

  /** @type {import("./pictures.js").Edit} */
  edit = (column, text, gesture) => {
    this.boxes[column].show(text, true);
    this.send({ do: "cell", row: this.id, column, text, gesture });
  };

  /**
   * @param {RowData} data
   * @param {TableData} table
   * @param {boolean} settled
   */
  update(data, table, settled) {
    for (const [column, box] of this.boxes.entries()) {
      if (settled) box.show(data.cells[column]);
      setAttributes(box.node, { "aria-invalid": String(data.faulty.includes(column)) });
    }
    setAttributes(this.boxes[0].node, { title: data.cells[0] });
    this.isRanked = Boolean(data.rank);
    setText(this.grip, data.rank);
    setAttributes(this.node, { "data-look": data.look });
    const names = table.pictures.map(({ kind }, index) => `${kind} ${index}`);
    const drawn = reuseByKey(this.pictures, names, (_, index) => PICTURES[table.pictures[index].kind](this.edit));
    for (const [index, picture] of drawn.entries()) {
      const given = data.pictures[index];
      setAttributes(picture.node, { class: table.pictures[index].kind + (given ? "" : " blank") });
      if (given) picture.update(given, settled);
    }
    setChildren(
      this.gallery,
      drawn.map(({ node }) => node),
    );
  }

  /**
   * @param {number} number Its place on screen, from 1.
   * @param {TableData} table
   */
  name(number, { columns, list, rows }) {
    this.node.style.setProperty("--down", `${(100 * (number - 0.5)) / rows.length}%`);
    const row = `row ${number}${list?.suffix ?? ""}`;
    for (const [column, { node }] of this.boxes.entries())
      setAttributes(node, { "aria-label": `${columns[column].name}, ${row}` });
    setAttributes(this.grip, {
      "aria-label": `Move ${row}`,
      title: "Drag to another rank, or press Alt with ↑ or ↓ in the row",
    });
    setAttributes(this.remove, { "aria-label": `Remove ${row}`, title: `Remove ${row}` });
  }
}
