"""What format 1 called `ranking`: two tables and the conventions of four lessons. Its other kinds stay."""

from typing import Annotated, Any

from pages.kit.state import Cells, State, Table

RANKING = "ranking"
HOME = "ndcg"  # where such a file opens, from a page that cannot show it

_TABLE = tuple((f"Item {i}", *row) for i, row in enumerate(((4.5, 3), (4.3, 4.5), (4, 4.5), (3.5, 4), (3, 3)), 1))
_RATINGS = {"A": (5, 2, 4), "B": (3, 4, 5), "C": (1, 2, 4)}
_USERS = tuple((user, f"Item {i}", 5 - i, r) for user, ratings in _RATINGS.items() for i, r in enumerate(ratings, 1))


class Ranking(State):
    """The defaults are frozen. The bounds are checked by the states that it becomes."""

    table: Annotated[Cells, Table(("Item",))] = _TABLE
    users: Annotated[Cells, Table(("User", "Item"))] = _USERS
    k: int | None = None
    threshold: float = 4
    gain: str = "linear"
    discount: str = "jarvelin"
    ties: str = "average"
    max_rating: float = 5
    measure: str = "precision"


def ranking(fields: object) -> dict[str, dict[str, Any]]:
    """The fields of each kind of format 2."""
    old = Ranking.read(fields)
    cut = {"k": old.k, "ties": old.ties}
    users = [((user or "").strip() or None, *row) for user, *row in old.users]
    return {
        "ranked": {"table": [(None, *row) for row in old.table], "max_rating": old.max_rating},
        "users": {"table": users, "max_rating": old.max_rating},
        "ndcg": cut | {"gain": old.gain, "discount": old.discount},
        "mrr": cut | {"threshold": old.threshold},
        "precision": cut | {"threshold": old.threshold, "measure": {"ap": "map"}.get(old.measure, old.measure)},
        "err": cut,
    }
