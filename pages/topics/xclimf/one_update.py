"""The lesson on one update of xCLiMF. Users and items are points on a plane, and each update moves one of them.

The sums are in recsys_core/recommenders/xclimf/walkthrough.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pages.kit import prose
from pages.kit.board import drawing, parts
from pages.kit.board.part import Json, Part
from pages.kit.board.parts import Button
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.working import Working
from pages.kit.session import visit
from pages.kit.state import default
from pages.kit.table import cells, editor
from pages.topics.xclimf.page import ITEMS, USERS, Update
from recsys_core.data import Scale
from recsys_core.practice.offers import Offer
from recsys_core.practice.questions import make_question
from recsys_core.recommenders.xclimf.walkthrough import TrainingPath, walk
from recsys_core.worked import Worked, result

EDITED_FIELDS = ("ratings", "user_factors", "item_factors", "learning_rate", "regularization", "step")
FIRST_STEP = int(Update.control("step").low)
LAST_STEP = int(Update.control("step").high)
LEAST_REACH = 1.5  # the axes run at least this far from 0, in both directions
GUESS_TOLERANCE = 0.25  # the share by which a room's guess may miss


@dataclass(frozen=True)
class Side:
    """The users or the items."""

    field: str  # the name of the field of Update that holds their starting vectors
    noun: str
    names: Sequence[str]
    css_class: str

    def handle_name(self, name: str) -> str:
        return f"{self.field} {name}"


SIDES = (Side("user_factors", "user", USERS, "blue"), Side("item_factors", "item", ITEMS, "orange square"))


@dataclass(frozen=True)
class UpdateSolution:
    state: Update
    worked: Worked[TrainingPath]  # whose value is the loss after the update


def solve(_: None, state: Update) -> UpdateSolution:
    """Make the updates up to the chosen one, and return that one worked out."""
    worked = walk(
        state.ratings, state.user_factors, state.item_factors, state.learning_rate, state.regularization, state.step
    )
    return UpdateSolution(state, worked)


def working(solution: UpdateSolution) -> Working:
    """Return the update's steps, with which vector moves and how the loss changes."""
    training = solution.worked.intermediates
    epochs_done, updates_done = divmod(solution.state.step - 1, training.per_epoch)
    which = f"Epoch {epochs_done + 1}, update {updates_done + 1} of {training.per_epoch}"
    return Working(
        figures=[],
        calculations=[solution.worked],
        heading=f"{which}: the vector of {training.name} moves.",
        verdict=f"The loss goes from {result(training.loss_before)} to {result(solution.worked.value)}.",
        asked="The fall in loss",
    )


def question(solution: UpdateSolution) -> Offer:
    """Return a question that asks for a guess, since the loss is too long to work out in a lecture."""
    state = solution.state
    worked = solution.worked
    training = worked.intermediates
    task = (
        f"The loss is {result(training.loss_before)}. Now the vector of {training.name} moves, with a learning rate of "
        f"{state.learning_rate:g} and a regularisation of {state.regularization:g}. "
        "By how much does the loss fall? Guess. A rise is negative."
    )
    ratings = []  # a cell for each row of the working's table, which has the users and then the items
    for _, *stars in state.ratings:
        ratings.append(", ".join(f"{item}: {given:g}" for item, given in zip(ITEMS, stars) if given is not None))
    ratings += ["" for _ in ITEMS]
    table = {**worked.table, "Ratings": ratings}
    fall = training.loss_before - worked.value
    steps = [replace(worked, formula="")]
    return Offer(make_question("The fall in loss", fall, task, table, steps, relative_tolerance=GUESS_TOLERANCE))


def board(scene: Scene[None, Update, UpdateSolution]) -> list[Part]:
    """Return the buttons that step through the updates, the plane, the ratings, and the starting vectors."""
    state = scene.settings
    drawn = [_step_buttons(state.step)]
    if scene.result:
        drawn.append(_plane(scene.result.worked.intermediates))
    drawn += [
        editor.matrix(Update, "ratings", "Ratings", Scale(), hint="Stars from 0 to 5. An empty cell is not rated."),
        parts.fields({"learning_rate": state, "regularization": state}, visit.setter(Update)),
        scene.notes,
        parts.tools({(Update, name) for name in EDITED_FIELDS}, _reset),
    ]
    for side in SIDES:
        title = f"Starting vectors of the {side.noun}s"
        hint = f"Where each {side.noun} starts"
        drawn.append(editor.matrix(Update, side.field, title, None, hint=hint, css_class="narrow"))
    return drawn


