"""The migration of links and files of format 1.

Its kind `ranking` held two tables and one set of conventions for four lessons. Each of those is now a state of its own.
The other kinds of format 1 have not changed.
"""

from typing import Annotated, Any

from pages.kit.state import Cells, Columns, State

RANKING = "ranking"
USUAL_PAGE = "ndcg"  # where such a file opens, if the page at hand cannot show it

_DEFAULT_LIST = (
    ("Item 1", 4.5, 3),
    ("Item 2", 4.3, 4.5),
    ("Item 3", 4, 4.5),
    ("Item 4", 3.5, 4),
    ("Item 5", 3, 3),
)
_DEFAULT_USERS = (
    ("A", "Item 1", 4, 5),
    ("A", "Item 2", 3, 2),
    ("A", "Item 3", 2, 4),
    ("B", "Item 1", 4, 3),
    ("B", "Item 2", 3, 4),
    ("B", "Item 3", 2, 5),
    ("C", "Item 1", 4, 1),
    ("C", "Item 2", 3, 2),
    ("C", "Item 3", 2, 4),
)


class OldRanking(State):
    """The kind `ranking`, with the defaults that it had. The bounds are checked by the states that it becomes."""

    table: Annotated[Cells, Columns(("Item",))] = _DEFAULT_LIST
    users: Annotated[Cells, Columns(("User", "Item"))] = _DEFAULT_USERS
    k: int | None = None
    threshold: float = 4
    gain: str = "linear"
    discount: str = "jarvelin"
    ties: str = "average"
    max_rating: float = 5
    measure: str = "precision"


def split_ranking(fields: object) -> dict[str, dict[str, Any]]:
    """Return the fields of each state that a `ranking` becomes, by the state's kind."""
    old = OldRanking.read(fields)
    unnamed_list = [(None, *row) for row in old.table]
    named_lists = [(_list_name(user), *row) for user, *row in old.users]
    common = {"k": old.k, "ties": old.ties}
    measure = "map" if old.measure == "ap" else old.measure
    return {
        "ranked": {"table": unnamed_list, "max_rating": old.max_rating},
        "users": {"table": named_lists, "max_rating": old.max_rating},
        "ndcg": common | {"gain": old.gain, "discount": old.discount},
        "mrr": common | {"threshold": old.threshold},
        "precision": common | {"threshold": old.threshold, "measure": measure},
        "err": common,
    }


def _list_name(user: str | None) -> str | None:
    """Return a user's name without the spaces around it, or None if it is empty."""
    if user is None:
        return None
    return user.strip() or None
