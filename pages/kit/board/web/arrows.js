// A plane on which each vector is an arrow from the origin, with a name at its tip. The reader may be allowed to drag
// the tips. When Python moves a vector, its arrow glides to the new place, so that the eye can follow it.

import { percentAlong } from "./axis.js";
import { make, makeSvg, prefersReducedMotion, rebuiltPart, reuseByKey, setAttributes, setChildren } from "./dom.js";
import { placeLabels } from "./labels.js";
import { buildLegend, buildPicture, Handle, placeAt, svgPoints } from "./plot.js";

/** @import {Place} from "./labels.js" */
/** @import {Axes, HandleData, Plot, Point} from "./plot.js" */
/** @import {Part, Send} from "./types.js" */

const GLIDE_MS = 450;
// The head of an arrow, with its tip at 0,0 and pointing right. The plane is 100 of these units wide.
const HEAD = "0.6,0 -3.6,-1.7 -3.6,1.7";

/**
 * Returns the plane, with its legend beneath it.
 * @param {Send} send
 * @returns {Part<Plot & {canDrag: boolean}>}
 */
export function arrows(send) {
  const plane = make("div", { class: "plane" });
  const picture = rebuiltPart(make("div", { class: "picture", role: "img" }), buildPicture);
  const legend = rebuiltPart(make("div", { class: "words" }), buildLegend);
  const shafts = makeSvg("svg", { class: "shafts", viewBox: "0 0 100 100", "aria-hidden": "true" });
  /** @type {Map<string, Arrow>} */
  const arrowsByName = new Map();

  /** @type {Place[]} The ends of the lines that show a move, which no label should cover. */
  let moveEnds = [];

  function arrangeLabels() {
    placeLabels([...arrowsByName.values()], moveEnds, plane);
  }
  new ResizeObserver(arrangeLabels).observe(plane);

  return {
    node: make("div", {}, plane, legend.node),
    update(data, settled) {
      picture.update(data, settled);
      setAttributes(picture.node, { "aria-label": data.finding });
      legend.update(data, settled);

      const names = data.handles.map((handle) => handle.name);
      const drawn = reuseByKey(arrowsByName, names, (_, index) => new Arrow(data.handles[index], data, plane, send));
      for (const [index, arrow] of drawn.entries()) {
        arrow.node.disabled = !data.canDrag;
        arrow.update(data.handles[index], data, settled);
      }
      const shaftNodes = drawn.map((arrow) => arrow.shaft);
      setChildren(shafts, shaftNodes);
      setChildren(plane, [picture.node, shafts, ...drawn.map((arrow) => arrow.node)]);
      const moves = data.shapes.filter((shape) => shape.look.includes("thick"));
      moveEnds = moves.flatMap((move) => move.points).map((point) => placeOf(point, data));
      arrangeLabels();
    },
  };
}

/**
 * Returns where a point lies on the plane.
 * @param {Point} point
 * @param {Axes} axes
 * @returns {Place}
 */
function placeOf([x, y], axes) {
  return { across: percentAlong(x, axes.x) / 100, down: 1 - percentAlong(y, axes.y) / 100 };
}

/** A handle with a shaft from the origin, and a head. */
class Arrow extends Handle {
  line = makeSvg("polyline", {});
  head = makeSvg("polygon", { points: HEAD });
  shaft = makeSvg("g", {}, this.line, this.head);
  /** @type {Point | undefined} Where the tip is drawn, which during a glide is short of its point. */
  drawnPoint;
  isMovedByReader = false;
  frame = 0;

  /**
   * @param {HandleData} data
   * @param {Axes} axes
   * @param {boolean} settled
   */
  update(data, axes, settled) {
    setAttributes(this.shaft, { class: data.look });
    this.isMovedByReader = !settled;
    super.update(data, axes, settled);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} gesture
   */
  moveTo(x, y, gesture = "") {
    this.isMovedByReader = true;
    super.moveTo(x, y, gesture);
  }

  /** @param {PointerEvent} down */
  drag(down) {
    if (!this.node.disabled) super.drag(down);
  }

  /** Draws the arrow at its point: at once if the reader has moved it, and otherwise with a glide. */
  show() {
    cancelAnimationFrame(this.frame);
    const start = this.drawnPoint;
    const [endX, endY] = this.point;
    if (!start || this.isMovedByReader || prefersReducedMotion()) {
      this.drawAt(this.point);
      return;
    }
    const [startX, startY] = start;
    const startTime = performance.now();
    const glide = () => {
      const shareOfTime = Math.min(1, (performance.now() - startTime) / GLIDE_MS);
      const share = 1 - (1 - shareOfTime) ** 2; // fast at first, and slow at the end
      this.drawAt([startX + share * (endX - startX), startY + share * (endY - startY)]);
      const hasMoved = startX !== endX || startY !== endY;
      if (hasMoved && shareOfTime < 1) this.frame = requestAnimationFrame(glide);
    };
    glide();
  }

  /** @param {Point} point */
  drawAt(point) {
    this.drawnPoint = point;
    const [x, y] = point;
    const degrees = (-Math.atan2(y, x) * 180) / Math.PI; // in SVG, angles turn clockwise
    placeAt(this.node, point, this.axes);
    setAttributes(this.line, { points: svgPoints([[0, 0], point], this.axes) });
    setAttributes(this.head, { transform: `translate(${svgPoints([point], this.axes)}) rotate(${degrees})` });
  }

  /** Where the tip lies on the plane, and the angle at which the arrow points. */
  get tip() {
    const [x, y] = this.point;
    return { ...placeOf(this.point, this.axes), angle: Math.atan2(-y, x) };
  }
}
