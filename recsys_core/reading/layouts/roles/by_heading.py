"""Finding the column for a role, such as "user" or "score", from the headings of a table.

Under the headings `userId, movieId, true_rating, pred_svd`, the rating is `true_rating` and the score is `pred_svd`.

The patterns from `headings` each match one word: PREDICTED matches words such as "pred", TRUTH such as "actual", RANK
such as "position" and DISTANCE such as "loss". `only_column` returns a list's one column, or asks which of several.
"""

from recsys_core.data.scale import HALF_STAR
from recsys_core.reading.headings import DISTANCE, PREDICTED, RANK, TRUTH, has_word
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.table import MAX_STARS, Column, RawTable, distinct_share, find_column, only_column

_ERROR_WORDS = "err|errors?|diff|difference|residuals?"
_SCORE_WORDS = f"scores?|similarity|{DISTANCE}"
_WORDS_FOR_IDS = {"user": "users?|customers?", "item": "items?|movies?|products?|books?"}


def column_for(reading: Reading, role: str) -> Column | None:
    """Return the column, among those without a role yet, whose heading names this role."""
    free_columns = reading.free_columns
    best = _best_headed(role, free_columns)
    if best is None:
        return None

    # A table with all three of our own headings follows our format, so "user" comes before any other such as "user_id".
    has_our_headings = {"user", "item", reading.value_role} <= set(reading.table.headings)
    exact = next((column for column in free_columns if column.heading == role), None)
    if not has_our_headings or exact is None:
        return choose_between_id_columns(reading, role, best)
    if role == "score" and best is not exact:  # the table has both a column such as "prediction" and one "score"
        return _prediction_or_score(prediction=best, score=exact)
    return exact


def has_ratings_and_predictions(table: RawTable) -> bool:
    """Return whether one table can serve both as the test ratings and as the predictions."""
    rating = _best_headed("rating", table.columns)
    if rating is None or rating.is_headed_as("score"):
        return False
    prediction_words = f"{PREDICTED}|est|scores?|{RANK}"
    return any(has_word(column.heading, prediction_words) for column in table.columns if column is not rating)


def heading_allows(role: str, heading: str) -> bool:
    """Return whether a column with this heading may have the role. One headed "pred" may not be the "rating"."""
    if has_word(heading, _ERROR_WORDS):  # an error is worked out from other columns
        return False
    names_only_a_rank = has_word(heading, RANK) and not has_word(heading, "scores?")
    if role == "score" and names_only_a_rank:
        return False
    if has_word(heading, PREDICTED):  # a prediction is never the true rating
        return role != "rating"
    if has_word(heading, TRUTH):  # and what is true is never the prediction
        return role not in ("score", "rank")
    return True


def choose_between_id_columns(reading: Reading, role: str, column: Column) -> Column:
    """Return the column, or raise a question if it may be a model's own numbering and another holds the real ids.

    Predictions often have both: `user` counts 0, 1, 2, and `original_user_id` has the ids that the ratings use.
    """
    holds_ids_of_predictions = reading.value_role == "score" and role in ("user", "item")
    if not holds_ids_of_predictions or not _could_count_from_zero(column):
        return column
    candidates = [column]
    for other in reading.free_columns:
        if other is not column and _holds_other_ids(other, column, role):
            candidates.append(other)
    return only_column(candidates, role)


def _best_headed(role: str, columns: list[Column]) -> Column | None:
    """Return the column with a usual heading for the role, such as "userId", or None if no heading fits.

    Three roles have a second choice. The user may be headed "Name". A rank or a score may have a heading in which just
    one word fits, such as "svd_rank" or "pred_svd". If several headings fit the score, a question is raised.
    """
    columns = [column for column in columns if heading_allows(role, column.heading)]
    if usual := find_column(role, columns):
        return usual
    if role == "user":
        return find_column("name", columns)
    if role == "rank":
        ranks = _with_word(columns, RANK)
        return ranks[0] if ranks else None
    if role == "score":
        scores = _with_word(columns, PREDICTED) or _with_word(columns, _SCORE_WORDS)
        return only_column(scores, role, picks_model=True) if scores else None
    return None


def _with_word(columns: list[Column], words: str) -> list[Column]:
    return [column for column in columns if has_word(column.heading, words)]


def _prediction_or_score(prediction: Column, score: Column) -> Column:
    """Choose between a column headed like "prediction" and one headed "score", or raise a question.

    If only the column "score" holds stars, those are the true ratings.
    """
    if _holds_stars(score) and not _holds_stars(prediction):
        return prediction
    return only_column([score, prediction], "score", picks_model=True)


def _holds_stars(column: Column) -> bool:
    """Return whether a column holds only whole and half numbers, of which most are no larger than 10."""
    return column.upper_quartile_size <= MAX_STARS and all(number % HALF_STAR == 0 for number in column.numbers)


def _could_count_from_zero(column: Column) -> bool:
    """Return whether a column has a 0 anywhere, and only digits in its first cells."""
    _, different_cells = column.coded
    return "0" in different_cells and all(cell.isdecimal() for cell in column.head)


def _holds_other_ids(other: Column, column: Column, role: str) -> bool:
    """Return whether `other` has different ids for the same users or items as `column`, one for one."""
    is_headed_as_ids = has_word(other.heading, _WORDS_FOR_IDS[role]) and not other.is_headed_as("title", "name")
    if not is_headed_as_ids or other.head == column.head:
        return False
    # If each value always stands beside the same partner, there are as many different pairs as values.
    return distinct_share(other) == distinct_share(other, column) == distinct_share(column)
