// Texts that this page stores in the tab's sessionStorage, and that it finds again after a reload.
//
// One tab can hold the work of several links, opened one after another. So each has an id, under which it is stored.
// The id is kept in the browser's history, which a reload and the Back button both return to. Another link has no id
// there, so it starts afresh. A copied address holds no id, and gives nothing away.

import { newId } from "./dom.js";

const IS_IN_FRAME = window !== window.top;

// The history's entry may lack the id just after Streamlit has replaced it, and in a frame whose course page was
// reloaded. For those two cases, the id is also stored under an address.
const id = history.state?.workId ?? get(keyOfThisAddress()) ?? newId();
if (IS_IN_FRAME) {
  set(keyOfThisAddress(), id); // a course page always opens its frame at this first address
} else {
  addEventListener("pagehide", noteLastAddress);
}

/**
 * Returns the text that was stored under this name, or null.
 * @param {string} name
 */
export function read(name) {
  return get(`recsys-lab ${name} ${id}`);
}

/**
 * Stores a text under a name. Null removes it.
 * @param {string} name
 * @param {string | null} text
 */
export function write(name, text) {
  set(`recsys-lab ${name} ${id}`, text);
}

/** Returns whether the history's current entry has this page's id. */
export function isEntryMarked() {
  return history.state?.workId === id;
}

/**
 * Gives the history's current entry this address, and this page's id.
 * @param {string} address
 */
export function markEntry(address) {
  history.replaceState({ workId: id }, "", address);
}

/** Stores the id under the address that the page has as it is left, and no longer under any earlier one. */
function noteLastAddress() {
  const earlierKey = read("last address");
  if (earlierKey && get(earlierKey) === id) set(earlierKey, null);
  write("last address", keyOfThisAddress());
  set(keyOfThisAddress(), id);
}

function keyOfThisAddress() {
  return `recsys-lab address ${location.pathname}${location.search}`;
}

/** @param {string} key */
function get(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null; // storage is forbidden, as in some frames
  }
}

/**
 * @param {string} key
 * @param {string | null} text
 */
function set(key, text) {
  try {
    sessionStorage.removeItem(key); // first, so that an older text is never left in place of one that does not fit
    if (text !== null) sessionStorage.setItem(key, text);
  } catch {
    // Storage is forbidden or full. The address still has what fits in it, and says if that is not all.
  }
}
