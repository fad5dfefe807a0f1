// The types that all parts of a board share. This file has no code: only the type checker reads it.

/**
 * What a part asks Python to do. pages/kit/board/mount.py has the same fields.
 * @typedef {object} Action
 * @property {string} do
 * @property {string} [row]
 * @property {number} [column]
 * @property {string} [text]
 * @property {number} [place]
 * @property {string[]} [order]
 * @property {string} [gesture] Actions of one gesture, such as a drag, replace each other and are undone as one.
 */

/**
 * Sends an action to Python.
 * @typedef {(action: Action) => void} Send
 */

/**
 * One piece of a board, such as a table or a row of buttons. `update` makes its `node` show Python's data.
 * `settled` says that Python has seen every action, so that its data may replace what was typed or dragged.
 * @template Data
 * @typedef {{node: HTMLElement, update: (data: Data, settled: boolean) => void}} Part
 */

export {};
