// The two kinds of Markdown that a board's prose may have: **bold words**, and [a term](#term-name) of the glossary.
// Use this only for a section of prose.md, never for a text that holds a reader's label.

import { make } from "./dom.js";

// The outer brackets make `split` keep what it splits at.
const WHOLE_TERM = /(\[[^\]]+\]\(#term-[\w-]+\))/;
const PARTS_OF_TERM = /^\[(?<words>[^\]]+)\]\((?<address>#term-[\w-]+)\)$/;

/**
 * Returns a text as the children of an element.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function markedText(text) {
  // Splitting at the stars gives plain and bold pieces in turn.
  const pieces = text.split("**");
  return pieces.flatMap((piece, index) =>
    index % 2 === 0 ? withTerms(piece) : make("strong", {}, ...withTerms(piece)),
  );
}

/**
 * Returns a text in pieces, with a link for each term. assets/terms.js shows its definition.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function withTerms(text) {
  return text.split(WHOLE_TERM).map((piece) => {
    const term = piece.match(PARTS_OF_TERM)?.groups;
    return term ? make("a", { href: term.address }, term.words) : piece;
  });
}
