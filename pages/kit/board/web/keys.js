// Lets the keyboard move about a table as in a spreadsheet. The arrows go from cell to cell, Enter goes down a column,
// and Tab goes along a row. Alt with the up or down arrow moves the whole row, as does the arrow alone on its grip.

/** @import {Row} from "./row.js" */

/** @type {Record<string, number | undefined>} */
const ROWS_DOWN = { ArrowUp: -1, ArrowDown: 1 };
/** @type {Record<string, number | undefined>} */
const COLUMNS_RIGHT = { ArrowLeft: -1, ArrowRight: 1 };

export class SpreadsheetKeys {
  /**
   * The order in which the keys visit the rows. A typed prediction can send its row to another rank. Someone who is
   * typing down a column must still meet each row once, so the rows keep the order that they had when the typing began.
   * @type {Row[]}
   */
  typingOrder = [];
  /** True while this class moves the focus. Any other move, such as a click, starts a new typing order. */
  isMovingFocus = false;

  /**
   * @param {HTMLElement} body The element that holds the rows.
   * @param {() => Row[]} getRows Returns the rows as they stand on screen.
   * @param {(row: Row, rowsDown: number) => void} moveRow Moves a row down the list, or up for a negative number.
   */
  constructor(body, getRows, moveRow) {
    this.getRows = getRows;
    this.moveRow = moveRow;
    body.addEventListener("keydown", (event) => this.onKey(event));
    body.addEventListener("focusin", () => {
      if (!this.isMovingFocus) this.typingOrder = [];
    });
  }

  /**
   * Moves the row or the focus, if the key asks for that.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const isShortcut = event.ctrlKey || event.metaKey;
    // `isComposing` is true while several keys build one character, as in Chinese. Those keys belong to the text.
    if (isShortcut || event.isComposing) return;
    const focused = /** @type {HTMLElement} */ (event.target);
    const row = this.getRows().find((candidate) => candidate.node.contains(focused));
    // A row's `arrowStops` are the elements that the arrows visit: its grip, its boxes and its remove button.
    if (!row?.arrowStops.includes(focused)) return;

    const box = row.boxes.find((candidate) => candidate.node === focused);
    const rowsDown = ROWS_DOWN[event.key];
    const isRowMove = event.altKey || focused === row.grip;
    if (rowsDown && isRowMove) {
      event.preventDefault();
      box?.commit();
      this.typingOrder = [];
      this.moveRow(row, rowsDown);
      return;
    }

    // An arrow in a box with no new text (one that is not dirty) follows the order on screen.
    const isOnlyLooking = rowsDown && !box?.isDirty;
    if (isOnlyLooking) this.typingOrder = [];
    this.updateTypingOrder();
    if (rowsDown) box?.commit(); // a box commits by itself on Enter, and on losing the focus

    const destination = this.destination(event, row, focused);
    if (!destination) return;
    event.preventDefault();
    this.isMovingFocus = true;
    destination.focus();
    this.isMovingFocus = false;
  }

  /** Drops from the typing order the rows that have gone, and adds at its end those that it lacks. */
  updateTypingOrder() {
    const rows = this.getRows();
    const remaining = this.typingOrder.filter((row) => rows.includes(row));
    const added = rows.filter((row) => !remaining.includes(row));
    this.typingOrder = [...remaining, ...added];
  }

  /**
   * Returns the element to which a key moves the focus, or nothing if the key is left to the browser.
   * @param {KeyboardEvent} event
   * @param {Row} row
   * @param {HTMLElement} focused
   * @returns {HTMLElement | undefined}
   */
  destination({ key, shiftKey, altKey }, row, focused) {
    const column = row.arrowStops.indexOf(focused);

    const rowsDown = ROWS_DOWN[key];
    if (rowsDown) return this.neighbour(row, rowsDown)?.arrowStops[column] ?? focused;

    const columnsRight = COLUMNS_RIGHT[key];
    if (columnsRight) {
      const leavesCell = !shiftKey && !altKey && isAtEdge(focused, key);
      return leavesCell ? row.arrowStops[column + columnsRight] : undefined;
    }

    if (!(focused instanceof HTMLInputElement)) return undefined;
    const direction = shiftKey ? -1 : 1;
    if (key === "Enter") return this.neighbour(row, direction)?.arrowStops[column] ?? focused;
    if (key === "Tab") return this.nextInput(row, focused, direction);
    return undefined;
  }

  /**
   * Returns the input after this one in reading order, or the one before it, if there is one.
   * @param {Row} row
   * @param {HTMLInputElement} input
   * @param {1 | -1} direction
   */
  nextInput(row, input, direction) {
    const inSameRow = row.editableInputs[row.editableInputs.indexOf(input) + direction];
    if (inSameRow) return inSameRow;
    const nextRowInputs = this.neighbour(row, direction)?.editableInputs ?? [];
    return direction > 0 ? nextRowInputs.at(0) : nextRowInputs.at(-1);
  }

  /**
   * Returns the row that comes so many places later in the typing order, if there is one.
   * @param {Row} row
   * @param {number} rowsDown
   * @returns {Row | undefined}
   */
  neighbour(row, rowsDown) {
    return this.typingOrder[this.typingOrder.indexOf(row) + rowsDown];
  }
}

/**
 * Returns whether a left or right arrow should leave the cell: all its text is selected, or the caret is at that end.
 * @param {HTMLElement} focused
 * @param {string} key
 */
function isAtEdge(focused, key) {
  if (!(focused instanceof HTMLInputElement)) return true;
  if (key === "ArrowLeft") return focused.selectionStart === 0;
  return focused.selectionEnd === focused.value.length;
}
