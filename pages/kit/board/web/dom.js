// What every part of a board needs: making nodes, ordering them, and following a drag.

/** @typedef {{low: number, high: number, step: number, ticks: number[], title: string, labels?: string[]}} Axis */

/**
 * A string among the children becomes text, never markup.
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
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * @param {Element} node
 * @param {Record<string, string>} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

/**
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes these the children. The one that holds the focus stays where it is, since moving it would drop the focus.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function setChildren(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  if (nodes.every((node, index) => parent.children[index] === node)) return;
  const anchor = nodes.findIndex((node) => node.parentNode === parent && node.contains(document.activeElement));
  if (anchor < 0) {
    parent.append(...nodes);
  } else {
    nodes[anchor].before(...nodes.slice(0, anchor));
    nodes[anchor].after(...nodes.slice(anchor + 1));
  }
}

/**
 * Keeps one thing for each key from draw to draw.
 * @template Thing
 * @param {Map<string, Thing>} things
 * @param {string[]} keys
 * @param {(key: string, index: number) => Thing} create
 * @returns {Thing[]}
 */
export function reuseByKey(things, keys, create) {
  const kept = keys.map((key, index) => things.get(key) ?? create(key, index));
  things.clear();
  for (const [index, key] of keys.entries()) things.set(key, kept[index]);
  return kept;
}

export function newId() {
  return `n${Math.random().toString(36).slice(2)}`;
}

/**
 * Calls `move` while the pointer that went down is dragged, and `end` when it is lifted.
 * @param {PointerEvent} down
 * @param {(event: PointerEvent, gesture: string) => void} move
 * @param {() => void} [end]
 */
export function drag(down, move, end) {
  if (down.button) return;
  down.preventDefault();
  /** @type {HTMLElement} */ (down.currentTarget).focus({ preventScroll: true });
  const gesture = newId();
  const lifted = new AbortController();
  const { signal } = lifted;
  addEventListener("pointermove", (event) => event.pointerId === down.pointerId && move(event, gesture), { signal });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => lifted.abort(), { signal });
  signal.addEventListener("abort", () => end?.());
}

/**
 * How far along an axis a value lies, from 0 to 100. One beyond it stays at the end.
 * @param {number} value
 * @param {Axis} axis
 */
export function along(value, { low, high }) {
  return 100 * Math.min(1, Math.max(0, (value - low) / (high - low)));
}

/**
 * The multiple of the axis's step that is nearest to a value, and on the axis.
 * @param {number} value
 * @param {Axis} axis
 */
export function snap(value, { low, high, step }) {
  return Number(Math.min(high, Math.max(low, Math.round(value / step) * step)).toPrecision(12));
}

/**
 * The value at a share of the way along an axis.
 * @param {number} share
 * @param {Axis} axis
 */
export function valueAt(share, axis) {
  return snap(axis.low + share * (axis.high - axis.low), axis);
}

/**
 * Selects all of an input's text when it gets the focus, so that typing replaces it, as in a spreadsheet.
 * @param {HTMLInputElement} input
 */
function selectOnFocus(input) {
  let hadFocus = false;
  input.addEventListener("focus", () => input.select());
  input.addEventListener("mousedown", () => {
    hadFocus = document.activeElement === input;
  });
  // WebKit drops the selection at the end of the click that gave the focus. Typing 2 over a 4 would then give 24.
  input.addEventListener("mouseup", (event) => {
    if (!hadFocus) event.preventDefault();
  });
}

/** A box of text that reports a change when it is left or Enter is pressed, and is never overwritten mid-word. */
export class Box {
  /**
   * @param {boolean} isNumber
   * @param {(text: string) => void} changed
   */
  constructor(isNumber, changed) {
    this.changed = changed;
    this.known = "";
    this.node = make("input", { type: "text", autocomplete: "off", spellcheck: "false", maxlength: "200" });
    if (isNumber) setAttributes(this.node, { inputmode: "decimal", class: "number" });
    selectOnFocus(this.node);
    this.node.addEventListener("blur", () => this.commit());
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.show(this.known, true);
      if (event.key === "Enter" && !event.isComposing) this.commit();
    });
    this.node.addEventListener("input", () => this.node.toggleAttribute("data-typing", this.isDirty));
  }

  get isDirty() {
    return this.node.value !== this.known;
  }

  commit() {
    if (!this.isDirty) return;
    this.show(this.node.value, true);
    this.changed(this.known);
  }

  /**
   * @param {string} text
   * @param {boolean} evenIfDirty
   */
  show(text, evenIfDirty = false) {
    const isKept = this.isDirty && !evenIfDirty;
    const isNew = text !== this.known || evenIfDirty;
    this.known = text;
    if (isKept || !isNew) return;
    this.node.value = text;
    this.node.removeAttribute("data-typing");
    if (this.node === document.activeElement) this.node.select();
  }
}
