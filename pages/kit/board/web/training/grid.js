// The matrix of ratings that the reader edits on the page Training (pages/topics/train/dashboard/matrix_editor.py).
// Column 0 has the users' names. The cell that had the focus last is the selected one, which the tools act on.

import { make, newId, reuseByKey, setAttributes, setChildren } from "../dom.js";
import { TextBox } from "../text-box.js";
import { addArrowKeys } from "./arrow-keys.js";
import { PanelHeading, showHeat } from "./panel.js";

/** @import {Send} from "../types.js" */
/** @import {Heading} from "./panel.js" */
/** @typedef {{text: string, isHeldOut: boolean, isFaulty: boolean, heat: number}} Cell */
/** @typedef {{id: string, name: string, cells: Cell[]}} Row */
/** @typedef {{heading: Heading, films: string[], rows: Row[]}} GridData */

const HELD_OUT_TIP = "Hide the selected rating from the model, to test the model on it";

/**
 * Fills the part's node, and returns the function that updates it.
 * @param {HTMLElement} node
 * @param {Send} send
 * @returns {(data: GridData, settled: boolean) => void}
 */
export function grid(node, send) {
  const ratings = new Grid(node, send);
  return (data, settled) => ratings.update(data, settled);
}

class Grid {
  heading = new PanelHeading();
  matrix = make("div", { class: "cells", role: "group", "aria-label": "Ratings" });
  corner = make("span");
  heldOutBox = make("input", { type: "checkbox" });
  heldOut = make("label", { title: HELD_OUT_TIP }, this.heldOutBox, "Held out");
  hint = make("small", {}, "Click a name to change or remove it.");
  removeUser = make("button", { type: "button", "data-do": "remove-user" });
  removeFilm = make("button", { type: "button", "data-do": "remove-film" });
  /** @type {Map<string, {box: TextBox, node: HTMLElement}>} By column. */
  heads = new Map();
  /** @type {Map<string, TextBox>} By a row's id and a column. */
  boxes = new Map();
  /** @type {{row: string, column: number} | undefined} A film's name has the row "". */
  selected;
  /** @type {GridData} */
  data = { heading: ["", ""], films: [], rows: [] };

  /**
   * @param {HTMLElement} node
   * @param {Send} send
   */
  constructor(node, send) {
    this.send = send;
    node.classList.add("panel");
    node.append(this.heading.node, this.matrix, this.makeTools());
    addArrowKeys(this.matrix, () => this.inputs());
  }

  /** Returns the buttons beneath the matrix. */
  makeTools() {
    const addUser = make("button", { type: "button", "data-do": "add-user", "aria-label": "Add a user" }, "+ User");
    const addFilm = make("button", { type: "button", "data-do": "add-film", "aria-label": "Add a film" }, "+ Film");
    addUser.addEventListener("click", () => this.send({ do: "add", row: newId() }));
    addFilm.addEventListener("click", () => this.send({ do: "add-film" }));
    this.removeUser.addEventListener("click", () => {
      if (this.selected) this.send({ do: "remove", row: this.selected.row });
      this.select(undefined);
    });
    this.removeFilm.addEventListener("click", () => {
      if (this.selected) this.send({ do: "remove-film", column: this.selected.column });
      this.select(undefined);
    });
    this.heldOutBox.addEventListener("change", () => {
      if (this.selected) this.send({ do: "hold", ...this.selected, is_held_out: this.heldOutBox.checked });
    });
    return make("div", { class: "foot" }, addUser, addFilm, this.hint, this.heldOut, this.removeUser, this.removeFilm);
  }

  /** Returns the inputs row by row, with the films' names first. */
  inputs() {
    const { films, rows } = this.data;
    const heads = [...this.heads.values()].map(({ box }) => box.node);
    const columns = [0, ...films.map((_, film) => film + 1)];
    return [
      [undefined, ...heads],
      ...rows.map(({ id }) => columns.map((column) => this.boxes.get(`${id} ${column}`)?.node)),
    ];
  }

