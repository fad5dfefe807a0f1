// What the panels of the page Training share: a heading, the way that numbers are written, and the colours of heat.
// Their style sheet is pages/topics/train/style.css.

import { clamp } from "../axis.js";
import { make, rebuiltPart, setText } from "../dom.js";
import { markedText } from "../marked-text.js";

/** @typedef {[title: string, caption: string]} Heading The caption is prose, which may mark terms. */

const LARGEST_IN_FULL = 1000; // a larger number is written with a power of ten

/** @type {WeakMap<HTMLSelectElement, string>} The options that each menu has, as JSON. */
const optionsOf = new WeakMap();

/** A title, with room beside it for a value or a menu, and a sentence below it. */
export class PanelHeading {
  title = make("strong");
  caption = rebuiltPart(make("p"), markedText);

  /** @param {...Node} beside */
  constructor(...beside) {
    this.node = make("div", { class: "heading" }, make("div", {}, this.title, ...beside), this.caption.node);
  }

  /** @param {Heading} heading */
  show([title, caption]) {
    setText(this.title, title);
    this.caption.update(caption, true);
  }
}

/**
 * Returns a score as short text, such as "2.4" or "3e+7".
 * @param {number} score
 * @param {number} decimals
 */
export function shortNumber(score, decimals) {
  if (Math.abs(score) >= LARGEST_IN_FULL) return score.toExponential(0);
  const text = score.toFixed(decimals);
  return Number(text) === 0 ? text.replace("-", "") : text; // not "-0.0"
}

/**
 * Colours a cell: red for a heat of 1, blue for -1, and not at all for 0.
 * @param {HTMLElement} cell
 * @param {number} heat
 */
export function showHeat(cell, heat) {
  const strength = (0.6 * Math.abs(clamp(heat, -1, 1))).toFixed(2); // faint enough for the text to stay readable
  cell.style.backgroundColor = heat > 0 ? `rgb(232 72 72 / ${strength})` : `rgb(56 128 224 / ${strength})`;
}

/**
 * Returns the number that lies a share of the way from one number to another.
 * @param {number} from
 * @param {number} to
 * @param {number} share From 0 to 1.
 */
export function between(from, to, share) {
  return from + share * (to - from);
}

/**
 * Gives a menu these options, and returns whether they are new. Rebuilding would close a menu that the reader has open.
 * @param {HTMLSelectElement} menu
 * @param {[value: number, label: string][]} options
 */
export function setOptions(menu, options) {
  const json = JSON.stringify(options);
  if (optionsOf.get(menu) === json) return false;
  optionsOf.set(menu, json);
  menu.replaceChildren(...options.map(([value, label]) => make("option", { value: String(value) }, label)));
  return true;
}
