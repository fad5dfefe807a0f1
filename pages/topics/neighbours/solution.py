"""Solves the lesson on neighbours, and makes the figures beside its board."""

from dataclasses import dataclass

from pages.kit.lesson.working import Figure, Working
from pages.topics.neighbours.states import NeighbourSettings, TypedMatrix
from recsys_core.data import Scale
from recsys_core.experiments.neighbours import exercise, questions
from recsys_core.experiments.neighbours import working as steps
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.messages import Level, Note
from recsys_core.worked import Worked, plain, result


@dataclass(frozen=True)
class NeighbourSolution:
    prediction: Prediction
    compared: int | None  # the user or the item whose similarity is calculated in full. None if there is no other
    worked: Worked[None]
    scale: Scale

    @property
    def user(self) -> str:
        return self.prediction.matrix.users[self.prediction.cell[0]]

    @property
    def item(self) -> str:
        return self.prediction.matrix.items[self.prediction.cell[1]]


def solve(matrix: TypedMatrix, settings: NeighbourSettings) -> NeighbourSolution:
    prediction = Prediction(matrix.ratings(), settings.cell(matrix), settings.method())
    wanted = settings.compared - 1 if settings.compared else None
    compared = steps.compared_line(prediction, wanted)
    return NeighbourSolution(prediction, compared, steps.worked(prediction, compared), matrix.scale)


def working(solution: NeighbourSolution) -> Working:
    prediction = solution.prediction
    # The key names the cell, so that a presenter has the result hidden again when another cell is chosen.
    figures = [Figure(f"prediction of {prediction.cell}", steps.NAME, result(solution.worked.value))]
    if solution.compared is not None:
        value = float(prediction.similarities[solution.compared].value)
        pair = questions.pair_name(prediction, solution.compared)
        figures.append(Figure("similarity", exercise.SIMILARITY, result(value), of=pair))
    return Working(figures, [solution.worked], _notes(solution), verdict=_verdict(solution))


def _verdict(solution: NeighbourSolution) -> str:
    """Return a sentence that compares the prediction with the cell's hidden rating, if it has one."""
    prediction = solution.prediction
    if prediction.actual is None:
        return ""
    verdict = f"{solution.user} gave {solution.item} a rating of {plain(prediction.actual)}."
    verdict += " This rating is hidden from the whole calculation."
    if prediction.is_defined:
        verdict += f" The absolute error is {result(abs(float(prediction.value - prediction.actual)))}."
    return verdict


def _notes(solution: NeighbourSolution) -> list[Note]:
    prediction = solution.prediction
    notes = list(solution.worked.notes)
    value = round(solution.worked.value, 9)  # without floating-point noise
    if value > solution.scale.high or value < solution.scale.low:
        side = "above" if value > solution.scale.high else "below"
        end = solution.scale.high if side == "above" else solution.scale.low
        notes.append(
            Note(f"The prediction is {side} the rating scale of {solution.scale}. Many systems would show {end:g}.")
        )
    has_zeros = any(0 in row.values() for row in prediction.matrix.rows)
    if has_zeros and prediction.method.similarity == "jaccard":
        words = "The Jaccard similarity counts every rating, even a 0. If 0 means “not rated”, empty those cells."
        notes.append(Note(words, Level.WARNING))
    return notes
