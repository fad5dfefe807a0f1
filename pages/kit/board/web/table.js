// The table that a reader edits on a board. From the top down it has a caption with its name (if it is one of several
// lists), the headings, the rows, and a foot with a button that adds a row. table-body.js keeps the rows in order.

import { make, newId, rebuiltPart, reuseByKey, setAttributes, setText } from "./dom.js";
import { SpreadsheetKeys } from "./keys.js";
import { pictureHeading } from "./pictures.js";
import { Row } from "./row.js";
import { TableBody } from "./table-body.js";
import { TextBox } from "./text-box.js";

/** @import {TableData} from "./row.js" */
/** @import {Part, Send} from "./types.js" */

const MOST_ROWS_WITHOUT_SCROLLING = 12;
const TAB_OR_NEWLINE = /[\t\n]/;

/**
 * Returns an editable table.
 * @param {Send} send
 * @returns {Part<TableData>}
 */
export function table(send) {
  return new Table(send);
}

class Table {
  head = rebuiltPart(make("div", { class: "row head", "aria-hidden": "true" }), buildHeadings);
  scroller = make("div", { class: "scroller" });
  removeListButton = make("button", { type: "button", class: "remove", title: "Remove this list" });
  addRowButton = make("button", { type: "button", class: "quiet" }, "+ Add a row");
  hint = make("small");
  /** @type {Map<string, Row>} */
  rowsById = new Map();
  /** @type {TableData} */
  data = { title: "", columns: [], pictures: [], rows: [], fixed: true, full: false, hint: "", look: "", list: null };

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.nameBox = new TextBox({ isNumber: false }, (text) => send({ do: "rename", text }));
    this.caption = make("div", { class: "caption" }, this.nameBox.node, this.removeListButton);
    this.body = new TableBody(this.scroller, () => this.data, send);
    this.scroller.append(this.head.node, this.body.node);
    const foot = make("div", { class: "foot" }, this.addRowButton, this.hint);
    this.node = make("div", { role: "group" }, this.caption, this.scroller, foot);

    this.addRowButton.addEventListener("click", () => this.addRow());
    this.removeListButton.addEventListener("click", () => send({ do: "drop" }));
    this.body.node.addEventListener("paste", (event) => this.pasteBlock(event));
    this.keys = new SpreadsheetKeys(
      this.body.node,
      () => this.body.rows,
      (row, rowsDown) => this.shiftRow(row, rowsDown),
    );
  }

  /**
   * Shows Python's data. The rows keep their order on screen until Python has seen every action and no row is dragged.
   * @param {TableData} data
   * @param {boolean} settled Whether Python has seen every action.
   */
  update(data, settled) {
    this.data = data;
    this.updateSurroundings();

    const isFirstDrawing = this.body.slots.length === 0;
    const isAtRest = settled && !this.body.draggedRow;
    if (isFirstDrawing || isAtRest) {
      const ids = data.rows.map((row) => row.id);
      const rows = reuseByKey(this.rowsById, ids, (id) => this.createRow(id));
      this.body.setRows(rows);
      this.nameBox.show(data.list?.name ?? "");
    }
    for (const rowData of data.rows) {
      this.rowsById.get(rowData.id)?.update(rowData, data, settled);
    }
    this.body.layOut();
  }

  /** Updates everything but the rows: the caption, the headings and the foot. */
  updateSurroundings() {
    const { title, look, columns, pictures, rows, list, fixed, full, hint } = this.data;
    setAttributes(this.node, { "aria-label": title, "data-look": look });

    this.caption.hidden = typeof list?.name !== "string";
    setAttributes(this.nameBox.node, {
      "aria-label": `Name of the list${list?.suffix ?? ""}`,
      placeholder: "No name: left out",
    });
    setAttributes(this.removeListButton, { "aria-label": `Remove the list ${list?.name ?? ""}` });

    this.head.update({ columns, pictures, fixed, isList: Boolean(list) }, true);
    this.scroller.classList.toggle("long", rows.length > MOST_ROWS_WITHOUT_SCROLLING);

    this.addRowButton.hidden = fixed;
    this.addRowButton.disabled = full;
    setText(this.hint, hint);
  }

  /**
   * Returns a new row, whose grip and remove button act on this table.
   * @param {string} id
   */
  createRow(id) {
    const row = new Row(id, this.data, this.send);
    row.grip.addEventListener("pointerdown", (down) => this.body.dragRow(down, row, () => this.catchUpAfterDrag()));
    row.removeButton.addEventListener("click", () => this.removeRow(row));
    return row;
  }

  /** Shows the data that arrived during a drag, unless a newer answer is on its way. */
  catchUpAfterDrag() {
    const isAnswerPending = this.node.closest("[data-pending]"); // the board has this until Python answers
    if (!isAnswerPending) this.update(this.data, true);
  }

  /** Adds an empty row. */
  addRow() {
    const row = this.createRow(newId());
    this.rowsById.set(row.id, row);
    this.body.add(row);
  }

  /**
   * Removes a row. The focus goes to the row below it, or else the row above it, or else the button that adds one.
   * @param {Row} row
   */
  removeRow(row) {
    const rows = this.body.rows;
    const place = rows.indexOf(row);
    const neighbour = rows[place + 1] ?? rows[place - 1];
    const nextFocus = neighbour ? neighbour.removeButton : this.addRowButton;
    nextFocus.focus({ preventScroll: true });
    this.rowsById.delete(row.id);
    this.body.remove(row);
  }

  /**
   * Moves a row down a ranked list, or up it for a negative number. In any other table, order means nothing.
   * @param {Row} row
   * @param {number} rowsDown
   */
  shiftRow(row, rowsDown) {
    if (this.data.list) this.body.move(row, this.body.slots.indexOf(row) + rowsDown);
  }

  /**
   * Sends a pasted block of several cells to Python, which reads it. The paste of one cell is left to the browser.
   * @param {ClipboardEvent} event
   */
  pasteBlock(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!TAB_OR_NEWLINE.test(text)) return;
    const order = this.body.rows.map((row) => row.id);
    for (const row of this.body.rows) {
      for (const [column, box] of row.boxes.entries()) {
        if (box.node !== event.target) continue;
        event.preventDefault();
        box.commit();
        this.send({ do: "paste", row: row.id, column, text, order });
      }
    }
  }
}

/**
 * Returns the headings. Each has the class of what stands below it, which gives it the same width.
 * @param {Pick<TableData, "columns" | "pictures" | "fixed"> & {isList: boolean}} data
 */
function buildHeadings({ columns, pictures, fixed, isList }) {
  const headings = [];
  if (isList) headings.push(make("span", { class: "grip" }, "Rank"));
  for (const { name, isNumber } of columns) {
    headings.push(make("span", { class: isNumber ? "number" : "label" }, name));
  }
  headings.push(make("div", { class: "pictures" }, ...pictures.map(pictureHeading)));
  if (!fixed) headings.push(make("span", { class: "remove" }));
  return headings;
}
