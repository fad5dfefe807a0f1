// The matrix of every score, coloured from cold to hot. It has the same rows and columns as the matrix of ratings.

import { make, setAttributes, setText } from "../dom.js";
import { addArrowKeys } from "../rating-matrix/arrow-keys.js";
import { PanelHeading, shortNumber, showHeat } from "./panel.js";

/** @import {Heading} from "./panel.js" */
/**
 * @typedef {object} ScoresData
 * @property {Heading} heading
 * @property {string[]} users
 * @property {string[]} films
 * @property {number[][][]} cells By epoch, user and film.
 * @property {string[][]} kinds Of each cell: "liked", "disliked", "held-out" or "unrated".
 * @property {number} hot The score that has the full colour.
 * @property {[kind: string, byEpoch: number[]][]} means The mean score of each kind of cell.
 */

const FIRST_WITHOUT_DECIMALS = 9.95; // a longer number would not fit in a cell
const LONGEST_TEXT = 4; // characters that fit. Only a run that diverges has longer scores

export class Scores {
  heading = new PanelHeading();
  matrix = make("div", { class: "cells", role: "group", "aria-label": "Scores" });
  foot = make("p", { class: "foot" });
  /** @type {HTMLButtonElement[][]} */
  buttons = [];
  /** @type {HTMLElement[]} */
  means = [];
  /** @type {ScoresData | undefined} */
  data;
  drawnEpoch = -1;

  /** @param {(user: number, film: number) => void} choose Called when the reader clicks a cell. */
  constructor(choose) {
    this.choose = choose;
    this.node = make("div", { class: "panel scores" }, this.heading.node, this.matrix, this.foot);
    addArrowKeys(this.matrix, () => this.buttons);
  }

  /** @param {ScoresData} data */
  load(data) {
    const namesOf = (/** @type {ScoresData | undefined} */ each) => JSON.stringify([each?.users, each?.films]);
    if (namesOf(data) !== namesOf(this.data)) this.build(data); // otherwise the cell that has the focus keeps it
    this.data = data;
    this.drawnEpoch = -1;
    this.heading.show(data.heading);
    for (const [user, row] of this.buttons.entries()) {
      for (const [film, button] of row.entries()) setAttributes(button, { "data-kind": data.kinds[user][film] });
    }
    this.means = data.means.map(() => make("b"));
    const entries = data.means.map(([kind], index) => {
      return make("span", {}, make("i", { "data-kind": kind }), `${kind} `, this.means[index]);
    });
    this.foot.replaceChildren("Mean score when:", ...entries);
    return this;
  }

  /** @param {ScoresData} data */
  build({ users, films }) {
    this.buttons = users.map((_, user) => films.map((_, film) => this.makeCell(user, film)));
    const heads = films.map((name) => make("div", { class: "film" }, make("span", {}, name)));
    const rows = users.flatMap((name, user) => [make("span", { class: "user" }, name), ...this.buttons[user]]);
    this.matrix.style.setProperty("--films", String(films.length));
    this.matrix.replaceChildren(make("span"), ...heads, ...rows);
  }

  /**
   * @param {number} user
   * @param {number} film
   */
  makeCell(user, film) {
    const button = make("button", { type: "button", class: "cell" });
    button.addEventListener("click", () => {
      this.mark(user, film);
      this.choose(user, film);
    });
    return button;
  }

  /**
   * Marks the chosen cell. It is the only one that Tab stops at.
   * @param {number} chosenUser
   * @param {number} chosenFilm
   */
  mark(chosenUser, chosenFilm) {
    for (const [user, row] of this.buttons.entries()) {
      for (const [film, button] of row.entries()) {
        const isChosen = user === chosenUser && film === chosenFilm;
        setAttributes(button, { "aria-pressed": String(isChosen), tabindex: isChosen ? "0" : "-1" });
      }
    }
  }

  /** @param {number} position In epochs. */
  draw(position) {
    const epoch = Math.floor(position);
    if (!this.data || epoch === this.drawnEpoch) return;
    this.drawnEpoch = epoch;
    const { cells, hot, means, users, films } = this.data;
    for (const [user, row] of this.buttons.entries()) {
      for (const [film, button] of row.entries()) {
        const score = cells[epoch][user][film];
        const text = shortNumber(score, Math.abs(score) < FIRST_WITHOUT_DECIMALS ? 1 : 0);
        setText(button, text.length > LONGEST_TEXT ? "…" : text);
        setAttributes(button, { "aria-label": `${users[user]}'s score for ${films[film]}: ${text}` });
        showHeat(button, score / hot);
      }
    }
    for (const [index, [, byEpoch]] of means.entries()) {
      setText(this.means[index], shortNumber(byEpoch[epoch], 1));
    }
  }
}
