// Makes sure that what a reader has typed reaches the server before whatever they do next.
//
// A box sends its text when the reader leaves it, often by clicking a button. That click could be handled before the
// text: a dialog would not open, or a download would have the old numbers. So such a click is held back until the
// server has answered, and then made again.
//
// pages/kit/frame.py joins this script to streamlit.js and waiting.js, whose names it uses.

const LONGEST_HOLD_MS = 4000;
const LONGEST_DOWNLOAD_HOLD_MS = 120_000; // since models may have to train again first
const EXPECTED_ANSWER_MS = 1000;

/** The text of the Streamlit box that has the focus, as the server knows it. */
let sentText = "";
/** Until this time, or until the script stops, the server is taken to be busy with that text. */
let busyUntil = 0;
let isRepeatingClick = false;
/** @type {{button: Element, pointerId: number} | null} The button that the pointer is holding down. */
let pressedButton = null;

/**
 * Returns the target of an event if it is one of Streamlit's own boxes, and otherwise null.
 * @param {Event} event
 */
function streamlitBoxOf({ target }) {
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return isBox && target.matches(STREAMLIT.selectors.textBox) ? target : null;
}

/**
 * Notes that a box has just sent its text, if that has changed.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
function noteSending(box) {
  if (box.value === sentText) return;
  sentText = box.value;
  busyUntil = performance.now() + EXPECTED_ANSWER_MS;
  // The answer may move the pressed button before it is let go. With the pointer captured, it still gets the click.
  if (pressedButton?.button.isConnected) pressedButton.button.setPointerCapture(pressedButton.pointerId);
}

/**
 * Handles Enter and Escape in one of Streamlit's one-line boxes.
 * @param {KeyboardEvent} event
 */
function onKeyInStreamlitBox(event) {
  const box = streamlitBoxOf(event);
  if (!(box instanceof HTMLInputElement)) return;

  if (event.key === "Enter") {
    noteSending(box);
    // In the answers of an exercise, Enter also presses Check.
    const checkButton = box.closest(".st-key-answers")?.querySelector(STREAMLIT.selectors.button);
    if (checkButton instanceof HTMLElement) setTimeout(() => checkButton.click());
  }

  // Escape would close a dialog before it had sent what was typed. So the first Escape only leaves the box.
  const isUnsentInDialog = box.value !== sentText && box.closest(STREAMLIT.selectors.dialog);
  if (event.key === "Escape" && isUnsentInDialog) {
    event.stopImmediatePropagation();
    box.blur();
  }
}

/**
 * Returns whether a click on a control would overtake something that the server has not yet answered.
 * @param {Element} control
 */
function mustWait(control) {
  if (performance.now() < busyUntil) return true;

  // A board keeps its own actions in order, so only other boards count. "data-pending" marks one that is waiting.
  const pendingBoards = [...document.querySelectorAll(".board[data-pending]")];
  if (pendingBoards.some((board) => !board.contains(control))) return true;

  const takesResultAway = control.matches(`${STREAMLIT.selectors.downloadButton}, .copy button`);
  if (takesResultAway && !isScriptIdle()) return true;

  // The details under a lesson, such as its chart, are redrawn a moment after its board.
  const areDetailsStale = document.querySelector("[data-behind]") !== null;
  return areDetailsStale && control.closest(".st-key-details, .st-key-train-tabs") !== null;
}

/**
 * Holds a click back if it must wait, and makes it again afterwards.
 * @param {MouseEvent} event
 */
async function holdClick(event) {
  const opensElsewhere = event.ctrlKey || event.metaKey;
  if (isRepeatingClick || opensElsewhere) return;
  const control = event.target instanceof Element ? event.target.closest("button, a, summary, label") : null;
  if (!control || !mustWait(control)) return;
  cancelClick(event);

  const isDownload = control.matches(STREAMLIT.selectors.downloadButton);
  const isAlreadyHeld = control.hasAttribute("data-held");
  if (isDownload && isAlreadyHeld) return;

  const page = location.pathname;
  control.setAttribute("data-held", ""); // style.css shows that the button is waiting
  await waitUntil(() => !mustWait(control), isDownload ? LONGEST_DOWNLOAD_HOLD_MS : LONGEST_HOLD_MS);
  control.removeAttribute("data-held");

  if (control.isConnected) {
    repeatClick(control);
  } else if (isDownload && page === location.pathname) {
    // The answer has drawn the button anew.
    const downloadButtons = [...document.querySelectorAll(STREAMLIT.selectors.downloadButton)];
    repeatClick(downloadButtons.find((button) => button.textContent === control.textContent));
  }
}

/**
 * Clicks a control, without that click being held back in its turn.
 * @param {Element | undefined} control
 */
function repeatClick(control) {
  // The label of a switch ignores a click that no pointer made, so its input gets the click.
  const target = control instanceof HTMLLabelElement ? control.control : control;
  isRepeatingClick = true;
  if (target instanceof HTMLElement) target.click();
  isRepeatingClick = false;
}

/**
 * Notes which button the pointer holds down, if any.
 * @param {PointerEvent} event
 */
function notePressedButton({ type, target, pointerId }) {
  pressedButton = null;
  if (type !== "pointerdown" || !(target instanceof Element)) return;
  const button = target.closest("button");
  if (button) pressedButton = { button, pointerId };
}

/**
 * Notes the text that a box has when the reader enters it.
 * @param {FocusEvent} event
 */
function onEnteringBox(event) {
  const box = streamlitBoxOf(event);
  if (box) sentText = box.value;
}

/**
 * Notes that a box sends its text when the reader leaves it.
 * @param {FocusEvent} event
 */
function onLeavingBox(event) {
  const box = streamlitBoxOf(event);
  if (box) noteSending(box);
}

// With `capture`, these hear an event before the element that it is meant for.
addEventListener("pointerdown", notePressedButton, { capture: true });
addEventListener("pointerup", notePressedButton, { capture: true });
addEventListener("pointercancel", notePressedButton, { capture: true });
addEventListener("focusin", onEnteringBox, { capture: true });
addEventListener("focusout", onLeavingBox, { capture: true });
addEventListener("keydown", onKeyInStreamlitBox, { capture: true });
addEventListener("click", holdClick, { capture: true });

// A MutationObserver calls its function when the page changes: here, whenever the Python script starts or stops.
const scriptStateObserver = new MutationObserver(() => {
  if (isScriptIdle()) busyUntil = 0;
});
scriptStateObserver.observe(document.body, { subtree: true, attributeFilter: [STREAMLIT.scriptStateAttribute] });
