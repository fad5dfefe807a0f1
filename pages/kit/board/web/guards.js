// Two things that every board does: it is not redrawn while it is pressed, and it has the usual keys for Undo and Redo.

const LONGEST_HOLD_MS = 600;

/**
 * Knows whether the pointer is pressed on a board, which must not be redrawn meanwhile.
 * Pressing a button sends the cell that was being typed. If Python's answer moved the button before the pointer was
 * lifted, the click would miss it.
 */
export class PressWatcher {
  isPressed = false;

  /**
   * @param {HTMLElement} board
   * @param {() => void} onRelease Called when the board may be redrawn again.
   */
  constructor(board, onRelease) {
    this.onRelease = onRelease;
    board.addEventListener("pointerdown", (event) => this.press(event));
  }

  /**
   * Starts a press, unless it is the start of a drag, which the board must follow as it goes.
   * @param {PointerEvent} event
   */
  press(event) {
    const isOnSlider = event.target instanceof HTMLInputElement && event.target.type === "range";
    const isDrag = event.defaultPrevented || isOnSlider; // whatever starts a drag calls preventDefault
    if (isDrag) return;
    this.isPressed = true;
    const timer = setTimeout(() => this.release(), LONGEST_HOLD_MS);
    const releaseAfterClick = () => {
      clearTimeout(timer);
      setTimeout(() => this.release()); // a timer with no delay runs just after the click
    };
    addEventListener("pointerup", releaseAfterClick, { once: true });
  }

  /** Ends the press, if it has not ended yet. */
  release() {
    if (!this.isPressed) return;
    this.isPressed = false;
    this.onRelease();
  }
}

/**
 * Makes Ctrl+Z press a board's Undo, and Ctrl+Y or Ctrl+Shift+Z its Redo. A box with unsent text keeps its own undo.
 * @param {HTMLElement} board
 */
export function addUndoKeys(board) {
  board.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(key);
    // text-box.js sets "data-typing" on a box while its text is unsent.
    const isTyping = event.target instanceof Element && event.target.matches("[data-typing], textarea");
    if (!isShortcut || isTyping) return;
    event.preventDefault();
    const isRedo = key === "y" || event.shiftKey;
    const button = board.querySelector(isRedo ? "[data-do=redo]" : "[data-do=undo]");
    if (button instanceof HTMLElement) button.click();
  });
}
