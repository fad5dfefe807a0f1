// Makes a double click, or a double tap, on a button act once. Its second click would otherwise add a second list, turn
// a switch back off, or hit whatever the first click has slid under the pointer, such as the next row's remove button.
//
// pages/kit/frame.py joins this script to streamlit.js, whose names it uses.

/** What acts on a click. */
const CLICKABLE = `button, summary, label, input[type=checkbox], ${STREAMLIT.selectors.menuOption}`;

/** These only choose a value, so a second click does no harm, and a quick click on a neighbour is wanted. */
const CHOOSERS = ".board :is(.choices, .stars, .ballot) button";

/** These are made to be pressed again and again, so every press counts. */
const REPEATABLE = [
  "[data-do=next], [data-do=previous]", // the steps of a calculation
  "[data-do=undo], [data-do=redo]",
  "[data-do=up], [data-do=down]", // an entry of a lecture
  "[data-do=once], [data-do=another]", // another random draw
  "[data-look=stepper] button", // the steps of gradient descent, and the updates of xCLiMF
  "[data-do=step], [data-do=add-user], [data-do=add-film]", // on the page Training
  "[data-do='Next user'], [data-do='Previous user']",
  ".table .foot button", // Add a row
  "[class*=st-key-repeatable] button", // a button of Streamlit's whose key starts with "repeatable"
  STREAMLIT.selectors.numberStepButton,
].join(", ");

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 20;

/** @type {{control: Element, event: MouseEvent} | null} A click that may turn out to be the first of two. */
let firstClick = null;
let isUsingFinger = false;

/**
 * Returns whether a click completes a double click or a double tap.
 * A browser counts a mouse's clicks in `detail`, at the speed that the reader has set. Not every phone counts taps.
 * @param {MouseEvent} event
 * @param {MouseEvent} earlier
 */
function isSecondClick(event, earlier) {
  if (!isUsingFinger) return event.detail === earlier.detail + 1;
  const delay = event.timeStamp - earlier.timeStamp;
  const distance = Math.hypot(event.screenX - earlier.screenX, event.screenY - earlier.screenY);
  return delay < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

/**
 * Stops the second click of a double click, unless both were on a button that is made to be repeated.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const target = event.target;
  if (!(target instanceof Element)) return;
  const isFromKeyOrScript = event.detail === 0;
  const isPassedOnByLabel = target.matches("label input"); // the browser repeats a label's click on its input
  if (isFromKeyOrScript || isPassedOnByLabel) return;

  const control = target.closest(CLICKABLE);
  const earlier = firstClick;
  firstClick = null;
  if (earlier && isSecondClick(event, earlier.event)) {
    const isRepeated = control === earlier.control && control.matches(REPEATABLE);
    if (!isRepeated) {
      cancelClick(event);
      return;
    }
  }
  if (control && !control.matches(CHOOSERS)) firstClick = { control, event };
}

/**
 * Notes whether the reader is using a finger or a mouse.
 * @param {PointerEvent} event
 */
function notePointerType(event) {
  isUsingFinger = event.pointerType !== "mouse";
}

addEventListener("pointerdown", notePointerType, { capture: true });
addEventListener("click", ignoreSecondClick, { capture: true });
