// The box in which a reader types a cell or a setting. It behaves like a cell of a spreadsheet: typing replaces its
// text, Enter or leaving the box commits the change, and Escape takes it back.
//
// To "commit" is to accept the typed text and report it. Until then the box is "dirty".

import { make, setAttributes } from "./dom.js";

export class TextBox {
  /** The text as Python knows it, or soon will. */
  committed = "";
  node = make("input", { type: "text", autocomplete: "off", spellcheck: "false", maxlength: "200" });

  /**
   * @param {{isNumber: boolean}} options
   * @param {(text: string) => void} onCommit Called with the new text, when the reader has finished changing it.
   */
  constructor({ isNumber }, onCommit) {
    this.onCommit = onCommit;
    if (isNumber) setAttributes(this.node, { inputmode: "decimal", class: "number" });
    selectOnFocus(this.node);
    // guards.js reads "data-typing". While it is set, Ctrl+Z undoes the typing, and not the board's last change.
    this.node.addEventListener("input", () => this.node.toggleAttribute("data-typing", this.isDirty));
    this.node.addEventListener("blur", () => this.commit());
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.overwrite(this.committed);
      // `isComposing` is true while several keys build one character, as in Chinese. Enter then only picks it.
      if (event.key === "Enter" && !event.isComposing) this.commit();
    });
  }

  /** Whether the reader has typed something that is not yet committed. */
  get isDirty() {
    return this.node.value !== this.committed;
  }

  /** Reports what the reader has typed, if anything. */
  commit() {
    if (!this.isDirty) return;
    // The text stays the same. This call marks it as committed, and selects it, ready for the next typing.
    this.overwrite(this.node.value);
    this.onCommit(this.committed);
  }

  /**
   * Takes a text from Python, and puts it in the box.
   * If the reader is typing, the box is left alone. The text is only remembered, and Escape will bring it up.
   * @param {string} text
   */
  show(text) {
    if (this.isDirty) {
      this.committed = text;
    } else if (text !== this.committed) {
      this.overwrite(text);
    }
  }

  /**
   * Puts a text in the box and marks it as committed, whatever the reader has typed. It does not call `onCommit`.
   * If the box has the focus, the text is selected.
   * @param {string} text
   */
  overwrite(text) {
    this.committed = text;
    this.node.value = text;
    this.node.removeAttribute("data-typing");
    if (this.node === document.activeElement) this.node.select();
  }
}

/**
 * Makes an input select all of its text when it gets the focus, so that typing replaces the text.
 * @param {HTMLInputElement} input
 */
function selectOnFocus(input) {
  let hadFocus = false;
  input.addEventListener("focus", () => input.select());
  input.addEventListener("mousedown", () => {
    hadFocus = document.activeElement === input;
  });
  // Safari drops the selection at the end of the click that gave the focus. Typing 2 over a 4 would then give 24.
  input.addEventListener("mouseup", (event) => {
    if (!hadFocus) event.preventDefault();
  });
}
