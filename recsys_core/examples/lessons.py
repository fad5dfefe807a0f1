"""Each lesson: the example that it reads, its formula, and the calculation that it shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from recsys_core.examples.kinds import Example
from recsys_core.examples.tables import complete_rows, rows_by_user
from recsys_core.metrics.conventions import Conventions
from recsys_core.worked import accuracy, err, hits, means, ndcg
from recsys_core.worked.listing import Listing
from recsys_core.worked.steps import Worked

MEASURES = {
    "precision": (hits.precision, hits.PRECISION),
    "recall": (hits.recall, hits.RECALL),
    "ap": (hits.average_precision, hits.AP),
}


@dataclass(frozen=True)
class Lesson:
    kind: str
    table: str  # the field of the example that holds its table
    formula: Callable[[Example], str]
    work: Callable[[Example], Worked]  # raises InputError for a table that cannot be scored


def conventions(example: Example) -> Conventions:
    return Conventions(**{name: example[name] for name in Conventions.__dataclass_fields__ if name in example})


def _with_notes(worked: Worked, notes: list[str]) -> Worked:
    return replace(worked, notes=[*notes, *worked.notes])


def _errors(metric: Callable[..., Worked], example: Example) -> Worked:
    rows, notes = complete_rows(example["table"], example["low"], example["high"])
    return _with_notes(metric(rows, example["low"], example["high"]), notes)


def _one_list(metric: Callable[[Listing], Worked], example: Example) -> Worked:
    rows, notes = complete_rows(example["table"], 0, example["max_rating"])
    return _with_notes(metric(Listing(rows, conventions(example))), notes)


def _many_lists(name: str, metric: Callable[[Listing], Worked], example: Example) -> Worked:
    users, notes = rows_by_user(example["users"], example["max_rating"])
    each = {user: metric(Listing(rows, conventions(example))) for user, rows in users.items()}
    return _with_notes(means.mean_over_users(name, each), notes)


LESSONS = {
    "mae": Lesson("accuracy", "table", lambda _: accuracy.MAE, lambda e: _errors(accuracy.mae, e)),
    "rmse": Lesson("accuracy", "table", lambda _: accuracy.RMSE, lambda e: _errors(accuracy.rmse, e)),
    "rr": Lesson("ranking", "table", lambda _: hits.RR, lambda e: _one_list(hits.reciprocal_rank, e)),
    "mrr": Lesson(
        "ranking", "users", lambda _: means.formula("RR"), lambda e: _many_lists("RR", hits.reciprocal_rank, e)
    ),
    "ndcg": Lesson("ranking", "table", lambda e: ndcg.formula(conventions(e)), lambda e: _one_list(ndcg.ndcg, e)),
    "err": Lesson("ranking", "table", lambda _: err.ERR, lambda e: _one_list(err.err, e)),
    "precision": Lesson(
        "ranking", "table", lambda e: MEASURES[e["measure"]][1], lambda e: _one_list(MEASURES[e["measure"]][0], e)
    ),
    "map": Lesson(
        "ranking", "users", lambda _: means.formula("AP"), lambda e: _many_lists("AP", hits.average_precision, e)
    ),
}
