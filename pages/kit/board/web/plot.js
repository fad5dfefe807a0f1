// A small plot on two axes, with lines, areas and dots, and a legend beside it. It may also have handles: dots that the
// reader moves by dragging or with the arrow keys.

import { percentAlong, snapToStep, valueAt } from "./axis.js";
import { followDrag, make, makeSvg, rebuiltPart, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";

/** @import {Axis} from "./axis.js" */
/** @import {Part, Send} from "./types.js" */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {{x: Axis, y: Axis}} Axes */
/** @typedef {{kind: "line" | "area" | "dot", points: Point[], look: string, text: string}} Shape */
/** @typedef {{name: string, label: string, point: Point, look: string, text: string, term?: string}} HandleData */
/**
 * @typedef {object} Plot
 * @property {Axis} x
 * @property {Axis} y If it has labels, each is a lane, and a handle keeps to its lane.
 * @property {Shape[]} shapes
 * @property {HandleData[]} handles
 * @property {string} finding What the plot shows, in a sentence.
 * @property {[look: string, text: string][]} legend
 */

/**
 * How many steps right and up each key moves a handle.
 * @type {Record<string, Point | undefined>}
 */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Returns a plot. Its `legend` is also given on its own, so that a slider can put it elsewhere.
 * @param {Send} send
 * @returns {Part<Plot> & {legend: HTMLElement}}
 */
export function plot(send) {
  const plane = make("div", { class: "plane" });
  const picture = rebuiltPart(make("div", { class: "picture", role: "img" }), buildPicture);
  const legend = rebuiltPart(make("div", { class: "words" }), buildLegend);
  /** @type {Map<string, Handle>} */
  const handlesByName = new Map();

  return {
    node: make("div", {}, plane, legend.node),
    legend: legend.node,
    update(data, settled) {
      plane.style.setProperty("--lanes", String(data.y.labels?.length ?? 0));
      picture.update(data, settled);
      setAttributes(picture.node, { "aria-label": data.finding });
      legend.update(data, settled);

      const names = data.handles.map((handle) => handle.name);
      const handles = reuseByKey(
        handlesByName,
        names,
        (_, index) => new Handle(data.handles[index], data, plane, send),
      );
      for (const [index, handle] of handles.entries()) {
        handle.update(data.handles[index], data, settled);
      }
      const handleNodes = handles.map((handle) => handle.node);
      setChildren(plane, [picture.node, ...handleNodes]);
    },
  };
}

/**
 * Puts an element at a point of the plot, and returns the element.
 * @param {HTMLElement} node
 * @param {Point} point
 * @param {Axes} axes
 */
export function placeAt(node, [x, y], axes) {
  node.style.left = `${percentAlong(x, axes.x)}%`;
  node.style.bottom = `${percentAlong(y, axes.y)}%`;
  return node;
}

/**
 * Returns everything in the plot that the reader cannot move: the shapes, and the labels of the axes.
 * @param {Plot} data
 */
export function buildPicture(data) {
  const canvas = makeSvg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const dots = [];
  for (const { kind, points, look, text } of data.shapes) {
    if (kind === "dot") {
      const dot = make("i", { class: `dot ${look}` }, make("span", {}, text));
      dots.push(placeAt(dot, points[0], data));
    } else {
      const tag = kind === "area" ? "polygon" : "polyline";
      canvas.append(makeSvg(tag, { points: svgPoints(points, data), class: look }));
    }
  }
  return [canvas, ...buildAxisLabels(data), ...dots];
}

/**
 * Returns points as SVG writes them, such as "0,100 50,20". In SVG, y is measured down from the top.
 * @param {Point[]} points
 * @param {Axes} axes
 */
export function svgPoints(points, axes) {
  const pairs = points.map(([x, y]) => `${percentAlong(x, axes.x)},${100 - percentAlong(y, axes.y)}`);
  return pairs.join(" ");
}

/**
 * Returns the ticks and the titles of both axes.
 * @param {Axes} axes
 */
function buildAxisLabels(axes) {
  const { x, y } = axes;
  const labels = [];
  for (const tick of x.ticks) {
    const label = make("span", { class: "tick across" }, String(tick));
    labels.push(placeAt(label, [tick, y.low], axes));
  }
  for (const [index, tick] of y.ticks.entries()) {
    const label = make("span", { class: "tick up" }, y.labels?.[index] ?? String(tick));
    labels.push(placeAt(label, [x.low, tick], axes));
  }
  labels.push(make("span", { class: "title across" }, x.title));
  labels.push(make("span", { class: "title up" }, y.title));
  return labels;
}

/**
 * Returns a line for each entry of the legend, and then the finding.
 * @param {Plot} data
 */
export function buildLegend({ legend, finding }) {
  const entries = legend.map(([look, text]) => make("div", {}, make("i", { class: `key ${look}` }), text));
  return [...entries, make("p", {}, finding)];
}

/** A dot that the reader can move. It moves at once, and Python is told afterwards. */
export class Handle {
  caption = make("span");
  node = make("button", { type: "button" }, this.caption);

  /**
   * @param {HandleData} data
   * @param {Axes} axes
   * @param {HTMLElement} plane The rectangle that the axes span.
   * @param {Send} send
   */
  constructor({ name, point }, axes, plane, send) {
    this.name = name;
    /** @type {Point} */
    this.point = point;
    this.axes = axes;
    this.plane = plane;
    this.send = send;
    this.node.addEventListener("pointerdown", (down) => this.drag(down));
    this.node.addEventListener("keydown", (event) => this.onKey(event));
  }

  /**
   * Shows Python's data. The handle stays where the reader put it until Python has seen every move.
   * @param {HandleData} data
   * @param {Axes} axes
   * @param {boolean} settled
   */
  update({ label, point, look, text, term }, axes, settled) {
    this.axes = axes;
    if (settled) this.point = point;
    setAttributes(this.node, { class: `dot handle ${look}`, "aria-label": label, title: label });
    if (term) this.node.dataset.term = term; // for sum-terms.js
    setText(this.caption, text);
    this.show();
  }

  /** Draws the handle at its point. */
  show() {
    placeAt(this.node, this.point, this.axes);
  }

  /**
   * Moves the handle to a point, and tells Python.
   * @param {number} x
   * @param {number} wantedY Ignored if the handle has to keep to its lane.
   * @param {string} gesture
   */
  moveTo(x, wantedY, gesture = "") {
    const [oldX, oldY] = this.point;
    const y = this.axes.y.labels ? oldY : wantedY;
    if (x === oldX && y === oldY) return;
    this.point = [x, y];
    this.show();
    this.send({ do: "move", handle: this.name, x, y, gesture });
  }

  /**
   * Follows a drag.
   * @param {PointerEvent} down
   */
  drag(down) {
    // Keep the axes as they are now. They may grow during the drag, and the same place would then mean another value.
    const axes = this.axes;
    followDrag(down, (event, gesture) => {
      const { left, bottom, width, height } = this.plane.getBoundingClientRect();
      const x = valueAt((event.clientX - left) / width, axes.x);
      const y = valueAt((bottom - event.clientY) / height, axes.y);
      this.moveTo(x, y, gesture);
    });
  }

  /**
   * Moves the handle one step, if the key is an arrow.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const steps = ARROW_STEPS[event.key];
    if (!steps) return;
    event.preventDefault();
    const [stepsRight, stepsUp] = steps;
    const [oldX, oldY] = this.point;
    const x = snapToStep(oldX + stepsRight * this.axes.x.step, this.axes.x);
    const y = snapToStep(oldY + stepsUp * this.axes.y.step, this.axes.y);
    this.moveTo(x, y);
  }
}
