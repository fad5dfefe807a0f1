"""`compare`, for a notebook: several recommenders on one split, judged as the page Compare judges them."""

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
from recsys_core.evaluation.printed import Printed
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import InputError, Note, check_choice, check_number, finish, quoted
from recsys_core.metrics import METRICS
from recsys_core.reading.options import OF_PREDICTIONS, OF_TABLES, Options, check_switches
from recsys_core.reading.predictions import read_predictions
from recsys_core.reading.questions import ReadError, problem_of
from recsys_core.reading.sources import Source
from recsys_core.splits import Split, ready_made


@dataclass(frozen=True, repr=False)
class Comparison(Printed):
    mean: pd.DataFrame  # a row for each model, and a column for each metric
    per_user: pd.DataFrame  # by model and user
    intervals: pd.DataFrame  # by metric and model, best first
    differences: pd.DataFrame  # by metric, model and rival
    notes: list[Note]  # first the protocol, then the verdict on NDCG

    def _table(self) -> pd.DataFrame:
        unfair = set(self.intervals.reset_index().query("not comparable")["model"])
        return self.mean.rename(index={name: f"{name} ⚠" for name in unfair})


def compare(
    parts: Split | tuple[Ratings, Ratings],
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
    """Judge each of `models` on the held-out ratings: a recommender, which is fitted to the rest, or predictions.

    `parts` is what `split` returns, or a pair (train, test) of Ratings. Predictions are a frame or a path, read as
    `evaluate` reads them and with the same `switches`. `candidates` is "unseen", "sampled" or "held-out".
    """
    check_switches(switches, (*OF_TABLES, *OF_PREDICTIONS))
    parts, options = _as_split(parts, threshold), Options(**switches)
    if not (isinstance(models, Mapping) and models and all(isinstance(name, str) for name in models)):
        raise InputError(f'models is {quoted(models)}. Give a name for each, such as {{"ease": recommenders.EASE()}}.')
    check_number("k", k, 1, whole=True)
    check_choice("candidates", candidates, KINDS)
    conventions = conventions_for(
        parts.whole, k, threshold=threshold, gain=gain, discount=discount, max_rating=max_rating
    )
    held, rows = HeldOut(parts.train, parts.test, parts.seed), {}
    for name, model in models.items():
        try:
            entry = _entry(held, model, min(k, len(parts.train.items)), candidates, options)
        except InputError as error:
            problem = problem_of(error)
            source = ": ".join(filter(None, [f"The model {quoted(name)}", problem.file]))
            raise ReadError(replace(problem, file=source)) from error
        rows[name] = ModelScores(held, entry, conventions, candidates)
    return _result(parts, Scoreboard(held, rows, conventions, candidates))


def _as_split(parts: Any, threshold: float | None) -> Split:
    if isinstance(parts, Split):
        return parts
    if isinstance(parts, tuple | list) and len(parts) == 2:
        if threshold is not None:
            check_number("threshold", threshold)
        return ready_made(checked(parts[0]), checked(parts[1]), threshold)
    raise InputError(f"parts is a {type(parts).__name__}. Give what split(ratings) returns, or a pair (train, test).")


def _entry(held: HeldOut, model: Any, depth: int, candidates: str, options: Options) -> Entry:
    if isinstance(model, pd.DataFrame | str | os.PathLike):
        return finish(submit(held, read_predictions(model, options), depth, [candidates]))
    check_recommender(model)
    model.fit(held.train)
    return finish(enter(held, model, depth, [candidates]))


def _result(parts: Split, board: Scoreboard) -> Comparison:
    means = {name: {key: each.mean for key, each in row.scores.items()} for name, row in board.rows.items()}
    gaps = [
        (key, model, rival, *vars(standing.difference(model, rival)).values(), standing.is_draw(model, rival))
        for key, standing in board.standings.items()
        for model, rival in permutations(standing.estimates, 2)
    ]
    differences = pd.DataFrame(gaps, columns=["metric", "model", "rival", "mean", "low", "high", "draw"])
    notes = [Note(board.protocol(parts))]
    if len(board.rows) > 1 and (standing := board.standings.get("ndcg")):
        notes.append(Note(standing.verdict(METRICS["ndcg"].at(board.conventions.k))))
    notes += parts.notes + board.grading_notes + [note for name in board.rows for note in board.notes_on(name)]
    return Comparison(
        pd.DataFrame(
            [[row.get(key, np.nan) for key in USER_KEYS] for row in means.values()],
            pd.Index(means, name="model"),
            USER_KEYS,
        ),
        board.by_user().set_index(["model", "user"]),
        board.summary().set_index(["metric", "model"]),
        differences.set_index(["metric", "model", "rival"]).sort_index(),
        notes,
    )
