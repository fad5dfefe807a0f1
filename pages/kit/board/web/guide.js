// The prose on a board: the guide with its steps (lesson/guide.py), and plain paragraphs.

import { make, prefersReducedMotion, rebuiltPart, setText } from "./dom.js";
import { markedText } from "./marked-text.js";

/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} GuideData
 * @property {string[]} titles Of all the steps.
 * @property {number} place Of the open step, from 0.
 * @property {string[]} paragraphs
 * @property {boolean} hasExercise
 * @property {boolean} offersOriginal Whether the reader has brought an edited table from another lesson.
 */

/**
 * Returns a few paragraphs.
 * @returns {Part<{paragraphs: string[]}>}
 */
export function paragraphs() {
  return rebuiltPart(make("div"), (data) => data.paragraphs.map((text) => make("p", {}, ...markedText(text))));
}

/**
 * Returns the guide: a menu of its steps, a button that leads on, and the words of the open step.
 * @param {Send} send
 * @returns {Part<GuideData>}
 */
export function guide(send) {
  const menu = rebuiltPart(make("select", { "aria-label": "Step of the lesson" }), (/** @type {string[]} */ titles) =>
    titles.map((title) => make("option", {}, title)),
  );
  const select = /** @type {HTMLSelectElement} */ (menu.node);
  const onward = make("button", { type: "button", class: "primary" });
  const words = paragraphs();
  words.node.className = "paragraphs";
  words.node.ariaLive = "polite";
  const originalButton = make("button", { type: "button" }, "Start with the original table");
  const offer = make("p", { class: "note warning" }, "This table has your earlier changes. ", originalButton);
  let place = 0;
  let isLastStep = false;

  select.addEventListener("change", () => send({ do: "choose", place: select.selectedIndex }));
  originalButton.addEventListener("click", () => send({ do: "press", button: "original" }));
  onward.addEventListener("click", () => {
    if (isLastStep) scrollToExercise();
    else send({ do: "choose", place: place + 1 });
  });

  return {
    node: make("div", {}, make("div", { class: "steps" }, select, onward), offer, words.node),
    update(data, settled) {
      place = data.place;
      isLastStep = place === data.titles.length - 1;
      menu.update(data.titles, settled);
      if (settled) select.selectedIndex = place;
      setText(onward, isLastStep ? "Go to the exercise" : "Continue");
      onward.hidden = isLastStep && !data.hasExercise;
      offer.hidden = !data.offersOriginal;
      words.update({ paragraphs: data.paragraphs }, settled);
    },
  };
}

/** Scrolls to the lesson's summary, beneath which its exercise stands, and gives the focus to the summary. */
function scrollToExercise() {
  const summary = document.querySelector(".lab-summary");
  if (!(summary instanceof HTMLElement)) return;
  summary.tabIndex = -1;
  summary.focus({ preventScroll: true });
  summary.scrollIntoView({ behavior: prefersReducedMotion() ? "auto" : "smooth" });
}
