// Keeps the reader's work in this tab, so that a reload or a restart loses nothing. board/tab.py is the other half.
//
// Python sends a snapshot after each edit. Its address goes into the address bar, and its work into tab-storage.js.

import * as storage from "./tab-storage.js";

/**
 * @typedef {object} Snapshot
 * @property {string} visit
 * @property {number} revision
 * @property {string} address The query, without its "?".
 * @property {string} work Every state, as text that only Python reads.
 * @property {boolean} is_awaited Whether the page draws nothing until this tab has answered.
 * @property {boolean} is_answered
 */

const RETRY_MS = 1500;
const ADDRESS_EVERY_MS = 350; // browsers limit how often the address may change, and a drag would pass that limit

/** What this tab has: at first whatever an earlier page load stored, and then the latest snapshot's. */
let work = storage.read("work");
/** @type {Snapshot | undefined} */
let latest;
/** Streamlit may draw an element again with its old data, so a visit that has been replaced is remembered. */
const endedVisits = new Set();
/** @type {(() => void)[]} */
let waitingForVisit = [];
/** @type {{node: HTMLElement, deliver: (name: string, value: unknown) => void} | undefined} */
let connection;
let retryTimer = 0;
let addressTimer = 0;
let addressWrittenAt = -Infinity;

/**
 * Notes the element through which this tab can answer Python.
 * @param {HTMLElement} node
 * @param {(name: string, value: unknown) => void} deliver
 */
export function connect(node, deliver) {
  connection = { node, deliver };
}

/**
 * Keeps a snapshot. If it is of a new visit that lacks some of this tab's work, sends that work to Python instead.
 * @param {Snapshot} snapshot
 */
export function receive(snapshot) {
  if (endedVisits.has(snapshot.visit)) return;
  if (latest?.visit === snapshot.visit) {
    if (snapshot.revision >= latest.revision) keep(snapshot);
    return;
  }
  const lacksWork = work !== null && work !== snapshot.work;
  if (!snapshot.is_answered && (lacksWork || snapshot.is_awaited)) {
    answer(snapshot.visit);
    return;
  }
  if (latest) endedVisits.add(latest.visit);
  clearTimeout(retryTimer);
  connection?.node.removeAttribute("data-pending");
  keep(snapshot);
  const callbacks = waitingForVisit;
  waitingForVisit = [];
  for (const callback of callbacks) callback();
}

/**
 * Returns whether a visit has all of this tab's work. Until it has, an edit would be made to the wrong table.
 * @param {string} visit
 */
export function isReady(visit) {
  return latest?.visit === visit;
}

/**
 * Calls back once, as soon as the next visit is ready.
 * @param {() => void} callback
 */
export function whenReady(callback) {
  waitingForVisit.push(callback);
}

/**
 * Sends this tab's work to a new visit, again and again until it is heard.
 * @param {string} visit
 */
function answer(visit) {
  clearTimeout(retryTimer);
  connection?.node.toggleAttribute("data-pending", true);
  connection?.deliver("answer", { visit, work, sentAt: Date.now() });
  retryTimer = setTimeout(() => answer(visit), RETRY_MS);
}

/** @param {Snapshot} snapshot */
function keep(snapshot) {
  latest = snapshot;
  work = snapshot.work;
  storage.write("work", work);
  clearTimeout(addressTimer);
  const wait = addressWrittenAt + ADDRESS_EVERY_MS - performance.now();
  addressTimer = setTimeout(writeAddress, Math.max(0, wait));
}

/** Puts the latest address into the address bar, beside Streamlit's own parameters for a framed page. */
function writeAddress() {
  const framing = location.search.split(/[?&]/).filter((pair) => /^embed(_options)?=/i.test(pair));
  const query = [latest?.address, ...framing].filter(Boolean).join("&");
  const search = query ? `?${query}` : "";
  if (search === location.search && storage.isEntryMarked()) return;
  addressWrittenAt = performance.now();
  storage.markEntry(location.pathname + search);
}
