// Puts the name of each arrow beside its tip, so that it covers the other names and tips as little as possible.

/** @typedef {{across: number, down: number}} Place Shares of the plane's width and height, from its top left. */
/** @typedef {{caption: HTMLElement, tip: Place & {angle: number}}} Labelled */
/** @typedef {{x: number, y: number, width: number, height: number}} Box Its middle and its size, in pixels. */

/** The places that are tried round a tip, in eighths of a turn from where the arrow points. The first is the best. */
const TURNS = [0, 1, -1, 2, -2, 3, -3];
const TIP_PX = 14; // the size of the space that a tip needs
const MOST_COVERED = 0.4; // with more than this share of it covered, a name cannot be read, and is left out

/**
 * Moves each caption to the best place round its tip.
 * @param {Labelled[]} arrows
 * @param {Place[]} keptClear Other places that should not be covered.
 * @param {HTMLElement} plane
 */
export function placeLabels(arrows, keptClear, plane) {
  const size = plane.clientWidth;
  const wholePlane = { x: size / 2, y: size / 2, width: size, height: size };
  /** @param {Place} place */
  const boxAt = ({ across, down }) => ({ x: size * across, y: size * down, width: TIP_PX, height: TIP_PX });
  const tips = arrows.map(({ tip }) => boxAt(tip));
  const sizes = arrows.map(({ caption }) => ({ width: caption.offsetWidth, height: caption.offsetHeight }));
  /** @type {Box[]} */
  const taken = [...tips, ...keptClear.map(boxAt)];

  /**
   * Returns the area of a box that covers something else, or lies outside the plane.
   * @param {Box} box
   */
  function badArea(box) {
    const outside = box.width * box.height - overlap(box, wholePlane);
    return Math.round(taken.reduce((sum, other) => sum + overlap(box, other), outside));
  }

  for (const [index, { caption, tip }] of arrows.entries()) {
    const candidates = TURNS.map((turn) => boxBeside(tips[index], sizes[index], tip.angle + (turn * Math.PI) / 4));
    const [best] = candidates.sort((a, b) => badArea(a) - badArea(b)); // equally good ones keep their order
    const isReadable = badArea(best) <= MOST_COVERED * best.width * best.height;
    if (isReadable) taken.push(best);
    caption.style.visibility = isReadable ? "" : "hidden";
    caption.style.translate = `calc(${best.x - tips[index].x}px - 50%) calc(${best.y - tips[index].y}px - 50%)`;
  }
}

/**
 * Returns a box of this size that just touches a tip, in the direction of an angle.
 * @param {Box} tip
 * @param {{width: number, height: number}} size
 * @param {number} angle
 */
function boxBeside(tip, { width, height }, angle) {
  const across = Math.cos(angle);
  const down = Math.sin(angle);
  const stretch = 1 / Math.max(Math.abs(across), Math.abs(down)); // from a circle out to a square
  const x = tip.x + (stretch * across * (width + tip.width)) / 2;
  const y = tip.y + (stretch * down * (height + tip.height)) / 2;
  return { x, y, width, height };
}

/**
 * Returns the area that two boxes share.
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const width = Math.min(a.x + a.width / 2, b.x + b.width / 2) - Math.max(a.x - a.width / 2, b.x - b.width / 2);
  const height = Math.min(a.y + a.height / 2, b.y + b.height / 2) - Math.max(a.y - a.height / 2, b.y - b.height / 2);
  return Math.max(0, width) * Math.max(0, height);
}
