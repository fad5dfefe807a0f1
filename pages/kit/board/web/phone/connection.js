// A websocket that connects again by itself: after a restart of the server, a change of network, or a phone's sleep.
// A dead connection often reports no error. So this one speaks every few seconds, and starts again if nobody replies.

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen
 * @property {() => void} onQuiet Nothing has been said for a while. It should send something.
 * @property {(reply: any) => void} onReply
 * @property {() => void} onTrouble There has been no connection for some seconds.
 */

const QUIET_MS = 10_000;
const PATIENCE_MS = 10_000; // for the socket to open, or for a reply
const SHORTEST_PAUSE_MS = 500; // before connecting again
const LONGEST_PAUSE_MS = 2500;
const TROUBLE_MS = 3000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #hasEnded = false;
  #isAwaitingReply = false;
  #timer = 0; // for the one thing that happens next, unless a reply comes first
  #troubleTimer = 0;

  /**
   * @param {string} address
   * @param {Listener} listener
   */
  constructor(address, listener) {
    this.address = address;
    this.listener = listener;
  }

  start() {
    this.connect();
    addEventListener("online", () => this.connect());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.connect(); // a phone that has slept cannot tell whether its socket is alive
    });
  }

  /** Disconnects for good. */
  end() {
    this.#hasEnded = true;
    this.disconnect();
    clearTimeout(this.#troubleTimer);
  }

  /**
   * Sends a message. While there is no connection, it is dropped.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#isAwaitingReply) this.awaitReply();
  }

  connect() {
    if (this.#hasEnded) return;
    this.disconnect();
    this.#socket = new WebSocket(this.address);
    this.#socket.onopen = () => this.listener.onOpen();
    this.#socket.onmessage = ({ data }) => this.receive(data);
    this.#socket.onclose = () => this.connectLater();
    this.awaitReply();
    if (!this.#troubleTimer) this.#troubleTimer = setTimeout(this.listener.onTrouble, TROUBLE_MS);
  }

  /** Waits for a random time first, so that a whole class does not come back in the same instant. */
  connectLater() {
    this.disconnect();
    const pause = SHORTEST_PAUSE_MS + Math.random() * (LONGEST_PAUSE_MS - SHORTEST_PAUSE_MS);
    this.next(() => this.connect(), pause);
  }

  disconnect() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = null;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  awaitReply() {
    this.#isAwaitingReply = true;
    this.next(() => this.connectLater(), PATIENCE_MS);
  }

  /** @param {string} json */
  receive(json) {
    this.#isAwaitingReply = false;
    clearTimeout(this.#troubleTimer);
    this.#troubleTimer = 0;
    this.next(this.listener.onQuiet, QUIET_MS);
    this.listener.onReply(JSON.parse(json));
  }

  /**
   * Plans what happens next, in place of what was planned before.
   * @param {() => void} step
   * @param {number} delayMs
   */
  next(step, delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delayMs);
  }
}
