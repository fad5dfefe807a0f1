// Two parts of a board that work with the clipboard: a box to paste a problem into, and a text with a button to copy it.

import { make, rebuiltPart, setAttributes, setText } from "./dom.js";

/** @import {Part, Send} from "./types.js" */
/** @typedef {[text: string, meaning: string]} Example */

const LATE_TEXT_MS = 500; // if a newer text arrives this soon after Copy was pressed, it is copied as well

/**
 * Returns a box to paste a list or a matrix into, beside examples of what it takes. It is folded away until it gets an "unfold"
 * event from the button of its name. If Python has `refused` the text, the box stays open, so that it can be put right.
 * @param {Send} send
 * @returns {Part<{label: string, noun: string, placeholder: string, examples: Example[], refused: boolean}>}
 */
export function paste(send) {
  const area = make("textarea", { rows: "3", spellcheck: "false" });
  const useButton = make("button", { type: "button", class: "primary" });
  const cancelButton = make("button", { type: "button" }, "Cancel");
  const help = rebuiltPart(make("dl"), buildExamples);
  const node = make("div", { hidden: "" }, make("div", {}, area, useButton, cancelButton), help.node);
  let isAwaitingAnswer = false;

  /** Shows the box, ready for a paste to replace its text. */
  function unfold() {
    node.hidden = false;
    area.focus();
    area.select();
    node.scrollIntoView({ block: "nearest" });
  }

  /** Hides the box. If it had the focus, that goes back to the button that opened it. */
  function fold() {
    const opener = node.parentElement?.querySelector(`[data-do="${node.dataset.part}"]`);
    const hasFocus = node.contains(document.activeElement);
    if (hasFocus && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    node.hidden = true;
  }

  node.addEventListener("unfold", unfold);
  cancelButton.addEventListener("click", fold);
  useButton.addEventListener("click", () => {
    isAwaitingAnswer = true;
    send({ do: "write", text: area.value });
  });
  node.addEventListener("keydown", (event) => {
    const isControlHeld = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && isControlHeld) useButton.click();
    if (event.key === "Escape") fold();
  });

  return {
    node,
    update({ label, noun, placeholder, examples, refused }, settled) {
      setAttributes(area, { "aria-label": label, placeholder });
      setText(useButton, `Use this ${noun}`);
      help.update(examples, settled);
      // `settled` means that Python has answered every action, and so has seen the pasted text.
      if (isAwaitingAnswer && settled) {
        isAwaitingAnswer = false;
        if (!refused) fold();
      }
    },
  };
}

/**
 * Returns a term and its description for each example.
 * @param {Example[]} examples
 */
function buildExamples(examples) {
  return examples.flatMap(([text, meaning]) => [make("dt", {}, text), make("dd", {}, meaning)]);
}

/**
 * Returns a text, such as a link, with a button that copies it.
 * @returns {Part<{label: string, text: string}>}
 */
export function copy() {
  const code = make("code");
  const button = make("button", { type: "button" });
  const status = make("span", { role: "status" });
  let pressedAt = -Infinity;

  /** Copies the text. The newer clipboard interface is missing on plain http, which is how a classroom is served. */
  function copyText() {
    getSelection()?.selectAllChildren(code);
    const isCopied = document.execCommand("copy");
    setText(status, isCopied ? "Copied" : "The text is selected. Press Ctrl+C or ⌘C to copy it");
  }

  button.addEventListener("click", () => {
    pressedAt = performance.now();
    copyText();
  });

  return {
    node: make("div", {}, make("pre", { tabindex: "0" }, code), button, status),
    update({ label, text }) {
      setText(button, label);
      if (text === code.textContent) return;
      setText(code, text);
      setText(status, "");
      if (performance.now() - pressedAt < LATE_TEXT_MS) copyText();
    },
  };
}
