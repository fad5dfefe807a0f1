// The rating matrix of the lesson on neighbours (pages/topics/neighbours/grid.py). Its margins hold the means and the
// similarities: in columns on the right for the users, and in rows beneath for the items.
//
// A click on a cell predicts that cell. But a reader also clicks a cell in order to change it, and then wants to see
// how the earlier prediction moves. So as soon as they type, the earlier cell is predicted again. A neighbour's
// rating is the one most often changed, so the first click on it only selects it.

import { make, rebuiltPart, setAttributes, setChildren, setText } from "../dom.js";
import { MatrixBoxes } from "./boxes.js";

/** @import {Send} from "../types.js" */
/** @typedef {[user: number, film: number]} Position */
/** @typedef {{text: string, isFaulty: boolean, look: string}} Cell */
/** @typedef {{text: string, label: string, look: string, canBeChosen: boolean, isChosen: boolean}} MarginCell */
/** @typedef {{heading: string, cells: MarginCell[]}} Margin */
/**
 * @typedef {object} NeighboursData
 * @property {string[]} films
 * @property {{id: string, name: string, cells: Cell[]}[]} rows
 * @property {Position} asked The cell that is predicted.
 * @property {"user" | "item"} by Whether a term of a sum belongs to a row or to a column (sum-terms.js).
 * @property {Margin[]} right
 * @property {Margin[]} beneath
 * @property {[look: string, text: string][]} legend
 */

/**
 * Fills the part's node, and returns the function that updates it.
 * @param {HTMLElement} node
 * @param {Send} send
 * @returns {(data: NeighboursData, settled: boolean) => void}
 */
export function neighbours(node, send) {
  const grid = new NeighboursGrid(node, send);
  return (data, settled) => grid.update(data, settled);
}

class NeighboursGrid {
  legend = rebuiltPart(make("small", { class: "legend" }), buildLegend);
  /** @type {Map<string, HTMLElement>} The elements of the margins. */
  elementsByKey = new Map();
  corner = make("span", { class: "corner" });
  /** @type {Position} */
  asked = [0, 0];
  /** @type {Position | undefined} The cell that was predicted before the click on the box that has the focus. */
  askedBefore;
  /** The margin that has the similarities. */
  sideOfTerms = "right";

  /**
   * @param {HTMLElement} node
   * @param {Send} send
   */
  constructor(node, send) {
    this.send = send;
    const matrix = new MatrixBoxes(send, "Item", () => {});
    this.matrix = matrix;
    const buttons = [matrix.addUser, matrix.addFilm, matrix.removeUser, matrix.removeFilm];
    for (const button of buttons) button.classList.add("quiet");
    node.append(
      make("div", { class: "scroller" }, matrix.node),
      make("div", { class: "foot" }, ...buttons, this.legend.node),
    );

    let isOnlySelecting = false;
    matrix.node.addEventListener("pointerdown", ({ target }) => {
      isOnlySelecting = target instanceof Element && target.matches("[data-look=neighbour]:not(:focus)");
    });
    matrix.node.addEventListener("click", (event) => {
      if (!isOnlySelecting) this.predictCellOf(event);
    });
    matrix.node.addEventListener("keydown", (event) => {
      if (event.key === " " && this.predictCellOf(event)) event.preventDefault();
    });
    for (const type of ["input", "paste"]) {
      // `capture` runs this before the box itself hears of a paste, so that Python gets the two actions in this order.
      matrix.node.addEventListener(type, () => this.predictEarlierCell(), { capture: true });
    }
    matrix.node.addEventListener("focusout", () => {
      this.askedBefore = undefined;
    });
  }

  /**
   * Predicts the cell in which an event happened. Returns false if it happened anywhere else.
   * @param {Event} event
   */
  predictCellOf(event) {
    const place = this.matrix.placeOf(event);
    if (!place || place.column === 0) return false;
    const [user, film] = this.asked;
    const isAskedAlready = place.user === user && place.column - 1 === film;
    const isBeingTyped = event.target instanceof Element && event.target.matches("[data-typing]");
    if (!isAskedAlready && !isBeingTyped) {
      this.askedBefore = this.asked;
      this.predict([place.user, place.column - 1]);
    }
    return true;
  }

