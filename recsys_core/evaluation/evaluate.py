"""`evaluate`, for a notebook: every metric for predictions that were made elsewhere.

    result = evaluate("held-out.csv", "predictions.csv", k=10)
    result.mean["ndcg"]

This module reads the two tables and chooses the conventions: the choices that a metric's name leaves open, such as the
gain. The held-out ratings are called the truth.

A switch is a keyword that tells the file reader something that it cannot be sure of. There are three groups:
`OF_TABLES` for any table (such as `encoding`), `OF_RATINGS` (such as `scale`) and `OF_PREDICTIONS` (such as `rank`).
"""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from recsys_core.data import Ratings, Scale
from recsys_core.evaluation.libraries import LIBRARIES, conventions_for
from recsys_core.evaluation.submission import Evaluation, Submission
from recsys_core.messages import InputError, Note, check_number
from recsys_core.metrics import OF_USERS
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import OF_PREDICTIONS, OF_RATINGS, OF_TABLES, Options, check_switches
from recsys_core.reading.predictions import predictions_in
from recsys_core.reading.predictions.matching import check_two_columns
from recsys_core.reading.ratings import ratings_in
from recsys_core.reading.ratings.marks import KnownScale
from recsys_core.reading.sources import Source, opened

# A switch for any table, such as `encoding`, goes to the predictions. The held-out ratings take `truth_encoding`.
OF_TRUTH = {name: f"truth_{name}" for name in OF_TABLES}
_PREDICTION_SWITCHES = (*OF_TABLES, *OF_PREDICTIONS)
_ZERO_IS_A_GRADE = ("trec_eval", "sklearn", "ranx")  # for these libraries, a 0 never means "not rated"


def evaluate(
    truth: Source | Ratings,
    predictions: Source,
    *,
    k: int | None = 10,
    like: str | None = None,
    threshold: float | None = None,
    gain: str | None = None,
    discount: str | None = None,
    ties: str | None = None,
    max_rating: float | None = None,
    **switches: Any,
) -> Evaluation:
    """Score predictions (user, item, score) against held-out ratings (user, item, rating), each a frame or a path.

    `k=None` takes whole lists. A convention left at None follows `like` ("trec_eval", "sklearn", "ranx" or
    "lenskit"), else the ratings' scale and the defaults of `metrics`. docs/conventions.md lists them.

    `switches` say how to read the tables, as docs/files.md explains. One that fits either table, such as `encoding`,
    is for the predictions. Write `truth_encoding` for the held-out ratings.
    """
    check_switches(switches, (*_PREDICTION_SWITCHES, *OF_RATINGS, *OF_TRUTH.values()))
    if max_rating is not None:
        check_number("max_rating", max_rating)

    is_one_table = _are_one_table(truth, predictions)
    known_scale = KnownScale(top=max_rating or 0, zero_is_a_grade=like in _ZERO_IS_A_GRADE)
    held_out, truth_reading = _read_held_out(truth, switches, is_one_table, known_scale)
    if max_rating is not None:
        held_out = _with_top(held_out, max_rating)

    options = Options(**_only(switches, _PREDICTION_SWITCHES))
    with opened(predictions, options, "predictions") as reading:
        predicted = predictions_in(reading)
        if is_one_table and truth_reading:
            # The ratings and the scores must be two different columns, or the ratings would be compared to themselves.
            check_two_columns(truth_reading, reading)
    submission = Submission(held_out, predicted)

    if not ties:
        ties = None if like else submission.usual_ties  # a library has its own rule for ties
    conventions = conventions_for(
        held_out, k, like, threshold=threshold, gain=gain, discount=discount, ties=ties, max_rating=max_rating
    )
    result = submission.score(OF_USERS, conventions, submission.are_ratings)

    notes = submission.notes + result.notes
    if like:
        library = LIBRARIES[like]
        checked = ", ".join(library.checked)
        sentences = (
            f"These metrics are checked against {library.title}: {checked}. "
            "The other metrics use its conventions, but are not checked against it."
        )
        notes.append(Note(sentences))
    return replace(result, notes=notes)


def _are_one_table(truth: Source | Ratings, predictions: Source) -> bool:
    """Return whether the caller gave one frame or one path twice, as a table with both ratings and predictions."""
    if isinstance(truth, str | PathLike):
        return str(truth) == str(predictions)
    return truth is predictions


def _only(switches: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Return the switches that have one of these names."""
    return {name: switches[name] for name in names if name in switches}


def _read_held_out(
    truth: Source | Ratings, switches: dict[str, Any], is_one_table: bool, known_scale: KnownScale
) -> tuple[Ratings, Reading | None]:
    """Return the held-out ratings, and the record of how they were read.

    A frame or a path is read now. A `Ratings` has been read already, so its record is None. Its users who have no
    rating are dropped, and a switch for reading it raises InputError.
    """
    if not isinstance(truth, Ratings):
        options = Options(**_truth_switches(switches, is_one_table))
        with opened(truth, options, "test ratings", OF_TRUTH) as reading:
            return ratings_in(reading, known=known_scale), reading

    unused = sorted(name for name in switches if name not in _PREDICTION_SWITCHES)
    if unused:
        raise InputError(f"The test ratings have been read already. Give {unused[0]} to read_ratings instead.")
    if not truth.user_counts.all():
        truth = truth.of_users(np.flatnonzero(truth.user_counts))
    return truth, None


def _truth_switches(switches: dict[str, Any], is_one_table: bool) -> dict[str, Any]:
    """Return the switches for reading the held-out ratings, with "truth_" taken off their names."""
    # Some of the predictions' switches are used here too. `unseen`, which says how a table marks an unrated item,
    # always is. If one table holds both, so are the others, except `member`: it picks a file from an archive, and one
    # archive may hold two files.
    shared = ["unseen"]
    if is_one_table:
        shared = [name for name in OF_TABLES if name != "member"]
    chosen = _only(switches, (*OF_RATINGS, *shared))
    for name, keyword in OF_TRUTH.items():
        if keyword in switches:
            chosen[name] = switches[keyword]
    return chosen


def _with_top(truth: Ratings, top: float) -> Ratings:
    """Return the ratings on a scale that ends at `top`.

    They are returned unchanged if their scale is the usual 0 to 5 stars, if it already says which ratings are
    relevant, or if `top` is too low to be the top.
    """
    scale = truth.scale
    is_settled = scale == Scale() or scale.relevant_from is not None
    top_is_possible = top >= truth.values.max() and top > scale.low
    if is_settled or not top_is_possible:
        return truth
    stated_scale = Scale(scale.low, top)
    other_notes = [note for note in truth.notes if note not in scale.notes()]
    return replace(truth, scale=stated_scale, notes=other_notes + stated_scale.notes())
