// A ranked list of films for each of a few users. When the order changes, each film slides to its new rank.

import { make, prefersReducedMotion, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";

/** @import {Part} from "./types.js" */
/** @typedef {{film: string, rank: string, rating: string, score: string}} RankedFilm */
/** @typedef {{user: string, remark: string, isActive: boolean, films: RankedFilm[]}} Ranking */

const SLIDE_MS = 450;

/**
 * Returns the lists.
 * @returns {Part<{lists: Ranking[]}>}
 */
export function rankings() {
  const node = make("div");
  /** @type {Map<string, Part<Ranking>>} */
  const listsByUser = new Map();
  return {
    node,
    update({ lists }, settled) {
      const users = lists.map((list) => list.user);
      const parts = reuseByKey(listsByUser, users, createList);
      const nodes = parts.map((part) => part.node);
      setChildren(node, nodes);
      for (const [index, part] of parts.entries()) {
        part.update(lists[index], settled);
      }
    },
  };
}

/**
 * Returns one user's list, under a heading.
 * @param {string} user
 * @returns {Part<Ranking>}
 */
function createList(user) {
  const remark = make("small");
  const heading = make("div", { class: "heading" }, make("b", {}, `${user}’s list`), remark);
  const body = make("div", { class: "films", role: "list", "aria-label": `${user}’s list` });
  const node = make("div", {}, heading, body);
  /** @type {Map<string, HTMLElement>} */
  const rowsByFilm = new Map();
  return {
    node,
    update(data) {
      setText(remark, data.remark);
      setAttributes(node, { class: data.isActive ? "active" : "" });
      const earlierTops = new Map([...rowsByFilm.values()].map((row) => [row, row.offsetTop]));
      const names = data.films.map(({ film }) => film);
      const rows = reuseByKey(rowsByFilm, names, () => make("div", { role: "listitem" }));
      for (const [index, { rank, film, rating, score }] of data.films.entries()) {
        const texts = [rank, film, rating, score];
        rows[index].replaceChildren(...texts.map((text) => make("span", {}, text)));
      }
      setChildren(body, rows);
      for (const [row, top] of earlierTops) {
        slideFrom(row, top);
      }
    },
  };
}

/**
 * Makes a row slide from where it stood to where it stands now.
 * @param {HTMLElement} row
 * @param {number} earlierTop
 */
function slideFrom(row, earlierTop) {
  const offset = earlierTop - row.offsetTop;
  if (offset === 0 || prefersReducedMotion()) return;
  row.animate({ translate: [`0 ${offset}px`, "0 0"] }, { duration: SLIDE_MS, easing: "ease-out" });
}
