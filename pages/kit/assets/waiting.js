// Ways for the other scripts of this folder to wait for the page.
// biome-ignore-all lint/correctness/noUnusedVariables: the other scripts use these

/**
 * Waits for so many milliseconds.
 * @param {number} milliseconds
 */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Waits for at least one frame, and then until a condition holds or the time is up.
 * @param {() => unknown} condition
 * @param {number} longestMs
 */
async function waitUntil(condition, longestMs) {
  const deadline = performance.now() + longestMs;
  do {
    await new Promise(requestAnimationFrame); // until the browser next draws the page
  } while (!condition() && performance.now() < deadline);
}
