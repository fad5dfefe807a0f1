// A board: the parts that Python describes, drawn in order and updated in place. Nothing here computes a metric.

import { make, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";
import { addUndoKeys, PressWatcher } from "./guards.js";
import { Outbox } from "./outbox.js";
import { PART_TYPES } from "./parts.js";

/** @import {Part} from "./types.js" */
/**
 * @typedef {object} Data
 * @property {string} visit
 * @property {{sender: string, n: number, part: string, problem: string, remark: string}} heard
 * @property {{type: string, name: string, rows?: {id: string, at: number}[]}[]} parts
 * @property {string} version Of the example, for the follower to compare with its own.
 * @property {string} [address] The query that restores the visit.
 */
/**
 * @template Given
 * @typedef {object} Component
 * @property {Given} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const FOLLOW_AFTER_MS = 350;
const REPLACING_BUTTONS = "[data-look=cases] button, .paste .primary, [data-do=reset]";

await new Promise((loaded) => {
  const sheet = make("link", { rel: "stylesheet", href: new URL("board.css", import.meta.url).href });
  sheet.onload = sheet.onerror = loaded;
  document.head.append(sheet);
});

/** @type {WeakMap<HTMLElement, Board>} */
const boards = new WeakMap();
/** @type {Component<{follows: string}> | undefined} */
let follower;
let latest = "";
let followTimer = 0;

/**
 * Streamlit calls this again whenever the data changes, and calls what it returns when the component leaves the page.
 * @param {Component<Data> | Component<{follows: string}>} component
 */
export function draw(component) {
  const { parentElement, data } = component;
  if ("follows" in data) {
    follower = { ...component, data };
    parentElement.classList.add("follower");
    follow();
    return;
  }
  const board = boards.get(parentElement) ?? new Board(parentElement);
  boards.set(parentElement, board);
  board.receive(data, component.setStateValue);
  return () => board.outbox.stop();
}

/** What is slow to draw follows once the reader has paused, so that it never holds up the formula. */
function follow(wait = FOLLOW_AFTER_MS) {
  clearTimeout(followTimer);
  const isBehind = Boolean(latest && follower?.parentElement.isConnected && follower.data.follows !== latest);
  follower?.parentElement.toggleAttribute("data-behind", isBehind);
  if (!isBehind) return;
  followTimer = setTimeout(() => {
    const isBusy = document.querySelector(".board[data-pending]");
    if (!isBusy) follower?.setStateValue("wanted", Date.now());
    follow(isBusy ? FOLLOW_AFTER_MS : Math.max(3000, 2 * wait));
  }, wait);
}

/** With Streamlit's own parameters for a framed page, which Python is not told. */
function addressOf(query = "") {
  const framing = location.search.split(/[?&]/).filter((pair) => /^embed(_options)?=/i.test(pair));
  const search = [query, ...framing].filter(Boolean).join("&");
  return location.pathname + (search && `?${search}`);
}

class Board {
  outbox = new Outbox();
  node = make("div", { class: "board" });
  said = make("p");
  /** @type {Map<string, Part<any>>} */
  parts = new Map();
  /** @type {Data | undefined} */
  data;
  press = new PressWatcher(this.node, () => this.draw());
  isReplacing = false;
  addressTimer = 0;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.node);
    addUndoKeys(this.node);
    this.node.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(REPLACING_BUTTONS)) this.isReplacing = true;
    });
  }

  /**
   * @param {Data} data
   * @param {Outbox["deliver"]} deliver
   */
  receive(data, deliver) {
    Object.assign(this.outbox, { deliver, visit: data.visit });
    if (this.data && this.data.visit !== data.visit) this.carryOver(this.data);
    this.data = data;
    if (data.address !== undefined) this.remember(data.address);
    this.outbox.confirm(data.heard);
    if (!this.press.isPressed) this.draw();
  }

  /**
   * After a restart the server has read the table from the address, and knows its rows by their places there.
   * @param {Data} before
   */
  carryOver(before) {
    // Streamlit learns the address from the follower, so it has started this visit from an older one.
    if (follower?.parentElement.hasAttribute("data-behind")) location.replace(addressOf(before.address));
    const places = new Map(before.parts.flatMap((part) => part.rows ?? []).map((row) => [row.id, String(row.at)]));
    for (const action of this.outbox.pending) {
      action.row = places.get(action.row ?? "") ?? action.row;
      action.order = action.order?.map((id) => places.get(id) ?? id);
    }
    if (this.outbox.pending.length) this.outbox.send();
  }

  /**
   * So that a reload loses nothing. A drag waits, since browsers limit how often the address may change.
   * @param {string} query
   */
  remember(query) {
    const write = () => {
      const address = addressOf(query);
      const isCurrent = this.node.isConnected && query === this.data?.address;
      if (isCurrent && address !== location.pathname + location.search) history.replaceState({}, "", address);
    };
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(write, this.outbox.pending.some(({ gesture }) => gesture) ? FOLLOW_AFTER_MS : 0);
  }

  draw() {
    if (!this.data) return;
    const { parts, heard, version } = this.data;
    const settled = !this.outbox.pending.length;
    const names = parts.map(({ name }) => name);
    const drawn = reuseByKey(this.parts, names, (name, index) => this.create(name, parts[index].type));
    const nodes = drawn.map(({ node }) => node);
    setText(this.said, heard.problem || heard.remark);
    setAttributes(
      this.said,
      heard.problem ? { class: "note error", role: "alert" } : { class: "note info", role: "status" },
    );
    if (this.said.textContent) nodes.splice(names.indexOf(heard.part) + 1, 0, this.said);
    setChildren(this.node, nodes);
    for (const [index, part] of drawn.entries()) {
      part.update({ ...parts[index], refused: Boolean(heard.problem) && heard.part === names[index] }, settled);
    }
    this.node.toggleAttribute("data-pending", !settled);
    // A new example is read from its top, which the buttons that load it may have scrolled away.
    if (settled && this.isReplacing && !heard.problem && this.node.getBoundingClientRect().top < 0) {
      this.node.scrollIntoView();
    }
    this.isReplacing &&= !settled;
    if (version) latest = version;
    follow();
  }

  /**
   * @param {string} name
   * @param {string} type
   */
  create(name, type) {
    const part = PART_TYPES[type]((action) => {
      this.node.toggleAttribute("data-pending", true);
      this.outbox.add(name, action);
    });
    part.node.classList.add(type);
    part.node.dataset.part = name;
    return part;
  }
}
