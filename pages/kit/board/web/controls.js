// The small parts of a board: buttons, settings, notes, figures, a list to choose from, and boxes to paste and copy.

import { Box, make, reuseByKey, setAttributes, setChildren, setText } from "./dom.js";

/** @import {Part, Send} from "./types.js" */
/** @typedef {{do: string, label: string, tip: string, pressed: boolean | null, disabled: boolean}} Button */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} tip
 * @property {string} text The value, or the key of the chosen option.
 * @property {string} empty
 * @property {[string, string][]} options
 * @property {boolean} folded
 * @property {number} [longest] How many characters a box for text takes. Without it, the box is for a number.
 */

/**
 * @param {Send} send
 * @returns {Part<{label: string, look: string, buttons: Button[]}>}
 */
export function buttons(send) {
  const heading = make("strong");
  const node = make("div", { role: "group" });
  /** @type {Map<string, HTMLButtonElement>} */
  const made = new Map();

  /** @param {string} name */
  function create(name) {
    const button = make("button", { type: "button", "data-do": name });
    button.addEventListener("click", () => {
      const box = node.parentElement?.querySelector(`.paste[data-part="${name}"]`);
      if (box) box.dispatchEvent(new Event("unfold"));
      else send({ do: name });
    });
    return button;
  }

  return {
    node,
    update(data) {
      const names = data.buttons.map((each) => each.do);
      const drawn = reuseByKey(made, names, create);
      for (const [index, { label, tip, pressed, disabled }] of data.buttons.entries()) {
        setText(drawn[index], label);
        setAttributes(drawn[index], { title: tip, "aria-disabled": String(disabled) });
        if (pressed !== null) setAttributes(drawn[index], { "aria-pressed": String(pressed) });
      }
      setText(heading, data.label);
      setAttributes(node, { "data-look": data.look });
      setChildren(node, data.label ? [heading, ...drawn] : drawn);
    },
  };
}

/**
 * @param {Field} field
 * @param {Send} send
 */
function oneField({ name, options, longest }, send) {
  const caption = make("span", { "aria-hidden": "true" });
  const box = new Box(!longest, (text) => send({ do: name, text }));
  if (longest) box.node.maxLength = longest;
  const menu = make("select", {}, ...options.map(([value, label]) => make("option", { value }, label)));
  menu.addEventListener("change", () => send({ do: name, text: menu.value }));
  const input = options.length ? menu : box.node;
  const node = make("div", { class: "field" }, caption, input);
  return {
    node,
    /** @type {(data: Field, settled: boolean) => void} */
    update({ label, tip, text, empty, folded }, settled) {
      setText(caption, label);
      setAttributes(node, { title: tip });
      setAttributes(input, { "aria-label": label });
      box.node.placeholder = empty;
      node.classList.toggle("folded", folded);
      if (!settled) return;
      menu.value = text;
      box.show(text);
    },
  };
}

/**
 * @param {Send} send
 * @returns {Part<{fields: Field[]}>}
 */
export function fields(send) {
  const more = make("button", { type: "button", class: "quiet", "aria-expanded": "false" }, "More");
  setAttributes(more, { "aria-label": "More settings", title: "Ties, and the scale of the ratings" });
  const node = make("div");
  more.addEventListener("click", () => setAttributes(more, { "aria-expanded": String(node.classList.toggle("open")) }));
  /** @type {Map<string, ReturnType<typeof oneField>>} */
  const made = new Map();
  return {
    node,
    update(data, settled) {
      const names = data.fields.map(({ name }) => name);
      const drawn = reuseByKey(made, names, (_, index) => oneField(data.fields[index], send));
      for (const [index, field] of drawn.entries()) field.update(data.fields[index], settled);
      more.hidden = !data.fields.some(({ folded }) => folded);
      setChildren(node, [...drawn.map((field) => field.node), more]);
    },
  };
}

/**
 * A part with nothing to type in or to hold, which is built again when its data has changed.
 * @template Data
 * @param {HTMLElement} node
 * @param {(data: Data) => Node[]} build
 * @returns {Part<Data>}
 */
export function rebuilt(node, build) {
  let drawn = "";
  return {
    node,
    update(data) {
      if (drawn === JSON.stringify(data)) return;
      drawn = JSON.stringify(data);
      node.replaceChildren(...build(data));
    },
  };
}

/** @returns {Part<{notes: [string, string][]}>} */
export function notes() {
  return rebuilt(make("div", { role: "status" }), (data) =>
    data.notes.map(([level, text]) => make("p", { class: `note ${level}` }, text)),
  );
}

