"""A link that is written by hand, such as /neighbours?row=Ann:5,3,?&row=Bob:3,-,2&k=2. See docs/links.md."""

from collections.abc import Mapping

from pages.kit.board import parts
from pages.kit.state import State, default
from pages.topics.neighbours import pasting
from pages.topics.neighbours.states import NeighbourSettings, TypedMatrix
from recsys_core import InputError
from recsys_core.messages import counted

SETTINGS = ("by", "similarity", "neighbours", "means", "blanks", "centred", "negatives", "all_pairs", "row", "column")
SCALE = ("min_rating", "max_rating")
OTHER_NAMES = {"k": "neighbours", "centered": "centred"}
OTHER_TEXTS = {
    ("neighbours", "all"): "",
    ("centred", "1"): "true",
    ("centred", "0"): "false",
    ("all_pairs", "1"): "true",
}


def read_link(parameters: Mapping[str, str], link_states: Mapping[type[State], State]) -> tuple[list[State], list[str]]:
    """Return the states that the link asks for, and a sentence for each part of it that is not used.

    `link_states` has what the rest of the link has opened, such as a case.
    """
    own_matrix = link_states.get(TypedMatrix, default(TypedMatrix))
    settings = link_states.get(NeighbourSettings, default(NeighbourSettings))
    assert isinstance(own_matrix, TypedMatrix) and isinstance(settings, NeighbourSettings)
    given = {OTHER_NAMES.get(name, name): text for name, text in parameters.items()}
    problems = []

    # `row` gives a row of ratings. But beside `column`, a whole number is the row of the cell to predict.
    lines = given.pop("row", "").splitlines()
    if "column" in given:
        given["row"] = next((line for line in lines if line.isdecimal()), "")
        lines = [line for line in lines if not line.isdecimal()]
    if lines:
        try:
            own_matrix = _matrix(lines, given.get("items"))
        except InputError as problem:
            return [], [f"The matrix in the link could not be read, so the page shows the original matrix. {problem}"]
        if settings.case:
            problems.append("The link has both an example and a matrix. To see the matrix, press Back to my table.")

    shown = settings.case or own_matrix
    for name in (*SETTINGS, *SCALE):
        if name not in given:
            continue
        text = OTHER_TEXTS.get((name, given[name].lower()), given[name])
        try:
            if name in SCALE:
                shown = shown.changed(**{name: parts.read_field(TypedMatrix, name, text)})
            else:
                settings = settings.changed(**{name: parts.read_field(NeighbourSettings, name, text)})
        except InputError as problem:
            problems.append(f"A setting in the link was not used. {problem}")
    if settings.similarity == "adjusted" and "by" not in given:
        settings = settings.changed(by="item")

    names_a_cell = "column" in given
    if names_a_cell and settings.cell(shown) != ((settings.row or 0) - 1, (settings.column or 0) - 1):
        problems.append("The link's row and column are not a cell of the matrix. Give both, and count from 1.")
    if settings.case:
        return [own_matrix, settings.changed(case=shown)], problems
    return [shown, settings], problems


def _matrix(lines: list[str], item_names: str | None) -> TypedMatrix:
    matrix = default(TypedMatrix).filled_with(pasting.read_link_rows(lines))
    if item_names is None:
        return matrix
    items = tuple(name.strip() or None for name in item_names.split(","))
    if len(items) != len(matrix.items):
        raise InputError(f"The link names {counted(len(items), 'item')}, but each row has {len(matrix.items)}.")
    return matrix.changed(items=items)
