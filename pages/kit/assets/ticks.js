// Ticks the lessons whose exercise the student has solved, in the menu and in the route on the home page.
// The ticks are in this browser's localStorage, and are never sent to the server.
//
// pages/kit/frame.py joins this script to the others.

const TICKS_KEY = "recsys-lab ticks";
const CLEAR_TICKS_BUTTON = "button.lab-clear-ticks";

// Streamlit draws the links anew at any time, so the ticks are rules in a style sheet, and not elements.
const ticksSheet = document.head.appendChild(document.createElement("style"));

/** Returns the names of the ticked lessons. */
function tickedLessons() {
  try {
    return localStorage.getItem(TICKS_KEY)?.match(/[\w-]+/g) ?? [];
  } catch {
    return []; // storage is forbidden, as in some frames
  }
}

/** @param {string[]} lessons */
function storeTicks(lessons) {
  try {
    if (lessons.length > 0) localStorage.setItem(TICKS_KEY, [...new Set(lessons)].join(" "));
    else localStorage.removeItem(TICKS_KEY);
  } catch {
    // Storage is forbidden or full, so there are no ticks.
  }
  drawTicks();
}

/** Sets the variables from which style.css draws the ticks, and the button that clears them. */
function drawTicks() {
  const lessons = tickedLessons();
  const rules = lessons.map((lesson) => `a.lab-link[href="./${lesson}"] { --tick-display: inline }`);
  if (lessons.length > 0) rules.push(`${CLEAR_TICKS_BUTTON} { --tick-display: inline }`);
  ticksSheet.textContent = rules.join("\n");
}

/**
 * Ticks a lesson when Python says that its exercise is solved.
 * @param {Event} event
 */
function tickLesson(event) {
  if (event instanceof CustomEvent) storeTicks([...tickedLessons(), event.detail]);
}

/** @param {MouseEvent} event */
function clearTicksOnClick({ target }) {
  if (target instanceof Element && target.closest(CLEAR_TICKS_BUTTON)) storeTicks([]);
}

drawTicks();
addEventListener("lab-solved", tickLesson);
addEventListener("click", clearTicksOnClick);
addEventListener("storage", drawTicks); // another tab has changed them
