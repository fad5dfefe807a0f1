// The actions that Python has not yet confirmed. All of them are sent each time, so one lost message loses nothing.

import { newId } from "./dom.js";

/** @import {Action} from "./types.js" */
/** @typedef {Action & {n: number, part: string}} NumberedAction */
/**
 * Says when actions may be sent. On a page of Streamlit's, it is tab.js.
 * @typedef {object} Gate
 * @property {(visit: string) => boolean} isReady
 * @property {(callback: () => void) => void} whenReady
 */

const FIRST_RETRY_MS = 1500;
const LONGEST_RETRY_MS = 10_000;

export class Outbox {
  /** @type {NumberedAction[]} */
  pending = [];
  /** @type {(name: string, value: unknown) => void} Sends a value to Python. */
  deliver = () => {};
  /** Is called when an action has been added or confirmed. */
  onChange = () => {};
  visit = "";
  #sender = newId();
  #lastNumber = 0;
  #lastSent = 0;
  #attempts = 0;
  #timer = 0;
  #gate;

  /** @param {Gate} [gate] Without one, an action is sent at once. */
  constructor(gate) {
    this.#gate = gate;
  }

  /**
   * Numbers an action, and sends it.
   * @param {string} part
   * @param {Action} action
   */
  add(part, action) {
    const previous = this.pending[this.pending.length - 1]; // iOS 15 has no `at(-1)`
    const continuesDrag = Boolean(action.gesture) && action.gesture === previous?.gesture;
    if (continuesDrag) this.pending.pop();
    this.#lastNumber += 1;
    this.pending.push({ ...action, part, n: this.#lastNumber });
    this.onChange();
    // A drag sends its next position once the last has been answered, and so goes at the server's own pace.
    if (!continuesDrag) this.send();
  }

  /**
   * Forgets the actions that Python has applied, and sends any that are left.
   * @param {{sender: string, n: number}} ack
   */
  confirm({ sender, n }) {
    if (sender !== this.#sender) return;
    this.pending = this.pending.filter((action) => action.n > n);
    this.onChange();
    if (n < this.#lastSent) return; // the answer to the last message is still to come
    this.stop();
    if (this.pending.length) this.send();
  }

  /** Sends all pending actions until they are confirmed. Streamlit drops a message that meets a reconnection. */
  send(retryMs = FIRST_RETRY_MS) {
    this.stop();
    if (this.#gate && !this.#gate.isReady(this.visit)) {
      this.#gate.whenReady(() => this.pending.length && this.send());
      return;
    }
    this.#lastSent = this.#lastNumber;
    this.#attempts += 1; // Streamlit passes on a value only if it has changed
    this.deliver("batch", { visit: this.visit, sender: this.#sender, attempt: this.#attempts, actions: this.pending });
    this.#timer = setTimeout(() => this.send(Math.min(2 * retryMs, LONGEST_RETRY_MS)), retryMs);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
