// The buttons that play a training run, the number of the epoch, and the menu of learning rates.

import { make, setAttributes, setText } from "../dom.js";
import { setOptions } from "./panel.js";

/** @import {PlaybackData, Player} from "./playback.js" */
/**
 * @typedef {object} Rates
 * @property {[rate: number, label: string][]} options
 * @property {[epoch: number, rate: number][]} inForce The rate that is used once so many epochs are done.
 */

const RATE_TIP = "The size of each step of gradient descent. A new value is used from the epoch on screen.";

export class Transport {
  // A presenter's clicker presses the buttons whose names start with "next" and "previous" (assets/steps.js).
  playButton = make("button", { type: "button", "data-do": "next-play" });
  stepButton = make("button", { type: "button", "data-do": "step", title: "Train for one more epoch" }, "Step");
  rewindButton = make("button", { type: "button", "data-do": "previous-start", title: "Go to epoch 0" }, "Rewind");
  counter = make("b");
  rateMenu = make("select", { "aria-label": "Learning rate" });
  /** @type {number | undefined} The rate that the menu was last set to. */
  shownRate;
  hasPlayed = false;

  /** @param {Player} player */
  constructor(player) {
    this.clock = player.clock;
    const { clock } = player;
    this.playButton.addEventListener("click", () => player.playOrPause());
    this.stepButton.addEventListener("click", () => player.stopAt(clock.epoch + 1));
    this.rewindButton.addEventListener("click", () => player.stopAt(0));
    this.rateMenu.addEventListener("change", () => {
      player.send({ do: "rate-change", epoch: clock.epoch, text: this.rateMenu.value });
      this.shownRate = undefined;
    });

    const epochTip = "An epoch is one pass over all the training ratings.";
    const epoch = make("div", { class: "field counter", title: epochTip }, make("span", {}, "Epoch"), this.counter);
    const rateCaption = make("span", { "aria-hidden": "true" }, "Learning rate");
    const rate = make("div", { class: "field", title: RATE_TIP }, rateCaption, this.rateMenu);
    this.node = make("div", { class: "transport" }, this.playButton, this.stepButton, this.rewindButton, epoch, rate);
  }

  /**
   * @param {Rates | undefined} rates Undefined while there is no run.
   * @param {PlaybackData} data
   */
  draw(rates, { problem, isPresenting }) {
    const { clock } = this;
    setAttributes(this.node, { "data-look": isPresenting ? "steps" : "" });
    if (clock.isPlaying) setText(this.playButton, "Pause");
    else setText(this.playButton, rates && clock.isAtEnd ? "Replay" : "Train");
    this.playButton.disabled = Boolean(problem);
    this.stepButton.disabled = !rates;
    this.rewindButton.disabled = !rates;
    this.rateMenu.disabled = !rates;
    setAttributes(this.stepButton, { "aria-disabled": String(clock.isAtEnd) });
    // In a lecture, the clicker goes on to another entry when these have nothing more to show.
    if (clock.isPlaying) this.hasPlayed = true;
    setAttributes(this.playButton, { "data-is-done": String(this.hasPlayed && clock.isAtEnd && !clock.isPlaying) });
    setAttributes(this.rewindButton, { "data-is-done": String(clock.epoch === 0) });
    setText(this.counter, rates ? `${clock.epoch} of ${clock.last}` : "0");
    if (rates) this.showRate(rates);
  }

  /**
   * Shows the rate that the next epoch uses. The menu is left alone while the reader's own choice is on its way.
   * @param {Rates} rates
   */
  showRate({ options, inForce }) {
    const isAwaitingAnswer = this.node.closest("[data-pending]") !== null && this.rateMenu.options.length > 0;
    if (isAwaitingAnswer && this.shownRate === undefined) return;
    const [, rate] = inForce.findLast(([epoch]) => epoch <= this.clock.epoch) ?? inForce[0];
    const hasNewOptions = setOptions(this.rateMenu, options);
    if (hasNewOptions || rate !== this.shownRate) this.rateMenu.value = String(rate);
    this.shownRate = rate;
  }
}
