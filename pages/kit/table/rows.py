"""Between a table as it is being typed and the rows that can be scored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pages.kit.state import Cells, State
from recsys_core.data import Scale
from recsys_core.messages import InputError, Note, shown
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Listing, mean_over_users
from recsys_core.worked import Row, Worked


class Scored(State):
    """A state with tables of predictions and ratings. A table with a column of users is scored as a mean."""

    @property
    def rules(self) -> Conventions:
        return Conventions()

    @property
    def scale(self) -> Scale:
        return Scale(0, self.rules.max_rating)

    def work(self, metric: str, table: str = "table") -> Worked[Any]:
        lists, notes = self.lists(table)
        worked = self._work(metric, lists)
        return replace(worked, notes=[*notes, *worked.notes])

    def formula(self, metric: str, table: str) -> str:
        """That of a one-row example, so that it can be shown while the reader's table cannot be scored."""
        return self._work(metric, {"A" if len(self.about(table).texts) > 1 else None: [Row("", 0, 0)]}).formula

    def _work(self, metric: str, lists: dict[Any, list[Row]]) -> Worked[Any]:
        each = {user: METRICS[metric].work(Listing(rows, self.rules)) for user, rows in lists.items()}
        return each.get(None) or mean_over_users(each)

    def lists(self, table: str) -> tuple[dict[str | None, list[Row]], list[Note]]:
        """The finished rows of each user, or of None if the table names no users, and a note on the others."""
        if self.scale.low >= self.scale.high:
            raise InputError(f"The scale runs from {self.scale}. Set its top above its bottom.")
        lists: dict[str | None, list[Row]] = {}
        seen: dict[tuple[str, str], int] = {}
        unfinished = []
        for n, (*users, label, predicted, actual) in enumerate(self.about(table).check(getattr(self, table)), 1):
            user = (users[0] or "").strip() if users else None
            if user == "" or None in (predicted, actual):
                unfinished.append(str(n))
                continue
            self.scale.check(f"Row {n}", actual, "Change the rating, or the scale.")
            if user and label and seen.setdefault((user, label), n) != n:
                both = f"Rows {seen[user, label]} and {n} both have user {shown(user)} and item {shown(label)}."
                raise InputError(f"{both} Rename or remove one.")
            lists.setdefault(user, []).append(Row(label or f"Row {n}", predicted, actual))
        if not lists:
            raise InputError("There is no complete row to score. Fill one in, or press Reset.")
        if len(unfinished) > 1:
            listed = ", ".join(unfinished[:8]) + (" and more" if len(unfinished) > 8 else "")
            return lists, [Note(f"Rows {listed} are not complete yet, and are left out.")]
        return lists, [Note(f"Row {n} is not complete yet, and is left out.") for n in unfinished]


def numbered(noun: str, predicted: Sequence[float], actual: Sequence[float]) -> Cells:
    return tuple((f"{noun} {i}", p, r) for i, (p, r) in enumerate(zip(predicted, actual), 1))
