// Lets a clicker (a remote control for slides) or the keyboard press Next step and Previous, while a lecturer presents
// or leads a room. In a lecture, it goes on to the next entry after the last step.
//
// A clicker sends PageDown, Space or an arrow. The browser would give that key to whatever was used last, and so erase
// a cell or turn a switch off. Here the key goes to the steps instead, with these exceptions:
//   - an open dialog or menu keeps every key;
//   - someone who is editing a text keeps the keys that move the caret, and the space bar unless the text is a number;
//   - someone who has come to a control with Tab keeps the keys that work that control.
//
// pages/kit/frame.py joins this script to streamlit.js, waiting.js and steps.js, whose names it uses.

const NEXT_KEYS = ["PageDown", "ArrowRight", "ArrowDown", " "];
const PREVIOUS_KEYS = ["PageUp", "ArrowLeft", "ArrowUp"];
const PAGE_KEYS = ["PageDown", "PageUp"];

const ONE_LINE_BOX = `input:not([type=range], [type=checkbox], [type=radio], ${STREAMLIT.selectors.menu})`;
const NUMBER_BOX = "input.number, input[type=number]";
const WORKED_BY_SPACE = "button:not(.grip, .handle), input:not([type=range]), select, summary";
const WORKED_BY_ARROWS = [
  "input:not([type=checkbox]), select, [role=slider]",
  STREAMLIT.selectors.tab,
  ".board .row button, .board .handle",
].join(", ");
const PRESENTER_SWITCH_ON = "[class*=st-key-view-is_presenting] input:checked"; // controls.bind makes that key
const LONGEST_WAIT_FOR_STEPS_MS = 4000;
const PAUSE_AFTER_ASKING_MS = 2000;
const SCROLLED_SHARE_OF_SCREEN = 0.7;

/** Whether the reader has pressed Tab since they last used the pointer. */
let isTabbing = false;
/** Whether the reader is in the middle of changing the text of the box that has the focus. */
let isEditing = false;
/** Whether the reader has come to this box by typing in a table, rather than by tabbing through the page. */
let hasTyped = false;
/** The key that was last taken for the steps, until it is let go. */
let takenKey = "";
/** Whether a key is waiting for an entry of a lecture to be drawn. Further keys do nothing meanwhile. */
let isWaitingForEntry = false;
/** Until this time, the keys that step forward do nothing. */
let deafUntil = 0;

/**
 * Returns the direction in which a key steps, or null if it is not one of a clicker's keys.
 * @param {KeyboardEvent} event
 */
function directionOf(event) {
  const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  // `isComposing` is true while several keys build one character, as in Chinese. Those keys belong to the text.
  if (isModified || event.isComposing) return null;
  if (NEXT_KEYS.includes(event.key)) return "next";
  if (PREVIOUS_KEYS.includes(event.key)) return "previous";
  return null;
}

/**
 * Returns whether a one-line box needs the space bar or an arrow for itself.
 * @param {HTMLInputElement} box
 * @param {string} key
 */
function boxNeedsKey(box, key) {
  if (key === " ") return isEditing && !box.matches(NUMBER_BOX);
  const isExploringByKeyboard = isTabbing && !hasTyped;
  if (isExploringByKeyboard) return true;
  if (key === "ArrowLeft") return isEditing;
  // At the end of the text, the right arrow has nowhere to go.
  if (key === "ArrowRight") return isEditing && box.selectionStart !== box.value.length;
  return false;
}

/**
 * Returns whether the element that has the focus needs a key for itself, so that the key must not press a button.
 * @param {HTMLElement} focused
 * @param {string} key
 */
function focusNeedsKey(focused, key) {
  if (document.querySelector(STREAMLIT.selectors.dialog)) return true;
  if (focused.matches(STREAMLIT.selectors.openMenu)) return true;
  if (PAGE_KEYS.includes(key)) return false;
  if (focused instanceof HTMLTextAreaElement) return true;
  if (focused instanceof HTMLInputElement && focused.matches(ONE_LINE_BOX)) {
    // A step can be taken back, but a question that a stray key has sent to a room cannot.
    const isInRoom = focused.closest(".st-key-projector") !== null;
    return isInRoom || boxNeedsKey(focused, key);
  }
  if (!isTabbing) return false;
  return focused.matches(key === " " ? WORKED_BY_SPACE : WORKED_BY_ARROWS);
}

/**
 * Keeps a key from the element that has the focus, and from the browser.
 * @param {KeyboardEvent} event
 */
function takeKey(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  takenKey = event.key;
}

