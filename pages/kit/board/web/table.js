// A table of real inputs. As a ranked list it also has rows to drag, a line at k, and a place beneath the list.

import { rebuilt } from "./controls.js";
import { Box, drag, make, newId, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";
import { spreadsheetKeys } from "./keys.js";
import { heading } from "./pictures.js";
import { Row } from "./row.js";

/** @import {Part, Send} from "./types.js" */
/** @import {TableData} from "./row.js" */

const ROWS_WITHOUT_SCROLLING = 12;
const EDGE_PX = 24;

/**
 * @param {Send} send
 * @returns {Part<TableData>}
 */
export function table(send) {
  return new Table(send);
}

/** @param {Pick<TableData, "columns" | "pictures" | "list" | "fixed">} data */
function headings({ columns, pictures, list, fixed }) {
  return [
    ...(list ? [make("span", { class: "grip" }, "Rank")] : []),
    ...columns.map(({ name, isNumber }) => make("span", { class: isNumber ? "number" : "label" }, name)),
    make("div", { class: "pictures" }, ...pictures.map(heading)),
    ...(fixed ? [] : [make("span", { class: "remove" })]),
  ];
}

class Table {
  head = rebuilt(make("div", { class: "row head", "aria-hidden": "true" }), headings);
  body = make("div", { class: "rows" });
  scroller = make("div", { class: "scroller" }, this.head.node, this.body);
  cut = make("div", { class: "cut", role: "slider", tabindex: "0", "aria-orientation": "vertical" }, make("span"));
  divider = make("div", { class: "divider" }, "Beneath the list: rated, but never recommended");
  adder = make("button", { type: "button", class: "quiet" }, "+ Add a row");
  hint = make("small");
  dropper = make("button", { type: "button", class: "remove", title: "Remove this list" });
  /** @type {Map<string, Row>} */
  made = new Map();
  /**
   * The rows as they stand on screen. In a list, null is the divider.
   * @type {(Row | null)[]}
   */
  slots = [];
  /** @type {number | null} */
  k = null;
  /** @type {Row | null} */
  held = null;
  /** @type {TableData} */
  data = { title: "", columns: [], pictures: [], rows: [], fixed: true, full: false, hint: "", look: "", list: null };

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.name = new Box(false, (text) => send({ do: "rename", text }));
    this.caption = make("div", { class: "caption" }, this.name.node, this.dropper);
    const foot = make("div", { class: "foot" }, this.adder, this.hint);
    this.node = make("div", { role: "group" }, this.caption, this.scroller, foot);
    this.adder.addEventListener("click", () => this.add());
    this.dropper.addEventListener("click", () => send({ do: "drop" }));
    this.body.addEventListener("paste", (event) => this.paste(event));
    this.cut.addEventListener("pointerdown", (down) => this.dragCut(down));
    this.cut.addEventListener("keydown", (event) => this.stepCut(event));
    spreadsheetKeys(
      this.body,
      () => this.rows,
      (row, by) => this.data.list && this.move(row, this.slots.indexOf(row) + by),
    );
  }

  get rows() {
    return this.slots.filter((slot) => slot !== null);
  }

  /** Those that the line at k counts. */
  get ranked() {
    return this.slots.slice(0, this.slots.indexOf(null)).flatMap((row) => (row?.isRanked ? [row] : []));
  }

  /** Where the line means the whole list. With items beneath, that is not the same as the last rank. */
  get end() {
    return this.ranked.length + (this.slots.at(-1) === null ? 0 : 1);
  }

  /** @type {Part<TableData>["update"]} */
  update(data, settled) {
    const { columns, pictures, list, fixed } = data;
    this.data = data;
    this.head.update({ columns, pictures, fixed, list: list && { ...list, k: null } }, true);
    setAttributes(this.node, { "aria-label": data.title, "data-look": data.look });
    this.scroller.classList.toggle("long", data.rows.length > ROWS_WITHOUT_SCROLLING);
    this.caption.hidden = typeof list?.name !== "string";
    setAttributes(this.name.node, {
      "aria-label": `Name of the list${list?.suffix ?? ""}`,
      placeholder: "No name: left out",
    });
    setAttributes(this.dropper, { "aria-label": `Remove the list ${list?.name ?? ""}` });
    this.adder.hidden = fixed;
    this.adder.disabled = data.full;
    setText(this.hint, data.hint);

    const isFree = (settled && !this.held) || !this.slots.length;
    if (isFree) {
      const ids = data.rows.map(({ id }) => id);
      const rows = reuseByKey(this.made, ids, (id) => this.create(id));
      const above = data.rows.filter(({ beneath }) => !beneath).length;
      this.slots = list ? [...rows.slice(0, above), null, ...rows.slice(above)] : rows;
      this.k = list?.k ?? null;
      this.name.show(list?.name ?? "");
    }
    for (const row of data.rows) this.made.get(row.id)?.update(row, data, settled);
    this.lay();
  }

  /** @param {string} id */
  create(id) {
    const row = new Row(id, this.data, this.send);
    row.grip.addEventListener("pointerdown", (down) => this.dragRow(down, row));
    row.remove.addEventListener("click", () => this.remove(row));
    return row;
  }

  /** Puts the rows in their slots. Those that change places slide there. */
  lay() {
    const { rows, ranked, k } = this;
    const nodes = this.slots.map((row) => row?.node ?? this.divider);
    if (this.data.list?.cuts && ranked.length) {
      const last = Math.min(k ?? ranked.length, ranked.length);
      const words = k ? `k = ${k}` : "k: whole list";
      nodes.splice(nodes.indexOf(ranked[last - 1].node) + 1, 0, this.cut);
      setText(this.cut.children[0], words);
      setAttributes(this.cut, {
        "aria-label": `The line at k${this.data.list.suffix}`,
        title: "Drag to cut the list at another rank",
      });
      setAttributes(this.cut, {
        "aria-valuemin": "1",
        "aria-valuemax": `${ranked.length}`,
        "aria-valuenow": `${last}`,
      });
      setAttributes(this.cut, { "aria-valuetext": words });
    }
    for (const [index, row] of rows.entries()) row.name(index + 1, this.data);
    if (nodes.length === this.body.children.length && nodes.every((node, at) => this.body.children[at] === node))
      return;

    const before = new Map(nodes.filter((node) => node.isConnected).map((node) => [node, node.offsetTop]));
    setChildren(this.body, nodes);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [node, top] of before) {
      if (top === node.offsetTop || node === this.held?.node) continue;
      node.animate({ translate: [`0 ${top - node.offsetTop}px`, "0 0"] }, { duration: 160, easing: "ease-out" });
    }
  }

  add() {
    const row = this.create(newId());
    this.made.set(row.id, row);
    this.slots.splice(this.data.list ? this.slots.indexOf(null) : this.slots.length, 0, row);
    this.lay();
    row.cells[0].focus();
    this.send({ do: "add", row: row.id });
  }

  /** @param {Row} row */
  remove(row) {
    const place = this.rows.indexOf(row);
    this.slots.splice(this.slots.indexOf(row), 1);
    this.made.delete(row.id);
    ((this.rows[place] ?? this.rows.at(-1))?.remove ?? this.adder).focus({ preventScroll: true });
    this.lay();
    this.send({ do: "remove", row: row.id });
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const row = this.rows.find(({ boxes }) => boxes.some(({ node }) => node === event.target));
    if (!row || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const column = row.boxes.findIndex(({ node }) => node === event.target);
    row.boxes[column].commit();
    this.send({ do: "paste", row: row.id, column, text, order: this.rows.map(({ id }) => id) });
  }

  /**
   * @param {Row} row
   * @param {number} place Among the slots.
   * @param {string} [gesture]
   */
  move(row, place, gesture) {
    if (place < 0 || place >= this.slots.length || this.slots[place] === row) return;
    this.slots.splice(this.slots.indexOf(row), 1);
    this.slots.splice(place, 0, row);
    this.lay();
    if (!gesture) row.node.scrollIntoView({ block: "nearest" });
    const below = place - this.slots.indexOf(null) - 1;
    this.send({ do: below < 0 ? "rank" : "sink", row: row.id, place: below < 0 ? place : below, gesture });
  }

  /**
   * How far down the rows the pointer is. Near an edge of a long table, it scrolls.
   * @param {PointerEvent} event
   */
  depth({ clientY }) {
    const { top, bottom } = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop +=
      Math.min(0, clientY - top - 2 * EDGE_PX) / 3 + Math.max(0, clientY - bottom + EDGE_PX) / 3;
    return clientY - this.body.getBoundingClientRect().top;
  }

  /**
   * @param {PointerEvent} down
   * @param {Row} row
   */
  dragRow(down, row) {
    if (down.button) return;
    const grabbed = down.clientY - row.node.getBoundingClientRect().top;
    this.held = row;
    row.node.classList.add("held");
    drag(
      down,
      (event, gesture) => {
        const y = this.depth(event);
        const nodes = this.slots.map((slot) => slot?.node ?? this.divider);
        const under = nodes.findIndex((node) => y < node.offsetTop + node.offsetHeight);
        if (under < 0) this.move(row, nodes.length - 1, gesture);
        else if (!under || y >= nodes[under].offsetTop) this.move(row, under, gesture);
        const top = Math.min(Math.max(y - grabbed, 0), this.body.offsetHeight - row.node.offsetHeight);
        row.node.style.translate = `0 ${top - row.node.offsetTop}px`;
      },
      () => {
        this.held = null;
        row.node.classList.remove("held");
        row.node.style.translate = "";
        if (!this.node.closest("[data-pending]")) this.update(this.data, true);
      },
    );
  }

  /**
   * @param {number} k
   * @param {string} [gesture]
   */
  cutAt(k, gesture) {
    const wanted = k >= this.end ? null : Math.max(1, k);
    if (wanted === this.k) return;
    this.k = wanted;
    this.lay();
    this.send({ do: "cut", text: String(wanted ?? ""), gesture });
  }

  /** @param {PointerEvent} down */
  dragCut(down) {
    drag(down, (event, gesture) => {
      const y = this.depth(event);
      const nodes = [...this.ranked.map(({ node }) => node), this.divider];
      this.cutAt(nodes.filter((node) => middle(node) < y).length, gesture);
    });
  }

  /** @param {KeyboardEvent} event */
  stepCut(event) {
    const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!by) return;
    event.preventDefault();
    this.cutAt(Math.min(this.k ?? Infinity, this.end) + by);
  }
}

/** @param {HTMLElement} node */
function middle(node) {
  return node.offsetTop + node.offsetHeight / 2;
}
