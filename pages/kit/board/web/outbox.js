// The actions that Python has not yet confirmed. All of them are sent each time, so one lost message loses nothing.

import { newId } from "./dom.js";
import * as tab from "./tab.js";

/** @import {Action} from "./types.js" */
/** @typedef {Action & {n: number, part: string}} NumberedAction */

const FIRST_RETRY_MS = 1500;
const LONGEST_RETRY_MS = 10_000;

export class Outbox {
  /** @type {NumberedAction[]} */
  pending = [];
  /** @type {(name: string, value: unknown) => void} Sends a value to Python. */
  deliver = () => {};
  visit = "";
  #sender = newId();
  #lastNumber = 0;
  #lastSent = 0;
  #attempts = 0;
  #timer = 0;

  /**
   * Numbers an action, and sends it.
   * @param {string} part
   * @param {Action} action
   */
  add(part, action) {
    const continuesDrag = Boolean(action.gesture) && action.gesture === this.pending.at(-1)?.gesture;
    if (continuesDrag) this.pending.pop();
    this.#lastNumber += 1;
    this.pending.push({ ...action, part, n: this.#lastNumber });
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
    if (n < this.#lastSent) return; // the answer to the last message is still to come
    this.stop();
    if (this.pending.length) this.send();
  }

  /** Sends all pending actions until they are confirmed. Streamlit drops a message that meets a reconnection. */
  send(retryMs = FIRST_RETRY_MS) {
    this.stop();
    if (!tab.isReady(this.visit)) {
      tab.whenReady(() => this.pending.length && this.send());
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
