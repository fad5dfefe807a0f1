"""The lesson on collaborative filtering: one prediction from the nearest neighbours.

The calculations are in recsys_core/experiments/neighbours/. This module puts the board together.
"""

from dataclasses import replace

from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.page import lesson_page
from pages.kit.state import State, default, is_at_default
from pages.kit.topic import EndExercise
from pages.topics.neighbours import edits, evaluation, grid, own_number, pictures, solution, written
from pages.topics.neighbours.solution import NeighbourSolution
from pages.topics.neighbours.states import EXAMPLE, FIRST_ITEMS, NeighbourSettings, OwnNumber, TypedMatrix
from recsys_core.experiments.neighbours import questions, symbols, working
from recsys_core.experiments.neighbours.method import NeighbourMethod
from recsys_core.messages import Level, Note

NeighbourScene = Scene[TypedMatrix, NeighbourSettings, NeighbourSolution]

MAIN_SETTINGS = ("by", "similarity", "neighbours")
CONVENTIONS = ("centred", "means", "blanks", "negatives")
SETTING_OF_STEP = {"similarity": "similarity", "neighbours": "neighbours", "mean": "centred", "items": "by"}
PASTE_EXAMPLES = [
    ("Ann: 5, 3, ?", "Write one line for each user. The cell with ? is predicted"),
    ("Bob: 3, -, 2", "A dash is a missing rating"),
    ("A table", "Copy it from a spreadsheet, a slide or a web page, with or without its names"),
]


def board(scene: NeighbourScene) -> list[Part]:
    """Return the parts of the board, from the top."""
    found = scene.result
    shows_means = scene.visible.steps > 0
    shows_neighbours = False
    if found:  # a presenter shows them with their step, which is the last one but for the prediction's own
        shows_neighbours = scene.visible.steps >= len(found.worked.steps) - (1 if found.prediction.is_defined else 0)

    matrix = grid.part(scene.table, scene.settings.cell(scene.table), found, shows_means, shows_neighbours)
    drawn = [matrix]
    is_guided = _is_guided(scene)  # if so, each step has only the plot that it is about
    if found and (scene.step == "similarity" or not is_guided):
        drawn += pictures.pair_plot(found, shows_means)
    if found and scene.visible.result:
        if not found.prediction.is_defined:
            drawn.append(_why_undefined(found))
        elif scene.step != "similarity" or not is_guided:
            drawn.append(pictures.number_line(found))
    if scene.visible.result or not found:  # the notes may give the result away
        drawn.append(scene.notes)
    drawn.append(_settings(scene))
    if found and scene.settings.all_pairs and scene.visible.result:
        drawn.append(pictures.all_pairs(scene.table.ratings(), found.prediction.method))
    if found and scene.visible.result:
        drawn += [own_number.box(may_be_folded=is_guided), *own_number.reply(found.prediction, found.compared)]

    paste = Button("paste", "Paste a matrix", "Paste a rating matrix from your book or your course")
    swap_tip = "Use this if the rows of your matrix are items"
    swap = Button("turn", "Swap rows and columns", swap_tip, edits.swap_users_and_items, is_folded=is_guided)
    paste_box = parts.paste_box(
        "matrix", "The matrix", "Ann: 5, 3, ?\nBob: 3, -, 2", PASTE_EXAMPLES, edits.paste_matrix
    )
    return [*drawn, EXAMPLE.tools(paste, swap), paste_box]


def _is_guided(scene: NeighbourScene) -> bool:
    """Return whether the reader follows the guide. Someone who has brought their own matrix needs more controls."""
    return scene.step is not None and scene.table.items == FIRST_ITEMS


def _why_undefined(found: NeighbourSolution) -> Part:
    words = f"There is no prediction. {working.why_undefined(found.prediction)}"
    return parts.notes([Note(words, Level.WARNING)], name="undefined")


def _settings(scene: NeighbourScene) -> Part:
    """Return the settings. Each waits under More settings, until a step needs it or it differs from its default."""
    settings = scene.settings
    used = NeighbourMethod(by="item", similarity=settings.similarity).used_choices()
    shown: dict[str, State] = {name: settings for name in (*MAIN_SETTINGS, *CONVENTIONS) if name in used}
    shown |= dict.fromkeys(written.SCALE, scene.table)
    shown["all_pairs"] = settings
    needed = [] if _is_guided(scene) else list(MAIN_SETTINGS)
    if scene.step in SETTING_OF_STEP:
        needed.append(SETTING_OF_STEP[scene.step])
    foldable = (*MAIN_SETTINGS, *CONVENTIONS, "all_pairs")
    folded = [name for name in foldable if name not in needed and is_at_default(settings, name)]
    if scene.result and scene.table.scale == default(TypedMatrix).scale:  # with no result, the scale may be the cause
        folded += written.SCALE
    return parts.fields(shown, edits.set_field, folded)


def formula(settings: NeighbourSettings) -> str:
    return symbols.formula(NeighbourMethod(by=settings.by, centred=settings.centred, negatives=settings.negatives))


LESSON = Lesson(
    solve=solution.solve,
    board=board,
    beneath=lambda scene: [replace(evaluation.buttons(), is_folded=_is_guided(scene))],
    working=solution.working,
    formula=formula,
    symbols=lambda settings: f"symbols-{settings.by}" if settings.centred else f"symbols-{settings.by}-ratings",
    chart=pictures.chart,
    question=lambda found: questions.offer(found.prediction),
)
_PAGE = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Neighbours",
    title="Collaborative filtering with neighbours",
    place=62,
    exercise=EndExercise("neighbours", level=2),
    section="Models",
)
TOPIC = replace(
    _PAGE, states=(*_PAGE.states, OwnNumber), read_written_link=written.read_link, written_parameters=("neighbours",)
)
