// A box for a lecturer's own words. It sends its text at each pause, so that a preview follows and nothing is lost.

import { make, setAttributes, setText } from "./dom.js";

/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} Writing
 * @property {string} label
 * @property {string} placeholder
 * @property {string} text
 * @property {number} lines How tall the box is. With 1, it takes no line breaks.
 * @property {boolean} [refused] Whether Python has just refused the text. It then stays, to be corrected.
 */

const PAUSE_MS = 400;

/**
 * Fills the part's element, and returns the function that updates it.
 * @param {HTMLElement} node
 * @param {Send} send
 * @returns {Part<Writing>["update"]}
 */
export function writing(node, send) {
  const box = make("textarea", { autocomplete: "off" });
  const caption = make("span", { "aria-hidden": "true" });
  node.append(make("div", { class: "field" }, caption, box));
  let isUnsent = false;
  let isRefused = false;
  let isOneLine = false;
  let pauseTimer = 0;

  function sendText() {
    clearTimeout(pauseTimer);
    if (!isUnsent) return;
    isUnsent = false;
    isRefused = false;
    send({ do: "write", text: box.value });
  }

  box.addEventListener("input", () => {
    isUnsent = true;
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(sendText, PAUSE_MS);
  });
  box.addEventListener("blur", sendText);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !isOneLine || event.isComposing) return;
    event.preventDefault();
    sendText();
  });

  return ({ label, placeholder, text, lines, refused }, settled) => {
    isOneLine = lines === 1;
    if (refused) isRefused = true;
    setText(caption, label);
    setAttributes(box, { "aria-label": label, placeholder, rows: String(lines), "aria-invalid": String(isRefused) });
    // Python tidies the text, such as a space at its end. That must not happen while the lecturer is typing.
    const isInUse = isUnsent || isRefused || (box === document.activeElement && document.hasFocus());
    if (settled && !isInUse) box.value = text;
  };
}
