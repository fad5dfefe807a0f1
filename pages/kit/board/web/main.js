// Where the component starts. Python uses it for three things: a board, the follower, and the tab's storage.

import { Board } from "./board.js";
import { make } from "./dom.js";
import { setFollower } from "./follower.js";
import * as tab from "./tab.js";

/** @import {BoardData} from "./board.js" */
/**
 * @typedef {object} Data
 * @property {tab.Snapshot | null} [tab] The reader's work, if this element is the first in its run to bring it.
 * @property {boolean} [isConnection] Whether the tab can answer through this element.
 * @property {string} [follows] For the follower: the version of the example that it stands beside.
 */
/**
 * @typedef {object} Component What Streamlit gives a component.
 * @property {Data | (Data & BoardData)} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue Sends a value to Python.
 */

await new Promise((loaded) => {
  const sheet = make("link", { rel: "stylesheet", href: new URL("board.css", import.meta.url).href });
  sheet.onload = loaded;
  sheet.onerror = loaded;
  document.head.append(sheet);
});

/** @type {WeakMap<HTMLElement, Board>} */
const boards = new WeakMap();

/**
 * Shows Python's data. Streamlit calls this whenever the data changes, and calls what it returns when the element goes.
 * @param {Component} component
 */
export function draw({ data, parentElement, setStateValue }) {
  if (data.isConnection) tab.connect(parentElement, setStateValue);
  if (data.tab) tab.receive(data.tab);
  if (data.follows !== undefined) setFollower(parentElement, data.follows, setStateValue);
  if (!("parts" in data)) {
    parentElement.classList.add("unseen");
    return;
  }
  const board = boards.get(parentElement) ?? new Board(parentElement);
  boards.set(parentElement, board);
  board.receive(data, setStateValue);
  return () => board.outbox.stop();
}
