// Shows the definition of a marked term beside it, while the reader points at it, taps it, or has the focus on it.
// A marked term is a link such as "#term-overfitting", in any prose or on a board. pages/kit/glossary makes them.
//
// pages/kit/frame.py joins this script to the others, and sets `window.labTerms` before it.

const TERM = 'a[href^="#term-"]';
const SPACE_TO_EDGE_PX = 8;
const POINTING_MS = 200; // so that a pointer that only passes a term opens nothing, and can move onto a definition

const definitionBox = document.createElement("div");
definitionBox.id = "lab-definition";
definitionBox.role = "tooltip";
/** @type {Element | null} */
let definedTerm = null;
let pointingTimer = 0;

/**
 * Returns the marked term that an event happened on, or null.
 * @param {Event} event
 */
function termOf({ target }) {
  return target instanceof Element ? target.closest(TERM) : null;
}

/**
 * Shows the definition of a term.
 * @param {Element} term
 */
function showDefinition(term) {
  hideDefinition();
  /** @type {{[address: string]: [string, string]}} A heading and a definition, by the address of the link. */
  const definitions = Reflect.get(window, "labTerms");
  const entry = definitions[term.getAttribute("href") ?? ""];
  if (!entry) return;
  const heading = document.createElement("strong");
  heading.textContent = entry[0];
  definitionBox.replaceChildren(heading, entry[1]);
  // Inside the app's own element, the box gets the font and the colours of the theme.
  (document.querySelector(STREAMLIT.selectors.app) ?? document.body).append(definitionBox);
  definedTerm = term;
  term.setAttribute("aria-describedby", definitionBox.id);
  placeDefinition();
}

/** Puts the definition beneath its term, or above it if there is no room beneath. */
function placeDefinition() {
  const term = definedTerm?.getBoundingClientRect();
  if (!term) return;
  const { offsetWidth: width, offsetHeight: height } = definitionBox;
  const furthestLeft = document.documentElement.clientWidth - width - SPACE_TO_EDGE_PX;
  const fitsBeneath = term.bottom + height + SPACE_TO_EDGE_PX <= innerHeight;
  definitionBox.style.left = `${Math.max(SPACE_TO_EDGE_PX, Math.min(term.left, furthestLeft))}px`;
  definitionBox.style.top = `${fitsBeneath ? term.bottom : term.top - height}px`;
}

function hideDefinition() {
  clearTimeout(pointingTimer);
  definedTerm?.removeAttribute("aria-describedby");
  definedTerm = null;
  definitionBox.remove();
}

/**
 * Follows a mouse: the definition stays while the pointer is on the term or on the definition.
 * @param {PointerEvent} event
 */
function onPointingNearTerm(event) {
  if (event.pointerType === "touch") return;
  const term = termOf(event);
  const isOnDefinition = event.target instanceof Node && definitionBox.contains(event.target);
  clearTimeout(pointingTimer);
  if (term) pointingTimer = setTimeout(() => showDefinition(term), POINTING_MS);
  else if (definedTerm && !isOnDefinition) pointingTimer = setTimeout(hideDefinition, POINTING_MS);
}

/**
 * Shows the definition of a term that is clicked or gets the focus. Anywhere else, hides the definition.
 * @param {Event} event
 */
function onChoosingTerm(event) {
  const term = termOf(event);
  if (!term) {
    hideDefinition();
    return;
  }
  if (event.type === "click") {
    event.preventDefault(); // the link leads nowhere
    event.stopImmediatePropagation();
  }
  showDefinition(term);
}

/** @param {KeyboardEvent} event */
function hideDefinitionOnEscape(event) {
  if (event.key === "Escape") hideDefinition();
}

addEventListener("pointerover", onPointingNearTerm);
addEventListener("click", onChoosingTerm, { capture: true });
addEventListener("focusin", onChoosingTerm);
addEventListener("keydown", hideDefinitionOnEscape);
addEventListener("scroll", placeDefinition, { capture: true });
addEventListener("popstate", hideDefinition);
