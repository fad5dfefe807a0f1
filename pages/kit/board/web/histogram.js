// Bars that grow as draws come in. Python counts them at each stage, and the browser plays the stages.

import { along, make, setAttributes } from "./dom.js";

/** @import {Axis} from "./dom.js" */
/** @import {Part} from "./types.js" */
/**
 * @typedef {object} Series
 * @property {string} look
 * @property {number[][]} bars Each bar's height at every stage, from 0 to 1.
 * @property {[number, number] | null} interval
 */
/** @typedef {{at: number, text: string, look: string}} Mark */
/** @typedef {{axis: Axis, series: Series[], marks: Mark[], draws: number, finding: string}} Histogram */

const GROWING_MS = 2200;
const FEWEST_TO_PLAY = 20;

/**
 * @param {Series} series
 * @param {Axis} axis
 * @param {boolean} isGrowing
 */
function pile({ look, bars, interval }, axis, isGrowing) {
  const columns = bars.map((stages) => {
    const bar = make("i", { style: `height: ${100 * stages[stages.length - 1]}%` });
    if (isGrowing) bar.animate({ height: stages.map((stage) => `${100 * stage}%`) }, GROWING_MS);
    return bar;
  });
  const node = make("div", { class: `pile ${look}` }, ...columns);
  if (interval) {
    const [low, high] = interval.map((end) => along(end, axis));
    const span = make("b", { style: `left: ${low}%; width: ${high - low}%` });
    if (isGrowing) span.animate({ opacity: [0, 0, 0, 0, 0, 0, 1] }, GROWING_MS);
    node.append(span);
  }
  return node;
}

/** @returns {Part<Histogram>} */
export function histogram() {
  const node = make("div", { role: "img" });
  let drawn = "";
  let before = Number.POSITIVE_INFINITY;
  return {
    node,
    update({ axis, series, marks, draws, finding }) {
      const wanted = JSON.stringify([axis, series, marks]);
      if (wanted === drawn) return;
      const isGrowing = draws - before >= FEWEST_TO_PLAY && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      [drawn, before] = [wanted, draws];
      /** @type {(at: number, look: string, text: string) => HTMLElement} */
      const label = (at, look, text) => make("span", { class: look, style: `left: ${along(at, axis)}%` }, text);
      const field = make(
        "div",
        { class: "piles" },
        ...series.map((each) => pile(each, axis, isGrowing)),
        ...axis.ticks.map((tick) => label(tick, "tick", String(tick))),
        ...marks.map(({ at, look, text }) => label(at, `post ${look}`, text)),
      );
      setAttributes(node, { "aria-label": finding });
      node.replaceChildren(field, make("small", {}, axis.title));
    },
  };
}
