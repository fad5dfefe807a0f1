// What is slow to draw, such as a chart, follows the board once the reader has paused. So it never holds up an edit.
// The follower is an unseen element in that slow part of the page. Setting its value makes Streamlit draw the part again.

const PAUSE_MS = 350;
const FIRST_RETRY_MS = 3000;

/** @type {{node: HTMLElement, version: string, deliver: (name: string, value: unknown) => void} | undefined} */
let follower;
let boardVersion = "";
let timer = 0;

/**
 * Notes the follower, and the version of the example that its part of the page shows.
 * @param {HTMLElement} node
 * @param {string} version
 * @param {(name: string, value: unknown) => void} deliver
 */
export function setFollower(node, version, deliver) {
  follower = { node, version, deliver };
  catchUp(PAUSE_MS);
}

/**
 * Notes that a board has been drawn. Only a board that has a follower has a version.
 * @param {string} version
 */
export function boardWasDrawn(version) {
  if (version) boardVersion = version;
  catchUp(PAUSE_MS);
}

/**
 * Asks for the follower to be drawn again after a wait, if it is behind. Keeps asking until it has caught up.
 * @param {number} waitMs
 */
function catchUp(waitMs) {
  clearTimeout(timer);
  if (!follower?.node.isConnected) return;
  const isBehind = boardVersion !== "" && follower.version !== boardVersion;
  follower.node.toggleAttribute("data-behind", isBehind); // a click in the stale part then waits (assets/typing.js)
  if (!isBehind) return;
  timer = setTimeout(() => {
    const isEditUnderWay = document.querySelector(".board[data-pending]") !== null; // Python has not answered it yet
    if (isEditUnderWay) {
      catchUp(PAUSE_MS);
    } else {
      follower?.deliver("wanted", Date.now()); // any value will do, as long as it is a new one
      catchUp(Math.max(FIRST_RETRY_MS, 2 * waitMs));
    }
  }, waitMs);
}
