// A slider on a board. On its left are its label, a box to type the value in, and buttons that jump to special values.
// Above its track it may have a plot, which shows what each value of the slider would give.

import { buttons } from "./controls.js";
import { make, newId, setAttributes, setText } from "./dom.js";
import { plot } from "./plot.js";
import { TextBox } from "./text-box.js";

/** @import {Axis} from "./axis.js" */
/** @import {Button} from "./controls.js" */
/** @import {Plot} from "./plot.js" */
/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} SliderData
 * @property {string} label
 * @property {Axis} axis
 * @property {number | null} value Null while the table is not one that the slider gave.
 * @property {[string, string]} ends The words under the two ends of the track.
 * @property {Button[]} stops The buttons that jump to special values.
 * @property {Plot | null} plot
 * @property {number[]} stations Its values, if they are uneven, such as 1, 2, 5. The axis is then their index.
 * @property {number | null} notch Where the thumb stands on the axis.
 * @property {boolean} wide Whether it stands alone, and so has room for the box even without a plot.
 */

/**
 * Returns a slider.
 * @param {Send} send
 * @returns {Part<SliderData>}
 */
export function slider(send) {
  return new Slider(send);
}

class Slider {
  caption = make("strong");
  range = make("input", { type: "range" });
  lowEnd = make("span");
  highEnd = make("span");
  /** @type {number[]} */
  stations = [];
  /** The id that the values of one drag share, so that Undo takes them back together. */
  gesture = newId();

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.box = new TextBox({ isNumber: true }, (text) => send({ do: "slide", text }));
    this.stops = buttons(send);
    this.stops.node.className = "buttons";
    this.plot = plot(send);
    this.plot.node.className = "plot";

    const about = make("div", { class: "about" }, this.caption, this.box.node, this.stops.node, this.plot.legend);
    const ends = make("div", { class: "ends" }, this.lowEnd, this.highEnd);
    const track = make("div", { class: "track" }, this.plot.node, this.range, ends);
    this.node = make("div", {}, about, track);

    this.range.addEventListener("input", () => this.sendValue());
    // "change" comes when the thumb is let go.
    this.range.addEventListener("change", () => {
      this.gesture = newId();
    });
  }

  /** Shows the value under the thumb in the box, and sends it to Python. */
  sendValue() {
    const notch = this.range.valueAsNumber;
    const text = String(this.stations[notch] ?? this.range.value);
    this.box.overwrite(text);
    this.send({ do: "slide", text, gesture: this.gesture });
  }

  /**
   * Shows Python's data. The thumb stays where the reader put it until Python has seen every move.
   * @param {SliderData} data
   * @param {boolean} settled
   */
  update(data, settled) {
    const { label, axis } = data;
    this.stations = data.stations;
    this.node.classList.toggle("wide", data.wide);
    setText(this.caption, label);
    setText(this.lowEnd, data.ends[0]);
    setText(this.highEnd, data.ends[1]);
    setAttributes(this.range, {
      "aria-label": label,
      min: String(axis.low),
      max: String(axis.high),
      step: String(axis.step),
    });
    setAttributes(this.box.node, { "aria-label": `${label}, as a number` });
    this.box.node.hidden = !data.plot && !data.wide;
    this.stops.update({ label: "", look: "", buttons: data.stops }, settled);
    this.plot.node.hidden = !data.plot;
    this.plot.legend.hidden = !data.plot;
    if (data.plot) this.plot.update(data.plot, settled);
    if (settled) this.showValue(data);
  }

  /**
   * Puts the thumb and the box at Python's value. Without a value, the thumb rests in the middle.
   * @param {SliderData} data
   */
  showValue({ value, notch, axis }) {
    const middle = (axis.low + axis.high) / 2;
    this.range.value = String(notch ?? middle);
    this.node.classList.toggle("idle", value === null);
    setAttributes(this.range, { "aria-valuetext": String(value ?? "not set") });
    this.box.show(String(value ?? ""));
  }
}
