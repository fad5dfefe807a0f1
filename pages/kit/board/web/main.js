// Where the component starts. Python uses it for four things: a board, the follower, the tab's storage and the shelf.

import { Board } from "./board.js";
import { make } from "./dom.js";
import { boardWasDrawn, setFollower } from "./follower.js";
import { Outbox } from "./outbox.js";
import { PART_TYPES } from "./parts.js";
import * as shelf from "./shelf.js";
import * as tab from "./tab.js";
import * as unsent from "./unsent.js";

/** @import {BoardData} from "./board.js" */
/**
 * @typedef {object} Data
 * @property {tab.Snapshot | null} [tab] The reader's work, if this element is the first in its run to bring it.
 * @property {boolean} [isConnection] Whether the tab can answer through this element.
 * @property {shelf.Copy} [shelf] A text that the browser keeps for good.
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
/** @type {Map<string, Board>} The latest board of each name, which may have left the page since. */
const boardsByName = new Map();
let pageOfBoards = location.pathname;

addEventListener("pagehide", () => {
  for (const box of document.querySelectorAll(".board :is(input, textarea):focus")) {
    box.dispatchEvent(new Event("blur")); // which commits what is being typed
  }
  const onPage = [...boardsByName].filter(([, board]) => board.node.isConnected);
  unsent.store(Object.fromEntries(onPage.map(([name, board]) => [name, board.pendingForNewVisit()])));
});

/**
 * Shows Python's data. Streamlit calls this whenever the data changes, and calls what it returns when the element goes.
 * @param {Component} component
 */
export function draw({ data, parentElement, setStateValue }) {
  if (data.isConnection) tab.connect(parentElement, setStateValue);
  if (data.tab) tab.receive(data.tab);
  if (data.shelf) shelf.receive(data.shelf, parentElement, setStateValue);
  if (data.follows !== undefined) setFollower(parentElement, data.follows, setStateValue);
  if (!("parts" in data)) {
    parentElement.classList.add("unseen");
    return;
  }
  const board = boards.get(parentElement) ?? addBoard(parentElement, data);
  board.receive(data, setStateValue, unsent.take(data.name));
  return () => board.outbox.stop();
}

/**
 * Puts a board into an element. After a restart, a board may leave the page until the new visit has been restored.
 * That same board is then put back, with whatever was typed into it while the server was away.
 * @param {HTMLElement} parent
 * @param {BoardData} data
 */
function addBoard(parent, data) {
  // The action that led to another page was never confirmed. It must not be sent again when the reader comes back.
  if (pageOfBoards !== location.pathname) boardsByName.clear();
  pageOfBoards = location.pathname;

  const earlier = boardsByName.get(data.name);
  const isInterrupted = earlier && earlier.data?.visit !== data.visit && earlier.outbox.pending.length > 0;
  const board = isInterrupted ? earlier : new Board(PART_TYPES, new Outbox(tab));
  board.onDrawn = boardWasDrawn;
  boardsByName.set(data.name, board);
  boards.set(parent, board);
  parent.append(board.node);
  return board;
}
