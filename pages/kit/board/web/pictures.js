// What a row shows beside its numbers. Python gives every value and every share; these turn them into lengths.

import { rebuilt } from "./controls.js";
import { along, drag, make, setAttributes, setText, svg, valueAt } from "./dom.js";

/** @import {Axis} from "./dom.js" */
/** @import {Part} from "./types.js" */
/** @typedef {(column: number, text: string, gesture?: string) => void} Edit */

const READERS_A_COLUMN = 4;
const MOST_SQUARES = 12;

/** @param {number} share */
const percent = (share) => `${100 * Math.min(1, Math.max(0, share))}%`;

/** @returns {Part<{text: string, look: string}>} */
function words() {
  return rebuilt(make("div"), ({ text, look }) => [make("span", { class: look }, text)]);
}

/** @returns {Part<{share: number, ghost: number, tick: number | null, text: string}>} */
function bar() {
  const [ghost, fill, tick] = ["ghost", "fill", "ideal"].map((name) => make("i", { class: name }));
  const value = make("span");
  return {
    node: make("div", {}, make("div", { class: "lane" }, ghost, fill, tick), value),
    update(data) {
      ghost.style.width = percent(data.ghost);
      fill.style.width = percent(data.share);
      tick.style.left = percent(data.tick ?? 0);
      tick.hidden = data.tick === null;
      setText(value, data.text);
    },
  };
}

/** @returns {Part<{gone: number, stop: number, text: string}>} */
function readers() {
  /**
   * @param {string} look
   * @param {number} first
   * @param {number} end
   */
  function crowd(look, first, end) {
    const places = Array.from({ length: end - first }, (_, index) => first + index);
    const d = places.map((n) => `M${Math.floor(n / READERS_A_COLUMN)} ${n % READERS_A_COLUMN}h0`).join("");
    return svg("path", { d, class: look });
  }
  return rebuilt(make("div"), ({ gone, stop, text }) => [
    svg(
      "svg",
      { viewBox: "-0.5 -0.5 25 4", "aria-hidden": "true" },
      crowd("gone", 0, gone),
      crowd("stop", gone, gone + stop),
      crowd("going", gone + stop, 100),
    ),
    make("span", {}, text),
  ]);
}

/** @returns {Part<{counts: [string, number][], text: string}>} */
function pairs() {
  return rebuilt(make("div"), ({ counts, text }) => {
    const areFew = counts.reduce((sum, [, count]) => sum + count, 0) <= MOST_SQUARES;
    const squares = counts.flatMap(([look, count]) =>
      areFew
        ? Array.from({ length: count }, () => make("i", { class: `key ${look}` }))
        : [make("i", { class: `key many ${look}`, style: `flex-grow: ${count}` })],
    );
    return [make("div", { class: "lane" }, ...squares), make("span", {}, text)];
  });
}

/**
 * Buttons that type a rating: stars, or a tick and a cross, and a question mark.
 * @param {Edit} edit
 * @returns {Part<{column: number, choices: {text: string, sign: string, tip: string, fill: number}[]}>}
 */
function stars(edit) {
  const node = make("div");
  return {
    node,
    update({ column, choices }) {
      if (node.children.length !== choices.length) {
        node.replaceChildren(...choices.map(() => make("button", { type: "button", tabindex: "-1" })));
      }
      for (const [index, button] of node.querySelectorAll("button").entries()) {
        const { text, sign, tip, fill } = choices[index];
        setAttributes(button, { "aria-label": tip, title: tip, "data-sign": sign, style: `--fill: ${percent(fill)}` });
        button.classList.toggle("on", fill > 0);
        button.onclick = () => edit(column, text);
      }
    },
  };
}

/**
 * @param {Edit} edit
 * @returns {Part<{column: number, on: boolean, label: string}>}
 */
function check(edit) {
  const box = make("input", { type: "checkbox" });
  return {
    node: make("div", {}, box),
    update({ column, on, label }, settled) {
      setAttributes(box, { "aria-label": label });
      if (settled) box.checked = on;
      box.onchange = () => edit(column, box.checked ? "1" : "");
    },
  };
}

