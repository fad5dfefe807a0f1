// The rows of an editable table, in the order in which they stand on screen. A row is added, removed or moved here at
// once, and Python is told afterwards, so the reader never waits to see it.
//
// A ranked list has two more things among its rows: the line at k, and a divider. The rows beneath the divider are
// items that the user rated, but that were never recommended. A "slot" is a place that holds a row or the divider.

import { clamp } from "./axis.js";
import { CutLine } from "./cut-line.js";
import { followDrag, hasChildren, MAIN_BUTTON, make, prefersReducedMotion, setChildren } from "./dom.js";

/** @import {Row, TableData} from "./row.js" */
/** @import {Send} from "./types.js" */

const DIVIDER = null; // stands for the divider among the slots
const SLIDE_MS = 160;
// A drag this near to an edge of a long table scrolls it. The top margin is wider, since the headings cover some of it.
const TOP_MARGIN_PX = 48;
const BOTTOM_MARGIN_PX = 24;
const SCROLL_SLOWNESS = 3; // the table scrolls one pixel for every three that the pointer is past a margin

export class TableBody {
  node = make("div", { class: "rows" });
  divider = make("div", { class: "divider" }, "Rated items that the model left out of the list");
  /** @type {(Row | typeof DIVIDER)[]} The rows and the divider, from the top down. */
  slots = [];
  /** @type {Row | null} */
  draggedRow = null;

  /**
   * @param {HTMLElement} scroller The element round the rows, which scrolls when they are many.
   * @param {() => TableData} getData Returns the latest data from Python.
   * @param {Send} send
   */
  constructor(scroller, getData, send) {
    this.scroller = scroller;
    this.getData = getData;
    this.send = send;
    this.cutLine = new CutLine(this, send);
  }

  get rows() {
    return this.slots.filter((slot) => slot !== DIVIDER);
  }

  /** The rows that the line at k counts: those above the divider that have a rank. */
  get rankedRows() {
    const rowsAbove = this.rows.slice(0, this.slots.indexOf(DIVIDER));
    return rowsAbove.filter((row) => row.isRanked);
  }

  get hasRowsBeneath() {
    return this.slots.at(-1) !== DIVIDER;
  }

  /** The element in each slot. */
  get slotNodes() {
    return this.slots.map((slot) => (slot === DIVIDER ? this.divider : slot.node));
  }

  /**
   * Takes the order of the rows, and the places of the divider and of the line at k, from Python's data.
   * @param {Row[]} rows One for each row of the data.
   */
  setRows(rows) {
    const data = this.getData();
    this.slots = [...rows];
    if (data.list) {
      const rowsAbove = data.rows.filter((row) => !row.beneath);
      this.slots.splice(rowsAbove.length, 0, DIVIDER);
    }
    this.cutLine.k = data.list?.k ?? null;
  }

  /** Makes the page show the slots in their order, with the line at k among them. */
  layOut() {
    const data = this.getData();
    const nodes = this.slotNodes;
    if (data.list?.cuts && this.rankedRows.length > 0) {
      const lastRowAbove = this.rankedRows[this.cutLine.rowsAbove - 1];
      nodes.splice(nodes.indexOf(lastRowAbove.node) + 1, 0, this.cutLine.node);
      this.cutLine.updateLabels(data.list.suffix);
    }
    for (const [index, row] of this.rows.entries()) {
      row.setNumber(index + 1, data);
    }
    if (!hasChildren(this.node, nodes)) this.slideInto(nodes);
  }

  /**
   * Puts the elements in a new order. Each slides from its old place, except a row that the pointer is holding.
   * @param {HTMLElement[]} nodes
   */
  slideInto(nodes) {
    const sliding = nodes.filter((node) => node.isConnected && node !== this.draggedRow?.node);
    const oldTops = sliding.map((node) => node.offsetTop);
    setChildren(this.node, nodes);
    if (prefersReducedMotion()) return;
    for (const [index, node] of sliding.entries()) {
      const offset = oldTops[index] - node.offsetTop;
      if (offset === 0) continue;
      node.animate({ translate: [`0 ${offset}px`, "0 0"] }, { duration: SLIDE_MS, easing: "ease-out" });
    }
  }

