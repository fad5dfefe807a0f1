// Every type of part that a board can hold. A board is a list of parts that Python describes, such as a table and a row
// of buttons. To draw one, the board looks up its type here, and calls that function to get its element.

import { arrows } from "./arrows.js";
import { badge } from "./badge.js";
import { choices } from "./choices.js";
import { copy, paste } from "./clipboard.js";
import { confusion } from "./confusion.js";
import { buttons, cases, fields, figures, notes } from "./controls.js";
import { make } from "./dom.js";
import { guide, paragraphs } from "./guide.js";
import { histogram } from "./histogram.js";
import { player } from "./player.js";
import { plot } from "./plot.js";
import { product } from "./product.js";
import { rankings } from "./rankings.js";
import { readout } from "./readout.js";
import { matrix, sentence, tally, turnout } from "./room-results.js";
import { slider } from "./slider.js";
import { strip } from "./strip.js";
import { sums } from "./sum-terms.js";
import { table } from "./table.js";

/** @import {Part, Send} from "./types.js" */

/** @type {Record<string, (send: Send) => Part<any>>} */
export const PART_TYPES = {
  arrows,
  buttons,
  cases,
  choices,
  confusion,
  copy,
  fields,
  figures,
  guide,
  histogram,
  notes,
  paragraphs,
  paste,
  player,
  plot,
  product,
  rankings,
  readout,
  slider,
  strip,
  sums,
  table,
  // Those of a live room's projector. phone/main.js lists those of a phone
  badge,
  matrix,
  sentence,
  tally,
  turnout,
  // Those that only one page has
  neighbours: loadedLater(async () => (await import("./rating-matrix/neighbours.js")).neighbours),
  grid: loadedLater(async () => (await import("./training/grid.js")).grid),
  writing: loadedLater(async () => (await import("./writing.js")).writing),
  playback: loadedLater(async () => (await import("./training/playback.js")).playback),
};

/**
 * Returns a type of part whose script is fetched only when a page has such a part, so that other pages load without it.
 * @param {() => Promise<(node: HTMLElement, send: Send) => Part<any>["update"]>} load Its result fills the part's node.
 * @returns {(send: Send) => Part<any>}
 */
function loadedLater(load) {
  return (send) => {
    const node = make("div", { "data-loading": "" });
    /** @type {Parameters<Part<any>["update"]>} */
    let latest;
    /** @type {Part<any>["update"] | undefined} */
    let update;
    load().then((fill) => {
      update = fill(node, send);
      update(...latest);
      node.removeAttribute("data-loading");
    });
    return {
      node,
      update(data, settled) {
        latest = [data, settled];
        update?.(data, settled);
      },
    };
  };
}
