// A curve against the epoch. It is solid up to the epoch on screen and dotted beyond, and dragging along it picks an epoch.

import { clamp, percentAlong } from "../axis.js";
import { followDrag, make, makeSvg, setAttributes, setText } from "../dom.js";
import { between, PanelHeading } from "./panel.js";

/** @import {Axis} from "../axis.js" */
/** @import {Heading} from "./panel.js" */
/** @import {Player} from "./playback.js" */
/** @typedef {(number | null)[]} Curve A value for each epoch. It is null where the metric is undefined. */
/**
 * @typedef {object} ChartData
 * @property {Heading} heading
 * @property {Curve} values
 * @property {[style: number, values: Curve][]} others The earlier runs.
 * @property {[label: string, value: number][]} levels The baselines.
 * @property {Axis} axis
 * @property {number} decimals
 */
/** @typedef {[style: number | null, name: string][]} LegendData */

/** @type {Record<string, number | undefined>} */
const EPOCHS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -10, ArrowUp: 10, Home: -Infinity, End: Infinity };
const CLOSE_LEVELS = 12; // percent of the height. Two labels that are closer than this go to opposite sides of their lines
const FURTHEST_ABOVE = 1000; // percent of the height. A value beyond this is drawn there, far outside the chart
const LARGEST_IN_FULL = 1e9;

export class Chart {
  reading = make("b", { class: "reading" });
  heading = new PanelHeading(this.reading);
  background = make("div");
  played = makeCanvas();
  cursor = make("div", { class: "cursor" });
  head = make("i", { class: "head" });
  /** @type {{data: ChartData, epochs: Axis} | undefined} */
  shown;

  /**
   * @param {string} name Its class.
   * @param {Player} player
   */
  constructor(name, player) {
    const attributes = { class: "area", role: "slider", tabindex: "0", "aria-valuemin": "0" };
    this.area = make("div", attributes, this.background, this.played, this.cursor, this.head);
    this.node = make("div", { class: `panel chart ${name}` }, this.heading.node, this.area);

    /** @type {(event: PointerEvent, gesture: string) => void} */
    const seek = (event, gesture) => {
      const { left, width } = this.area.getBoundingClientRect();
      const epoch = Math.round(clamp((event.clientX - left) / width, 0, 1) * (this.shown?.epochs.high ?? 0));
      player.stopAt(epoch, { gesture });
    };
    this.area.addEventListener("pointerdown", (down) => {
      // A finger may be starting to scroll the page. So it picks an epoch only once it moves sideways, or taps.
      if (down.pointerType === "mouse") seek(down, "");
      followDrag(down, seek);
    });
    this.area.addEventListener("pointerup", (up) => up.pointerType !== "mouse" && seek(up, ""));
    this.area.addEventListener("keydown", (event) => {
      const epochs = EPOCHS_BY_KEY[event.key];
      if (!epochs) return;
      event.preventDefault();
      player.stopAt(player.clock.epoch + epochs, { gesture: "keys" });
    });
  }

  /**
   * Draws all that does not move.
   * @param {ChartData} data
   * @param {Axis} epochs
   * @param {[epoch: number, rate: number][]} rates
   */
  load(data, epochs, rates) {
    this.shown = { data, epochs };
    this.heading.show(data.heading);
    setAttributes(this.area, {
      "aria-label": `Epoch, on the curve of ${data.heading[0]}`,
      "aria-valuemax": String(epochs.high),
    });
    const earlier = data.others.map(([style, values]) => line(values, data.axis, epochs, `earlier style-${style}`));
    const canvas = makeCanvas(...earlier, line(data.values, data.axis, epochs, "ahead"));
    const changes = rates.slice(1).filter(([epoch]) => epoch < epochs.high);
    const marks = changes.map(([epoch, rate]) => {
      const style = `left: ${percentAlong(epoch, epochs)}%`;
      return make("div", { class: "rate-change", style }, make("span", {}, `learning rate ${rate}`));
    });
    this.background.replaceChildren(...ticks(data.axis, epochs), ...levelLines(data), canvas, ...marks);
    this.played.replaceChildren(line(data.values, data.axis, epochs, "current"));
    return this;
  }

