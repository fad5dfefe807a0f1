// Keeps a text in this browser's localStorage, for good and for all of its tabs. board/shelf.py is the other half.
//
// The stored text is the truth. It is delivered to each new visit, and again whenever another tab has changed it.
// Python's changes are stored only if they were made to the latest delivery.

import { make, newId } from "./dom.js";

/**
 * @typedef {object} Copy Python's copy of the text.
 * @property {string} name
 * @property {string} visit
 * @property {string} delivery The name of the last delivery that Python has received.
 * @property {number} revision Grows with each of Python's changes.
 * @property {string} text
 */
/** @typedef {(name: string, value: unknown) => void} Deliver */

const RETRY_MS = 1500;
const NOT_STORED =
  "This browser cannot store your work, because its storage is full or switched off. " +
  "Download your work before you close or reload this tab.";

class ShelvedText {
  /** The text as this tab last read or wrote it. */
  known = "";
  /** Whether the browser has refused to store `known`. */
  isUnstored = false;
  sent = { visit: "", delivery: "", text: "" };
  storedRevision = 0;
  retryTimer = 0;
  /** @type {{node: HTMLElement, deliver: Deliver} | undefined} */
  element;

  /** @param {string} name */
  constructor(name) {
    this.key = `recsys-lab ${name}`;
    // "storage" says that another tab has written. A page that the Back button brings back has missed those events.
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => {
        if (this.read() !== this.known) this.startDelivery(this.sent.visit);
      });
    }
  }

  read() {
    if (this.isUnstored) return this.known;
    try {
      return localStorage.getItem(this.key) ?? "";
    } catch {
      return this.known; // storage is forbidden, as in some frames
    }
  }

  /** @param {string} text */
  write(text) {
    this.known = text;
    try {
      localStorage.setItem(this.key, text);
      this.isUnstored = false;
    } catch {
      this.isUnstored = true;
    }
  }

  /** @param {string} visit */
  startDelivery(visit) {
    this.known = this.read();
    this.sent = { visit, delivery: newId(), text: this.known };
    this.repeatDelivery();
  }

  /** Sends the stored text to Python, again and again until it is confirmed. */
  repeatDelivery() {
    clearTimeout(this.retryTimer);
    this.element?.node.toggleAttribute("data-pending", true);
    this.element?.deliver("delivered", { ...this.sent, sentAt: Date.now() });
    this.retryTimer = setTimeout(() => this.repeatDelivery(), RETRY_MS);
  }

  /**
   * @param {Copy} copy
   * @param {HTMLElement} node
   * @param {Deliver} deliver
   */
  receive(copy, node, deliver) {
    this.element = { node, deliver };
    const isNewVisit = copy.visit !== this.sent.visit;
    if (isNewVisit) this.storedRevision = 0;
    if (isNewVisit || this.read() !== this.known) {
      this.startDelivery(copy.visit);
      return;
    }
    const isConfirmed = copy.delivery === this.sent.delivery;
    node.toggleAttribute("data-pending", !isConfirmed);
    if (!isConfirmed) return;
    clearTimeout(this.retryTimer);
    if (copy.revision > this.storedRevision) {
      this.storedRevision = copy.revision;
      this.write(copy.text);
    }
    node.replaceChildren(
      ...(this.isUnstored ? [make("p", { class: "lab-not-stored", role: "alert" }, NOT_STORED)] : []),
    );
  }
}

/** @type {Map<string, ShelvedText>} */
const byName = new Map();

/**
 * Takes Python's copy of a text, and stores it or corrects it.
 * @param {Copy} copy
 * @param {HTMLElement} node The element that brought it.
 * @param {Deliver} deliver
 */
export function receive(copy, node, deliver) {
  const shelved = byName.get(copy.name) ?? new ShelvedText(copy.name);
  byName.set(copy.name, shelved);
  shelved.receive(copy, node, deliver);
}
