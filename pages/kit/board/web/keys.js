// Moving about a table as in a spreadsheet.

/** @import {Row} from "./row.js" */

/**
 * @param {HTMLElement} node
 * @param {() => Row[]} shown The rows as they stand on screen.
 * @param {(row: Row, by: number) => void} shift Moves a row up or down the list.
 */
export function spreadsheetKeys(node, shown, shift) {
  /**
   * A typed prediction can send its row to another rank. Someone who is typing down a column must still meet each row
   * once, so they go through the rows in the order that these had when they began.
   * @type {Row[]}
   */
  let tour = [];
  let isStepping = false;
  node.addEventListener("focusin", () => {
    if (!isStepping) tour = [];
  });

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const { key, target, shiftKey, altKey } = event;
    const rows = shown();
    const row = rows.find((each) => target instanceof Node && each.node.contains(target));
    if (!row || !(target instanceof HTMLElement) || event.isComposing || event.ctrlKey || event.metaKey) return;
    const column = row.stops.indexOf(target);
    if (column < 0) return;
    const vertical = { ArrowUp: -1, ArrowDown: 1 }[key] ?? 0;
    const box = row.boxes.find((each) => each.node === target);

    if (vertical && (altKey || target === row.grip)) {
      event.preventDefault();
      box?.commit();
      tour = [];
      shift(row, vertical);
      return;
    }
    if (vertical && !box?.isDirty) tour = [];
    tour = [...new Set([...tour, ...rows])].filter((each) => rows.includes(each));
    const neighbour = (/** @type {number} */ by) => tour[tour.indexOf(row) + by];
    const onward = shiftKey ? -1 : 1;

    /** @type {HTMLElement | undefined} */
    let next;
    if (vertical || (key === "Enter" && box)) {
      box?.commit();
      next = neighbour(vertical || onward)?.stops[column] ?? target;
    } else if (key === "Tab" && box) {
      next = row.cells[row.cells.indexOf(box.node) + onward] ?? neighbour(onward)?.cells.at(shiftKey ? -1 : 0);
    } else if (!shiftKey && !altKey && ["ArrowLeft", "ArrowRight"].includes(key) && isAtEdge(target, key)) {
      next = row.stops[column + (key === "ArrowLeft" ? -1 : 1)];
    }
    if (!next) return;
    event.preventDefault();
    isStepping = true;
    next.focus();
    isStepping = false;
  }
  node.addEventListener("keydown", pressed);
}

/**
 * Whether an arrow should leave the cell: it is selected whole, or the caret has nowhere to go.
 * @param {HTMLElement} target
 * @param {string} key
 */
function isAtEdge(target, key) {
  if (!(target instanceof HTMLInputElement)) return true;
  return key === "ArrowLeft" ? target.selectionStart === 0 : target.selectionEnd === target.value.length;
}