  /**
   * Adds a row at the end of the table, or just above the divider of a list, and puts the focus in it.
   * @param {Row} row
   */
  add(row) {
    const place = this.getData().list ? this.slots.indexOf(DIVIDER) : this.slots.length;
    this.slots.splice(place, 0, row);
    this.layOut();
    row.editableInputs[0].focus();
    this.send({ do: "add", row: row.id });
  }

  /**
   * Removes a row.
   * @param {Row} row
   */
  remove(row) {
    this.slots.splice(this.slots.indexOf(row), 1);
    this.layOut();
    this.send({ do: "remove", row: row.id });
  }

  /**
   * Moves a row to another slot, if there is such a slot.
   * @param {Row} row
   * @param {number} place Among the slots, from 0.
   * @param {string} [gesture] The id of the drag, unless a key has moved the row.
   */
  move(row, place, gesture) {
    const isSlot = place >= 0 && place < this.slots.length;
    if (!isSlot || this.slots[place] === row) return;
    this.slots.splice(this.slots.indexOf(row), 1);
    this.slots.splice(place, 0, row);
    this.layOut();
    if (!gesture) row.node.scrollIntoView({ block: "nearest" });

    // Python is told "rank" for a place in the list, and "sink" for a place beneath the divider.
    const firstPlaceBeneath = this.slots.indexOf(DIVIDER) + 1;
    if (place < firstPlaceBeneath) {
      this.send({ do: "rank", row: row.id, place, gesture });
    } else {
      this.send({ do: "sink", row: row.id, place: place - firstPlaceBeneath, gesture });
    }
  }

  /**
   * Follows the drag of a row by its grip. The row stays under the pointer, and takes each slot that it passes over.
   * @param {PointerEvent} down
   * @param {Row} row
   * @param {() => void} onDrop
   */
  dragRow(down, row, onDrop) {
    if (down.button !== MAIN_BUTTON) return;
    const grabbedAt = down.clientY - row.node.getBoundingClientRect().top; // in pixels below the row's top
    this.draggedRow = row;
    row.node.classList.add("held");

    /** @type {(event: PointerEvent, gesture: string) => void} */
    const onMove = (event, gesture) => {
      this.scrollTowards(event);
      const y = this.pointerDepth(event);
      const place = this.slotAt(y);
      if (place !== null) this.move(row, place, gesture);
      const top = clamp(y - grabbedAt, 0, this.node.offsetHeight - row.node.offsetHeight);
      row.node.style.translate = `0 ${top - row.node.offsetTop}px`;
    };
    const onEnd = () => {
      this.draggedRow = null;
      row.node.classList.remove("held");
      row.node.style.translate = "";
      onDrop();
    };
    followDrag(down, onMove, onEnd);
  }

  /**
   * Returns the place of the slot at a depth, or null in a gap between two. Beyond an end, the slot at that end counts.
   * @param {number} y Pixels below the top of the rows.
   */
  slotAt(y) {
    const nodes = this.slotNodes;
    for (const [place, node] of nodes.entries()) {
      const isInGapAbove = place > 0 && y < node.offsetTop;
      if (isInGapAbove) return null;
      if (y < node.offsetTop + node.offsetHeight) return place;
    }
    return nodes.length - 1;
  }

  /**
   * Returns how many pixels the pointer is below the top of the rows.
   * @param {PointerEvent} event
   */
  pointerDepth(event) {
    return event.clientY - this.node.getBoundingClientRect().top;
  }

  /**
   * Scrolls a long table if the pointer is near its top or its bottom: the further out, the faster.
   * @param {PointerEvent} event
   */
  scrollTowards(event) {
    const { top, bottom } = this.scroller.getBoundingClientRect();
    const pastTop = Math.max(0, top + TOP_MARGIN_PX - event.clientY);
    const pastBottom = Math.max(0, event.clientY - (bottom - BOTTOM_MARGIN_PX));
    this.scroller.scrollTop += (pastBottom - pastTop) / SCROLL_SLOWNESS;
  }
}
