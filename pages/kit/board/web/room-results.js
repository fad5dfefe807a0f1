// The parts of a live room that are only read, on the projector or on a phone: a message, how many students have
// answered, the matrix of their ratings, and a histogram of their answers.

import { labelAt } from "./axis.js";
import { make, rebuiltPart, setText } from "./dom.js";

/** @import {Axis} from "./axis.js" */
/** @import {Part} from "./types.js" */
/**
 * @typedef {object} Matrix
 * @property {number[]} students The number of each student.
 * @property {{item: string, stars: number[], mean: string}[]} lines Every student's stars for each item, or 0.
 */
/** @typedef {[look: string, count: number][]} StackedBar How many of a bar's answers have each look. */
/**
 * @typedef {object} Tally
 * @property {Required<Axis>} axis
 * @property {StackedBar[]} bars
 * @property {number} right The right answer.
 * @property {string} label The words over the right answer.
 * @property {number | null} own The answer from this phone, if any.
 * @property {string} far A remark on the answers that lie beyond the axis.
 * @property {[look: string, count: number, words: string][]} groups The answers, grouped by what explains them.
 */

const MOST_STUDENTS_WITH_NUMBERS = 40; // with more, a cell of the matrix has room only for its colour
const STARS = [1, 2, 3, 4, 5];
const LEAST_FULL_HEIGHT = 3; // in answers, so that a single answer does not fill the histogram

/**
 * Returns a message, whose first words (`lead`) are bold.
 * @returns {Part<{lead: string, text: string}>}
 */
export function sentence() {
  const node = make("p", { role: "status" });
  return rebuiltPart(node, ({ lead, text }) => [make("strong", {}, lead), new Text(` ${text}`)]);
}

/**
 * Returns the count of students who have answered, beside a bar of their fraction.
 * @returns {Part<{done: number, share: number, words: string}>}
 */
export function turnout() {
  const count = make("b");
  const caption = make("span");
  const bar = make("i");
  return {
    node: make("div", { role: "status" }, make("p", {}, count, " ", caption), make("div", {}, bar)),
    update({ done, share, words }) {
      setText(count, String(done));
      setText(caption, words);
      bar.style.width = `${100 * share}%`;
    },
  };
}

/**
 * Returns the room's ratings, with a row for each item and a coloured cell for each student.
 * @returns {Part<Matrix>}
 */
export function matrix() {
  return rebuiltPart(make("div"), ({ students, lines }) => {
    const showsNumbers = students.length <= MOST_STUDENTS_WITH_NUMBERS;
    /** @param {number} value */
    const cellText = (value) => (showsNumbers && value ? String(value) : "");

    const studentCells = students.map((student) => make("small", {}, cellText(student)));
    const head = make("thead", {}, matrixRow("th", "Item", "Mean", studentCells));
    const body = make("tbody");
    for (const { item, stars, mean } of lines) {
      const ratingCells = stars.map((value) => colouredCell(value, cellText(value)));
      body.append(matrixRow("td", item, mean, ratingCells));
    }

    const legend = make("p", {}, ...STARS.map((value) => colouredCell(value, `${value}★`)));
    legend.hidden = showsNumbers;
    const note = make("small", {}, "Each column shows the ratings of one student.");
    return [make("table", { "aria-label": "The room's ratings" }, head, body), note, legend];
  });
}

/**
 * Returns a cell that the style sheet colours by its number of stars.
 * @param {number} stars
 * @param {string} text
 */
function colouredCell(stars, text) {
  return make("i", { "data-stars": String(stars) }, text);
}

/**
 * Returns one row of the matrix: a name, a mean, and then a strip of the students' cells.
 * @param {"th" | "td"} tag "th" for the row of headings.
 * @param {string} name
 * @param {string} mean
 * @param {HTMLElement[]} cells
 */
function matrixRow(tag, name, mean, cells) {
  const strip = make("div", {}, ...cells);
  return make("tr", {}, make("th", {}, name), make(tag, {}, mean), make(tag, {}, strip));
}

/**
 * Returns a histogram of the answers, with the right answer marked, over a list of their groups.
 * @returns {Part<Tally>}
 */
export function tally() {
  return rebuiltPart(make("div"), ({ axis, bars, right, label, own, far, groups }) => {
    const fullHeight = Math.max(LEAST_FULL_HEIGHT, ...bars.map(countAnswers));
    const figure = make("figure", {
      role: "img",
      "aria-label": `Histogram of the answers. The correct answer is ${label}`,
    });
    figure.append(...bars.map((bar) => buildBar(bar, fullHeight)));
    figure.append(...axis.ticks.map((tick, index) => labelAt(tick, axis, "tick", axis.labels[index])));
    figure.append(labelAt(right, axis, "truth", label));
    if (own !== null) figure.append(labelAt(own, axis, "you", "▲ you"));

    const list = make("ul");
    for (const [look, count, words] of groups) {
      list.append(make("li", { class: look }, make("b", {}, String(count)), ` ${words}`));
    }
    return [figure, make("small", {}, far), list];
  });
}

/**
 * Returns how many answers a bar holds.
 * @param {StackedBar} bar
 */
function countAnswers(bar) {
  return bar.reduce((sum, [, count]) => sum + count, 0);
}

/**
 * Returns one bar, with a piece for each look and its count on top.
 * @param {StackedBar} bar
 * @param {number} fullHeight How many answers would reach the top of the histogram.
 */
function buildBar(bar, fullHeight) {
  const node = make("div");
  for (const [look, count] of bar) {
    node.append(make("i", { class: look, style: `height: ${(100 * count) / fullHeight}%` }));
  }
  const total = countAnswers(bar);
  node.append(make("small", {}, total > 0 ? String(total) : ""));
  return node;
}
