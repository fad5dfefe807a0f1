// The words above the pictures of a training run. Python writes a chapter for each stretch of epochs.

import { buttons } from "../controls.js";
import { make, rebuiltPart, setAttributes, setText } from "../dom.js";
import { markedText } from "../marked-text.js";

/** @import {Button} from "../controls.js" */
/** @import {Send} from "../types.js" */
/** @import {PlaybackData} from "./playback.js" */
/** @typedef {{from: number, lead: string, words: string, mood: string, buttons: Button[]}} Chapter */
/** @typedef {{share: number, doing: string}} Waiting */

const PLAIN_MEANWHILE = "Meanwhile, this run uses slower Python code, which gives the same numbers.";

/**
 * Returns prose as the children of an element. Each paragraph after the first starts on a new line.
 * @param {string} text
 */
function withLineBreaks(text) {
  const [first, ...others] = text.split("\n\n").map(markedText);
  return [...first, ...others.flatMap((pieces) => [" ", make("br"), ...pieces])];
}

export class Story {
  lead = make("strong");
  words = rebuiltPart(make("span"), withLineBreaks);
  problem = make("span"); // plain text, since it may hold a reader's label
  bar = make("progress", { max: "1", "aria-label": "Progress" });
  doing = make("span");
  waiting = make("p", { class: "waiting" }, this.bar, this.doing);

  /** @param {Send} send */
  constructor(send) {
    this.buttons = buttons(send);
    this.buttons.node.className = "buttons";
    const paragraph = make("p", {}, this.lead, " ", this.words.node, this.problem);
    const text = make("div", { role: "status" }, paragraph, this.waiting);
    this.node = make("div", { class: "story" }, text, this.buttons.node);
  }

  /**
   * @param {Chapter[]} chapters
   * @param {number} epoch
   * @param {PlaybackData} data
   */
  draw(chapters, epoch, { problem, waiting, isPlain }) {
    const chapter = chapters.findLast(({ from }) => from <= epoch);
    setAttributes(this.node, { "data-mood": problem ? "error" : (chapter?.mood ?? "calm") });
    setText(this.lead, chapter?.lead ?? "");
    this.words.update(problem ? "" : (chapter?.words ?? ""), true);
    setText(this.problem, problem);
    this.buttons.update({ label: "", look: "", buttons: chapter?.buttons ?? [] }, true);

    this.waiting.hidden = !waiting;
    if (!waiting) return;
    setText(this.doing, isPlain ? `${waiting.doing} ${PLAIN_MEANWHILE}` : waiting.doing);
    if (waiting.share > 0) this.bar.value = waiting.share;
    else this.bar.removeAttribute("value"); // the bar then moves to and fro
  }
}
