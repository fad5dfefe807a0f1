// The parts from which a student sends something: a box for an answer, options to tap, and stars to rate with.

import { make, setAttributes, setText } from "../dom.js";
import { lecturerWords } from "./reading.js";

/** @import {Part, Send} from "../types.js" */
/**
 * @typedef {object} Entry
 * @property {number} number The number of the question.
 * @property {string} label
 * @property {string} text What Python has for the box.
 * @property {string} hint
 */

const SKIP = 0; // the number of stars that stands for no rating
const BALLOT_CHOICES = [1, 2, 3, 4, 5, SKIP];

/**
 * Returns a form with one box, for the answer to a question.
 * @param {Send} send
 * @returns {Part<Entry>}
 */
export function entry(send) {
  const caption = make("span");
  const input = make("input", { type: "text", inputmode: "decimal", enterkeyhint: "send", maxlength: "40" });
  setAttributes(input, { autocomplete: "off", spellcheck: "false" });
  const signButton = make("button", { type: "button", "aria-label": "Change the sign" }, "±");
  const sendButton = make("button", { class: "primary" }, "Send");
  const advice = make("small", { role: "status" });
  const form = make("form", {}, make("label", {}, caption, input), signButton, sendButton, advice);
  let textFromPython = "";
  let hint = "";

  function showAdvice() {
    const hasChangedAnswer = textFromPython !== "" && input.value.trim() !== textFromPython;
    setText(advice, hasChangedAnswer ? "To change your answer, press Send." : hint);
    advice.classList.toggle("urgent", hasChangedAnswer);
  }
  input.addEventListener("input", showAdvice);

  // A phone's number pad may have no minus sign.
  signButton.addEventListener("click", () => {
    input.value = input.value.startsWith("-") ? input.value.slice(1) : `-${input.value}`;
    input.focus();
    showAdvice();
  });

  return {
    node: form,
    update(data) {
      setText(caption, data.label);
      hint = data.hint;

      // Python's text replaces the box's only if the student has not typed anything else.
      const isUntouched = input.value === textFromPython;
      if (isUntouched) input.value = data.text;
      textFromPython = data.text;
      showAdvice();

      form.onsubmit = (event) => {
        event.preventDefault();
        send({ do: "answer", activity: data.number, text: input.value });
      };
    },
  };
}

/**
 * Returns a button for each option of a question. A tap shows the choice at once, and then sends it.
 * @param {Send} send
 * @returns {Part<{number: number, options: [letter: string, html: string][], chosen: string}>}
 */
export function choices(send) {
  const node = make("div", { role: "group", "aria-label": "The choices" });

  /** @param {string} letter */
  function showChosen(letter) {
    for (const button of node.querySelectorAll("button")) {
      setAttributes(button, { "aria-pressed": String(button.value === letter) });
    }
  }

  return {
    node,
    update({ number, options, chosen }, settled) {
      const isFirstDrawing = node.children.length === 0;
      if (isFirstDrawing) {
        for (const [place, [letter, html]] of options.entries()) {
          const button = make("button", { type: "button", value: letter });
          button.append(make("b", { class: "letter" }, letter), " ", lecturerWords(html));
          button.addEventListener("click", () => {
            showChosen(letter);
            send({ do: "answer", activity: number, text: String(place + 1) });
          });
          node.append(button);
        }
      }
      if (isFirstDrawing || settled) showChosen(chosen);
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
          const rate = (chosen) => send({ do: "rate", activity: number, item: place, stars: chosen });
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
