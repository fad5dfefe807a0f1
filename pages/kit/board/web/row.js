// One row of an editable table. From left to right it has a grip to drag it by, which shows its rank, a box for each
// column, its pictures, and a button that removes it.

import { make, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";
import { PICTURE_KINDS } from "./pictures.js";
import { TextBox } from "./text-box.js";

/** @import {EditCell, PictureColumn} from "./pictures.js" */
/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} RowData
 * @property {string} id
 * @property {string[]} cells
 * @property {number[]} faulty The columns whose cells cannot be used.
 * @property {string} rank Empty for a row that has no rank.
 * @property {string} look Words for the style sheet.
 * @property {string} term By which the terms of a sum name this row. Empty if it is in no sum.
 * @property {boolean} beneath Whether it is beneath the list: rated, but never recommended.
 * @property {(object | null)[]} pictures The data of each picture, or null to leave its place blank.
 */
/**
 * What a table has if it is a ranked list.
 * @typedef {object} ListData
 * @property {number | null} k Null for the whole list.
 * @property {boolean} cuts Whether it has a line at k.
 * @property {string | null} name Null for a list that needs no name.
 * @property {string} suffix Ends each label for screen readers, to tell two lists apart.
 */
/**
 * @typedef {object} TableData
 * @property {string} title
 * @property {{name: string, isNumber: boolean}[]} columns
 * @property {PictureColumn[]} pictures
 * @property {RowData[]} rows
 * @property {boolean} fixed Whether the rows are fixed, so that none can be added, removed or renamed.
 * @property {boolean} full Whether it has as many rows as it may.
 * @property {string} hint
 * @property {string} look Words for the style sheet.
 * @property {ListData | null} list
 */

const GRIP_TIP = "Drag to another rank, or press Alt with ↑ or ↓ in the row";

export class Row {
  node = make("div", { class: "row" });
  grip = make("button", { type: "button", class: "grip", tabindex: "-1" });
  picturesNode = make("div", { class: "pictures" });
  removeButton = make("button", { type: "button", class: "remove", tabindex: "-1" });
  /** @type {Map<string, Part<any>>} */
  picturesByKey = new Map();
  isRanked = false;

  /**
   * @param {string} id
   * @param {TableData} table
   * @param {Send} send
   */
  constructor(id, { columns, fixed, list }, send) {
    this.id = id;
    this.send = send;
    this.boxes = columns.map(({ isNumber }, index) => new TextBox({ isNumber }, (text) => this.editCell(index, text)));
    const inputs = this.boxes.map((box) => box.node);

    if (list) this.node.append(this.grip);
    this.node.append(...inputs, this.picturesNode);
    if (fixed) {
      const nameInput = inputs[0];
      nameInput.readOnly = true;
      nameInput.tabIndex = -1;
    } else {
      this.node.append(this.removeButton);
    }
  }

  /** The inputs that can be typed in. One that the style sheet hides has no `offsetParent`. */
  get editableInputs() {
    const inputs = this.boxes.map((box) => box.node);
    return inputs.filter((input) => input.offsetParent && !input.readOnly);
  }

  /** @returns {HTMLElement[]} The elements that the left and right arrows move along. */
  get arrowStops() {
    const stops = [this.grip, ...this.editableInputs, this.removeButton];
    // Some tables have no grip or no remove button. Those are then not connected to the page.
    return stops.filter((stop) => stop.isConnected);
  }

  /**
   * Shows a new text in a cell, and sends it to Python.
   * @type {EditCell}
   */
  editCell = (column, text, gesture) => {
    this.boxes[column].overwrite(text);
    this.send({ do: "cell", row: this.id, column, text, gesture });
  };

  /**
   * Shows Python's data for this row.
   * @param {RowData} data
   * @param {TableData} table
   * @param {boolean} settled Whether Python has seen every edit. Until then, the boxes keep their text.
   */
  update(data, table, settled) {
    for (const [column, box] of this.boxes.entries()) {
      if (settled) box.show(data.cells[column]);
      setAttributes(box.node, { "aria-invalid": String(data.faulty.includes(column)) });
    }
    setAttributes(this.boxes[0].node, { title: data.cells[0] }); // a long name may not fit its box
    this.isRanked = data.rank !== "";
    setText(this.grip, data.rank);
    setAttributes(this.node, { "data-look": data.look, "data-term": data.term });
    this.updatePictures(data, table, settled);
  }

  /**
   * Shows a picture, or a blank of the same width, for each of the table's columns of pictures.
   * @param {RowData} data
   * @param {TableData} table
   * @param {boolean} settled
   */
  updatePictures(data, table, settled) {
    const kinds = table.pictures.map((column) => column.kind);
    const keys = kinds.map((kind, index) => `${kind} ${index}`);
    const pictures = reuseByKey(this.picturesByKey, keys, (_key, index) => PICTURE_KINDS[kinds[index]](this.editCell));
    for (const [index, picture] of pictures.entries()) {
      const pictureData = data.pictures[index];
      if (pictureData) {
        setAttributes(picture.node, { class: kinds[index] });
        picture.update(pictureData, settled);
      } else {
        setAttributes(picture.node, { class: `${kinds[index]} blank` });
      }
    }
    const nodes = pictures.map((picture) => picture.node);
    setChildren(this.picturesNode, nodes);
  }

  /**
   * Labels the row's boxes and buttons with its number, and tells the style sheet how far down the table it is.
   * @param {number} number Its place on screen, from 1.
   * @param {TableData} table
   */
  setNumber(number, { columns, list, rows }) {
    const percentDown = (100 * (number - 0.5)) / rows.length; // measured to the middle of the row
    this.node.style.setProperty("--down", `${percentDown}%`);

    const rowName = `row ${number}${list?.suffix ?? ""}`;
    for (const [column, box] of this.boxes.entries()) {
      setAttributes(box.node, { "aria-label": `${columns[column].name}, ${rowName}` });
    }
    setAttributes(this.grip, { "aria-label": `Move ${rowName}`, title: GRIP_TIP });
    setAttributes(this.removeButton, { "aria-label": `Remove ${rowName}`, title: `Remove ${rowName}` });
  }
}
