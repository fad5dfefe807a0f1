// The small pictures that a row of a table shows beside its numbers, such as a bar or five stars.
// Python works out every value and every share. These functions only turn them into lengths and shapes.

import { clamp, tickLabels } from "./axis.js";
import { make, makeSvg, rebuiltPart, setAttributes, setText } from "./dom.js";
import { numberLine } from "./number-line.js";

/** @import {Axis} from "./axis.js" */
/** @import {Part} from "./types.js" */
/** @typedef {{kind: string, heading: string, axis: Axis | null}} PictureColumn */
/**
 * Puts a text in a cell of the picture's row, as if the reader had typed it.
 * @typedef {(column: number, text: string, gesture?: string) => void} EditCell
 */

const READERS = 100;
const READERS_PER_COLUMN = 4;
const MOST_SQUARES = 12;

/**
 * The function that makes each kind of picture, under the name that Python gives the kind.
 * @type {Record<string, (editCell: EditCell) => Part<any>>}
 */
export const PICTURE_KINDS = { bar, check, line: numberLine, mark: words, pairs, readers, stars, words };

/**
 * Returns the heading of a column of pictures: its words, and the ticks of its number line if it has one.
 * @param {PictureColumn} column
 */
export function pictureHeading({ kind, heading, axis }) {
  const node = make("div", { class: kind });
  if (axis) node.append(make("div", { class: "lane" }, ...tickLabels(axis)));
  node.append(make("span", {}, heading));
  return node;
}

/**
 * Returns a share as a CSS percentage from 0% to 100%.
 * @param {number} share
 */
function asPercent(share) {
  return `${100 * clamp(share, 0, 1)}%`;
}

/**
 * Returns a word or two, such as "hit" or "miss".
 * @returns {Part<{text: string, look: string}>}
 */
function words() {
  return rebuiltPart(make("div"), ({ text, look }) => [make("span", { class: look }, text)]);
}

/**
 * Returns a bar with its value. A paler bar (`ghost`) may lie behind it.
 * @returns {Part<{share: number, ghost: number, text: string}>}
 */
function bar() {
  const ghost = make("i", { class: "ghost" });
  const fill = make("i", { class: "fill" });
  const value = make("span");
  return {
    node: make("div", {}, make("div", { class: "lane" }, ghost, fill), value),
    update(data) {
      ghost.style.width = asPercent(data.ghost);
      fill.style.width = asPercent(data.share);
      setText(value, data.text);
    },
  };
}

/**
 * Returns a dot for each of 100 imagined readers of the list.
 * They are in three groups: those who have gone, those who stop at this row, and those who go on.
 * @returns {Part<{gone: number, stop: number, text: string}>}
 */
function readers() {
  const viewBox = `-0.5 -0.5 ${READERS / READERS_PER_COLUMN} ${READERS_PER_COLUMN}`;
  return rebuiltPart(make("div"), ({ gone, stop, text }) => {
    const groups = [
      readerDots("gone", 0, gone),
      readerDots("stop", gone, gone + stop),
      readerDots("going", gone + stop, READERS),
    ];
    return [makeSvg("svg", { viewBox, "aria-hidden": "true" }, ...groups), make("span", {}, text)];
  });
}

/**
 * Returns one SVG path with a dot for each reader from `first` up to, but not including, `end`.
 * @param {string} className
 * @param {number} first
 * @param {number} end
 */
function readerDots(className, first, end) {
  let path = "";
  for (let reader = first; reader < end; reader++) {
    const x = Math.floor(reader / READERS_PER_COLUMN);
    const y = reader % READERS_PER_COLUMN;
    path += `M${x} ${y}h0`; // a line of no length, whose round ends make a dot
  }
  return makeSvg("path", { d: path, class: className });
}

/**
 * Returns a square for each pair of items, coloured by its look (right, wrong or tied).
 * If there are too many pairs for that, each look gets one strip, as wide as its count.
 * @returns {Part<{counts: [look: string, count: number][], text: string}>}
 */
function pairs() {
  return rebuiltPart(make("div"), ({ counts, text }) => {
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const lane = make("div", { class: "lane" });
    for (const [look, count] of counts) {
      if (total > MOST_SQUARES) {
        lane.append(make("i", { class: `key many ${look}`, style: `flex-grow: ${count}` }));
        continue;
      }
      for (let square = 0; square < count; square++) {
        lane.append(make("i", { class: `key ${look}` }));
      }
    }
    return [lane, make("span", {}, text)];
  });
}

/**
 * Returns buttons that type a rating into a cell: stars, or a tick and a cross, and a question mark.
 * @param {EditCell} editCell
 * @returns {Part<{column: number, choices: {text: string, sign: string, tip: string, fill: number}[]}>}
 */
function stars(editCell) {
  const node = make("div");
  return {
    node,
    update({ column, choices }) {
      if (node.children.length !== choices.length) {
        const buttons = choices.map(() => make("button", { type: "button", tabindex: "-1" }));
        node.replaceChildren(...buttons);
      }
      for (const [index, button] of node.querySelectorAll("button").entries()) {
        const { text, sign, tip, fill } = choices[index];
        const style = `--fill: ${asPercent(fill)}`;
        setAttributes(button, { "aria-label": tip, title: tip, "data-sign": sign, style });
        button.classList.toggle("on", fill > 0);
        button.onclick = () => editCell(column, text);
      }
    },
  };
}

/**
 * Returns a checkbox that types 1 into a cell, or empties the cell.
 * @param {EditCell} editCell
 * @returns {Part<{column: number, on: boolean, label: string}>}
 */
function check(editCell) {
  const checkbox = make("input", { type: "checkbox" });
  return {
    node: make("div", {}, checkbox),
    update({ column, on, label }, settled) {
      setAttributes(checkbox, { "aria-label": label });
      if (settled) checkbox.checked = on;
      checkbox.onchange = () => editCell(column, checkbox.checked ? "1" : "");
    },
  };
}
