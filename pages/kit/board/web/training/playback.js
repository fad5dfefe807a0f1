// Plays a training run. Python sends a recording, with a frame for each epoch (pages/topics/train/dashboard/player.py).
// This script keeps the clock, and has each panel draw the frame that the clock has reached. It computes no metric.

import { setAttributes, setChildren } from "../dom.js";
import { Clock } from "./clock.js";
import { Chart, Legend } from "./curves.js";
import { RankedList } from "./list.js";
import { Scores } from "./scores.js";
import { Story } from "./story.js";
import { Transport } from "./transport.js";
import { Vectors } from "./vectors.js";

/** @import {Axis} from "../axis.js" */
/** @import {Send} from "../types.js" */
/** @import {ChartData, LegendData} from "./curves.js" */
/** @import {ListData} from "./list.js" */
/** @import {ScoresData} from "./scores.js" */
/** @import {Chapter, Waiting} from "./story.js" */
/** @import {Rates} from "./transport.js" */
/** @import {VectorsData} from "./vectors.js" */
/**
 * @typedef {object} Recording A small matrix has `vectors` and `scores`. Other ratings have `rated` and `neighbours`.
 * @property {number} computed The last epoch that it has.
 * @property {number} last The last epoch of the whole run.
 * @property {boolean} isFinished
 * @property {number} epochsASecond
 * @property {Rates} rates
 * @property {Chapter[]} story
 * @property {Record<string, ChartData>} charts
 * @property {Axis} epochAxis
 * @property {LegendData} legend
 * @property {ListData} list
 * @property {VectorsData} [vectors]
 * @property {ScoresData} [scores]
 * @property {ListData} [rated]
 * @property {ListData} [neighbours]
 */
/**
 * @typedef {object} PlaybackData
 * @property {string} key Names the recording. It is empty if there is none.
 * @property {Recording} [recording] Left out if the browser has said that it has the one with this key.
 * @property {number} epoch The one that the browser last reported, or that a link has.
 * @property {{number: number, plays: boolean}} cue When its number changes, go to `epoch`, and play or pause.
 * @property {[user: number, film: number]} [chosen]
 * @property {string} problem Why there is no run.
 * @property {Waiting | null} waiting
 * @property {"whole" | "lists"} view Whether the ratings are a small matrix, which is drawn whole.
 * @property {boolean} isPlain
 * @property {boolean} isPresenting
 */
/** @typedef {{node: HTMLElement, draw: (position: number) => void}} Panel */

const ASK_AGAIN_MS = 150; // for more epochs, after Python has answered
const ASK_AGAIN_WHILE_WAITING_MS = 700;
const SHARE_PLAYED_BEFORE_ASKING = 0.6; // of the epochs in hand
const READING_MS = 4000; // Python's next answer clears an error, so the reader gets this long to read one
const EPOCHS_AHEAD = 100; // that are computed beyond the position, while the run is paused

/**
 * Fills the part's node, and returns the function that updates it.
 * @param {HTMLElement} node
 * @param {Send} send
 * @returns {(data: PlaybackData, settled: boolean) => void}
 */
export function playback(node, send) {
  const player = new Player(node, send);
  return (data, settled) => player.update(data, settled);
}

export class Player {
  clock = new Clock(
    () => this.draw(),
    () => this.report(),
  );
  /** @type {PlaybackData | undefined} */
  data;
  /** @type {Recording | undefined} */
  recording;
  key = "";
  /** @type {Panel[]} Those that show the recording. */
  panels = [];
  askTimer = 0;

  /**
   * @param {HTMLElement} node
   * @param {Send} send
   */
  constructor(node, send) {
    this.node = node;
    this.send = send;
    this.transport = new Transport(this);
    this.story = new Story(send);
    this.vectors = new Vectors();
    this.scores = new Scores((user, film) => this.stopAt(this.clock.epoch, { user, film }));
    this.list = new RankedList("list", 2);
    this.rated = new RankedList("rated", 1, { label: "User", choose: (user) => this.report({ user }) });
    this.neighbours = new RankedList("neighbours", 2, { label: "Film", choose: (film) => this.report({ film }) });
    this.neighbours.addSearch("Search for a film", (text) => send({ do: "write", text }));
    /** @type {Record<string, Chart>} */
    this.charts = {
      loss: new Chart("loss", this),
      quality: new Chart("quality", this),
      raters: new Chart("raters", this),
    };
    this.legend = new Legend();
  }

  // What the reader can do.

  /** Plays, from the beginning if the run has ended. If it is playing already, pauses it. */
  playOrPause() {
    const { clock } = this;
    if (clock.isPlaying) {
      this.stopAt(clock.epoch);
      return;
    }
    if (this.recording && clock.isAtEnd) clock.position = 0;
    clock.play();
    this.askIfNeeded();
  }

  /**
   * Stops at an epoch, and tells Python.
   * @param {number} epoch
   * @param {{user?: number, film?: number, gesture?: string}} more
   */
  stopAt(epoch, more = {}) {
    this.clock.stopAt(Math.min(Math.max(epoch, 0), this.clock.last));
    this.report(more);
  }

