"""`evaluate`, for a notebook: every metric for predictions that were made elsewhere."""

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

# What `evaluate` calls a switch that both tables have, when it is meant for the held-out ratings.
OF_TRUTH = {name: f"truth_{name}" for name in OF_TABLES}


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

    `switches` answer the reader's questions, as docs/files.md explains. One that either table could take is for the
    predictions, and with "truth_" before it for the held-out ratings.
    """
    check_switches(switches, (*OF_TABLES, *OF_PREDICTIONS, *OF_RATINGS, *OF_TRUTH.values()))
    if max_rating is not None:
        check_number("max_rating", max_rating)
    is_one_table = truth is predictions or (isinstance(truth, str | PathLike) and str(truth) == str(predictions))
    known = KnownScale(top=max_rating or 0, zero_is_a_grade=like in ("trec_eval", "sklearn", "ranx"))
    held_out, truth_reading = _held_out(truth, switches, is_one_table, known)
    if max_rating is not None:
        held_out = _with_top(held_out, max_rating)

    options = Options(**{name: switches[name] for name in (*OF_TABLES, *OF_PREDICTIONS) if name in switches})
    with opened(predictions, options, "predictions") as reading:
        listed = predictions_in(reading)
        if is_one_table and truth_reading:
            check_two_columns(truth_reading, reading)
    given = Submission(held_out, listed)

    ties = ties or (None if like else given.usual_ties)
    chosen = {"threshold": threshold, "gain": gain, "discount": discount, "ties": ties, "max_rating": max_rating}
    result = given.score(OF_USERS, conventions_for(held_out, k, like, **chosen), given.are_ratings)
    notes = given.notes + result.notes
    if library := LIBRARIES.get(like or ""):
        checked = f"Checked against {library.title}: {', '.join(library.checked)}."
        notes.append(Note(f"{checked} The rest only borrow its conventions."))
    return replace(result, notes=notes)


def _held_out(
    truth: Source | Ratings, switches: dict[str, Any], is_one_table: bool, known: KnownScale
) -> tuple[Ratings, Reading | None]:
    """Return the ratings, without the users who have none, and how they were read."""
    if isinstance(truth, Ratings):
        if unused := sorted(switches.keys() - {*OF_TABLES, *OF_PREDICTIONS}):
            raise InputError(f"The held-out ratings have been read already. Give {unused[0]} to read_ratings instead.")
        return truth if truth.user_counts.all() else truth.of_users(np.flatnonzero(truth.user_counts)), None
    shared = [name for name in OF_TABLES if name == "unseen" or (is_one_table and name != "member")]
    own = {name: switches[name] for name in (*OF_RATINGS, *shared) if name in switches}
    own |= {name: switches[keyword] for name, keyword in OF_TRUTH.items() if keyword in switches}
    with opened(truth, Options(**own), "held-out ratings", OF_TRUTH) as reading:
        return ratings_in(reading, known=known), reading


def _with_top(truth: Ratings, top: float) -> Ratings:
    """Return the ratings on a scale that ends at `top`, unless they are five stars, or their threshold is known."""
    scale = truth.scale
    if scale == Scale() or scale.relevant_from is not None or top < truth.values.max() or top <= scale.low:
        return truth
    stated = Scale(scale.low, top)
    notes = [note for note in truth.notes if note not in scale.notes()]
    return replace(truth, scale=stated, notes=notes + stated.notes())
