// The matrix of ratings that the reader edits on the page Training (pages/topics/train/dashboard/matrix_editor.py).

import { make, setAttributes, setChildren } from "../dom.js";
import { MatrixBoxes } from "../rating-matrix/boxes.js";
import { PanelHeading, showHeat } from "./panel.js";

/** @import {Send} from "../types.js" */
/** @import {Heading} from "./panel.js" */
/** @typedef {{text: string, isHeldOut: boolean, isFaulty: boolean, heat: number}} Cell */
/** @typedef {{id: string, name: string, cells: Cell[]}} Row */
/** @typedef {{heading: Heading, films: string[], rows: Row[]}} GridData */

const HELD_OUT_TIP = "Put the selected rating in the test set, which is hidden from training";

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
  corner = make("span");
  heldOutBox = make("input", { type: "checkbox" });
  heldOut = make("label", { title: HELD_OUT_TIP }, this.heldOutBox, "Test rating");
  hint = make("small", {}, "Click a name to change or remove it.");
  /** @type {Row[]} */
  rows = [];

  /**
   * @param {HTMLElement} node
   * @param {Send} send
   */
  constructor(node, send) {
    const matrix = new MatrixBoxes(send, "Film", () => this.offerTools());
    this.matrix = matrix;
    const { addUser, addFilm, removeUser, removeFilm } = matrix;
    const foot = make("div", { class: "foot" }, addUser, addFilm, this.hint, this.heldOut, removeUser, removeFilm);
    node.classList.add("panel");
    node.append(this.heading.node, matrix.node, foot);

    this.heldOutBox.addEventListener("change", () => {
      if (matrix.selected) send({ do: "hold", ...matrix.selected, is_held_out: this.heldOutBox.checked });
    });
    matrix.node.addEventListener("click", (event) => {
      const place = matrix.placeOf(event);
      if (!place) return;
      const { user, column } = place;
      send(column > 0 ? { do: "look", user, film: column - 1 } : { do: "look", user });
    });
  }

  /**
   * @param {GridData} data
   * @param {boolean} settled Whether Python has seen every action, so that its texts may replace what was typed.
   */
  update(data, settled) {
    this.rows = data.rows;
    this.heading.show(data.heading);
    this.matrix.update(data, settled);
    const rowInputs = this.matrix.rowInputs;
    for (const [user, [_name, ...inputs]] of rowInputs.entries()) {
      for (const [film, input] of inputs.entries()) colour(input, data.rows[user].cells[film]);
    }
    setChildren(this.matrix.node, [this.corner, ...this.matrix.headNodes, ...rowInputs.flat()]);
  }

  /** Offers Test rating while a rating is selected, and the hint while nothing is. */
  offerTools() {
    const selected = this.matrix.selected;
    const row = this.rows.find(({ id }) => id === selected?.row);
    const cell = row?.cells[(selected?.column ?? 0) - 1];
    this.hint.hidden = selected !== undefined;
    this.heldOut.hidden = !cell;
    this.heldOutBox.checked = Boolean(cell?.isHeldOut);
  }
}

/**
 * Colours a rating's box by its heat, or marks it as a test rating.
 * @param {HTMLInputElement} input
 * @param {Cell} cell
 */
function colour(input, { isHeldOut, isFaulty, heat }) {
  setAttributes(input, { "data-kind": isHeldOut ? "held-out" : "" });
  if (isHeldOut) setAttributes(input, { "aria-label": `${input.getAttribute("aria-label")}, test rating` });
  if (isHeldOut || isFaulty) input.style.backgroundColor = "";
  else showHeat(input, heat);
}