  predictEarlierCell() {
    if (this.askedBefore) this.predict(this.askedBefore);
    this.askedBefore = undefined;
  }

  /** @param {Position} position */
  predict(position) {
    this.asked = position;
    const [user, film] = position;
    this.send({ do: "look", user, film });
  }

  /**
   * @param {NeighboursData} data
   * @param {boolean} settled Whether Python has seen every action.
   */
  update(data, settled) {
    if (settled) this.asked = data.asked;
    this.sideOfTerms = data.by === "user" ? "right" : "beneath";
    this.matrix.update(data, settled);
    this.matrix.node.style.setProperty("--columns", String(data.films.length + data.right.length));

    const rowInputs = this.matrix.rowInputs;
    for (const [user, [name, ...inputs]] of rowInputs.entries()) {
      name.dataset.term = data.by === "user" ? String(user) : "";
      for (const [film, input] of inputs.entries()) {
        const { look } = data.rows[user].cells[film];
        setAttributes(input, { "data-look": look, placeholder: look.includes("asked") ? "?" : "" });
        input.dataset.term = String(data.by === "user" ? user : film);
      }
    }
    for (const [film, head] of this.matrix.headNodes.entries()) {
      head.dataset.term = data.by === "item" ? String(film) : "";
    }
    this.layOut(data, rowInputs);
    this.legend.update(data.legend, settled);
  }

  /**
   * Puts the boxes and the margins into the grid, row by row.
   * @param {NeighboursData} data
   * @param {HTMLElement[][]} rowInputs
   */
  layOut({ right, beneath }, rowInputs) {
    const nodes = [this.corner, ...this.matrix.headNodes];
    for (const { heading } of right) nodes.push(this.heading("right", heading));
    for (const [user, inputs] of rowInputs.entries()) {
      nodes.push(...inputs);
      for (const margin of right) nodes.push(this.marginCell("right", margin, user));
    }
    for (const margin of beneath) {
      nodes.push(this.heading("beneath", margin.heading));
      for (const film of margin.cells.keys()) nodes.push(this.marginCell("beneath", margin, film));
    }
    setChildren(this.matrix.node, nodes);
  }

  /**
   * Returns the element with this key. It is made only once, so that a button keeps the focus when it is drawn again.
   * @param {string} key
   * @param {() => HTMLElement} create
   */
  element(key, create) {
    const node = this.elementsByKey.get(key) ?? create();
    this.elementsByKey.set(key, node);
    return node;
  }

  /**
   * @param {"right" | "beneath"} side
   * @param {string} text
   */
  heading(side, text) {
    return this.element(`${side} ${text}`, () => make("span", { class: `heading ${side}` }, text));
  }

  /**
   * Returns one cell of a margin. A similarity is a button, which has that similarity calculated in full.
   * @param {"right" | "beneath"} side
   * @param {Margin} margin
   * @param {number} place
   */
  marginCell(side, { heading, cells }, place) {
    const { text, label, look, canBeChosen, isChosen } = cells[place];
    const node = this.element(`${side} ${heading} ${place} ${canBeChosen}`, () => {
      if (!canBeChosen) return make("span", { class: "value" });
      const button = make("button", { type: "button", title: "Show how this similarity is calculated" });
      button.addEventListener("click", () => this.send({ do: "choose", place }));
      return button;
    });
    setText(node, text);
    node.dataset.term = side === this.sideOfTerms ? String(place) : "";
    if (canBeChosen) setAttributes(node, { "data-look": look, "aria-label": label, "aria-pressed": String(isChosen) });
    return node;
  }
}

/** @param {NeighboursData["legend"]} legend */
function buildLegend(legend) {
  return legend.map(([look, text]) => make("span", {}, make("i", { "data-look": look }), text));
}
