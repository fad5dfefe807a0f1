// The types that all parts of a board share. This file has no code: only the type checker reads it.

/**
 * What a part asks Python to do. pages/kit/board/actions.py has a class for each, and says what its fields mean.
 * Actions with one `gesture`, such as those of a drag, replace each other and are undone as one.
 * @typedef {(ControlAction | TableAction | ListAction | TrainingAction | RoomAction) & {gesture?: string}} Action
 */

/**
 * @typedef {{do: "press", button: string}
 *   | {do: "set", field: string, text: string}
 *   | {do: "choose", place: number}
 *   | {do: "slide" | "write", text: string}
 *   | {do: "move", handle: string, x: number, y: number}} ControlAction
 */

/**
 * @typedef {{do: "cell", row: string, column: number, text: string}
 *   | {do: "paste", row: string, column: number, text: string, order: string[]}
 *   | {do: "add" | "remove", row: string}} TableAction
 */

/**
 * @typedef {{do: "rank" | "sink", row: string, place: number}
 *   | {do: "cut" | "rename", text: string}
 *   | {do: "drop"}} ListAction
 */

/**
 * @typedef {{do: "add-film" | "rename-film" | "remove-film", column?: number, text?: string}
 *   | {do: "hold", row: string, column: number, is_held_out: boolean}
 *   | {do: "look", epoch?: number, user?: number, film?: number, has?: string}
 *   | {do: "rate-change", epoch: number, text: string}} TrainingAction
 */

/**
 * @typedef {{do: "hello", badge: string}
 *   | {do: "answer", activity: number, text: string}
 *   | {do: "rate", activity: number, item: number, stars: number}} RoomAction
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
