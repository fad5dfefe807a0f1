// The picture of matrix factorisation: two small tables, and the large table that they multiply into.
//
//                        Film table V, with a column for each film
//     User table U       a cell for each user and film, with the rating above the score
//
// So a cell's score is the dot product of the row on its left and the column above it. Every number can be typed, apart
// from the scores. Python calculates those.

import { make, setAttributes, setText } from "./dom.js";
import { TextBox } from "./text-box.js";

/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} BoxData A number that can be typed.
 * @property {string} row With `column`, how an action names it.
 * @property {number} column
 * @property {string} label For a screen reader.
 * @property {string} text
 * @property {boolean} isFaulty
 * @property {boolean} isReadOnly
 */
/**
 * @typedef {object} CellData One user and one film.
 * @property {BoxData} rating
 * @property {string} score
 * @property {string} description Of the score and its error, in words.
 * @property {number} heat How large the error is, from 0 to 1.
 * @property {boolean} isHeldOut
 */
/** @typedef {{name: string, factors: BoxData[]}} VectorData */
/**
 * @typedef {object} ProductData
 * @property {string[]} factors Their headings.
 * @property {VectorData[]} users
 * @property {VectorData[]} films
 * @property {CellData[]} cells Row by row.
 * @property {number} chosen The place of the chosen cell among them.
 * @property {[look: string, text: string][]} legend
 */

const TAB_OR_NEWLINE = /[\t\n]/;
const LONGEST_IN_LARGE_TYPE = 4;
/**
 * How many rows down and columns right each key moves the focus.
 * @type {Record<string, [rowsDown: number, columnsRight: number] | undefined>}
 */
const KEY_STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// The grid's rows and columns, counted from 1 as CSS does. The vectors have two factors.
const FIRST_ROW_OF_V = 2;
const HEADING_ROW = 4;
const FIRST_USER_ROW = 5;
const FIRST_COLUMN_OF_U = 2;
const FIRST_FILM_COLUMN = 5; // column 4 is a gap

/**
 * Returns the three tables.
 * @param {Send} send
 * @returns {Part<ProductData>}
 */
export function product(send) {
  return new Product(send);
}

class Product {
  grid = make("div", { class: "grid" });
  legend = make("div", { class: "words" });
  node = make(
    "div",
    { role: "group", "aria-label": "The ratings, the vectors and the scores" },
    this.grid,
    this.legend,
  );
  /** @type {Map<string, TextBox>} By their row and column in the grid, such as "5 2". */
  boxes = new Map();
  /** @type {HTMLElement[]} */
  userNames = [];
  /** @type {HTMLElement[]} */
  filmNames = [];
  /** @type {{node: HTMLElement, score: HTMLElement}[]} */
  cells = [];
  chosen = 0;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /**
   * Shows Python's data. The boxes keep their text, and the chosen cell its place, until Python has seen every action.
   * @param {ProductData} data
   * @param {boolean} settled
   */
  update(data, settled) {
    if (this.cells.length === 0) this.build(data);
    if (settled) this.chosen = data.chosen;

    for (const { box, row, column } of placedBoxes(data)) {
      const textBox = this.boxAt(row, column);
      if (!textBox) continue;
      if (settled) textBox.show(box.text);
      textBox.node.readOnly = box.isReadOnly;
      textBox.node.classList.toggle("long", box.text.length > LONGEST_IN_LARGE_TYPE);
      setAttributes(textBox.node, { "aria-invalid": String(box.isFaulty) });
    }
    for (const [place, { score, description, heat, isHeldOut }] of data.cells.entries()) {
      const cell = this.cells[place];
      setText(cell.score, score);
      setAttributes(cell.score, { "aria-label": description, title: description });
      cell.node.style.setProperty("--heat", String(heat));
      cell.node.classList.toggle("held-out", isHeldOut);
    }
    const entries = data.legend.map(([look, text]) => make("div", {}, make("i", { class: `key ${look}` }), text));
    this.legend.replaceChildren(...entries);
    this.markChosen();
  }

  /**
   * Makes every element. The users and the films never change, so this is done once.
   * @param {ProductData} data
   */
  build(data) {
    const { factors, users, films } = data;
    this.grid.style.setProperty("--films", String(films.length));
    this.put(make("b", { class: "of-films" }, "Film table V"), 1, "1 / span 3");
    this.put(make("b", { class: "of-users" }, "User table U"), HEADING_ROW, "1 / span 3");
    this.put(make("b", { class: "of-cells" }, "U × V gives the scores"), HEADING_ROW, `${FIRST_FILM_COLUMN} / -1`);
    for (const [index, heading] of factors.entries()) {
      this.put(make("small", { class: "of-films" }, heading), FIRST_ROW_OF_V + index, "1 / span 3");
      this.put(make("small", { class: "of-users" }, heading), HEADING_ROW, FIRST_COLUMN_OF_U + index);
    }
    this.userNames = users.map(({ name }, user) =>
      this.put(make("span", { class: "user" }, name), FIRST_USER_ROW + user, 1),
    );
    this.filmNames = films.map(({ name }, film) =>
      this.put(make("span", { class: "film" }, name), 1, FIRST_FILM_COLUMN + film),
    );

    const ratingRows = [...new Set(data.cells.map((cell) => cell.rating.row))];
    for (const { box, row, column, look } of placedBoxes(data)) {
      const textBox = this.createBox(box, row, column);
      if (look === "rating") {
        this.put(this.createCell(textBox, box, ratingRows), row, column);
      } else {
        textBox.node.classList.add(look);
        this.put(textBox.node, row, column);
      }
    }
  }