  /** @param {number} position In epochs. */
  draw(position) {
    if (!this.shown) return;
    const { data, epochs } = this.shown;
    const epoch = Math.floor(position);
    const value = data.values[epoch];
    const across = percentAlong(position, epochs);
    this.played.style.clipPath = `inset(0 ${100 - across}% 0 0)`;
    this.cursor.style.left = `${across}%`;
    this.head.hidden = value === null;
    if (value !== null) {
      const height = between(value, data.values[Math.ceil(position)] ?? value, position - epoch);
      this.head.style.left = `${across}%`;
      this.head.style.bottom = `${percentAlong(height, data.axis)}%`;
    }
    const text = value === null ? "undefined" : written(value, data.decimals);
    setText(this.reading, text);
    setAttributes(this.area, { "aria-valuenow": String(epoch), "aria-valuetext": `Epoch ${epoch}: ${text}` });
  }
}

/** The name of each run beside a sample of its line. */
export class Legend {
  node = make("ul", { class: "legend", "aria-label": "Runs" });

  /** @param {LegendData} entries */
  load(entries) {
    const items = entries.map(([style, name]) => {
      const look = style === null ? "current" : `earlier style-${style}`;
      const sample = makeSvg(
        "svg",
        { "aria-hidden": "true" },
        makeSvg("polyline", { class: look, points: "0,5 30,5" }),
      );
      return make("li", style === null ? { "aria-current": "true" } : {}, sample, name);
    });
    this.node.replaceChildren(...items);
    return this;
  }

  draw() {} // it is the same at every epoch
}

/**
 * Returns an SVG that fills the chart, and whose units are percent of its width and of its height.
 * @param {...Node} lines
 */
function makeCanvas(...lines) {
  return makeSvg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, ...lines);
}

/**
 * Returns a curve as a line. What lies beyond the axes is cut off by the edge of the SVG.
 * @param {Curve} values
 * @param {Axis} axis
 * @param {Axis} epochs
 * @param {string} look
 */
function line(values, axis, epochs, look) {
  const points = [];
  for (const [epoch, value] of values.slice(0, epochs.high + 1).entries()) {
    if (value === null) continue;
    const height = Math.min((100 * value) / axis.high, FURTHEST_ABOVE);
    points.push(`${percentAlong(epoch, epochs).toFixed(2)},${(100 - height).toFixed(2)}`);
  }
  return makeSvg("polyline", { class: look, points: points.join(" ") });
}

/**
 * Returns the numbers along both axes, and the title of the level one.
 * @param {Axis} axis
 * @param {Axis} epochs
 */
function ticks(axis, epochs) {
  const up = axis.ticks.map((tick) => {
    const text = tick.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
    return make("span", { class: "up", style: `bottom: ${percentAlong(tick, axis)}%` }, text);
  });
  const across = epochs.ticks.filter(Number.isInteger).map((tick) => {
    const text = tick === 0 ? `${epochs.title} 0` : String(tick);
    return make("span", { class: "across", style: `left: ${percentAlong(tick, epochs)}%` }, text);
  });
  return [...up, ...across];
}

/**
 * Returns a labelled line for each baseline.
 * @param {ChartData} data
 */
function levelLines({ levels, axis, decimals }) {
  const heights = levels.map(([, value]) => percentAlong(value, axis));
  return levels.map(([label, value], index) => {
    const height = heights[index];
    const isJustBelowOther = heights.some((other, place) => {
      const isAbove = other > height || (other === height && place < index);
      return isAbove && other - height < CLOSE_LEVELS;
    });
    const attributes = { class: isJustBelowOther ? "level below" : "level", style: `bottom: ${height}%` };
    return make("div", attributes, make("span", {}, `${label} ${written(value, decimals)}`));
  });
}

/**
 * Returns a value as text, such as "12,216.33".
 * @param {number} value
 * @param {number} decimals
 */
function written(value, decimals) {
  if (value >= LARGEST_IN_FULL) return value.toExponential(2);
  return value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}
