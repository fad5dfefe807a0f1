// There are no accounts. A live room knows a browser by its badge, a random secret that goes only to the server.

import { make } from "./dom.js";

/** @import {Part, Send} from "./types.js" */

const BADGE_STORAGE_KEY = "recsys-lab-badge";
const BADGE_BYTES = 16;
const BADGE_PATTERN = /^[0-9a-f]{32}$/; // 16 bytes, as 32 hexadecimal digits

/** This browser's badge, once it has been made or read. */
let secret = "";

/** Returns a new badge: random bytes, written in hexadecimal. */
function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(BADGE_BYTES));
  const hexPairs = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
  return hexPairs.join("");
}

/** Returns this browser's badge, and makes and stores one if it has none. */
export function browserSecret() {
  if (!secret) secret = randomSecret();
  try {
    const stored = localStorage.getItem(BADGE_STORAGE_KEY) ?? "";
    if (BADGE_PATTERN.test(stored)) secret = stored;
    localStorage.setItem(BADGE_STORAGE_KEY, secret);
  } catch {
    // Where storage is forbidden, the badge lasts until the next reload.
  }
  return secret;
}

/**
 * Returns a part that shows nothing. It sends the badge if Python does not know it yet.
 * @param {Send} send
 * @returns {Part<{known: boolean}>}
 */
export function badge(send) {
  const sayHello = () => send({ do: "hello", badge: browserSecret() });
  return {
    node: make("div"),
    update({ known }, settled) {
      if (!known && settled) queueMicrotask(sayHello); // once the board has finished this drawing
    },
  };
}
