// A row of buttons that step through something, with a button Play. While it plays, it presses Next again and again.
// Python works out every step, and the next one is asked for only once the last one has been shown.

import { buttons } from "./controls.js";
import { make, prefersReducedMotion, setText } from "./dom.js";

/** @import {Button} from "./controls.js" */
/** @import {Part, Send} from "./types.js" */
/** @typedef {{buttons: Button[], isAtEnd: boolean, canPlay: boolean}} PlayerData */

const STEP_MS = 1000;
const STEP_WITHOUT_MOTION_MS = 1600; // nothing glides then, so the eye needs longer to find what has changed
const CONTROLS = "button, input, select, a, summary, label";

/**
 * Returns the buttons. Python must offer one that is called "next", and must also answer a press of "restart".
 * @param {Send} send
 * @returns {Part<PlayerData>}
 */
export function player(send) {
  return new Player(send);
}

class Player {
  playButton = make("button", { type: "button", "data-do": "play" }, "Play");
  isPlaying = false;
  isAtEnd = false;
  timer = 0;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.stepButtons = buttons(send);
    this.stepButtons.node.className = "buttons";
    this.node = make("div", {}, this.stepButtons.node, make("div", { class: "buttons" }, this.playButton));
    this.playButton.addEventListener("click", () => (this.isPlaying ? this.pause() : this.play()));
  }

  /**
   * Shows Python's data. While it plays, this sets the time for the next step.
   * @param {PlayerData} data
   * @param {boolean} settled
   */
  update(data, settled) {
    this.stepButtons.update({ label: "", look: "stepper", buttons: data.buttons }, settled);
    this.isAtEnd = data.isAtEnd;
    this.playButton.disabled = !data.canPlay;
    if (!this.isPlaying || !settled) return;
    if (data.isAtEnd || !data.canPlay) {
      this.pause();
    } else if (!this.timer) {
      this.timer = setTimeout(() => this.step(), prefersReducedMotion() ? STEP_WITHOUT_MOTION_MS : STEP_MS);
    }
  }

  play() {
    this.isPlaying = true;
    setText(this.playButton, "Pause");
    addEventListener("pointerdown", this.pauseForOtherControl, { capture: true });
    addEventListener("keydown", this.pauseForOtherControl, { capture: true });
    this.send({ do: "press", button: this.isAtEnd ? "restart" : "next" });
  }

  pause() {
    this.isPlaying = false;
    setText(this.playButton, "Play");
    removeEventListener("pointerdown", this.pauseForOtherControl, { capture: true });
    removeEventListener("keydown", this.pauseForOtherControl, { capture: true });
    clearTimeout(this.timer);
    this.timer = 0;
  }

  /** Asks for the next step, unless nobody can see it. */
  step() {
    this.timer = 0;
    if (this.node.isConnected && !document.hidden) {
      this.send({ do: "press", button: "next" });
    } else {
      this.pause();
    }
  }

  /**
   * Pauses when the reader turns to any other control, so that the page holds still while they use it.
   * @param {Event} event
   */
  pauseForOtherControl = ({ target }) => {
    const control = target instanceof Element ? target.closest(CONTROLS) : null;
    if (control && control !== this.playButton) this.pause();
  };
}
