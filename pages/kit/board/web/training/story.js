// The words above the pictures of a training run. Python writes a chapter for each stretch of epochs.

import { buttons } from "../controls.js";
import { make, setAttributes, setText } from "../dom.js";

/** @import {Button} from "../controls.js" */
/** @import {Send} from "../types.js" */
/** @import {PlaybackData} from "./playback.js" */
/** @typedef {{from: number, lead: string, words: string, mood: string, buttons: Button[]}} Chapter */
/** @typedef {{share: number, doing: string}} Waiting */

const PLAIN_MEANWHILE = "Meanwhile, this run uses the plain Python version, which gives the same numbers.";

export class Story {
  lead = make("strong");
  words = make("span");
  bar = make("progress", { max: "1", "aria-label": "Progress" });
  doing = make("span");
  waiting = make("p", { class: "waiting" }, this.bar, this.doing);

  /** @param {Send} send */
  constructor(send) {
    this.buttons = buttons(send);
    this.buttons.node.className = "buttons";
    const text = make("div", { role: "status" }, make("p", {}, this.lead, " ", this.words), this.waiting);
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
    setText(this.words, problem || (chapter?.words ?? ""));
    this.buttons.update({ label: "", look: "", buttons: chapter?.buttons ?? [] }, true);

    this.waiting.hidden = !waiting;
    if (!waiting) return;
    setText(this.doing, isPlain ? `${waiting.doing} ${PLAIN_MEANWHILE}` : waiting.doing);
    if (waiting.share > 0) this.bar.value = waiting.share;
    else this.bar.removeAttribute("value"); // the bar then moves to and fro
  }
}
