// A histogram of random draws, whose bars grow as the draws come in.
// Python counts the draws at several stages, and the browser plays those stages as an animation.

import { labelAt, percentAlong, tickLabels } from "./axis.js";
import { make, prefersReducedMotion, setAttributes } from "./dom.js";

/** @import {Axis} from "./axis.js" */
/** @import {Part} from "./types.js" */
/**
 * One set of bars. A histogram may lay two over each other.
 * @typedef {object} Series
 * @property {string} look Words for the style sheet, such as a colour.
 * @property {number[][]} bars Each bar's height at every stage, from 0 to 1.
 * @property {[number, number] | null} interval The ends of a confidence interval, drawn under the bars.
 */
/**
 * @typedef {object} Histogram
 * @property {Axis} axis
 * @property {Series[]} series
 * @property {{at: number, text: string, look: string}[]} marks Upright lines, each with a label.
 * @property {number} draws How many draws there have been.
 * @property {string} finding What it shows, in a sentence for screen readers.
 */

const GROWING_MS = 2200;
const FEWEST_NEW_DRAWS_TO_ANIMATE = 20;
const FADE_IN_AT_THE_END = [0, 0, 0, 0, 0, 0, 1]; // the interval's opacity at even steps of the animation

/**
 * Returns a histogram.
 * @returns {Part<Histogram>}
 */
export function histogram() {
  const node = make("div", { role: "img" });
  let drawnJson = "";
  let earlierDraws = Infinity; // so that the first drawing is never animated
  return {
    node,
    update({ axis, series, marks, draws, finding }) {
      const json = JSON.stringify([axis, series, marks]);
      if (json === drawnJson) return;
      drawnJson = json;
      const isAnimated = draws - earlierDraws >= FEWEST_NEW_DRAWS_TO_ANIMATE && !prefersReducedMotion();
      earlierDraws = draws;

      const piles = series.map((oneSeries) => buildSeries(oneSeries, axis, isAnimated));
      const markLabels = marks.map(({ at, look, text }) => labelAt(at, axis, `post ${look}`, text));
      const chart = make("div", { class: "piles" }, ...piles, ...tickLabels(axis), ...markLabels);
      node.replaceChildren(chart, make("small", {}, axis.title));
      setAttributes(node, { "aria-label": finding });
    },
  };
}

/**
 * Returns the bars of one series, with its interval beneath them.
 * @param {Series} series
 * @param {Axis} axis
 * @param {boolean} isAnimated
 */
function buildSeries({ look, bars, interval }, axis, isAnimated) {
  const node = make("div", { class: `pile ${look}` });
  for (const stages of bars) {
    const heights = stages.map((share) => `${100 * share}%`);
    const bar = make("i", { style: `height: ${heights.at(-1)}` });
    if (isAnimated) bar.animate({ height: heights }, GROWING_MS);
    node.append(bar);
  }
  if (interval) {
    const left = percentAlong(interval[0], axis);
    const right = percentAlong(interval[1], axis);
    const line = make("b", { style: `left: ${left}%; width: ${right - left}%` });
    if (isAnimated) line.animate({ opacity: FADE_IN_AT_THE_END }, GROWING_MS);
    node.append(line);
  }
  return node;
}
