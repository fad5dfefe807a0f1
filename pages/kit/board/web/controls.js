// The small parts of a board: a row of buttons, a row of settings, notes to the reader, and large figures.
// Each exported function returns a part, which is an element and a function that updates it from Python's data.
// An update's `settled` says that Python has seen every action, so that its data may replace what was typed.

import { make, rebuiltPart, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";
import { TextBox } from "./text-box.js";

/** @import {Part, Send} from "./types.js" */
/**
 * @typedef {object} Button
 * @property {string} do The name of the action that it sends.
 * @property {string} label
 * @property {string} tip
 * @property {boolean | null} pressed Null unless it is one of a set of buttons, of which one is chosen.
 * @property {boolean} disabled
 * @property {boolean} [folded] Whether it waits behind the button More settings.
 */
/**
 * One setting.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} tip
 * @property {string} text The value, or the key of the chosen option.
 * @property {string} empty What an empty box means.
 * @property {[string, string][]} options The key and the label of each option. With none, the field is a box.
 * @property {boolean} folded Whether it waits behind the button More settings.
 * @property {number} [longest] How many characters a box for text takes. Without it, the box is for a number.
 */

/**
 * Returns a row of buttons, with an optional heading.
 * @param {Send} send
 * @returns {Part<{label: string, look: string, buttons: Button[]}>}
 */
export function buttons(send) {
  const heading = make("strong");
  const node = make("div", { role: "group" });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttonsByName = new Map();

  /**
   * Returns a button that sends its name. If the board has a paste box of that name, the button unfolds that instead.
   * @param {string} name
   */
  function createButton(name) {
    const button = make("button", { type: "button", "data-do": name });
    button.addEventListener("click", () => {
      const pasteBox = node.parentElement?.querySelector(`.paste[data-part="${name}"]`);
      if (pasteBox) {
        pasteBox.dispatchEvent(new Event("unfold"));
      } else {
        send({ do: "press", button: name });
      }
    });
    return button;
  }

  return {
    node,
    update(data) {
      const names = data.buttons.map((button) => button.do);
      const elements = reuseByKey(buttonsByName, names, createButton);
      for (const [index, element] of elements.entries()) {
        const { label, tip, pressed, disabled, folded } = data.buttons[index];
        setText(element, label);
        setAttributes(element, { title: tip, "aria-disabled": String(disabled) });
        element.classList.toggle("folded", Boolean(folded));
        if (pressed !== null) setAttributes(element, { "aria-pressed": String(pressed) });
      }
      setText(heading, data.label);
      setAttributes(node, { "data-look": data.look });
      setChildren(node, data.label ? [heading, ...elements] : elements);
    },
  };
}

/**
 * Returns a button that unfolds something, and folds it again. It shows an arrow, and says which in "aria-expanded".
 * @param {string} label
 * @param {HTMLElement} owner The element that has the class "open" while it is unfolded.
 */
function foldButton(label, owner) {
  const node = make("button", { type: "button", class: "quiet fold", "aria-expanded": "false" }, label);
  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    owner.classList.toggle("open", isOpen);
    setAttributes(node, { "aria-expanded": String(isOpen) });
  }
  node.addEventListener("click", () => setOpen(!owner.classList.contains("open")));
  return { node, setOpen };
}

/**
 * Returns the button Examples, and the row of cases that it unfolds. The row unfolds by itself when a case opens.
 * @param {Send} send
 * @returns {Part<{buttons: Button[], startsOpen: boolean}>}
 */
export function cases(send) {
  const row = buttons(send);
  row.node.className = "buttons";
  const node = make("div");
  const fold = foldButton("Examples", node);
  node.append(fold.node, row.node);
  // At the bottom of the screen, the row would unfold out of sight.
  fold.node.addEventListener("click", () => row.node.scrollIntoView({ block: "nearest" }));
  let wasWantedOpen = false;
  return {
    node,
    update(data, settled) {
      const isWantedOpen = data.startsOpen || data.buttons.some((button) => button.pressed);
      if (isWantedOpen && !wasWantedOpen) fold.setOpen(true);
      wasWantedOpen = isWantedOpen;
      row.update({ label: "", look: "cases", buttons: data.buttons }, settled);
    },
  };
}

/**
 * Returns one setting: a caption over a menu if it has options, and over a box if it has none.
 * @param {Field} field
 * @param {Send} send
 * @returns {Part<Field>}
 */
function createField({ name, options, longest }, send) {
  const box = new TextBox({ isNumber: !longest }, (text) => send({ do: "set", field: name, text }));
  if (longest) box.node.maxLength = longest;

  const menu = make("select");
  for (const [value, label] of options) {
    menu.append(make("option", { value }, label));
  }
  menu.addEventListener("change", () => send({ do: "set", field: name, text: menu.value }));

  const input = options.length > 0 ? menu : box.node;
  const caption = make("span", { "aria-hidden": "true" });
  const about = make("small"); // the tip, for a page whose style sheet shows it in full
  const node = make("div", { class: "field" }, caption, input, about);
  return {
    node,
    update({ label, tip, text, empty, folded }, settled) {
      setText(caption, label);
      setText(about, tip);
      setAttributes(node, { title: tip });
      setAttributes(input, { "aria-label": label });
      box.node.placeholder = empty;
      node.classList.toggle("folded", folded);
      if (settled) {
        menu.value = text;
        box.show(text);
      }
    },
  };
}

/**
 * Returns a row of settings, with a button More settings. That also unfolds the board's folded parts and buttons.
 * @param {Send} send
 * @returns {Part<{fields: Field[]}>}
 */
export function fields(send) {
  const node = make("div");
  const moreButton = foldButton("More settings", node).node;
  /** @type {Map<string, Part<Field>>} */
  const fieldsByName = new Map();

  return {
    node,
    update(data, settled) {
      const names = data.fields.map((field) => field.name);
      const parts = reuseByKey(fieldsByName, names, (_name, index) => createField(data.fields[index], send));
      for (const [index, part] of parts.entries()) {
        part.update(data.fields[index], settled);
      }
      const hasFoldedPart = node.dataset.part === "settings" && node.parentElement?.querySelector(":scope > .folded");
      moreButton.hidden = !hasFoldedPart && !data.fields.some((field) => field.folded);
      const fieldNodes = parts.map((part) => part.node);
      setChildren(node, [...fieldNodes, moreButton]);
    },
  };
}

/**
 * Returns a list of notes. Each has a level (info, warning or error) and a text.
 * @returns {Part<{notes: [string, string][]}>}
 */
export function notes() {
  const node = make("div", { role: "status" });
  return rebuiltPart(node, (data) => data.notes.map(([level, text]) => make("p", { class: `note ${level}` }, text)));
}

/**
 * Returns a row of figures. Each has a label, a value and a remark.
 * @returns {Part<{look: string, figures: [string, string, string][]}>}
 */
export function figures() {
  const node = make("div", { role: "status" });
  return rebuiltPart(node, (data) =>
    data.figures.map(([label, value, remark]) => {
      const children = [make("span", {}, label), " ", make("b", {}, value), make("small", {}, remark)];
      return make("div", { class: data.look }, ...children);
    }),
  );
}
