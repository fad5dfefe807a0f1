// A picture in a table's row: a prediction and a rating as two dots on a number line. The error is the gap between
// them, drawn as a bar or as the square on that gap. Dragging a dot types its new value into its cell.

import { clamp, percentAlong, valueAt } from "./axis.js";
import { followDrag, make, setText } from "./dom.js";

/** @import {Axis} from "./axis.js" */
/** @import {EditCell} from "./pictures.js" */
/** @import {Part} from "./types.js" */
/**
 * One end of the gap.
 * @typedef {object} End
 * @property {number} column The cell that holds its value.
 * @property {number | null} value Null while that cell holds no number.
 * @property {Axis} axis The values that it may be dragged to.
 */
/** @typedef {{axis: Axis, ends: End[], square: boolean, text: string}} NumberLineData */

/**
 * Returns the number line, with the size of the error beside it.
 * @param {EditCell} editCell
 * @returns {Part<NumberLineData>}
 */
export function numberLine(editCell) {
  const gap = make("i", { class: "gap" });
  const dots = [
    make("i", { class: "dot handle predicted", tabindex: "-1" }),
    make("i", { class: "dot handle actual", tabindex: "-1" }),
  ];
  const lane = make("div", { class: "lane", "aria-hidden": "true" }, gap, ...dots);
  const errorLabel = make("span");
  /** @type {NumberLineData} A copy of Python's data, which a drag changes before Python has answered. */
  let shown;

  /** Puts the dots at their values, and the gap between them. */
  function placeDots() {
    const { axis, ends } = shown;
    const positions = [];
    for (const [index, { value }] of ends.entries()) {
      const dot = dots[index];
      dot.hidden = value === null;
      if (value === null) continue;
      const position = percentAlong(value, axis);
      dot.style.left = `${position}%`;
      dot.classList.toggle("beyond", value < axis.low || value > axis.high);
      positions.push(position);
    }
    gap.hidden = positions.length < dots.length;
    if (gap.hidden) return;
    gap.style.left = `${Math.min(...positions)}%`;
    gap.style.width = `${Math.abs(positions[0] - positions[1])}%`;
  }

  /**
   * Follows the drag of one dot.
   * @param {PointerEvent} down
   * @param {number} index Of the dot.
   */
  function dragDot(down, index) {
    // Keep the axis as it is now. It may grow during the drag, and the same place would then mean another value.
    const axis = shown.axis;
    followDrag(down, (event, gesture) => {
      const end = shown.ends[index];
      const { left, width } = lane.getBoundingClientRect();
      const pointedAt = valueAt((event.clientX - left) / width, { ...axis, step: end.axis.step });
      const value = clamp(pointedAt, end.axis.low, end.axis.high);
      if (value === end.value) return;
      end.value = value;
      placeDots();
      editCell(end.column, String(value), gesture);
    });
  }

  for (const [index, dot] of dots.entries()) {
    dot.addEventListener("pointerdown", (down) => dragDot(down, index));
  }
  return {
    node: make("div", {}, lane, errorLabel),
    update(data, settled) {
      // Take Python's values only when it has seen every move (`settled`), or the dot would jump back.
      if (settled || !shown) shown = structuredClone(data);
      gap.classList.toggle("square", data.square);
      setText(errorLabel, data.text);
      placeDots();
    },
  };
}