/** @returns {Part<{look: string, figures: [string, string, string][]}>} */
export function figures() {
  return rebuilt(make("div", { role: "status" }), (data) =>
    data.figures.map(([label, value, remark]) =>
      make("div", { class: data.look }, make("span", {}, label), " ", make("b", {}, value), make("small", {}, remark)),
    ),
  );
}

/**
 * @param {Send} send
 * @returns {Part<{title: string, headings: string[], lines: string[][], footer: string[], chosen: number}>}
 */
export function choices(send) {
  const grid = make("table");
  const node = make("div", { role: "region", tabindex: "0" }, grid);

  /**
   * @param {string[]} line
   * @param {number} place
   */
  function choice([name, ...values], place) {
    const button = make("button", { type: "button", class: "quiet" }, name);
    const row = make("tr", {}, make("th", { scope: "row" }, button), ...values.map((value) => make("td", {}, value)));
    row.addEventListener("click", () => send({ do: "choose", place }));
    return row;
  }

  /** Scrolls the list, and never the page, to the chosen line. */
  function reveal() {
    const line = grid.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
    const frame = node.getBoundingClientRect();
    if (line && (line.top < frame.top || line.bottom > frame.bottom)) {
      node.scrollTop += line.top - frame.top - frame.height / 2;
    }
  }

  /** @type {Part<{headings: string[], lines: string[][], footer: string[]}>} */
  const content = rebuilt(grid, ({ headings, lines, footer }) => [
    make("thead", {}, make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)))),
    make("tbody", {}, ...lines.map(choice)),
    make("tfoot", {}, ...(footer.length ? [make("tr", {}, ...footer.map((value) => make("td", {}, value)))] : [])),
  ]);
  return {
    node,
    update({ title, headings, lines, footer, chosen }) {
      setAttributes(node, { "aria-label": title });
      content.update({ headings, lines, footer }, true);
      for (const [place, button] of grid.querySelectorAll("button").entries()) {
        setAttributes(button, { "aria-pressed": String(place === chosen) });
      }
      requestAnimationFrame(reveal); // when it has been laid out
    },
  };
}

/**
 * Folded away until a button of its name is pressed. It keeps what it could not use, to be put right.
 * @param {Send} send
 * @returns {Part<{label: string, examples: [string, string][], refused: boolean}>}
 */
export function paste(send) {
  const area = make("textarea", { rows: "3", spellcheck: "false", placeholder: "R N R N N" });
  const use = make("button", { type: "button", class: "primary" }, "Use this list");
  /** @type {Part<[string, string][]>} */
  const help = rebuilt(make("dl"), (examples) =>
    examples.flatMap(([text, meaning]) => [make("dt", {}, text), make("dd", {}, meaning)]),
  );
  const node = make("div", { hidden: "" }, make("div", {}, area, use), help.node);
  let isSent = false;

  function fold() {
    const opener = node.parentElement?.querySelector(`[data-do="${node.dataset.part}"]`);
    if (opener instanceof HTMLElement && node.contains(document.activeElement)) opener.focus({ preventScroll: true });
    node.hidden = true;
  }

  node.addEventListener("unfold", () => {
    node.hidden = false;
    area.focus();
    area.select();
    node.scrollIntoView({ block: "nearest" });
  });
  use.addEventListener("click", () => {
    isSent = true;
    send({ do: "paste", text: area.value });
  });
  node.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) use.click();
    if (event.key === "Escape") fold();
  });
  const cancel = make("button", { type: "button" }, "Cancel");
  cancel.addEventListener("click", fold);
  use.after(cancel);
  return {
    node,
    update({ label, examples, refused }, settled) {
      setAttributes(area, { "aria-label": label });
      help.update(examples, true);
      if (isSent && settled && !refused) fold();
      isSent &&= !settled;
    },
  };
}

/** @returns {Part<{label: string, text: string}>} */
export function copy() {
  const code = make("code");
  const button = make("button", { type: "button" });
  const said = make("span", { role: "status" });
  let pressedAt = -Infinity;
  const take = () => {
    // The newer clipboard interface is missing on plain http, which is how a classroom is served.
    getSelection()?.selectAllChildren(code);
    setText(said, document.execCommand("copy") ? "Copied" : "Selected: now press your copy keys");
  };
  button.addEventListener("click", () => {
    pressedAt = performance.now();
    take();
  });
  return {
    node: make("div", {}, make("pre", { tabindex: "0" }, code), button, said),
    update({ label, text }) {
      const isNew = code.textContent !== text;
      setText(code, text);
      if (isNew) setText(said, "");
      if (isNew && performance.now() - pressedAt < 500) take(); // it was on its way at the press
      setText(button, label);
    },
  };
}
