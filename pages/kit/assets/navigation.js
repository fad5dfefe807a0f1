// Changes how Streamlit moves between pages and within one: the Back button, our own links, and scrolling to a result.
//
// pages/kit/frame.py joins this script to streamlit.js and waiting.js, whose names it uses.

const NARROW_SCREEN_PX = 768; // on a narrower screen, the sidebar covers the page
const TALL_SHARE_OF_SCREEN = 0.8;
const LONGEST_WAIT_TO_REVEAL_MS = 4000;

/**
 * Stands in for `history.pushState`, and adds an entry to the history only for another page.
 * Streamlit adds one whenever the address changes, and ours changes with every edit. Back would never leave the page.
 * The entry keeps the id under which the reader's work is stored, which board/web/tab-storage.js may not have read yet.
 * @type {History["pushState"]}
 */
function pushStateForNewPageOnly(state, unused, url) {
  const isSamePage = new URL(url ?? "", location.href).pathname === location.pathname;
  const withWorkId = { ...history.state, ...state };
  // `history.pushState` is now this function, so the browser's own versions are taken from `History.prototype`.
  if (isSamePage) {
    History.prototype.replaceState.call(history, withWorkId, unused, url);
  } else {
    History.prototype.pushState.call(history, withWorkId, unused, url);
  }
}

/**
 * Follows a link to another of our pages without loading it afresh, which would start a new visit.
 * Streamlit changes pages within a visit when the history changes.
 * @param {MouseEvent} event
 */
function followLink(event) {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest("a.lab-link");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(link instanceof HTMLAnchorElement) || opensElsewhere) return;
  event.preventDefault();
  history.pushState({}, "", link.pathname + location.search);
  dispatchEvent(new PopStateEvent("popstate")); // as Back does. Streamlit then reads the new address

  const menuCoversPage = link.closest("nav") && innerWidth < NARROW_SCREEN_PX;
  const collapseButton = document.querySelector(STREAMLIT.selectors.collapseSidebarButton);
  if (menuCoversPage && collapseButton instanceof HTMLElement) collapseButton.click();
}

/**
 * Scrolls to the element that Python names in a "lab-reveal" event, such as the answer to an upload.
 * It may lie below the screen, most of all on a phone. It keeps growing while Python runs, so this waits for Python.
 * @param {Event} event Its `detail` is a selector.
 */
async function revealElement(event) {
  if (!(event instanceof CustomEvent)) return;
  await waitUntil(isScriptIdle, LONGEST_WAIT_TO_REVEAL_MS);
  const element = document.querySelector(event.detail);
  if (!element) return;
  const isTall = element.clientHeight > innerHeight * TALL_SHARE_OF_SCREEN;
  element.scrollIntoView({ block: isTall ? "start" : "nearest" });
}

history.pushState = pushStateForNewPageOnly;
addEventListener("click", followLink);
addEventListener("lab-reveal", revealElement);
