// The users' and films' vectors, as arrows from the middle of a plane. They glide from one epoch's place to the next.

import { make, makeSvg, setAttributes, setText } from "../dom.js";
import { between, PanelHeading, shortNumber } from "./panel.js";

/** @import {Heading} from "./panel.js" */
/**
 * @typedef {object} VectorsData
 * @property {Heading} heading
 * @property {string[]} users
 * @property {string[]} films
 * @property {[number, number][][]} points For each epoch, the users' vectors and then the films'.
 * @property {number[]} reach For each epoch, how far the axes run from 0.
 */

// The picture is drawn in these units, around (0, 0). In SVG, y grows downwards.
const HALF_WIDTH = 170;
const HALF_HEIGHT = 123;
const REACH = 123; // how far from the middle the value `reach` lies
const HEAD_LENGTH = 7;
const LABEL_HEIGHT = 11.5;
const LABEL_GAP = 9; // between the tip of an arrow and its label
const NEIGHBOURHOOD = 32; // tips that are closer than this are neighbours
const LETTER_WIDTH = 5.6;
const LONGEST_LABEL = 11; // letters
const PUSHES = 40; // rounds of pushing labels apart

export class Vectors {
  heading = new PanelHeading(
    make("small", {}, make("i", { class: "key blue" }), "Users", make("i", { class: "key orange" }), "Films"),
  );
  /** @type {Arrow[]} */
  arrows = [];
  arrowLayer = makeSvg("g", {});
  ring = makeSvg("circle", { class: "ring" });
  ringLabel = makeSvg("text", { class: "axis-label", y: "11", "text-anchor": "middle" });
  /** @type {VectorsData | undefined} */
  data;

  constructor() {
    const axes = makeSvg("path", {
      class: "axes",
      d: `M ${-HALF_WIDTH} 0 H ${HALF_WIDTH} M 0 ${-HALF_HEIGHT} V ${HALF_HEIGHT}`,
    });
    const across = makeSvg("text", { class: "axis-label", x: `${HALF_WIDTH - 3}`, y: "-4", "text-anchor": "end" });
    const up = makeSvg("text", { class: "axis-label", x: "4", y: `${11 - HALF_HEIGHT}` });
    setText(across, "Factor 1");
    setText(up, "Factor 2");
    const viewBox = `${-HALF_WIDTH} ${-HALF_HEIGHT} ${2 * HALF_WIDTH} ${2 * HALF_HEIGHT}`;
    const attributes = { viewBox, role: "img", "aria-label": "An arrow for each user's and each film's vector" };
    const picture = makeSvg("svg", attributes, axes, this.ring, this.ringLabel, across, up, this.arrowLayer);
    this.node = make("div", { class: "panel vectors" }, this.heading.node, picture);
  }

  /** @param {VectorsData} data */
  load(data) {
    this.data = data;
    this.heading.show(data.heading);
    this.arrows = [
      ...data.users.map((name) => new Arrow(name, true)),
      ...data.films.map((name) => new Arrow(name, false)),
    ];
    this.arrowLayer.replaceChildren(...this.arrows.map((arrow) => arrow.node));
    return this;
  }

  /**
   * Draws the chosen user's and film's arrows more boldly.
   * @param {number} user
   * @param {number} film
   */
  mark(user, film) {
    const chosen = [user, (this.data?.users.length ?? 0) + film];
    for (const [index, arrow] of this.arrows.entries()) {
      arrow.node.classList.toggle("chosen", chosen.includes(index));
    }
  }

  /** @param {number} position In epochs. */
  draw(position) {
    if (!this.data) return;
    const { points, reach } = this.data;
    const from = Math.floor(position);
    const to = Math.ceil(position);
    const share = position - from;
    const reachNow = between(reach[from], reach[to], share);
    const scale = REACH / reachNow;
    for (const [index, arrow] of this.arrows.entries()) {
      const [fromX, fromY] = points[from][index];
      const [toX, toY] = points[to][index];
      arrow.pointAt(scale * between(fromX, toX, share), -scale * between(fromY, toY, share));
    }
    for (const arrow of this.arrows) arrow.placeLabel(this.arrows);
    pushLabelsApart(this.arrows);
    for (const arrow of this.arrows) arrow.drawLabel();

    // The picture zooms out as the vectors grow. A ring at a round length shows that.
    const length = reachNow < 1 ? 0.5 : 10 ** Math.floor(Math.log10(reachNow));
    setAttributes(this.ring, { r: (scale * length).toFixed(1) });
    setAttributes(this.ringLabel, { x: (scale * length).toFixed(1) });
    setText(this.ringLabel, shortNumber(length, length < 1 ? 1 : 0));
  }
}

