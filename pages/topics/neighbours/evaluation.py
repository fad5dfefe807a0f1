"""The buttons that predict every known rating, and open those predictions in the lesson on MAE or on NDCG.

The predictions open there as a case, so the reader's own table on that lesson waits behind Back to my table.
"""

from pages.kit.accuracy.lesson import Accuracy
from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.ranking.table import HIGHEST_TOP, Ranked
from pages.kit.session import visit
from pages.kit.steps import presenter
from pages.kit.table.cells import BENEATH
from pages.topics.mae import page as mae
from pages.topics.ndcg import page as ndcg
from pages.topics.neighbours.states import EXAMPLE
from recsys_core import InputError, limits
from recsys_core.experiments.neighbours.leave_one_out import HiddenRating, predict_each_rating
from recsys_core.messages import counted

DECIMALS = 4  # of a prediction, as the working shows it


def buttons() -> Part:
    offered = [
        Button("mae", "Open in MAE", "See how large the errors of these predictions are", _open_in_mae),
        Button("ndcg", "Open in NDCG", "See how well these predictions order each user's items", _open_in_ndcg),
    ]
    return parts.buttons("evaluate", offered, "Leave-one-out evaluation")


def _predictions() -> list[HiddenRating]:
    """Return each known rating with its prediction, or raise InputError if there is nothing to open."""
    matrix = EXAMPLE.table.ratings()
    count = len(matrix.known_cells())
    if count > limits.LESSON_ROWS:
        raise InputError(
            f"The matrix has {count} ratings, but a lesson can show at most {limits.LESSON_ROWS}. "
            "Remove some ratings, or upload them on the page Your data and open Compare."
        )
    hidden = predict_each_rating(matrix, EXAMPLE.settings.method())
    if all(each.predicted is None for each in hidden):
        raise InputError("No rating has a neighbour, so there is no prediction to evaluate. Add more ratings.")
    return hidden


def _open_in_mae() -> None:
    hidden = _predictions()
    rows = []
    for each in hidden:
        if each.predicted is not None:
            rows.append((f"{each.user}, {each.item}", round(each.predicted, DECIMALS), each.actual))
    table = Accuracy.read({"table": rows, "low": EXAMPLE.table.min_rating, "high": EXAMPLE.table.max_rating})
    mae.EXAMPLE.open_case(mae.EXAMPLE.settings.changed(case=table))
    _go_to("mae", hidden, "left out")


def _open_in_ndcg() -> None:
    hidden = _predictions()
    scale = EXAMPLE.table.scale
    if scale.low < 0 or scale.high > HIGHEST_TOP:
        raise InputError(f"The lesson on NDCG needs a scale within 0 to {HIGHEST_TOP}, but this scale is {scale}.")
    rows = []
    for each in hidden:
        predicted = BENEATH if each.predicted is None else round(each.predicted, DECIMALS)
        rows.append((each.user, each.item, predicted, each.actual))
    table = Ranked.read({"table": rows, "max_rating": max(scale.high, 1)})
    ndcg.EXAMPLE.open_case(ndcg.EXAMPLE.settings.changed(case=table, opened=0, measure="ndcg"))
    _go_to("ndcg", hidden, "counted as never recommended")


def _go_to(page: str, hidden: list[HiddenRating], without_prediction_is: str) -> None:
    """Open the page, and say there what its table holds."""
    method = EXAMPLE.settings.method().describe()
    words = f"Each of the {len(hidden)} ratings of your matrix was hidden once, and predicted from the others."
    words += f" The method was {method}."
    undefined = [each for each in hidden if each.predicted is None]
    if undefined:
        words += f" For {counted(len(undefined), 'rating')}, there was no neighbour."
        words += f" Such a rating is {without_prediction_is}."
    presenter.hide(page)
    visit.current().arrival = words
    visit.current().next_page = page