def _reset() -> None:
    visit.edit(Update, **{name: getattr(default(Update), name) for name in EDITED_FIELDS})


def _step_buttons(step: int) -> Part:
    is_first = step == FIRST_STEP
    is_last = step == LAST_STEP
    buttons = [
        Button("back", "Back", "To the update before", partial(_go_by, -1), disabled=is_first),
        Button("next", "Next update", "Move one more vector", partial(_go_by, 1), disabled=is_last),
        Button("ten", "Ten more", "Make ten updates", partial(_go_by, 10), disabled=is_last),
        Button("again", "Start again", "To the first update", partial(_go_by, -LAST_STEP), disabled=is_first),
    ]
    return parts.buttons("stepper", buttons)


def _go_by(updates: int) -> None:
    """Go so many updates forward, or back for a negative number, but never past the first or the last."""
    wanted = visit.state(Update).step + updates
    visit.edit(Update, step=min(max(wanted, FIRST_STEP), LAST_STEP))


def _plane(training: TrainingPath) -> Part:
    """Return the plane. A hollow handle is where a vector starts, and a dot is where it has got to."""
    user_paths = np.array([users for users, _ in training.path])  # by update, then vector, then coordinate
    item_paths = np.array([items for _, items in training.path])
    furthest = max(abs(user_paths).max(), abs(item_paths).max())
    with_margin = 1.2 * furthest
    reach = max(LEAST_REACH, np.ceil(2 * with_margin) / 2)  # rounded up to a multiple of 0.5

    shapes = [
        drawing.line([(-reach, 0), (reach, 0)], "grey thin"),
        drawing.line([(0, -reach), (0, reach)], "grey thin"),
    ]
    handles = []
    for side, paths in zip(SIDES, (user_paths, item_paths)):
        for index, name in enumerate(side.names):
            path = paths[:, index].round(4).tolist()
            shapes += _trail(path, name, side.css_class)
            label = f"Where {side.noun} {name} starts. Drag it, or use the arrow keys"
            words = name if path[0] == path[-1] else ""  # once the vector has moved, its dot has the name
            handles.append(drawing.handle(side.handle_name(name), label, path[0], f"{side.css_class} hollow", words))

    # Only one vector moves in an update. So the change between the last two positions of all of them is its move.
    distance = sum(np.linalg.norm(paths[-1] - paths[-2]) for paths in (user_paths, item_paths))
    legend = {
        "blue round": "Users",
        "orange": "Items",
        "green round": f"This update: {training.name} moves by {distance:.3f}",
    }
    x_axis = drawing.axis(-reach, reach, "factor x", ticks=4)
    y_axis = drawing.axis(-reach, reach, "factor y", ticks=4)
    return drawing.plot("vectors", (x_axis, y_axis), shapes, prose.section("plane"), legend, handles, _start_at)


def _trail(path: list[drawing.Point], name: str, css_class: str) -> list[Json]:
    """Return the shapes of one vector: a line from the origin, its path so far, and its move in this update if any."""
    end = path[-1]
    shapes = [drawing.line([(0, 0), end], f"{css_class} thin dashed"), drawing.line(path, css_class)]
    if path[0] != end:
        shapes.append(drawing.dot(end, css_class, name))
    if path[-2] != end:
        shapes += [drawing.line(path[-2:], "green thick"), drawing.dot(end, "green ring")]
    return shapes


def _start_at(handle: str, point: drawing.Point) -> None:
    """Make the vector whose handle was dragged start at this point."""
    for side in SIDES:
        rows = cells.lines(getattr(visit.state(Update), side.field))
        for index, name in enumerate(side.names):
            if side.handle_name(name) == handle:
                rows[index] = cells.Line((name, *point), rows[index].id)
                visit.edit(Update, **{side.field: tuple(rows)})


LESSON = Lesson(solve=solve, board=board, working=working, question=question)
