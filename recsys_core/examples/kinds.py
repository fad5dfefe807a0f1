"""Every kind of example, as one table of fields that drives the controls, the links and the saved files.

Names and meanings here are part of the link format: add a field whose default changes nothing, or raise
links.VERSION and migrate.
"""

from typing import Any

from recsys_core import limits
from recsys_core.errors import InputError, check_choice, shown
from recsys_core.examples.fields import Cells, Choice, Field, Number, Table
from recsys_core.metrics.conventions import DISCOUNTS, GAINS, TIES

Example = dict[str, Any]

FILMS = ("Alien", "Avatar", "Dune", "Arrival", "Amélie", "Titanic", "Casablanca", "Carol")
PRACTICE_METRICS = ("mae", "rmse", "mrr", "ndcg", "precision", "recall", "map", "err")


def rows(noun: str, predicted: list[float], actual: list[float]) -> Cells:
    return [[f"{noun} {i}", p, r] for i, (p, r) in enumerate(zip(predicted, actual), 1)]


def users(**actual_in_rank_order: list[float]) -> Cells:
    return [
        [user, f"Item {i + 1}", len(actual) - i + 1, r]
        for user, actual in actual_in_rank_order.items()
        for i, r in enumerate(actual)
    ]


_PAIR = ("Predicted", "Actual")
_SEED = Number(0, 0, 999_999, whole=True)
_SPLIT: dict[str, Field] = {
    "split": Choice("given", ("given", "share")),
    "given": Number(None, 1, 1_000, whole=True, optional=True),
    "share": Number(80, 10, 90, whole=True),
    "seed": _SEED,
}

KINDS: dict[str, dict[str, Field]] = {
    "accuracy": {
        "table": Table(("User",), _PAIR, rows("User", [4, 2, 3, 5, 2], [3, 4, 3, 4, 3])),
        "low": Number(0, -1_000, 1_000),
        "high": Number(5, -1_000, 1_000),
    },
    "ranking": {
        "table": Table(("Item",), _PAIR, rows("Item", [4.5, 4.3, 4, 3.5, 3], [3, 4.5, 4.5, 4, 3])),
        "users": Table(("User", "Item"), _PAIR, users(A=[5, 2, 4], B=[3, 4, 5], C=[1, 2, 4])),
        "k": Number(None, 1, limits.LESSON_ROWS, whole=True, optional=True),
        "threshold": Number(4, 0, 100),
        "gain": Choice("linear", GAINS),
        "discount": Choice("jarvelin", DISCOUNTS),
        "ties": Choice("average", TIES),
        "max_rating": Number(5, 1, 100),
        "measure": Choice("precision", ("precision", "recall", "ap")),
    },
    "update": {
        "ratings": Table(
            ("User",),
            ("A", "B", "C", "D"),
            [["1", 5, 3, None, None], ["2", 4, None, 5, 1], ["3", None, 2, 4, 5]],
            fixed=True,
        ),
        "user_factors": Table(("User",), ("x", "y"), [["1", 1, 0.5], ["2", 0.5, -1], ["3", -0.5, 1]], fixed=True),
        "item_factors": Table(
            ("Item",), ("x", "y"), [["A", 0.5, 0], ["B", 0, 0.5], ["C", -0.5, -0.5], ["D", -1, 0.5]], fixed=True
        ),
        "learning_rate": Number(0.5, 0, 10),
        "regularization": Number(0.1, 0, 10),
        "step": Number(1, 1, 150, whole=True),
        "first": Number(5, 0.5, 5),
        "second": Number(3, 0.5, 5),
        "mean": Number(4, -4, 8),
    },
    "train": {
        "data": Choice("sample", ("sample", "matrix", "own")),
        "matrix": Table(
            ("User",),
            FILMS,
            [
                ["User 1", 5, 5, 4, 5, 1, None, None, None],
                ["User 2", 4, 5, 5, 4, None, None, 2, None],
                ["User 3", 5, 4, 4, 5, None, 1, None, None],
                ["User 4", 5, 3, 5, 4, None, None, None, 2],
                ["User 5", 4, 5, 5, 5, None, 3, None, None],
                ["User 6", None, 1, None, None, 5, 4, 5, 5],
                ["User 7", 2, None, None, None, 4, 5, 5, 4],
                ["User 8", None, None, 1, None, 5, 5, 4, 5],
                ["User 9", None, None, None, 3, 5, 4, 5, 4],
                ["User 10", None, 2, None, None, 3, 5, 4, 5],
            ],
        ),
        "objective": Choice("original", ("original", "repaired")),
        "pair_term": Choice(True, (True, False)),
        # An empty setting is chosen to suit the objective and the data.
        "factors": Number(None, 1, limits.FACTORS, whole=True, optional=True),
        "learning_rate": Number(None, 1e-6, 1_000, optional=True),
        "regularization": Number(None, 0, 1_000, optional=True),
        "epochs": Number(None, 1, limits.EPOCHS, whole=True, optional=True),
        "tolerance": Number(None, 0, 1e6, optional=True),
        **_SPLIT,
    },
    "compare": {
        "data": Choice("sample", ("sample", "own")),
        **_SPLIT,
        "split": Choice("share", ("given", "share")),
        "k": Number(None, 1, 50, whole=True, optional=True),
        "threshold": Number(None, -1e9, 1e9, optional=True),
        "candidates": Choice("unseen", ("unseen", "sampled", "held-out")),
        "gain": Choice("linear", GAINS),
        "discount": Choice("jarvelin", DISCOUNTS),
    },
    "practice": {
        "metric": Choice("mae", PRACTICE_METRICS),
        "level": Number(1, 1, 3, whole=True),
        "seed": Number(1, 0, 999_999, whole=True),
    },
    "goal": {
        "goal": Choice("twice", ("twice", "equal", "blind", "split")),
        "table": Table(("Item",), _PAIR, rows("Item", [4, 2, 3, 5], [3, 4, 3, 4])),
    },
}


def as_text(kind: str, table: str, example: Example) -> dict[str, list[str]]:
    """One of an example's tables as it was typed, a column for each key."""
    field = KINDS[kind][table]
    assert isinstance(field, Table)
    rows = [[f"{cell:.12g}" if isinstance(cell, float) else cell or "" for cell in row] for row in example[table]]
    return {column: [row[index] for row in rows] for index, column in enumerate(field.columns)}


def default(kind: str) -> Example:
    return checked(kind, {})


def checked(kind: str, values: object) -> Example:
    """A complete, valid copy of `values`. A field that it lacks takes its default."""
    check_choice("The kind of example", kind, KINDS)
    fields = KINDS[kind]
    if not isinstance(values, dict):
        raise InputError("The example is not a set of named values.")
    if unknown := [name for name in values if name not in fields]:
        raise InputError(f"This version has no setting called {shown(unknown[0])}. Update RecSys Lab.")
    return {name: field.checked(name, values.get(name, field.default)) for name, field in fields.items()}
