// The actions that Python has not yet confirmed. All of them are sent each time, so one lost message loses nothing.

import { newId } from "./dom.js";

/** @import {Action} from "./types.js" */
/** @typedef {Action & {n: number, part: string}} Numbered */

const FIRST_RETRY_MS = 1500;

export class Outbox {
  /** @type {Numbered[]} */
  pending = [];
  /** @type {(name: string, value: unknown) => void} */
  deliver = () => {};
  visit = "";
  #sender = newId();
  #count = 0;
  #delivered = 0;
  #attempts = 0;
  #timer = 0;

  /**
   * @param {string} part
   * @param {Action} action
   */
  add(part, action) {
    const isSameGesture = action.gesture && action.gesture === this.pending.at(-1)?.gesture;
    if (isSameGesture) this.pending.pop();
    this.pending.push({ ...action, part, n: ++this.#count });
    // A drag sends its next position once the last has been answered, and so goes at the server's own pace.
    if (!isSameGesture) this.send();
  }

  /** @param {{sender: string, n: number}} heard */
  confirm({ sender, n }) {
    if (sender !== this.#sender || n < this.#delivered) return;
    this.pending = this.pending.filter((action) => action.n > n);
    this.stop();
    if (this.pending.length) this.send();
  }

  /** Streamlit drops a request that meets a reconnection or a redraw of the whole page, so it is sent until heard. */
  send(patience = FIRST_RETRY_MS) {
    this.stop();
    this.#delivered = this.#count;
    this.deliver("mail", { visit: this.visit, sender: this.#sender, attempt: ++this.#attempts, actions: this.pending });
    this.#timer = setTimeout(() => this.send(Math.min(2 * patience, 10_000)), patience);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}
