// Ticks the lessons whose exercise the student has solved, in the menu and in the route on the home page.
// The ticks are in this browser's localStorage, and are never sent to the server.
//
// pages/kit/frame.py joins this script to the others.

const TICKS_KEY = "recsys-lab ticks";
/** The exercises that have already given a tick in this tab. Seeing one again must not undo Clear the ticks. */
const COUNTED_KEY = "recsys-lab counted exercises";
const CLEAR_TICKS_BUTTON = "button.lab-clear-ticks";

// Streamlit draws the links anew at any time, so the ticks are rules in a style sheet, and not elements.
const ticksSheet = document.head.appendChild(document.createElement("style"));

/**
 * Returns the names that are stored under a key.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @returns {string[]}
 */
function storedNames(storage, key) {
  try {
    return window[storage].getItem(key)?.match(/[\w-]+/g) ?? [];
  } catch {
    return []; // storage is forbidden, as in some frames
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string[]} names
 */
function storeNames(storage, key, names) {
  try {
    if (names.length > 0) window[storage].setItem(key, [...new Set(names)].join(" "));
    else window[storage].removeItem(key);
  } catch {
    // Storage is forbidden or full, so there are no ticks.
  }
}

/** Sets the variables from which style.css draws the ticks, and the button that clears them. */
function drawTicks() {
  const lessons = storedNames("localStorage", TICKS_KEY);
  const rules = lessons.map((lesson) => `a.lab-link[href="./${lesson}"] { --tick-display: inline }`);
  if (lessons.length > 0) rules.push(`${CLEAR_TICKS_BUTTON} { --tick-display: inline }`);
  ticksSheet.textContent = rules.join("\n");
}

/**
 * Ticks a lesson when Python says that its exercise is solved.
 * @param {Event} event
 */
function tickLesson(event) {
  if (!(event instanceof CustomEvent)) return;
  const { lesson, exercise } = event.detail;
  const counted = storedNames("sessionStorage", COUNTED_KEY);
  if (counted.includes(exercise)) return;
  storeNames("sessionStorage", COUNTED_KEY, [...counted, exercise]);
  storeNames("localStorage", TICKS_KEY, [...storedNames("localStorage", TICKS_KEY), lesson]);
  drawTicks();
}

/** @param {MouseEvent} event */
function clearTicksOnClick({ target }) {
  if (!(target instanceof Element && target.closest(CLEAR_TICKS_BUTTON))) return;
  storeNames("localStorage", TICKS_KEY, []);
  drawTicks();
}

drawTicks();
addEventListener("lab-solved", tickLesson);
addEventListener("click", clearTicksOnClick);
addEventListener("storage", drawTicks); // another tab has changed them
