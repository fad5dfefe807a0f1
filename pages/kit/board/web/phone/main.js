// Where the page /join starts. It shows the box for a room's code or, if the address has a code, that room's board.
// pages/topics/room/phone/ is the server's half, and conversation.py there describes the messages.
//
// This script and all that it imports must run on iOS 15.

import { browserSecret } from "../badge.js";
import { Board } from "../board.js";
import { setText } from "../dom.js";
import { Outbox } from "../outbox.js";
import { sentence, tally } from "../room-results.js";
import { Connection } from "./connection.js";
import { ballot, choices, entry } from "./inputs.js";
import { fold, READING_TYPES } from "./reading.js";

/** @import {BoardData} from "../board.js" */
/** @import {NumberedAction} from "../outbox.js" */
/** @typedef {{seat?: string, board?: BoardData, refusal?: string, isLecturer?: boolean}} Reply */

const PART_TYPES = { ballot, choices, entry, fold, sentence, tally, ...READING_TYPES };
const MOST_ACTIONS_A_MESSAGE = 20; // the server refuses more. The outbox sends the rest later

const code = (new URLSearchParams(location.search).get("code") ?? "").trim();
const unsentKey = `recsys-lab unsent in room ${code}`;
const connection = new Connection(socketAddress(), { onOpen: speak, onQuiet: speak, onReply, onTrouble });
const outbox = new Outbox();
const board = new Board(PART_TYPES, outbox);

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

function socketAddress() {
  const address = new URL(`join/socket?${new URLSearchParams({ code })}`, location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return address.href;
}

/** Sends the actions that have not been confirmed. If there are none, asks for news. */
function speak() {
  if (outbox.pending.length > 0) outbox.send();
  else connection.send({ badge: browserSecret() });
}

/** @type {Outbox["deliver"]} */
function deliver(_name, value) {
  const batch = /** @type {{actions: NumberedAction[]}} */ (value);
  const actions = batch.actions.slice(0, MOST_ACTIONS_A_MESSAGE);
  connection.send({ badge: browserSecret(), batch: { ...batch, actions } });
}

/** @param {Reply} reply */
function onReply(reply) {
  element("offline").hidden = true;
  if (reply.isLecturer) {
    leaveRoom();
    location.replace("room");
  } else if (reply.refusal) {
    leaveRoom();
    showDoor(reply.refusal);
  } else if (reply.board) {
    setText(element("seat"), reply.seat ?? "");
    element("leave").hidden = false;
    const hasMovedOn = reply.board.version !== board.data?.version;
    board.receive(reply.board, deliver);
    if (hasMovedOn) scrollTo(0, 0); // the last film to rate may be far down, and the new screen is read from its top
  }
}

function onTrouble() {
  element("offline").hidden = false;
}

/** Stops talking to the room, and takes it off the screen. */
function leaveRoom() {
  connection.end();
  outbox.pending = [];
  storeUnsent();
  board.node.remove();
  setText(element("seat"), "Live room");
  element("leave").hidden = true;
}

/**
 * Shows the box for a room's code.
 * @param {string} refusal Why the code in the address led to no room, or "".
 */
function showDoor(refusal) {
  setText(element("refusal"), refusal);
  element("door").hidden = false;
  const input = /** @type {HTMLInputElement} */ (element("door").querySelector("input"));
  input.value = code;
}

/** Stores the actions that have not been confirmed, in case the page is reloaded or the phone puts it away. */
function storeUnsent() {
  try {
    sessionStorage.setItem(unsentKey, JSON.stringify(outbox.pending));
  } catch {
    // Storage is forbidden.
  }
}

/** @returns {NumberedAction[]} */
function storedUnsent() {
  try {
    return JSON.parse(sessionStorage.getItem(unsentKey) ?? "[]");
  } catch {
    return [];
  }
}

function enterRoom() {
  element("door").after(board.node);
  outbox.deliver = deliver;
  outbox.onChange = storeUnsent;
  for (const action of storedUnsent()) outbox.add(action.part, action);
  connection.start();
}

element("no-script").remove();
if (code) enterRoom();
else showDoor("");
