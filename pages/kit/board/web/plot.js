// A small drawing on two axes, whose handles can be dragged, and a slider that may stand beneath one.

import { buttons, rebuilt } from "./controls.js";
import {
  along,
  Box,
  drag,
  make,
  newId,
  reuseByKey,
  setAttributes,
  setChildren,
  setText,
  snap,
  svg,
  valueAt,
} from "./dom.js";

/** @import {Axis} from "./dom.js" */
/** @import {Part, Send} from "./types.js" */
/** @import {Button} from "./controls.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{kind: "line" | "area" | "dot", points: Point[], look: string, text: string}} Shape */
/** @typedef {{name: string, label: string, point: Point, look: string, text: string}} Handle */
/** @typedef {{x: Axis, y: Axis, shapes: Shape[], handles: Handle[], finding: string, legend: [string, string][]}} Plot */

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {HTMLElement} node
 * @param {Point} point
 * @param {{x: Axis, y: Axis}} axes
 */
function put(node, [x, y], axes) {
  node.style.left = `${along(x, axes.x)}%`;
  node.style.bottom = `${along(y, axes.y)}%`;
  return node;
}

/** @param {Plot} data */
function drawing(data) {
  const { x, y, shapes } = data;
  const path = (/** @type {Point[]} */ points) =>
    points.map((p) => `${along(p[0], x)},${100 - along(p[1], y)}`).join(" ");
  const strokes = shapes
    .filter(({ kind }) => kind !== "dot")
    .map(({ kind, points, look }) =>
      svg(kind === "area" ? "polygon" : "polyline", { points: path(points), class: look }),
    );
  const dots = shapes
    .filter(({ kind }) => kind === "dot")
    .map(({ points, look, text }) => put(make("i", { class: `dot ${look}` }, make("span", {}, text)), points[0], data));
  return [
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...strokes),
    ...x.ticks.map((tick) => put(make("span", { class: "tick across" }, String(tick)), [tick, y.low], data)),
    ...y.ticks.map((tick, n) =>
      put(make("span", { class: "tick up" }, y.labels?.[n] ?? String(tick)), [x.low, tick], data),
    ),
    make("span", { class: "title across" }, x.title),
    make("span", { class: "title up" }, y.title),
    ...dots,
  ];
}

/**
 * @param {Send} send
 * @returns {Part<Plot>}
 */
export function plot(send) {
  const picture = rebuilt(make("div", { class: "picture", role: "img" }), drawing);
  const field = make("div", { class: "plane" });
  /** @type {Part<Plot>} */
  const words = rebuilt(make("div", { class: "words" }), ({ finding, legend }) => [
    ...legend.map(([look, text]) => make("div", {}, make("i", { class: `key ${look}` }), text)),
    make("p", {}, finding),
  ]);
  /** @type {Map<string, HTMLButtonElement>} */
  const made = new Map();
  /** @type {Map<string, Point>} */
  const points = new Map();
  /** @type {Plot} */
  let now;

  /** @param {string} name */
  function handle(name) {
    const node = make("button", { type: "button" }, make("span"));
    const move = (/** @type {Point} */ point, gesture = "") => {
      if (now.y.labels) point[1] = points.get(name)?.[1] ?? point[1]; // it keeps to its lane
      if (String(point) === String(points.get(name))) return;
      points.set(name, point);
      put(node, point, now);
      send({ do: "move", row: name, text: point.join(" "), gesture });
    };
    node.addEventListener("pointerdown", (down) => {
      const { x, y } = now; // the axes may grow meanwhile, and must not run away with the pointer
      drag(down, ({ clientX, clientY }, gesture) => {
        const box = field.getBoundingClientRect();
        move([valueAt((clientX - box.left) / box.width, x), valueAt((box.bottom - clientY) / box.height, y)], gesture);
      });
    });
    node.addEventListener("keydown", (event) => {
      const [nudge, point] = [NUDGES[event.key], points.get(name)];
      if (!nudge || !point) return;
      event.preventDefault();
      move([snap(point[0] + nudge[0] * now.x.step, now.x), snap(point[1] + nudge[1] * now.y.step, now.y)]);
    });
    return node;
  }

  return {
    node: make("div", {}, field, words.node),
    update(data, settled) {
      now = data;
      field.style.setProperty("--lanes", String(data.y.labels?.length ?? 0));
      picture.update(data, settled);
      words.update(data, settled);
      setAttributes(picture.node, { "aria-label": data.finding });
      const names = data.handles.map(({ name }) => name);
      const handles = reuseByKey(made, names, handle);
      for (const [index, { name, label, point, look, text }] of data.handles.entries()) {
        setAttributes(handles[index], { class: `dot handle ${look}`, "aria-label": label, title: label });
        setText(handles[index].children[0], text);
        if (settled) points.set(name, point);
        put(handles[index], points.get(name) ?? point, data);
      }
      setChildren(field, [picture.node, ...handles]);
    },
  };
}

/**
 * @typedef {object} Slider
 * @property {string} label
 * @property {Axis} axis
 * @property {number | null} value None while the table is not one that the slider gave.
 * @property {[string, string]} ends
 * @property {Button[]} stops
 * @property {Plot | null} plot
 * @property {number[]} stations The values at its notches, if they are not evenly spaced. The axis then counts them.
 * @property {number | null} notch Where the thumb stands on the axis.
 * @property {boolean} wide It stands alone, with a box to type in.
 */

/**
 * @param {Send} send
 * @returns {Part<Slider>}
 */
export function slider(send) {
  const caption = make("strong");
  const range = make("input", { type: "range" });
  const box = new Box(true, (text) => send({ do: "slide", text }));
  const [stops, curves] = [buttons(send), plot(send)];
  const ends = [make("span"), make("span")];
  const legend = /** @type {HTMLElement} */ (curves.node.children[1]);
  stops.node.className = "buttons";
  curves.node.className = "plot";
  let gesture = newId();
  /** @type {number[]} */
  let values = [];
  range.addEventListener("change", () => {
    gesture = newId();
  });
  range.addEventListener("input", () => {
    const text = String(values[range.valueAsNumber] ?? range.value);
    box.show(text, true);
    send({ do: "slide", text, gesture });
  });
  const track = make("div", { class: "track" }, curves.node, range, make("div", { class: "ends" }, ...ends));
  const node = make("div", {}, make("div", { class: "about" }, caption, box.node, stops.node, legend), track);
  return {
    node,
    update({ label, axis, value, ends: words, stops: offered, plot: drawn, stations, notch, wide }, settled) {
      values = stations;
      node.classList.toggle("wide", wide);
      setText(caption, label);
      setAttributes(range, {
        "aria-label": label,
        min: String(axis.low),
        max: String(axis.high),
        step: String(axis.step),
      });
      setAttributes(box.node, { "aria-label": `${label}, as a number` });
      for (const [index, end] of ends.entries()) setText(end, words[index]);
      stops.update({ label: "", look: "", buttons: offered }, settled);
      curves.node.hidden = legend.hidden = !drawn;
      box.node.hidden = !drawn && !wide;
      if (drawn) curves.update(drawn, settled);
      if (!settled) return;
      node.classList.toggle("idle", value === null);
      range.value = String(notch ?? (axis.low + axis.high) / 2);
      setAttributes(range, { "aria-valuetext": String(value ?? "not set") });
      box.show(value === null ? "" : String(value));
    },
  };
}
