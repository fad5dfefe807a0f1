// Joins the terms of the sums beside a board to the rows of its tables. Pointing at either one lights up both.
//
// A row says which it is in "data-term". Python says, for each step of the working, which row each term belongs to.
// KaTeX lets us put no marks in a formula, so the terms are found by splitting it at its plus signs and commas.

import { make } from "./dom.js";

/** @import {Part} from "./types.js" */
/** @typedef {{row: string, pieces: Element[]}} Term */

const LESSON = "[class*=st-key-lesson-]";
const STEPS = "[class*=st-key-working] ol > li";

/** @type {WeakMap<Element, string[][]>} For a part of this type, the row of each term in each step. */
const rowsOfSteps = new WeakMap();
/** @type {Element[]} */
let lit = [];

/**
 * Returns an unseen part, which only brings Python's data.
 * @returns {Part<{steps: string[][]}>}
 */
export function sums() {
  const node = make("div");
  return {
    node,
    update({ steps }) {
      rowsOfSteps.set(node, steps);
      putOut(); // since an edit may have moved the rows and the terms
    },
  };
}

/**
 * Returns the sides of an equation. Each is a list of terms, and each term is a list of KaTeX's elements.
 * @param {Element[]} pieces
 */
function splitIntoTerms(pieces) {
  /** @type {Element[][][]} */
  const sides = [[[]]];
  for (const piece of pieces) {
    const side = sides[sides.length - 1];
    const isBetweenTerms = piece.matches(".mpunct") || (piece.matches(".mbin") && piece.textContent === "+");
    if (piece.matches(".mrel")) sides.push([[]]);
    else if (isBetweenTerms) side.push([]);
    else if (piece.textContent) side[side.length - 1].push(piece);
  }
  return sides;
}

/**
 * Returns the terms of each sum in a step that has one term for each of these rows. Sums in a fraction come first.
 * @param {Element} step
 * @param {string[]} rows
 * @returns {Term[]}
 */
function termsOfStep(step, rows) {
  /** @param {Iterable<Element>} pieces */
  const sumsIn = (pieces) => splitIntoTerms([...pieces]).filter((side) => side.length === rows.length);
  const halvesOfFractions = rows.length > 1 ? [...step.querySelectorAll(".mfrac .vlist > span > .mord")] : [];
  let sums = halvesOfFractions.flatMap((half) => sumsIn(half.children));
  if (sums.length === 0) sums = sumsIn(step.querySelectorAll(".katex-html > * > *"));
  return sums.flatMap((sum) => sum.map((pieces, place) => ({ row: rows[place], pieces })));
}

function putOut() {
  for (const node of lit) node.removeAttribute("data-lit");
  lit = [];
}

/**
 * Lights up the row or the term that the pointer or the focus has come to, and all that belongs to it.
 * @param {Event} event
 */
function lightUp({ target }) {
  putOut();
  if (!(target instanceof Element) || !target.closest("[data-term], .katex-html")) return;
  const lesson = target.closest(LESSON);
  const part = lesson?.querySelector(".board > .sums");
  // While an edit waits for its answer, a light would only flash, since the answer puts it out.
  if (!lesson || !part || part.closest("[data-pending]")) return;

  const steps = [...lesson.querySelectorAll(STEPS)];
  const allTerms = steps.flatMap((step, place) => termsOfStep(step, rowsOfSteps.get(part)?.[place] ?? []));
  const pointedTerm = allTerms.find(({ pieces }) => pieces.some((piece) => piece.contains(target)));
  const row = pointedTerm?.row ?? target.closest("[data-term]")?.getAttribute("data-term");
  const ofRow = allTerms.filter((term) => term.row === row);
  if (!row || ofRow.length === 0) return;
  lit = [...ofRow.flatMap((term) => term.pieces), ...lesson.querySelectorAll(`[data-term="${row}"]`)];
  for (const node of lit) node.setAttribute("data-lit", "");
}

addEventListener("pointerover", lightUp);
addEventListener("focusin", lightUp);
