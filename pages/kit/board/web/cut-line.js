// The line that cuts a ranked list after its top k rows. The reader drags it, or moves it with the arrow keys.

import { followDrag, make, setAttributes, setText } from "./dom.js";

/** @import {TableBody} from "./table-body.js" */
/** @import {Send} from "./types.js" */

/**
 * How many ranks down each key moves the line.
 * @type {Record<string, number | undefined>}
 */
const RANKS_DOWN = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class CutLine {
  label = make("span");
  node = make("div", { class: "cut", role: "slider", tabindex: "0", "aria-orientation": "vertical" }, this.label);
  /** @type {number | null} Null for the whole list. */
  k = null;

  /**
   * @param {TableBody} body The rows among which the line stands.
   * @param {Send} send
   */
  constructor(body, send) {
    this.body = body;
    this.send = send;
    this.node.addEventListener("pointerdown", (down) => this.drag(down));
    this.node.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** How many ranked rows stand above the line. */
  get rowsAbove() {
    return Math.min(this.k ?? Infinity, this.body.rankedRows.length);
  }

  /** The position at which the line means the whole list. That is the last rank, or one more if items follow. */
  get wholeListPosition() {
    const lastRank = this.body.rankedRows.length;
    return this.body.hasRowsBeneath ? lastRank + 1 : lastRank;
  }

  /**
   * Writes k on the line, for the eye and for screen readers.
   * @param {string} suffix Tells this list from another beside it.
   */
  updateLabels(suffix) {
    const text = this.k ? `Cut-off k = ${this.k}` : "No cut-off";
    setText(this.label, text);
    setAttributes(this.node, {
      title: "Drag this line. Only the items above it are counted",
      "aria-label": `The line at k${suffix}`,
      "aria-valuemin": "1",
      "aria-valuemax": String(this.body.rankedRows.length),
      "aria-valuenow": String(this.rowsAbove),
      "aria-valuetext": text,
    });
  }

  /**
   * Moves the line, and tells Python the new k.
   * @param {number} position How many rows should stand above the line.
   * @param {string} [gesture] The id that all moves of one drag share, so that Undo takes them back together.
   */
  moveTo(position, gesture) {
    const k = position >= this.wholeListPosition ? null : Math.max(1, position);
    if (k === this.k) return;
    this.k = k;
    this.body.layOut();
    this.send({ do: "cut", text: String(k ?? ""), gesture });
  }

  /**
   * Follows a drag. The line stands after every row whose middle is above the pointer.
   * @param {PointerEvent} down
   */
  drag(down) {
    followDrag(down, (event, gesture) => {
      this.body.scrollTowards(event);
      const y = this.body.pointerDepth(event);
      const rowNodes = this.body.rankedRows.map((row) => row.node);
      const passed = [...rowNodes, this.body.divider].filter((node) => node.offsetTop + node.offsetHeight / 2 < y);
      this.moveTo(passed.length, gesture);
    });
  }

  /**
   * Moves the line, if the key asks for that.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const ranksDown = RANKS_DOWN[event.key];
    if (!ranksDown) return;
    event.preventDefault();
    const position = Math.min(this.k ?? Infinity, this.wholeListPosition);
    this.moveTo(position + ranksDown);
  }
}
