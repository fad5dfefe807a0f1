// The parts of a live room: what a student sends from, and what the projector shows.

import { rebuilt } from "./controls.js";
import { along, make, setAttributes, setText } from "./dom.js";

/** @import {Axis} from "./dom.js" */
/** @import {Action, Part, Send} from "./types.js" */

const STORED_AS = "recsys-lab-badge";
const MOST_NUMBERED = 40; // students in a matrix, past which its cells have colour alone
let secret = "";

/**
 * The secret by which a room knows this browser. It goes to the server with each action, and nowhere else.
 * @param {Send} send
 * @param {Action} action
 */
function signed(send, action) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  secret ||= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    secret = localStorage.getItem(STORED_AS)?.match(/^[0-9a-f]{32}$/)?.[0] ?? secret;
    localStorage.setItem(STORED_AS, secret);
  } catch {
    // Where storage is forbidden, it lasts until the next reload.
  }
  send({ ...action, row: secret });
}

/**
 * Shows nothing. It greets a visit that does not know this browser yet, and again when a phone wakes.
 * @param {Send} send
 * @returns {Part<{known: boolean}>}
 */
export function badge(send) {
  const node = make("div");
  const greet = () => node.isConnected && !document.hidden && signed(send, { do: "hello" });
  document.addEventListener("visibilitychange", greet);
  return {
    node,
    update({ known }, settled) {
      if (!known && settled) queueMicrotask(() => signed(send, { do: "hello" }));
    },
  };
}

/** @returns {Part<{lead: string, text: string}>} */
export function sentence() {
  return rebuilt(make("p", { role: "status" }), ({ lead, text }) => [make("strong", {}, lead), new Text(` ${text}`)]);
}

/**
 * @param {Send} send
 * @returns {Part<{do: string, label: string, button: string, text: string, number: number, hint: string}>}
 */
export function entry(send) {
  const caption = make("span");
  const box = make("input", { type: "text", autocomplete: "off", spellcheck: "false", maxlength: "40" });
  const minus = make("button", { type: "button", "aria-label": "Change the sign" }, "±");
  const button = make("button", { class: "primary" });
  const node = make("form", {}, make("label", {}, caption, box), minus, button);
  let known = "";
  minus.addEventListener("click", () => {
    box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`; // a phone's number pad may lack it
    box.focus();
  });
  return {
    node,
    update(data) {
      setText(caption, data.label);
      setText(button, data.button);
      setAttributes(box, { placeholder: data.hint, enterkeyhint: "send" });
      setAttributes(box, data.number ? { inputmode: "decimal" } : { autocapitalize: "characters" });
      minus.hidden = !data.number;
      if (box.value === known) box.value = data.text;
      known = data.text;
      node.onsubmit = (event) => {
        event.preventDefault();
        signed(send, { do: data.do, column: data.number, text: box.value });
      };
    },
  };
}

/**
 * Five stars and a way to skip, for each item.
 * @param {Send} send
 * @returns {Part<{number: number, items: [string, number][]}>}
 */
export function ballot(send) {
  const node = make("div");

  /** @type {(row: Element, stars: number) => void} */
  function fill(row, stars) {
    for (const button of row.querySelectorAll("button")) {
      button.classList.toggle("on", Number(button.value) <= stars);
      setAttributes(button, { "aria-pressed": String(Number(button.value) === stars) });
    }
  }

  /** @type {(item: string, place: number, number: number) => HTMLElement} */
  function line(item, place, number) {
    const row = make("div", { role: "group", "aria-label": item }, make("span", {}, item));
    for (const stars of [1, 2, 3, 4, 5, 0]) {
      const about = { type: "button", value: String(stars), "aria-label": stars ? `${stars} of 5` : "Skip" };
      const button = row.appendChild(make("button", about, stars ? "★" : "Skip"));
      button.addEventListener("click", () => {
        fill(row, stars);
        signed(send, { do: "rate", column: number, place, text: String(stars) });
      });
    }
    return row;
  }

  return {
    node,
    update({ number, items }, settled) {
      const isNew = !node.children.length;
      if (isNew) node.append(...items.map(([item], place) => line(item, place, number)));
      if (isNew || settled) for (const [place, [, stars]] of items.entries()) fill(node.children[place], stars);
    },
  };
}

/** @returns {Part<{done: number, share: number, words: string}>} */
export function turnout() {
  const [count, rest, bar] = [make("b"), make("span"), make("i")];
  return {
    node: make("div", { role: "status" }, make("p", {}, count, " ", rest), make("div", {}, bar)),
    update({ done, share, words }) {
      setText(count, String(done));
      setText(rest, words);
      bar.style.width = `${100 * share}%`;
    },
  };
}

/** @returns {Part<{students: number[], lines: {item: string, stars: number[], mean: string}[]}>} */
export function matrix() {
  return rebuilt(make("div"), ({ students, lines }) => {
    const text = (/** @type {number} */ value) => (value && students.length <= MOST_NUMBERED ? String(value) : "");
    /** @type {(tag: "th" | "td", item: string, cells: HTMLElement[], mean: string) => HTMLElement} */
    const row = (tag, item, cells, mean) =>
      make("tr", {}, make("th", { title: item }, item), make(tag, {}, mean), make(tag, {}, make("div", {}, ...cells)));
    const numbers = students.map((student) => make("small", {}, text(student)));
    const body = lines.map(({ item, stars, mean }) => {
      const cells = stars.map((value) => make("i", { "data-stars": String(value) }, text(value)));
      return row("td", item, cells, mean);
    });
    const head = row("th", "A column for each student", numbers, "Mean");
    const key = [1, 2, 3, 4, 5].map((value) => make("i", { "data-stars": String(value) }, `${value}★`));
    return [
      make("table", { "aria-label": "The room's ratings" }, make("thead", {}, head), make("tbody", {}, ...body)),
      make("p", students.length > MOST_NUMBERED ? {} : { hidden: "" }, ...key),
    ];
  });
}

/**
 * @typedef {object} Tally
 * @property {Axis} axis
 * @property {[string, number][][]} bars In each, how many answers have each look.
 * @property {number} right
 * @property {string} label
 * @property {number | null} own
 * @property {string} far
 * @property {[string, number, string][]} groups The look, the size and the words of each.
 */

/** @returns {Part<Tally>} */
export function tally() {
  return rebuilt(make("div"), ({ axis, bars, right, label, own, far, groups }) => {
    const sizes = bars.map((bar) => bar.reduce((sum, [, count]) => sum + count, 0));
    const tallest = Math.max(3, ...sizes);
    const columns = bars.map((bar, place) => {
      const pieces = bar.map(([look, count]) =>
        make("i", { class: look, style: `height: ${(100 * count) / tallest}%` }),
      );
      return make("div", {}, ...pieces, make("small", {}, sizes[place] ? String(sizes[place]) : ""));
    });
    /** @type {(at: number, look: string, text: string) => HTMLElement} */
    const mark = (at, look, text) => make("span", { class: look, style: `left: ${along(at, axis)}%` }, text);
    const marks = [...axis.ticks.map((tick) => mark(tick, "tick", String(tick))), mark(right, "truth", label)];
    if (own !== null) marks.push(mark(own, "you", "▲ you"));
    const lines = groups.map(([look, count, words]) =>
      make("li", { class: look }, make("b", {}, `${count}`), ` ${words}`),
    );
    return [
      make("figure", { role: "img", "aria-label": `The answers, piled up around ${label}` }, ...columns, ...marks),
      make("small", {}, far),
      make("ul", {}, ...lines),
    ];
  });
}
