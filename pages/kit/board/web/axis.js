// Converts between a value and its place on an axis. On an axis from 1 to 5, the value 2 lies 25% of the way along.

import { make } from "./dom.js";

/**
 * @typedef {object} Axis
 * @property {number} low
 * @property {number} high
 * @property {number} step A dragged value is rounded to a multiple of this.
 * @property {number[]} ticks The values that are marked.
 * @property {string} title
 * @property {string[]} [labels] Words to write at the ticks, in place of their numbers.
 */

const SIGNIFICANT_DIGITS = 12; // few enough to turn 0.30000000000000004 into 0.3

/**
 * Returns the value, or the nearer limit if the value lies outside the limits.
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/**
 * Returns how far along an axis a value lies, from 0 to 100. A value beyond the axis stays at its end.
 * @param {number} value
 * @param {Axis} axis
 */
export function percentAlong(value, { low, high }) {
  const share = (value - low) / (high - low);
  return 100 * clamp(share, 0, 1);
}

/**
 * Returns the multiple of the axis's step that is nearest to a value, and on the axis.
 * @param {number} value
 * @param {Axis} axis
 */
export function snapToStep(value, { low, high, step }) {
  const rounded = Math.round(value / step) * step;
  return Number(clamp(rounded, low, high).toPrecision(SIGNIFICANT_DIGITS));
}

/**
 * Returns the value at a share of the way along an axis, rounded to the axis's step.
 * @param {number} share From 0 to 1.
 * @param {Axis} axis
 */
export function valueAt(share, axis) {
  return snapToStep(axis.low + share * (axis.high - axis.low), axis);
}

/**
 * Returns a label that stands at a value of a horizontal axis.
 * @param {number} value
 * @param {Axis} axis
 * @param {string} className
 * @param {string} text
 */
export function labelAt(value, axis, className, text) {
  return make("span", { class: className, style: `left: ${percentAlong(value, axis)}%` }, text);
}

/**
 * Returns a label for each tick of a horizontal axis.
 * @param {Axis} axis
 */
export function tickLabels(axis) {
  return axis.ticks.map((tick) => labelAt(tick, axis, "tick", String(tick)));
}
