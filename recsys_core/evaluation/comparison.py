"""`compare`, for a notebook: several recommenders on one split, judged as the page Compare judges them.

Each model is trained on the split's training ratings, and scored on its held-out ratings. For example:

    result = compare(split(load_sample()), {"ease": recommenders.EASE(), "popular": recommenders.Popularity()})
    result.mean.loc["ease", "ndcg"]
"""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.data.ratings import Ratings, checked
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.predictions import submit
from recsys_core.evaluation.entries.recommender import Entry, check_recommender, enter
from recsys_core.evaluation.heldout import HeldOut, Recommender
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.model_scores import USER_KEYS, ModelScores
from recsys_core.evaluation.printed import PrintedResult
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import InputError, Level, Note, check_choice, check_number, finish, quoted
from recsys_core.metrics import METRICS
from recsys_core.reading.options import OF_PREDICTIONS, OF_TABLES, Options, check_switches
from recsys_core.reading.predictions import read_predictions
from recsys_core.reading.questions import ReadError, problem_of
from recsys_core.reading.sources import Source
from recsys_core.splits import Split, ready_made

PAIR = 2  # the length of (train, test)


@dataclass(frozen=True, repr=False)
class Comparison(PrintedResult):
    """What `compare` returns."""

    mean: pd.DataFrame  # a row for each model, and a column for each metric
    per_user: pd.DataFrame  # indexed by model and user
    intervals: pd.DataFrame  # indexed by metric and model, best first
    differences: pd.DataFrame  # indexed by metric, model and rival
    notes: list[Note]  # first how the models were tested, then the verdict on NDCG

    def _table(self) -> pd.DataFrame:
        """Return the means, with a warning sign on each model that cannot be compared fairly."""
        intervals = self.intervals.reset_index()  # which makes "model" an ordinary column
        unfair_rows = intervals.query("not comparable")  # the rows whose column "comparable" is False
        return self.mean.rename(index={name: f"{name} ⚠" for name in unfair_rows["model"]})


def compare(
    split: Split | tuple[Ratings, Ratings],
    models: Mapping[str, Recommender | Source],
    *,
    k: int = 10,
    candidates: str = "unseen",
    threshold: float | None = None,
    gain: str | None = None,
    discount: str | None = None,
    max_rating: float | None = None,
    **switches: Any,
) -> Comparison:
    """Score each of `models` on the held-out ratings of the split, and return the results side by side.

    `split` is what `split(ratings)` returns, or a pair (train, test) of Ratings.

    A model is either a recommender, which is fitted here to the training ratings, or a frame or a path of predictions.
    Predictions are read as `evaluate` reads them. `switches` are its keywords on how to read, such as `encoding`.

    `candidates` says which items each user's top k are chosen from: all that are "unseen" in training, the held-out
    items with some "sampled" others, or the "held-out" items only.
    """
    known_switches = (*OF_TABLES, *OF_PREDICTIONS)  # the keywords for any table, and those for predictions
    check_switches(switches, known_switches)
    split = _as_split(split, threshold)
    options = Options(**switches)
    _check_names(models)
    check_number("k", k, 1, whole=True)
    check_choice("candidates", candidates, KINDS)
    conventions = conventions_for(
        split.whole, k, threshold=threshold, gain=gain, discount=discount, max_rating=max_rating
    )

    held = HeldOut(split.train, split.test, split.seed)
    depth = min(k, len(split.train.items))  # the length of each top list
    rows = {}
    for name, model in models.items():
        try:
            entry = _enter_model(held, model, depth, candidates, options)
        except InputError as error:
            raise _naming_the_model(error, name) from error
        rows[name] = ModelScores(held, entry, conventions, candidates)

    board = Scoreboard(held, rows, conventions, candidates)
    return Comparison(
        mean=_means(board),
        per_user=board.by_user().set_index(["model", "user"]),
        intervals=board.summary().set_index(["metric", "model"]),
        differences=_differences(board),
        notes=_notes(board, split),
    )


