// A ranked list that changes as a model trains. Each item keeps its element, which slides to the item's new rank.

import { make, reuseByKey, setAttributes, setText } from "../dom.js";
import { TextBox } from "../text-box.js";
import { PanelHeading, setOptions, shortNumber } from "./panel.js";

/** @import {Heading} from "./panel.js" */
/** @typedef {{title: string, note?: string, heldOut?: string, isHit?: boolean}} Row */
/**
 * @typedef {object} ListData
 * @property {Heading} heading
 * @property {Record<string, Row>} rows For each item that is ever in the list.
 * @property {number[][]} items For each epoch, best first. A list that never changes has only one epoch.
 * @property {number[][]} values What the items are sorted by.
 * @property {number | null} [k] How many ranks the metric counts.
 * @property {string[]} [foot] For each epoch, a sentence on all the users' lists.
 * @property {[number, string][]} [menu] Whose list it could be.
 */

const TINY = 0.05; // the values of a list need more decimals if all are smaller than this
const DECIMALS_OF_TINY = 4;

export class RankedList {
  menu = make("select");
  ranks = make("div", { class: "ranks", "aria-hidden": "true" });
  entries = make("div", { class: "entries", role: "list" });
  foot = make("p", { class: "foot" });
  /** @type {Map<string, HTMLElement>} */
  entriesByItem = new Map();
  /** @type {ListData | undefined} */
  data;
  drawnEpoch = -1;

  /**
   * @param {string} name Its class.
   * @param {number} decimals Of its values.
   * @param {{label: string, choose: (index: number) => void}} [chooser] For a list that has a menu.
   */
  constructor(name, decimals, chooser) {
    this.decimals = decimals;
    this.heading = chooser ? new PanelHeading(this.menu) : new PanelHeading();
    setAttributes(this.menu, { "aria-label": chooser?.label ?? "" });
    this.menu.addEventListener("change", () => chooser?.choose(Number(this.menu.value)));
    const body = make("div", { class: "ranking" }, this.ranks, this.entries);
    this.node = make("div", { class: `panel ${name}` }, this.heading.node, body, this.foot);
  }

  /**
   * Adds a box below the heading, in which the reader can search the titles of the menu.
   * @param {string} label
   * @param {(query: string) => void} search Called when the reader presses Enter, or leaves the box.
   */
  addSearch(label, search) {
    const box = new TextBox({ isNumber: false }, search);
    setAttributes(box.node, { class: "search", "aria-label": label, placeholder: `${label}, and press Enter` });
    this.menu.addEventListener("change", () => box.overwrite(""));
    this.heading.node.append(box.node);
  }

  /** @param {ListData} data */
  load(data) {
    this.data = data;
    this.drawnEpoch = -1;
    this.heading.show(data.heading);
    setAttributes(this.entries, { "aria-label": data.heading[0] });
    setOptions(this.menu, data.menu ?? []);
    const ranks = data.items[0].map((_, place) => {
      const isLastCounted = place + 1 === data.k && data.k < data.items[0].length;
      return make("span", { class: isLastCounted ? "last-counted" : "" }, String(place + 1));
    });
    this.ranks.replaceChildren(...ranks);
    return this;
  }

  /** @param {number} position In epochs. */
  draw(position) {
    if (!this.data) return;
    const { rows, items, values } = this.data;
    const epoch = Math.min(Math.floor(position), items.length - 1);
    if (epoch === this.drawnEpoch) return;
    this.drawnEpoch = epoch;

    setText(this.foot, this.data.foot?.[epoch] ?? "");
    const areTiny = values[epoch].every((value) => Math.abs(value) < TINY);
    const keys = items[epoch].map(String);
    const entries = reuseByKey(this.entriesByItem, keys, makeEntry);
    for (const [place, entry] of entries.entries()) {
      const row = rows[keys[place]];
      const [title, mark, note, value] = entry.children;
      setText(title, row.title);
      setText(mark, row.heldOut ? `test rating: ${row.heldOut}` : "");
      setText(note, row.note ?? "");
      setText(value, shortNumber(values[epoch][place], areTiny ? DECIMALS_OF_TINY : this.decimals));
      setAttributes(entry, { title: row.title });
      entry.classList.toggle("hit", Boolean(row.isHit));
      entry.style.setProperty("--place", String(place));
    }
    // The entries are placed by their style. Moving one in the document as well would cut its slide short.
    for (const child of [...this.entries.children]) {
      if (!entries.some((entry) => entry === child)) child.remove();
    }
    this.entries.append(...entries.filter((entry) => !entry.parentNode));
  }

  /** Puts the entries in the document in rank order, which is the order that a screen reader follows. */
  putInOrder() {
    const inOrder = [...this.entriesByItem.values()];
    if (inOrder.some((entry, place) => this.entries.children[place] !== entry)) this.entries.append(...inOrder);
  }
}

/** Returns an empty line of a list. */
function makeEntry() {
  const spans = ["name", "mark", "aside", "value"].map((name) => make("span", { class: name }));
  return make("div", { role: "listitem" }, ...spans);
}
