// The parts of a live room from which a student sends something: a box for a code or an answer, and stars to rate with.
// There are no accounts. A room knows a browser by its badge, a random secret that goes with each of these actions.

import { make, setAttributes, setText } from "./dom.js";

/** @import {PhoneAction, Part, Send} from "./types.js" */
/**
 * @typedef {object} Entry
 * @property {string} do The name of the action that it sends.
 * @property {string} label
 * @property {string} button The label of the button that sends it.
 * @property {string} text What Python has for the box.
 * @property {number} number The number of the question, or 0 if the box is for a room's code.
 * @property {string} hint
 */

const BADGE_STORAGE_KEY = "recsys-lab-badge";
const BADGE_BYTES = 16;
const BADGE_PATTERN = /^[0-9a-f]{32}$/; // 16 bytes, as 32 hexadecimal digits
const SKIP = 0; // the number of stars that stands for no rating
const BALLOT_CHOICES = [1, 2, 3, 4, 5, SKIP];

/** This browser's badge, once it has been made or read. */
let secret = "";

/** Returns a new badge: random bytes, written in hexadecimal. */
function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(BADGE_BYTES));
  const hexPairs = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
  return hexPairs.join("");
}

/** Returns this browser's badge, and makes and stores one if it has none. */
function browserSecret() {
  if (!secret) secret = randomSecret();
  try {
    const stored = localStorage.getItem(BADGE_STORAGE_KEY) ?? "";
    if (BADGE_PATTERN.test(stored)) secret = stored;
    localStorage.setItem(BADGE_STORAGE_KEY, secret);
  } catch {
    // Where storage is forbidden, the badge lasts until the next reload.
  }
  return secret;
}

/**
 * Sends an action with this browser's badge. The badge goes to the server, and nowhere else.
 * @param {Send} send
 * @param {PhoneAction} action
 */
function sendWithBadge(send, action) {
  send({ ...action, badge: browserSecret() });
}

/**
 * Returns a part that shows nothing. It sends the badge if Python does not know it yet, and again when a phone wakes.
 * @param {Send} send
 * @returns {Part<{known: boolean}>}
 */
export function badge(send) {
  const node = make("div");
  const sayHello = () => sendWithBadge(send, { do: "hello" });
  document.addEventListener("visibilitychange", () => {
    if (node.isConnected && !document.hidden) sayHello();
  });
  return {
    node,
    update({ known }, settled) {
      if (!known && settled) queueMicrotask(sayHello); // once the board has finished this drawing
    },
  };
}

/**
 * Returns a form with one box, for a room's code or for the answer to a question.
 * @param {Send} send
 * @returns {Part<Entry>}
 */
export function entry(send) {
  const caption = make("span");
  const input = make("input", { type: "text", autocomplete: "off", spellcheck: "false", maxlength: "40" });
  const signButton = make("button", { type: "button", "aria-label": "Change the sign" }, "±");
  const sendButton = make("button", { class: "primary" });
  const form = make("form", {}, make("label", {}, caption, input), signButton, sendButton);
  let textFromPython = "";

  // A phone's number pad may have no minus sign.
  signButton.addEventListener("click", () => {
    input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`;
    input.focus();
  });

  return {
    node: form,
    update(data) {
      const isAnswer = Boolean(data.number);
      setText(caption, data.label);
      setText(sendButton, data.button);
      setAttributes(input, { placeholder: data.hint, enterkeyhint: "send" });
      setAttributes(input, isAnswer ? { inputmode: "decimal" } : { autocapitalize: "characters" });
      signButton.hidden = !isAnswer;

      // Python's text replaces the box's only if the student has not typed anything else.
      const isUntouched = input.value === textFromPython;
      if (isUntouched) input.value = data.text;
      textFromPython = data.text;

      form.onsubmit = (event) => {
        event.preventDefault();
        if (data.do === "answer") {
          sendWithBadge(send, { do: "answer", activity: data.number, text: input.value });
        } else {
          sendWithBadge(send, { do: "join", text: input.value });
        }
      };
    },
  };
}

/**
 * Returns a row for each item to rate, with five stars and a button to skip it. `number` is that of the survey.
 * @param {Send} send
 * @returns {Part<{number: number, items: [name: string, stars: number][]}>}
 */
export function ballot(send) {
  const node = make("div");
  return {
    node,
    update({ number, items }, settled) {
      const isFirstDrawing = node.children.length === 0;
      for (const [place, [name, stars]] of items.entries()) {
        if (isFirstDrawing) {
          /** @param {number} chosen */
          const rate = (chosen) => sendWithBadge(send, { do: "rate", activity: number, item: place, stars: chosen });
          node.append(ballotRow(name, rate));
        }
        if (isFirstDrawing || settled) showStars(node.children[place], stars);
      }
    },
  };
}

/**
 * Returns the row of one item. A tap shows the rating at once, and then reports it.
 * @param {string} name
 * @param {(stars: number) => void} onRate
 */
function ballotRow(name, onRate) {
  const row = make("div", { role: "group", "aria-label": name }, make("span", {}, name));
  for (const stars of BALLOT_CHOICES) {
    const label = stars === SKIP ? "Skip" : `${stars} of 5`;
    const text = stars === SKIP ? "Skip" : "★";
    const button = make("button", { type: "button", value: String(stars), "aria-label": label }, text);
    button.addEventListener("click", () => {
      showStars(row, stars);
      onRate(stars);
    });
    row.append(button);
  }
  return row;
}

/**
 * Lights so many stars in an item's row.
 * @param {Element} row
 * @param {number} stars
 */
function showStars(row, stars) {
  for (const button of row.querySelectorAll("button")) {
    const buttonStars = Number(button.value);
    button.classList.toggle("on", buttonStars <= stars);
    setAttributes(button, { "aria-pressed": String(buttonStars === stars) });
  }
}