def _as_split(given: object, threshold: float | None) -> Split:
    """Return the caller's first argument as a Split, or raise InputError if it is neither one nor a pair."""
    if isinstance(given, Split):
        return given
    if isinstance(given, tuple | list) and len(given) == PAIR:
        train, test = given
        if threshold is not None:
            check_number("threshold", threshold)
        return ready_made(checked(train), checked(test), threshold)
    raise InputError(
        f"The argument split is a {type(given).__name__}. Give the result of split(ratings), or a pair (train, test)."
    )


def _check_names(models: Mapping[str, object]) -> None:
    """Raise InputError unless `models` maps one or more names to models."""
    is_filled_mapping = isinstance(models, Mapping) and len(models) > 0
    if not is_filled_mapping or not all(isinstance(name, str) for name in models):
        raise InputError(
            f"The argument models is {quoted(models)}. Give a dictionary with a name for each model, "
            'such as {"ease": recommenders.EASE()}.'
        )


def _enter_model(held: HeldOut, model: Any, depth: int, candidates: str, options: Options) -> Entry:
    """Return the model's top lists. A frame or a path is read as predictions, and a recommender is trained first.

    `submit` and `enter` are generators that work in steps. `finish` runs one to its end, and returns its result.
    """
    if isinstance(model, pd.DataFrame | str | os.PathLike):
        predictions = read_predictions(model, options)
        return finish(submit(held, predictions, depth, [candidates]))
    check_recommender(model)
    model.fit(held.train)
    return finish(enter(held, model, depth, [candidates]))


def _naming_the_model(error: InputError, name: str) -> ReadError:
    """Return the same error, changed to say which model it is about.

    An error's message starts with its `file`. So "top.csv" becomes, for example, 'The model "mine": top.csv'.
    """
    problem = problem_of(error)
    source = f"The model {quoted(name)}"
    if problem.file:
        source += f": {problem.file}"
    return ReadError(replace(problem, file=source))


def _means(board: Scoreboard) -> pd.DataFrame:
    """Return a row for each model and a column for each metric, with NaN where a model has no value."""
    records = []
    for row in board.rows.values():
        records.append([row.scores[key].mean if key in row.scores else np.nan for key in USER_KEYS])
    return pd.DataFrame(records, index=pd.Index(list(board.rows), name="model"), columns=USER_KEYS)


def _differences(board: Scoreboard) -> pd.DataFrame:
    """Return the difference between each pair of models on each metric, with its confidence interval."""
    records = []
    for key, standing in board.standings.items():
        for model, rival in permutations(standing.estimates, 2):
            gap = standing.difference(model, rival)
            records.append((key, model, rival, gap.mean, gap.low, gap.high, standing.is_draw(model, rival)))
    frame = pd.DataFrame(records, columns=["metric", "model", "rival", "mean", "low", "high", "draw"])
    return frame.set_index(["metric", "model", "rival"]).sort_index()


def _verdict(board: Scoreboard) -> list[Note]:
    """Return who wins on NDCG, and notes on the metrics for which the data are too few to tell the models apart."""
    notes = []
    if shortage := board.shortage("ndcg"):
        notes.append(Note(str(shortage), Level.WARNING))
    elif "ndcg" in board.standings:
        label = METRICS["ndcg"].at(board.conventions.k)
        notes.append(Note(str(board.standings["ndcg"].verdict(label))))
    if others := [key for key in board.short_of_data if key != "ndcg"]:
        names = board.metric_names(others)
        notes.append(Note(f"Do not rank the models by {names}, because too few users can show a difference."))
    return notes


def _notes(board: Scoreboard, split: Split) -> list[Note]:
    """Return how the models were tested, the verdict on NDCG, and the notes on the split, scoring and models."""
    notes = [Note(board.protocol(split))]
    if len(board.rows) > 1:
        notes += _verdict(board)
    notes += split.notes
    notes += board.grading_notes
    for model in board.rows:
        notes += board.notes_on(model)
    return notes
