"""`compare`, for a notebook: several recommenders on one split, judged as the page Compare judges them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.data.sources import Source
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries import Entry, check_recommender, enter
from recsys_core.evaluation.evaluate import predictions_from
from recsys_core.evaluation.heldout import HeldOut, Recommender
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.printed import Printed
from recsys_core.evaluation.scoreboard import OF_USERS, Row, Scoreboard
from recsys_core.evaluation.submitted import submit
from recsys_core.messages import InputError, Note, check_choice, check_number, finish, shown
from recsys_core.metrics import METRICS
from recsys_core.splits import Split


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
    parts: Split,
    models: Mapping[str, Recommender | Source],
    *,
    k: int = 10,
    candidates: str = "unseen",
    threshold: float | None = None,
    gain: str | None = None,
    discount: str | None = None,
    max_rating: float | None = None,
) -> Comparison:
    """Judges each of `models` on `parts.test`: a recommender, which is fitted to `parts.train`, or predictions.

    Predictions are a frame or a path, as `evaluate` takes them. `candidates` is "unseen", "sampled" or "held-out".
    """
    if not isinstance(parts, Split):
        raise InputError(f"parts is a {type(parts).__name__}. Give what split(ratings) returns.")
    if not (isinstance(models, Mapping) and models and all(isinstance(name, str) for name in models)):
        raise InputError(f'models is {shown(models)}. Give a name for each, such as {{"ease": recommenders.EASE()}}.')
    check_number("k", k, 1, whole=True)
    check_choice("candidates", candidates, KINDS)
    rules = conventions_for(parts.test, k, threshold=threshold, gain=gain, discount=discount, max_rating=max_rating)
    held, rows = HeldOut(parts.train, parts.test, parts.seed), {}
    for name, model in models.items():
        try:
            entry = _entry(held, model, min(k, len(parts.train.items)), candidates)
        except InputError as problem:
            raise InputError(f"The model {shown(name)}: {problem}") from problem
        rows[name] = Row(held, entry, rules, candidates)
    return _result(parts, Scoreboard(held, rows, rules, candidates))


def _entry(held: HeldOut, model: Any, depth: int, candidates: str) -> Entry:
    if isinstance(model, pd.DataFrame | str | os.PathLike):
        return finish(submit(held, predictions_from(model), depth, [candidates]))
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
        notes.append(Note(standing.verdict(METRICS["ndcg"].at(board.rules.k))))
    notes += parts.notes + board.grading_notes + [note for name in board.rows for note in board.notes_on(name)]
    return Comparison(
        pd.DataFrame(
            [[row.get(key, np.nan) for key in OF_USERS] for row in means.values()],
            pd.Index(means, name="model"),
            OF_USERS,
        ),
        board.by_user().set_index(["model", "user"]),
        board.summary().set_index(["metric", "model"]),
        differences.set_index(["metric", "model", "rival"]).sort_index(),
        notes,
    )
