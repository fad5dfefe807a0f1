"""The rating matrix on the board, with the means and the similarities in its margins.

web/rating-matrix/neighbours.js draws it. A cell's `look` has words that style.css colours.
"""

from pages.kit.board.part import Json, Part
from pages.kit.state import as_typed
from pages.kit.table import cells
from pages.topics.neighbours import edits
from pages.topics.neighbours.solution import NeighbourSolution
from pages.topics.neighbours.states import TypedMatrix
from recsys_core.experiments.neighbours import questions, working
from recsys_core.experiments.neighbours.matrix import Position, mean
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.worked import Value
from recsys_core.worked.arithmetic import DECIMAL_CONTEXT, to_decimal

HIDDEN = "?"  # in place of a number that a presenter holds back


def part(
    matrix: TypedMatrix, asked: Position, solution: NeighbourSolution | None, shows_means: bool, shows_neighbours: bool
) -> Part:
    """Return the grid. `solution` is None if a cell cannot be used. A presenter reveals the margins step by step."""
    looks = _looks(solution, shows_neighbours) if solution else {}
    looks[asked] = "asked"
    rows = []
    for user, line in enumerate(cells.lines(matrix.table)):
        drawn = []
        for item, cell in enumerate(line[1:]):
            look = looks.get((user, item), "")
            if look == "asked" and cells.is_number(cell):
                look += " hidden"
            drawn.append({"text": as_typed(cell), "isFaulty": bool(matrix.fault(cell)), "look": look})
        rows.append({"id": line.id, "at": user, "name": as_typed(line[0]), "cells": drawn})

    margins: dict[str, list[Json]] = {"user": [], "item": []}
    legend = []
    if solution:
        method = solution.prediction.method
        if method.centred or (method.similarity == "pearson" and method.means == "all"):
            margins[method.by].append(_means(solution.prediction, method.by, shows_means))
        if method.similarity == "adjusted":
            margins["user"].append(_means(solution.prediction, "user", shows_means))
        margins[method.by].append(_similarities(solution, shows_neighbours))
        legend = _legend(solution, set(looks.values()))
    data = {
        "films": [as_typed(item) for item in matrix.items],
        "rows": rows,
        "asked": asked,
        "by": solution.prediction.method.by if solution else "user",
        "right": margins["user"],
        "beneath": margins["item"],
        "legend": legend,
    }
    return Part("neighbours", "ratings", data, edits.act)


def _looks(solution: NeighbourSolution, shows_neighbours: bool) -> dict[Position, str]:
    """Return which cells are lit: the compared pair's shared ratings, and the ratings that the neighbours offer."""
    prediction = solution.prediction

    def cell(line: int, place: int) -> Position:
        return (line, place) if prediction.method.by == "user" else (place, line)

    looks = {}
    if solution.compared is not None:
        for place in prediction.lines[prediction.own].keys() & prediction.lines[solution.compared].keys():
            looks[cell(prediction.own, place)] = "shared"
            looks[cell(solution.compared, place)] = "shared"
    if shows_neighbours:
        for line in prediction.neighbours:
            looks[cell(line, prediction.place)] = "neighbour"
    return looks


def _legend(solution: NeighbourSolution, looks: set[str]) -> list[tuple[str, str]]:
    legend = []
    if "shared" in looks and solution.compared is not None:
        legend.append(("shared", f"Shared ratings of {questions.pair_name(solution.prediction, solution.compared)}"))
    if "neighbour" in looks:
        legend.append(("neighbour", "Neighbours"))
    return legend


def two_places(value: Value) -> str:
    """Return a number to two decimal places, with a half rounded up as by hand. The working has four."""
    return f"{DECIMAL_CONTEXT.quantize(to_decimal(value), to_decimal(0.01)):zf}"


def _plain_cell(text: str) -> Json:
    return {"text": text, "label": "", "look": "", "canBeChosen": False, "isChosen": False}


def _means(prediction: Prediction, by: str, is_shown: bool) -> Json:
    texts = [two_places(mean(ratings)) if ratings else "" for ratings in prediction.matrix.lines(by)]
    return {"heading": "Mean", "cells": [_plain_cell(text if is_shown else HIDDEN) for text in texts]}


def _similarities(solution: NeighbourSolution, is_shown: bool) -> Json:
    """Return a button with each other line's similarity. The predicted cell's own line has none."""
    prediction = solution.prediction
    drawn = []
    for line in range(len(prediction.lines)):
        if line == prediction.own:
            drawn.append(_plain_cell(""))
            continue
        similarity = prediction.similarities[line]
        text = two_places(similarity.value) if similarity.is_defined else "undefined"
        label = f"Similarity of {questions.pair_name(prediction, line)}"
        drawn.append(
            {
                "text": text if is_shown else HIDDEN,
                "label": f"{label}: {text}, {working.role(prediction, line)}" if is_shown else label,
                "look": "neighbour" if is_shown and line in prediction.neighbours else "",
                "canBeChosen": True,
                "isChosen": line == solution.compared,
            }
        )
    return {"heading": "Similarity", "cells": drawn}
