// Every type of part that a board can hold. A board is a list of parts that Python describes, such as a table and a row
// of buttons. To draw one, the board looks up its type here, and calls that function to get its element.

import { choices } from "./choices.js";
import { copy, paste } from "./clipboard.js";
import { buttons, fields, figures, notes } from "./controls.js";
import { histogram } from "./histogram.js";
import { plot } from "./plot.js";
import { readout } from "./readout.js";
import { badge, ballot, entry } from "./room-inputs.js";
import { matrix, sentence, tally, turnout } from "./room-results.js";
import { slider } from "./slider.js";
import { table } from "./table.js";

/** @import {Part, Send} from "./types.js" */

/** @type {Record<string, (send: Send) => Part<any>>} */
export const PART_TYPES = {
  buttons,
  choices,
  copy,
  fields,
  figures,
  histogram,
  notes,
  paste,
  plot,
  readout,
  slider,
  table,
  // Those of a live room
  badge,
  ballot,
  entry,
  matrix,
  sentence,
  tally,
  turnout,
};
