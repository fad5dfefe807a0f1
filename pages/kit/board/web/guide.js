// A few sentences on a board, which explain an idea and say what to do. Words between ** and ** are bold.

import { make, rebuiltPart } from "./dom.js";

/** @import {Part} from "./types.js" */

/**
 * Returns the paragraphs.
 * @returns {Part<{paragraphs: string[]}>}
 */
export function guide() {
  return rebuiltPart(make("div"), ({ paragraphs }) => paragraphs.map(buildParagraph));
}

/** @param {string} text */
function buildParagraph(text) {
  // Splitting at the marks gives plain and bold pieces in turn.
  const pieces = text.split("**").map((piece, index) => (index % 2 === 0 ? piece : make("strong", {}, piece)));
  return make("p", {}, ...pieces);
}