/** @typedef {{column: number, value: number | null, axis: Axis}} End */

/**
 * A prediction and a rating on a number line, with the gap between them or the square on that gap.
 * @param {Edit} edit
 * @returns {Part<{axis: Axis, ends: End[], square: boolean, text: string}>}
 */
function line(edit) {
  const gap = make("i", { class: "gap" });
  const dots = ["predicted", "actual"].map((name) => make("i", { class: `dot handle ${name}`, tabindex: "-1" }));
  const lane = make("div", { class: "lane", "aria-hidden": "true" }, gap, ...dots);
  const size = make("span");
  /** @type {{axis: Axis, ends: End[]}} */
  let now;

  function place() {
    const spots = now.ends.map(({ value }) => (value === null ? Number.NaN : along(value, now.axis)));
    for (const [index, dot] of dots.entries()) {
      const value = now.ends[index].value;
      dot.hidden = value === null;
      dot.style.left = `${spots[index]}%`;
      dot.classList.toggle("beyond", value !== null && (value < now.axis.low || value > now.axis.high));
    }
    gap.hidden = spots.some(Number.isNaN);
    gap.style.left = `${Math.min(...spots)}%`;
    gap.style.width = `${Math.abs(spots[0] - spots[1])}%`;
  }

  for (const [index, dot] of dots.entries()) {
    dot.addEventListener("pointerdown", (down) => {
      const { axis } = now;
      drag(down, ({ clientX }, gesture) => {
        const [box, end] = [lane.getBoundingClientRect(), now.ends[index]];
        const wanted = valueAt((clientX - box.left) / box.width, { ...axis, step: end.axis.step });
        const value = Math.min(end.axis.high, Math.max(end.axis.low, wanted));
        if (value === end.value) return;
        end.value = value;
        place();
        edit(end.column, String(value), gesture);
      });
    });
  }
  return {
    node: make("div", {}, lane, size),
    update(data, settled) {
      if (settled || !now) now = structuredClone(data);
      gap.classList.toggle("square", data.square);
      setText(size, data.text);
      place();
    },
  };
}

/**
 * A column's heading: words, over the ticks of its number line if it has one.
 * @param {{kind: string, heading: string, axis: Axis | null}} column
 */
export function heading({ kind, heading: text, axis }) {
  const ticks = axis?.ticks.map((tick) => make("span", { style: `left: ${along(tick, axis)}%` }, String(tick)));
  const lane = ticks ? [make("div", { class: "lane" }, ...ticks)] : [];
  return make("div", { class: kind }, ...lane, make("span", {}, text));
}

/** @type {Record<string, (edit: Edit) => Part<any>>} */
export const PICTURES = { bar, check, line, mark: words, pairs, readers, stars, words };

/**
 * @typedef {object} Readout
 * @property {string} title
 * @property {string[]} columns
 * @property {{kind: string, heading: string}[]} pictures
 * @property {{cells: string[], pictures: object[]}[]} rows
 */

/**
 * A table of words and pictures that is only read.
 * @returns {Part<Readout>}
 */
export function readout() {
  return rebuilt(make("div"), ({ title, columns, pictures, rows }) => {
    /** @type {(data: object, index: number) => HTMLElement} */
    const picture = (data, index) => {
      const part = PICTURES[pictures[index].kind](() => {});
      part.node.className = pictures[index].kind;
      part.update(data, true);
      return make("td", {}, make("div", { class: "pictures" }, part.node));
    };
    const headings = [...columns, ...pictures.map((each) => each.heading)];
    const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
    const body = rows.map((row) =>
      make("tr", {}, ...row.cells.map((text) => make("td", { title: text }, text)), ...row.pictures.map(picture)),
    );
    return [make("table", { "aria-label": title }, make("thead", {}, head), make("tbody", {}, ...body))];
  });
}
