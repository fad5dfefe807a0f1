// A presenter shows a calculation step by step, with a row of buttons such as Next step. A live room has one too.
// This script chooses the row that a clicker should press, if a page has several, and keeps the newest step in view.
//
// pages/kit/frame.py joins this script to streamlit.js and waiting.js, whose names it uses.

const STEP_BUTTONS = ".board [data-look=steps]";
/** The panel round a calculation. Each has a class of its own, such as "st-key-working-ndcg". */
const PANEL = "[class*=st-key-working]";
const LECTURE_BUTTONS = ".board [data-look=lecture]"; // Next entry and its like, while a lecture is presented
const HAS_NO_EFFECT = ":disabled, [aria-disabled=true], [data-is-done=true]";
const LESSON = "[class*=st-key-lesson-]"; // a board and its panel
const PANEL_CLASS = /st-key-working\S*/; // up to the next space
const ASKED_STORAGE_KEY = "asked"; // stores the class of the panel on which Ask the room was pressed

const FURTHEST_SCREENS_DOWN = 2; // with buttons further down than this, the keys scroll the page as usual
const UNFINISHED_BONUS = 1;
const TIE_BONUS = 0.01;
const DRAWING_MS = 200;
const LONGEST_WAIT_FOR_PAGE_MS = 10_000;

/** The class of the panel whose button was pressed last. */
let lastPanelClass = "";

/**
 * Returns the class that names the panel round an element, or "" if there is none.
 * @param {Element} element
 */
function panelClassOf(element) {
  const classes = element.closest(PANEL)?.className ?? "";
  return classes.match(PANEL_CLASS)?.[0] ?? "";
}

/**
 * Returns how likely it is that the presenter means this row of buttons: the higher, the likelier.
 * It is the share of its panel that is on screen, which is negative for a panel that is off screen.
 * The panel used last gets a bonus: a large one if it is partway through its steps, and otherwise a tiny one.
 * @param {Element} buttons
 */
function priorityOf(buttons) {
  const panel = buttons.closest(PANEL) ?? buttons;
  const { top, bottom, height } = panel.getBoundingClientRect();
  const heightOnScreen = Math.min(bottom, innerHeight) - Math.max(top, 0);
  const shareOnScreen = heightOnScreen / Math.max(height, 1);
  if (panelClassOf(buttons) !== lastPanelClass) return shareOnScreen;

  const isAtStartOrEnd = buttons.querySelector(":is([data-do=next], [data-do=previous])[aria-disabled=true]");
  return shareOnScreen + (isAtStartOrEnd ? TIE_BONUS : UNFINISHED_BONUS);
}

/**
 * Returns the button that a clicker should press, or null. A room's buttons have names such as "next-reveal".
 * @param {"next" | "previous"} direction
 */
function findStepButton(direction) {
  const rows = [...document.querySelectorAll(STEP_BUTTONS)];
  const nearRows = rows.filter((row) => row.getBoundingClientRect().top < FURTHEST_SCREENS_DOWN * innerHeight);
  nearRows.sort((a, b) => priorityOf(b) - priorityOf(a));
  const button = nearRows[0]?.querySelector(`[data-do^=${direction}]`);
  return button instanceof HTMLElement ? button : null;
}

/**
 * Returns the lecture's button that leads to another entry, if a lecture is on and this page has no step left to show.
 * @param {"next" | "previous"} direction
 */
// biome-ignore lint/correctness/noUnusedVariables: clicker.js uses it
function findEntryButton(direction) {
  const stepButton = findStepButton(direction);
  if (stepButton && !stepButton.matches(HAS_NO_EFFECT)) return null;
  const button = document.querySelector(`${LECTURE_BUTTONS} [data-do^=${direction}]`);
  return button instanceof HTMLElement ? button : null;
}

/**
 * Scrolls to the newest step of a calculation once it has arrived, since it may lie below the screen.
 * @param {Element} button The one that was pressed.
 */
async function scrollToNewestStep(button) {
  const board = button.closest(".board");
  const panel = button.closest(PANEL);
  if (!board || !panel) return;
  // A board has "data-pending" until Python has answered. `isConnected` is false once it has left the page.
  await waitUntil(() => !board.isConnected || !board.hasAttribute("data-pending"), Infinity);
  await sleep(DRAWING_MS); // the steps arrive just after their buttons
  const steps = [...panel.querySelectorAll("ol > li")];
  const newest = steps.at(-1) ?? board;
  // A panel usually stays in place while the page scrolls. Then the end of a tall one would never come into view.
  const isBelowScreen = newest.getBoundingClientRect().bottom > innerHeight;
  if (isBelowScreen) panel.closest(LESSON)?.classList.add("scrolls-whole");
  newest.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** Scrolls back to the calculation that a room was asked about. It may be far down a page that opens at its top. */
async function scrollToAskedPanel() {
  lastPanelClass = sessionStorage.getItem(ASKED_STORAGE_KEY) ?? "";
  if (!lastPanelClass) return;
  const selector = `${STREAMLIT.selectors.idleApp} .${lastPanelClass} ${STEP_BUTTONS}`;
  await waitUntil(() => document.querySelector(selector), LONGEST_WAIT_FOR_PAGE_MS);
  const buttons = document.querySelector(selector);
  if (!buttons) return;
  await sleep(2 * DRAWING_MS); // for the charts above it
  const isBelowScreen = buttons.getBoundingClientRect().bottom > innerHeight;
  if (isBelowScreen) buttons.closest(PANEL)?.scrollIntoView();
}

/**
 * Remembers which panel a pressed button belongs to, and scrolls to what the button shows.
 * @param {MouseEvent} event
 */
function onStepButtonClick({ target }) {
  const button = target instanceof Element ? target.closest(`${STEP_BUTTONS} [data-do]`) : null;
  if (!button) return;
  lastPanelClass = panelClassOf(button);
  const action = button.getAttribute("data-do") ?? "";
  if (action === "ask") {
    sessionStorage.setItem(ASKED_STORAGE_KEY, lastPanelClass); // there it outlasts a reload
  } else if (action.endsWith("back")) {
    scrollToAskedPanel();
  } else if (action === "next" || action === "previous") {
    scrollToNewestStep(button);
  }
}

addEventListener("click", onStepButtonClick);
