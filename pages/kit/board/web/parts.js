// Every type of part that a board can hold, under the name that Python gives the type.

import { buttons, choices, copy, fields, figures, notes, paste } from "./controls.js";
import { histogram } from "./histogram.js";
import { readout } from "./pictures.js";
import { plot, slider } from "./plot.js";
import * as room from "./room.js";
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
  ...room,
};
