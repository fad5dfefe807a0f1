// The parts of a phone's board that are only read, such as paragraphs, tables, and the steps of a calculation.
// pages/topics/room/phone/pictures.py says what the data of each means.

import { make, rebuiltPart } from "../dom.js";
import { markedText } from "../marked-text.js";

/** @import {Part} from "../types.js" */
/** @typedef {{letter: string, html: string, count: number, share: number, isRight: boolean}} CountedOption */

/**
 * Returns a formula. Python wrote its MathML from our own LaTeX, in which a typed name has only letters and digits.
 * @param {string} mathml
 */
function formula(mathml) {
  const node = make("span", { class: "formula" });
  node.innerHTML = mathml;
  return node;
}

/**
 * Returns a lecturer's own words. Python wrote their HTML from Markdown, and everything that was typed is text in it.
 * @param {string} html
 */
export function lecturerWords(html) {
  const node = make("span", { class: "words" });
  node.innerHTML = html;
  return node;
}

/** @returns {Part<{text: string}>} */
function heading() {
  return rebuiltPart(make("h2"), ({ text }) => [text]);
}

/**
 * Returns a question's title, the lecturer's words, and the task. A formula follows each piece of the task but the last.
 * @returns {Part<{lead: string, html: string, words: string[], formulas: string[]}>}
 */
function task() {
  return rebuiltPart(make("div", { role: "status" }), ({ lead, html, words, formulas }) => {
    const pieces = words.flatMap((text, index) => (index < formulas.length ? [text, formula(formulas[index])] : text));
    return [make("strong", {}, lead), lecturerWords(html), make("p", {}, ...pieces.filter(Boolean))];
  });
}

/** @returns {Part<{html: string}>} */
function explanation() {
  return rebuiltPart(make("div"), ({ html }) => (html ? [lecturerWords(html)] : []));
}

/**
 * Returns the options of a question, each with a bar of the students who chose it. `chosen` is this student's letter.
 * @returns {Part<{options: CountedOption[], chosen: string}>}
 */
function votes() {
  return rebuiltPart(make("ul", { "aria-label": "How many students chose each answer" }), ({ options, chosen }) =>
    options.map(({ letter, html, count, share, isRight }) => {
      const words = lecturerWords(html);
      const marks = [];
      if (isRight) marks.push("✓ Correct");
      if (letter === chosen) marks.push("Your answer");
      words.append(make("small", {}, marks.join(" · ")));

      const row = make("li", { class: isRight ? "green" : "grey" });
      row.classList.toggle("chosen", letter === chosen);
      const bar = make("i", { style: `width: ${100 * share}%` });
      row.append(make("b", { class: "letter" }, letter), words, make("b", {}, String(count)), bar);
      return row;
    }),
  );
}

/**
 * Returns a paragraph. A tap on one of its terms shows the definition beneath it, and a second tap hides that.
 * @returns {Part<{text: string, definitions: Record<string, [heading: string, meaning: string]>}>}
 */
function paragraph() {
  return rebuiltPart(make("div"), ({ text, definitions }) => {
    const words = make("p", {}, ...markedText(text));
    const definition = make("p", { class: "definition", role: "status" });
    for (const term of words.querySelectorAll("a")) {
      const [name, meaning] = definitions[term.hash];
      term.addEventListener("click", (event) => {
        event.preventDefault(); // the link leads nowhere
        const isShown = definition.firstChild?.textContent === name;
        if (isShown) definition.replaceChildren();
        else definition.replaceChildren(make("strong", {}, name), meaning);
      });
    }
    return [words, definition];
  });
}

/** @returns {Part<{title: string, headings: string[], rows: string[][]}>} */
function values() {
  const node = make("div", { role: "region", tabindex: "0" }); // a wide table scrolls, and the keys must be able to scroll it
  return rebuiltPart(node, ({ title, headings, rows }) => {
    node.setAttribute("aria-label", title);
    const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
    const body = rows.map((cells) => make("tr", {}, ...cells.map((text) => make("td", {}, text))));
    return [make("table", {}, make("thead", {}, head), make("tbody", {}, ...body))];
  });
}

/** @returns {Part<{steps: [caption: string, lines: string[]][]}>} */
function steps() {
  /** @param {string[]} lines */
  const equation = (lines) => make("div", { tabindex: "0" }, ...lines.map(formula));
  return rebuiltPart(make("ol"), (data) =>
    data.steps.map(([caption, lines]) => make("li", {}, caption, equation(lines))),
  );
}

/** @returns {Part<{text: string, address: string}>} */
function link() {
  return rebuiltPart(make("p"), ({ text, address }) => [make("a", { href: address, target: "_blank" }, text)]);
}

/** @type {Record<string, () => Part<any>>} */
export const READING_TYPES = { explanation, heading, link, paragraph, steps, task, values, votes };

/**
 * Returns a title that unfolds some of the parts above.
 * @returns {Part<{title: string, parts: {type: string}[]}>}
 */
export function fold() {
  return rebuiltPart(make("details"), ({ title, parts }) => {
    const nodes = parts.map((data) => {
      const part = READING_TYPES[data.type]();
      part.node.classList.add(data.type);
      part.update(data, true);
      return part.node;
    });
    return [make("summary", {}, title), ...nodes];
  });
}
