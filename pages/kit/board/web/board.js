// A board: the parts that Python describes, drawn in order and updated in place. Nothing here computes a metric.

import { make, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";
import { addUndoKeys, PressWatcher } from "./guards.js";

/** @import {Outbox} from "./outbox.js" */
/** @import {Action, Part, Send} from "./types.js" */
/**
 * @typedef {object} BoardData What board/mount.py sends.
 * @property {string} name
 * @property {string} visit
 * @property {{sender: string, n: number, part: string, problem: string, remark: string}} ack Of the last action.
 * @property {{type: string, name: string, folded: boolean, rows?: {id: string, at: number}[]}[]} parts
 * @property {string} version Of the example, for the follower to compare with its own.
 */

const LOADS_NEW_EXAMPLE = "[data-look=cases] button, .paste .primary, [data-do=reset]";

export class Board {
  node = make("div", { class: "board" });
  /** Python's problem with the last action, or its remark on it. */
  message = make("p");
  /** @type {Map<string, Part<any>>} */
  parts = new Map();
  /** @type {BoardData | undefined} */
  data;
  press = new PressWatcher(this.node, () => this.draw());
  isLoadingExample = false;
  /** @type {(version: string) => void} Is called after each drawing. */
  onDrawn = () => {};

  /**
   * @param {Record<string, (send: Send) => Part<any>>} partTypes For each type of part, the function that makes one.
   * @param {Outbox} outbox
   */
  constructor(partTypes, outbox) {
    this.partTypes = partTypes;
    this.outbox = outbox;
    addUndoKeys(this.node);
    this.node.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(LOADS_NEW_EXAMPLE)) this.isLoadingExample = true;
    });
  }

  /**
   * Takes new data from Python, and draws it unless the reader is in the middle of a click.
   * @param {BoardData} data
   * @param {Outbox["deliver"]} deliver
   * @param {(Action & {part: string})[]} unsent Actions that the page had not sent when it was reloaded.
   */
  receive(data, deliver, unsent = []) {
    this.outbox.deliver = deliver;
    this.outbox.visit = data.visit;
    const isNewVisit = this.data !== undefined && this.data.visit !== data.visit; // as after a restart
    if (isNewVisit && this.outbox.pending.length > 0) {
      this.outbox.pending = this.pendingForNewVisit();
      this.outbox.send();
    }
    this.data = data;
    for (const edit of unsent) this.outbox.add(edit.part, edit);
    this.outbox.confirm(data.ack);
    if (!this.press.isPressed) this.draw();
  }

  /** Returns the unconfirmed actions as a new visit needs them. It knows each row by its place, not by its old id. */
  pendingForNewVisit() {
    const rows = this.data?.parts.flatMap((part) => part.rows ?? []) ?? [];
    const placeOf = new Map(rows.map((row) => [row.id, String(row.at)]));
    /** @param {string} id */
    const newId = (id) => placeOf.get(id) ?? id;
    const actions = this.outbox.pending.map((action) => ({ ...action }));
    for (const action of actions) {
      if ("row" in action) action.row = newId(action.row);
      if ("order" in action) action.order = action.order.map(newId);
    }
    return actions;
  }

  draw() {
    if (!this.data) return;
    const { parts, ack, version } = this.data;
    const settled = this.outbox.pending.length === 0;
    const names = parts.map(({ name }) => name);
    const drawn = reuseByKey(this.parts, names, (name, index) => this.create(name, parts[index].type));

    const nodes = drawn.map(({ node }) => node);
    setText(this.message, ack.problem || ack.remark);
    if (ack.problem) setAttributes(this.message, { class: "note error", role: "alert" });
    else setAttributes(this.message, { class: "note info", role: "status" });
    if (this.message.textContent) nodes.splice(names.indexOf(ack.part) + 1, 0, this.message);
    setChildren(this.node, nodes);

    for (const [index, part] of drawn.entries()) {
      part.node.classList.toggle("folded", parts[index].folded);
    }
    for (const [index, part] of drawn.entries()) {
      const refused = Boolean(ack.problem) && ack.part === names[index];
      part.update({ ...parts[index], refused }, settled);
    }
    this.node.toggleAttribute("data-pending", !settled);
    if (settled && this.isLoadingExample) {
      this.isLoadingExample = false;
      // A new example is read from its top, which the buttons that load it may have scrolled away.
      if (!ack.problem && this.node.getBoundingClientRect().top < 0) this.node.scrollIntoView();
    }
    this.onDrawn(version);
  }

  /**
   * Makes a part, whose actions go into the outbox.
   * @param {string} name
   * @param {string} type
   */
  create(name, type) {
    const part = this.partTypes[type]((action) => {
      this.node.toggleAttribute("data-pending", true);
      this.outbox.add(name, action);
    });
    part.node.classList.add(type);
    part.node.dataset.part = name;
    return part;
  }
}