/** Returns whether the page has all of its buttons, and nothing is on its way to the server. */
function isPageDrawn() {
  const undrawnBoard = `${STREAMLIT.selectors.component}:not(:has(.board, .unseen))`;
  return isScriptIdle() && !document.querySelector(`[data-pending], [data-loading], ${undrawnBoard}`);
}

/**
 * Goes to another entry of a lecture. A page that is still being drawn may yet get steps, and then those come first.
 * @param {"next" | "previous"} direction
 */
async function pressOnceDrawn(direction) {
  isWaitingForEntry = true;
  await waitUntil(isPageDrawn, LONGEST_WAIT_FOR_STEPS_MS);
  isWaitingForEntry = false;
  const entryButton = findEntryButton(direction);
  const stepButton = findStepButton(direction);
  if (!entryButton) {
    if (stepButton) clickStepButton(stepButton);
  } else if (direction === "previous" || !scrollDownSlide()) {
    entryButton.click();
  }
}

/**
 * Presses a button. After a question has gone to a room, a quick second press must not reveal its answer.
 * @param {HTMLElement} button
 */
function clickStepButton(button) {
  if (button.matches("[data-do=next-ask]")) deafUntil = performance.now() + PAUSE_AFTER_ASKING_MS;
  button.click();
}

/** Scrolls down if a lecture's slide goes on below the screen, and returns whether it did. */
function scrollDownSlide() {
  const bottom = document.querySelector(".st-key-slide")?.getBoundingClientRect().bottom ?? 0;
  const page = document.querySelector(STREAMLIT.selectors.scrollingPage);
  if (!page || bottom <= innerHeight + 1) return false;
  const before = page.scrollTop;
  page.scrollTop += innerHeight * SCROLLED_SHARE_OF_SCREEN;
  return page.scrollTop > before;
}

/**
 * Presses Next step or Previous, if the key is a clicker's and nothing else needs it.
 * @param {KeyboardEvent} event
 */
async function pressStepButton(event) {
  const direction = directionOf(event);
  const focused = event.target;
  if (!direction || !(focused instanceof HTMLElement)) return;
  if (focusNeedsKey(focused, event.key)) return;

  const button = findStepButton(direction);
  if (direction === "next" && performance.now() < deafUntil) {
    takeKey(event);
  } else if (findEntryButton(direction) || isWaitingForEntry) {
    takeKey(event);
    focused.blur(); // a box sends its text when it is left
    if (!event.repeat && !isWaitingForEntry) await pressOnceDrawn(direction);
  } else if (button) {
    takeKey(event);
    if (isEditing) {
      // A box sends its text when it is left.
      focused.blur();
      focused.focus({ preventScroll: true });
    }
    if (!event.repeat) clickStepButton(button); // a key that is held down steps only once
  } else if (focused.matches(PRESENTER_SWITCH_ON) && !isTabbing) {
    // Presenter has only just been switched on, and its buttons are still on their way.
    takeKey(event);
    focused.blur();
    await waitUntil(() => findStepButton(direction), LONGEST_WAIT_FOR_STEPS_MS);
    findStepButton(direction)?.click();
  }
}

/**
 * Keeps the release of a taken key from the page too. Some browsers click a button when the space bar comes up.
 * @param {KeyboardEvent} event
 */
function takeKeyRelease(event) {
  if (event.key !== takenKey) return;
  takenKey = "";
  event.preventDefault();
}

/**
 * Keeps `isTabbing`, `isEditing` and `hasTyped` up to date.
 * @param {Event} event
 */
function noteWhatReaderDoes(event) {
  if (event instanceof KeyboardEvent) {
    if (event.key === "Tab") {
      isTabbing = true;
      hasTyped = isEditing;
    }
    if (event.key === "Enter" || event.key === "Escape") isEditing = false;
  } else if (event instanceof InputEvent) {
    isEditing = true;
    hasTyped = true;
  } else if (event.type === "focusout") {
    isEditing = false;
  } else if (event.type === "pointerdown") {
    isTabbing = false;
  } else if (event.type === "click" && hasCaret(event.target)) {
    isEditing = true;
  }
}

/**
 * Returns whether an element is a box with a caret in its text. The first click on a cell selects it all instead.
 * @param {EventTarget | null} element
 */
function hasCaret(element) {
  if (!(element instanceof HTMLInputElement) || !element.matches(ONE_LINE_BOX)) return false;
  const isWhollySelected = element.selectionStart === 0 && element.selectionEnd === element.value.length;
  return !isWhollySelected;
}

// With `capture`, these hear an event before the element that it is meant for.
for (const type of ["keydown", "input", "focusout", "pointerdown", "click"]) {
  addEventListener(type, noteWhatReaderDoes, { capture: true });
}
addEventListener("keydown", pressStepButton, { capture: true });
addEventListener("keyup", takeKeyRelease, { capture: true });
