// Edits that Python had not confirmed when the page was reloaded, as happens when the server has stalled.
// They are stored as the page is left, and sent again by the next board of the same name.

import * as storage from "./tab-storage.js";

/** @import {Action} from "./types.js" */
/** @typedef {Action & {part: string}} Unsent */

// Only these are safe to send to a later page. A button, such as Undo or Ask the room, might do something else there.
const EDITS = ["cell", "paste", "add", "remove", "rank", "sink", "cut", "rename", "write", "slide", "move"];

/** @type {Record<string, Unsent[]>} By the name of their board. */
const fromLastPage = JSON.parse(storage.read("unsent") ?? "{}");
storage.write("unsent", null);

/**
 * Stores each board's unconfirmed actions, up to the first that is not an edit.
 * @param {Record<string, Unsent[]>} actionsByBoard
 */
export function store(actionsByBoard) {
  /** @type {Record<string, Unsent[]>} */
  const edits = {};
  for (const [name, actions] of Object.entries(actionsByBoard)) {
    const firstOther = actions.findIndex((action) => !isEdit(action));
    edits[name] = firstOther === -1 ? actions : actions.slice(0, firstOther);
  }
  storage.write("unsent", JSON.stringify(edits));
}

/** @param {Unsent} action */
function isEdit(action) {
  return EDITS.includes(action.do) || (action.do === "set" && action.part === "settings");
}

/**
 * Returns the edits that the last page left for the board of this name. They are returned only once.
 * @param {string} name
 */
export function take(name) {
  const edits = fromLastPage[name] ?? [];
  delete fromLastPage[name];
  return edits;
}

// A page that the Back button brings back to life still has its actions in its outbox.
addEventListener("pageshow", () => storage.write("unsent", null));