/** One vector, with its name. */
class Arrow {
  shaft = makeSvg("path", { class: "shaft" });
  leader = makeSvg("path", { class: "leader" });
  tip = { x: 0, y: 0 };
  /** The left end and the middle height of the name. */
  label = { x: 0, y: 0 };

  /**
   * @param {string} name
   * @param {boolean} isUser
   */
  constructor(name, isUser) {
    const shortName = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    this.width = LETTER_WIDTH * (shortName.length + 1); // with a space after it
    this.text = makeSvg("text", { dy: "0.35em" });
    setText(this.text, shortName);
    this.node = makeSvg("g", { class: isUser ? "blue" : "orange" }, this.leader, this.shaft, this.text);
  }

  /**
   * Draws the arrow.
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    this.tip = { x, y };
    const angle = Math.atan2(y, x);
    const size = Math.min(HEAD_LENGTH, Math.hypot(x, y));
    /** @param {number} turn */
    const corner = (turn) => point(x - size * Math.cos(angle + turn), y - size * Math.sin(angle + turn));
    setAttributes(this.shaft, { d: `M 0 0 L ${point(x, y)} M ${corner(0.4)} L ${point(x, y)} L ${corner(-0.4)}` });
  }

  /**
   * Puts the name on the outer side of the tip, and beyond the tips of close neighbours, so that it covers no arrow.
   * @param {Arrow[]} arrows
   */
  placeLabel(arrows) {
    const { x, y } = this.tip;
    const neighbours = arrows.filter(({ tip }) => Math.hypot(tip.x - x, tip.y - y) < NEIGHBOURHOOD);
    const across = neighbours.map(({ tip }) => tip.x);
    const left = x < 0 ? Math.min(...across) - LABEL_GAP - this.width : Math.max(...across) + LABEL_GAP;
    this.label = { x: Math.min(Math.max(left, -HALF_WIDTH), HALF_WIDTH - this.width), y };
  }

  /** Draws the name where it has been pushed to, with a thin line back to the tip. */
  drawLabel() {
    const isOnLeft = this.tip.x < 0;
    const x = isOnLeft ? this.label.x + this.width : this.label.x;
    setAttributes(this.text, {
      x: x.toFixed(1),
      y: this.label.y.toFixed(1),
      "text-anchor": isOnLeft ? "end" : "start",
    });
    setAttributes(this.leader, { d: `M ${point(this.tip.x, this.tip.y)} L ${point(x, this.label.y)}` });
  }
}

/**
 * Moves names up or down until none covers another. Similar vectors end in nearly the same place.
 * @param {Arrow[]} arrows
 */
function pushLabelsApart(arrows) {
  const highestFirst = [...arrows].sort((a, b) => a.tip.y - b.tip.y);
  /** @type {[upper: Arrow, lower: Arrow][]} Those that would cover each other at the same height. */
  const pairs = [];
  for (const [index, upper] of highestFirst.entries()) {
    for (const lower of highestFirst.slice(index + 1)) {
      const areSideBySide = upper.label.x + upper.width < lower.label.x || lower.label.x + lower.width < upper.label.x;
      if (!areSideBySide) pairs.push([upper, lower]);
    }
  }
  for (let round = 0; round < PUSHES; round += 1) {
    for (const [{ label: upper }, { label: lower }] of pairs) {
      const overlap = Math.max(upper.y + LABEL_HEIGHT - lower.y, 0);
      upper.y -= overlap / 2;
      lower.y += overlap / 2;
    }
  }

  // A stack of names may now stick out of the picture. Push it back in from the top, and then from the bottom.
  const limit = HALF_HEIGHT - LABEL_HEIGHT / 2;
  for (const { label } of arrows) label.y = Math.max(label.y, -limit);
  for (const [upper, lower] of pairs) lower.label.y = Math.max(lower.label.y, upper.label.y + LABEL_HEIGHT);
  for (const { label } of arrows) label.y = Math.min(label.y, limit);
  for (const [upper, lower] of pairs.reverse()) upper.label.y = Math.min(upper.label.y, lower.label.y - LABEL_HEIGHT);
}

/**
 * Returns a point as SVG writes it.
 * @param {number} x
 * @param {number} y
 */
function point(x, y) {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}
