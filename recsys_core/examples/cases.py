"""The tables behind each "try this". Their words are in pages/lessons, and tests check each claim."""

from dataclasses import dataclass, field

from recsys_core.examples.fields import Table
from recsys_core.examples.kinds import KINDS, Example, checked, default, rows, users
from recsys_core.examples.lessons import LESSONS


@dataclass(frozen=True)
class Case:
    """A change, and the starting point against which its claim is true. Both are laid over the defaults."""

    change: Example
    start: Example = field(default_factory=dict)


def before_and_after(lesson: str, name: str, current: Example) -> tuple[Example, Example]:
    """A case sets the lesson's table and every convention."""
    kind, case = LESSONS[lesson].kind, CASES[lesson][name]
    kept = {table: current[table] for table in untouched(lesson)}
    return checked(kind, case.start) | kept, checked(kind, case.start | case.change) | kept


def untouched(lesson: str) -> list[str]:
    """The example's other tables, which neither a case nor Reset may change."""
    fields = KINDS[LESSONS[lesson].kind]
    return [name for name, each in fields.items() if isinstance(each, Table) and name != LESSONS[lesson].table]


def _errors(*predicted: float, actual: tuple[float, ...] = (3, 4, 3, 4, 3)) -> Example:
    return {"table": rows("User", list(predicted), list(actual))}


def _ranking(*predicted: float, actual: tuple[float, ...] = (3, 4.5, 4.5, 4, 3)) -> Example:
    return {"table": rows("Item", list(predicted), list(actual))}


def _rated(*actual: float) -> Example:
    return _ranking(*(row[1] for row in default("ranking")["table"]), actual=actual)


_EVEN, _OUTLIER = _errors(4, 3, 4, 5, 2), _errors(3, 4, 3, 4, 8)

CASES: dict[str, dict[str, Case]] = {
    "mae": {
        "one-miss": Case(_OUTLIER),
        "cancel": Case(_errors(5, 2, 1, 6, 3)),
        "scale": Case(
            _errors(7.4, 6.6, 7.4, 9.4, 4.6, actual=(6, 8, 6, 8, 6)) | {"high": 10}, _errors(3.9, 3.1, 3.9, 4.9, 2.1)
        ),
        "constant": Case(_errors(3, 3, 3, 3, 3)),
    },
    "rmse": {
        "even": Case(_EVEN),
        "outlier": Case(_OUTLIER, _EVEN),
        "disagree": Case(_errors(3, 4, 3, 4, 6), _EVEN),
    },
    "rr": {
        "rest": Case(_rated(3, 4.5, 1, 1, 1)),
        "threshold": Case({"threshold": 3}),
        "constant": Case(_ranking(3, 3, 3, 3, 3)),
        "cut": Case({"k": 1}),
    },
    "mrr": {
        "top": Case({"users": users(A=[5, 2, 4], B=[4, 3, 5], C=[1, 2, 4])}),
        "lower": Case({"users": users(A=[5, 2, 4], B=[3, 4, 5], C=[1, 4, 2])}),
    },
    "ndcg": {
        "shift": Case(_ranking(104.5, 104.3, 104, 103.5, 103)),
        "swap": Case(_ranking(4.3, 4.5, 4, 3.5, 3)),
        "worst": Case(_ranking(5, 1, 2, 3, 4)),
        "library": Case({"gain": "exponential", "discount": "trec"}),
    },
    "precision": {
        "order": Case(_ranking(4, 4.3, 4.5, 3.5, 3), {"k": 3}),
        "everything": Case({"k": 5}, {"k": 2, "measure": "recall"}),
        "second": Case(_rated(3, 4.5, 3, 3, 4.5), _rated(3, 4.5, 4.5, 3, 3) | {"measure": "ap"}),
        "unrated": Case(_rated(3, 0, 4.5, 4, 3), {"k": 3}),
    },
    "map": {"late": Case({"users": users(A=[5, 4, 2], B=[3, 4, 5], C=[1, 2, 4])})},
    "err": {
        "shadow": Case(_rated(5, 0, 0, 0, 0), _rated(5, 5, 5, 5, 5)),
        "swap": Case(_ranking(4.3, 4.5, 4, 3.5, 3)),
        "ideal": Case(_rated(3, 3, 3, 3, 3)),
        "scale": Case({"max_rating": 10}),
    },
}
