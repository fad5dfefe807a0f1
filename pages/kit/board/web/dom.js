// Small tools that every part of a board uses to make elements, to update them in place, and to follow a drag.
// For example, make("p", { class: "note" }, "Hello") returns a paragraph of the class "note".

/** @import {Part} from "./types.js" */

/** The value of `event.button` for a finger, or for the left button of a mouse. */
export const MAIN_BUTTON = 0;

/**
 * Returns a new HTML element. A string among the children becomes text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * Returns a new SVG element.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function makeSvg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * Sets those of the attributes that have changed, so that the browser does no needless work.
 * @param {Element} node
 * @param {Record<string, string>} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

/**
 * Sets an element's text, if it has changed.
 * A text that is already there is edited in place. Replacing it would make the browser restyle much of the page.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent === text) return;
  const { firstChild, lastChild } = node;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else node.textContent = text;
}

/**
 * Returns whether an element has exactly these children, in this order.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function hasChildren(parent, nodes) {
  return parent.children.length === nodes.length && nodes.every((node, index) => parent.children[index] === node);
}

/**
 * Makes these nodes the children of an element, in this order.
 * The child that holds the focus stays where it is and the others move round it, since moving it would drop the focus.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function setChildren(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) {
    if (!wanted.has(child)) child.remove();
  }
  if (hasChildren(parent, nodes)) return;

  const focused = nodes.find((node) => node.parentNode === parent && node.contains(document.activeElement));
  if (focused) {
    const place = nodes.indexOf(focused);
    focused.before(...nodes.slice(0, place));
    focused.after(...nodes.slice(place + 1));
  } else {
    parent.append(...nodes);
  }
}

/**
 * Returns one thing for each key: the one in the cache, or else a new one. The cache then holds only these things.
 * This is how a row or a button stays the same element from one drawing to the next.
 * @template Thing
 * @param {Map<string, Thing>} cache
 * @param {string[]} keys
 * @param {(key: string, index: number) => Thing} create
 * @returns {Thing[]}
 */
export function reuseByKey(cache, keys, create) {
  const things = keys.map((key, index) => cache.get(key) ?? create(key, index));
  cache.clear();
  for (const [index, key] of keys.entries()) {
    cache.set(key, things[index]);
  }
  return things;
}

/**
 * Returns a part whose children are built anew whenever its data has changed.
 * That suits only a part with nothing to type in or to drag, since rebuilding would interrupt the reader.
 * @template Data
 * @param {HTMLElement} node
 * @param {(data: Data) => (Node | string)[]} buildChildren
 * @returns {Part<Data>}
 */
export function rebuiltPart(node, buildChildren) {
  let drawnJson = "";
  return {
    node,
    update(data) {
      const json = JSON.stringify(data);
      if (json === drawnJson) return;
      drawnJson = json;
      node.replaceChildren(...buildChildren(data));
    },
  };
}

/** Returns a random id, such as "n4fzyo82mvyr". */
export function newId() {
  const digitsAndLetters = Math.random().toString(36).slice("0.".length); // base 36 uses 0-9 and a-z
  return `n${digitsAndLetters}`;
}

/** Returns whether the reader has asked their system for fewer animations. */
export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Follows a drag from its pointerdown event until the pointer is lifted.
 * @param {PointerEvent} down
 * @param {(event: PointerEvent, gesture: string) => void} onMove `gesture` is the same id for the whole drag.
 * @param {() => void} [onEnd]
 */
export function followDrag(down, onMove, onEnd) {
  if (down.button !== MAIN_BUTTON) return;
  down.preventDefault();
  const handle = /** @type {HTMLElement} */ (down.currentTarget);
  handle.focus({ preventScroll: true });
  const gesture = newId();

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId === down.pointerId) onMove(event, gesture);
  }

  function end() {
    removeEventListener("pointermove", move);
    removeEventListener("pointerup", end);
    removeEventListener("pointercancel", end);
    onEnd?.();
  }

  addEventListener("pointermove", move);
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
}