  /**
   * Puts an element into the grid, and returns it.
   * @param {HTMLElement} node
   * @param {number} row
   * @param {number | string} column
   */
  put(node, row, column) {
    node.style.gridRow = String(row);
    node.style.gridColumn = String(column);
    this.grid.append(node);
    return node;
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  boxAt(row, column) {
    return this.boxes.get(`${row} ${column}`);
  }

  /**
   * Returns a box that sends what is typed into it, and from which the arrow keys lead to its neighbours.
   * @param {BoxData} box
   * @param {number} row In the grid.
   * @param {number} column
   */
  createBox(box, row, column) {
    const textBox = new TextBox({ isNumber: true }, (text) => {
      this.send({ do: "cell", row: box.row, column: box.column, text });
    });
    setAttributes(textBox.node, { "aria-label": box.label });
    textBox.node.addEventListener("keydown", (event) => this.moveFocus(event, textBox.node, row, column));
    this.boxes.set(`${row} ${column}`, textBox);
    return textBox;
  }

  /**
   * Returns a cell with its rating and its score. Going to either of them chooses the cell.
   * @param {TextBox} textBox
   * @param {BoxData} box
   * @param {string[]} ratingRows How actions name the rows of the ratings.
   */
  createCell(textBox, box, ratingRows) {
    const place = this.cells.length;
    const score = make("button", { type: "button", tabindex: "-1" });
    const node = make("div", { class: "cell", "data-term": `cell${place}` }, textBox.node, score);
    this.cells.push({ node, score });
    textBox.node.placeholder = "–";
    textBox.node.addEventListener("focus", () => this.choose(place));
    score.addEventListener("click", () => this.choose(place));
    // Python reads a pasted block of several cells. The paste of one cell is left to the browser.
    textBox.node.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!TAB_OR_NEWLINE.test(text)) return;
      event.preventDefault();
      textBox.commit();
      this.send({ do: "paste", row: box.row, column: box.column, text, order: ratingRows });
    });
    return node;
  }

  /** @param {number} place */
  choose(place) {
    if (place === this.chosen) return;
    this.chosen = place;
    this.markChosen();
    this.send({ do: "choose", place });
  }

  /** Lights up the chosen cell, with its user's row of U and its film's column of V. */
  markChosen() {
    const user = Math.floor(this.chosen / this.filmNames.length);
    const film = this.chosen % this.filmNames.length;
    const factors = [0, 1];
    const lit = [
      this.cells[this.chosen].node,
      this.userNames[user],
      this.filmNames[film],
      ...factors.map((factor) => this.boxAt(FIRST_USER_ROW + user, FIRST_COLUMN_OF_U + factor)?.node),
      ...factors.map((factor) => this.boxAt(FIRST_ROW_OF_V + factor, FIRST_FILM_COLUMN + film)?.node),
    ];
    for (const child of this.grid.children) {
      child.classList.toggle(
        "chosen",
        lit.some((node) => node === child),
      );
    }
    // These factors are in the dot product on screen, so they light up with its terms (sum-terms.js).
    for (const { node } of this.boxes.values()) node.removeAttribute("data-term");
    for (const factor of factors) {
      this.boxAt(FIRST_USER_ROW + user, FIRST_COLUMN_OF_U + factor)?.node.setAttribute("data-term", `factor${factor}`);
      this.boxAt(FIRST_ROW_OF_V + factor, FIRST_FILM_COLUMN + film)?.node.setAttribute("data-term", `factor${factor}`);
    }
  }

  /**
   * Moves the focus to a neighbouring box, if the key is an arrow that the text does not need.
   * @param {KeyboardEvent} event
   * @param {HTMLInputElement} input
   * @param {number} row
   * @param {number} column
   */
  moveFocus(event, input, row, column) {
    const steps = KEY_STEPS[event.key];
    if (!steps || event.shiftKey || event.isComposing) return;
    if (event.key === "ArrowLeft" && input.selectionStart !== 0) return;
    if (event.key === "ArrowRight" && input.selectionEnd !== input.value.length) return;
    event.preventDefault();
    const [down, right] = steps;
    // The second try jumps over the gap between two tables.
    const next = this.boxAt(row + down, column + right) ?? this.boxAt(row + 2 * down, column + 2 * right);
    next?.node.focus();
  }
}

/**
 * Returns every box with its place in the grid, in the order in which Tab visits them: V, then U, then the ratings.
 * @param {ProductData} data
 */
function placedBoxes({ users, films, cells }) {
  const placed = [];
  for (const [film, { factors }] of films.entries()) {
    for (const [factor, box] of factors.entries()) {
      placed.push({ box, row: FIRST_ROW_OF_V + factor, column: FIRST_FILM_COLUMN + film, look: "film" });
    }
  }
  for (const [user, { factors }] of users.entries()) {
    for (const [factor, box] of factors.entries()) {
      placed.push({ box, row: FIRST_USER_ROW + user, column: FIRST_COLUMN_OF_U + factor, look: "user" });
    }
  }
  for (const [place, { rating }] of cells.entries()) {
    const row = FIRST_USER_ROW + Math.floor(place / films.length);
    placed.push({ box: rating, row, column: FIRST_FILM_COLUMN + (place % films.length), look: "rating" });
  }
  return placed;
}