  /**
   * Tells Python what is on screen, for the dot product, the tabs and the address.
   * @param {{user?: number, film?: number, gesture?: string}} more
   */
  report(more = {}) {
    this.send({ do: "look", epoch: Math.floor(this.clock.position), has: this.key, ...more });
  }

  // What Python sends.

  /**
   * @param {PlaybackData} data
   * @param {boolean} settled Whether Python has seen every action.
   */
  update(data, settled) {
    const { clock } = this;
    const isNewCue = this.data !== undefined && data.cue.number !== this.data.cue.number;
    const isFirst = this.data === undefined;
    this.data = data;
    if (data.key !== this.key && (data.recording || !data.key)) this.load(data.key, data.recording);
    if (data.chosen && settled) this.showChosen(...data.chosen);

    if (isNewCue || isFirst || (settled && !clock.isPlaying)) clock.stopAt(data.epoch);
    if (data.problem) clock.stopAt(clock.position);
    else if (isNewCue && data.cue.plays) this.playInView();
    this.draw();
    if (settled) this.askIfNeeded();
  }

  /** Plays, and scrolls back to the pictures, since the buttons that give a cue may stand beneath them. */
  playInView() {
    this.clock.play();
    if (this.story.node.getBoundingClientRect().top < 0) this.transport.node.scrollIntoView();
  }

  /**
   * Gives each panel its part of a recording. Without one, only the buttons and the story stay.
   * @param {string} key
   * @param {Recording | undefined} recording
   */
  load(key, recording) {
    this.key = key;
    this.recording = recording;
    this.clock.computed = recording?.computed ?? 0;
    this.clock.last = recording?.last ?? Infinity;
    this.clock.epochsASecond = recording?.epochsASecond ?? 1;
    this.panels = [];
    if (!recording) return;

    if (recording.vectors) this.panels.push(this.vectors.load(recording.vectors));
    if (recording.scores) this.panels.push(this.scores.load(recording.scores));
    if (recording.rated) this.panels.push(this.rated.load(recording.rated));
    if (recording.neighbours) this.panels.push(this.neighbours.load(recording.neighbours));
    this.panels.push(this.list.load(recording.list));
    for (const [name, chart] of Object.entries(recording.charts)) {
      this.panels.push(this.charts[name].load(chart, recording.epochAxis, recording.rates.inForce));
    }
    this.panels.push(this.legend.load(recording.legend));
  }

  /**
   * @param {number} user
   * @param {number} film
   */
  showChosen(user, film) {
    this.vectors.mark(user, film);
    this.scores.mark(user, film);
    this.rated.menu.value = String(user);
    this.neighbours.menu.value = String(film);
  }

  draw() {
    if (!this.node.isConnected && this.clock.isPlaying) this.clock.stopAt(this.clock.epoch); // the page has been left
    if (!this.data) return;
    const { clock, recording, data } = this;
    setChildren(this.node, [this.transport.node, this.story.node, ...this.panels.map((panel) => panel.node)]);
    this.transport.draw(recording?.rates, data);
    this.story.draw(recording?.story ?? [], clock.epoch, data);
    for (const panel of this.panels) panel.draw(clock.shown);
    if (!clock.isPlaying) {
      for (const list of [this.list, this.rated, this.neighbours]) list.putInOrder();
    }

    const dashboard = this.node.closest(".st-key-dashboard"); // its style sheet reads these
    if (!dashboard) return;
    setAttributes(dashboard, { "data-view": data.view });
    dashboard.toggleAttribute("data-playing", clock.isPlaying);
    dashboard.toggleAttribute("data-presenting", data.isPresenting);
  }

  /** Asks Python, after a moment, for epochs that are about to be needed, or for a recording that has gone missing. */
  askIfNeeded() {
    clearTimeout(this.askTimer);
    const { clock, recording, data } = this;
    if (!data || data.problem) return;
    const isFarAhead = !clock.isPlaying && clock.computed >= clock.position + EPOCHS_AHEAD;
    const hasEnough = recording && data.key === this.key && !data.isPlain && (recording.isFinished || isFarAhead);
    this.node.toggleAttribute("data-computing", !hasEnough);
    if (hasEnough) return;
    const ask = () => this.node.isConnected && this.send({ do: "press", button: "more" });
    let delay = data.waiting ? ASK_AGAIN_WHILE_WAITING_MS : ASK_AGAIN_MS;
    if (clock.isPlaying) {
      // In a class, others' requests move the shared run on too. So ask only when the epochs in hand begin to run out.
      const secondsInHand = (clock.computed - clock.position) / clock.epochsASecond;
      delay = Math.max(delay, 1000 * SHARE_PLAYED_BEFORE_ASKING * secondsInHand);
    }
    if (this.node.parentElement?.querySelector(":scope > .note.error")) delay = READING_MS;
    this.askTimer = setTimeout(ask, delay);
  }
}