  /**
   * @param {GridData} data
   * @param {boolean} settled Whether Python has seen every action, so that its texts may replace what was typed.
   */
  update(data, settled) {
    this.data = data;
    const { films, rows } = data;
    this.heading.show(data.heading);
    this.matrix.style.setProperty("--films", String(films.length));

    const columns = films.map((_, film) => String(film + 1));
    const heads = reuseByKey(this.heads, columns, (column) => this.makeHead(Number(column)));
    for (const [film, { box }] of heads.entries()) {
      setAttributes(box.node, { "aria-label": `Name of film ${film + 1}` });
      if (settled) box.show(films[film]);
    }

    const places = rows.flatMap((row, user) =>
      ["0", ...columns].map((column) => ({ row, user, column: Number(column) })),
    );
    const keys = places.map(({ row, column }) => `${row.id} ${column}`);
    const boxes = reuseByKey(this.boxes, keys, (_, index) => this.makeBox(places[index].row.id, places[index].column));
    for (const [index, { row, user, column }] of places.entries()) {
      if (column === 0) this.showName(boxes[index], row, user, settled);
      else this.showRating(boxes[index], row, column, settled);
    }
    setChildren(this.matrix, [this.corner, ...heads.map(({ node }) => node), ...boxes.map(({ node }) => node)]);
    if (settled) this.select(this.selected);
  }

  /**
   * @param {TextBox} box
   * @param {Row} row
   * @param {number} user
   * @param {boolean} settled
   */
  showName(box, row, user, settled) {
    setAttributes(box.node, { class: "user", "aria-label": `Name of user ${user + 1}` });
    if (settled) box.show(row.name);
  }

  /**
   * @param {TextBox} box
   * @param {Row} row
   * @param {number} column
   * @param {boolean} settled
   */
  showRating(box, row, column, settled) {
    const { text, isHeldOut, isFaulty, heat } = row.cells[column - 1];
    setAttributes(box.node, {
      class: "number cell",
      "aria-label": `${row.name}'s rating of ${this.data.films[column - 1]}${isHeldOut ? ", held out" : ""}`,
      "aria-invalid": String(isFaulty),
      "data-kind": isHeldOut ? "held-out" : "",
    });
    if (isHeldOut || isFaulty) box.node.style.backgroundColor = "";
    else showHeat(box.node, heat);
    if (settled) box.show(text);
  }

  /**
   * Returns the box for a film's name, in the element that places it.
   * @param {number} column
   */
  makeHead(column) {
    const box = new TextBox({ isNumber: false }, (text) => this.send({ do: "rename-film", column, text }));
    box.node.addEventListener("focus", () => this.select({ row: "", column }));
    return { box, node: make("div", { class: "film" }, box.node) };
  }

  /**
   * Returns the box for a user's name, or for a rating.
   * @param {string} row
   * @param {number} column
   */
  makeBox(row, column) {
    const box = new TextBox({ isNumber: column > 0 }, (text) => this.send({ do: "cell", row, column, text }));
    box.node.addEventListener("focus", () => this.select({ row, column }));
    box.node.addEventListener("click", () => {
      const user = this.data.rows.findIndex(({ id }) => id === row);
      this.send(column > 0 ? { do: "look", user, film: column - 1 } : { do: "look", user });
    });
    box.node.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const isBlock = /[\t\n]/.test(text.trim());
      if (!isBlock) return;
      event.preventDefault();
      box.overwrite(box.committed);
      this.send({ do: "paste", row, column, text, order: this.data.rows.map(({ id }) => id) });
    });
    return box;
  }

  /**
   * Selects a cell, and offers the tools that suit it: Held out for a rating, and Remove for a name.
   * @param {{row: string, column: number} | undefined} selected
   */
  select(selected) {
    this.selected = selected;
    const row = this.data.rows.find(({ id }) => id === selected?.row);
    const column = selected?.column ?? 0;
    const film = this.data.films[column - 1];
    const cell = row?.cells[column - 1];

    this.removeUser.hidden = !row || column > 0;
    this.removeUser.textContent = `Remove ${row?.name || "this user"}`;
    this.removeFilm.hidden = selected?.row !== "" || film === undefined;
    this.removeFilm.textContent = `Remove ${film || "this film"}`;
    this.hint.hidden = selected !== undefined;
    this.heldOut.hidden = !cell;
    this.heldOutBox.checked = Boolean(cell?.isHeldOut);
    for (const [key, box] of this.boxes) {
      box.node.toggleAttribute("data-selected", key === `${selected?.row} ${column}`);
    }
  }
}
