"""From a table as it is being typed to the rows that can be scored."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from recsys_core.errors import InputError, shown
from recsys_core.examples.fields import Cells, check_rows
from recsys_core.ratings import Ratings
from recsys_core.scale import Scale
from recsys_core.worked.steps import Row


def complete_rows(cells: Cells, low: float, high: float) -> tuple[list[Row], list[str]]:
    """From rows of label, predicted, actual. Returns the finished rows, and a note on the others."""
    numbered, notes = _finished(cells, low, high)
    return [Row(label or f"Row {n}", p, r) for n, (label, p, r) in numbered], notes


def rows_by_user(cells: Cells, high: float) -> tuple[dict[str, list[Row]], list[str]]:
    """From rows of user, item, predicted, actual."""
    trimmed = [[(user or "").strip() or None, item, *numbers] for user, item, *numbers in cells]
    numbered, notes = _finished(trimmed, 0, high)
    users: dict[str, list[Row]] = {}
    seen: dict[tuple[str, str], int] = {}
    for n, (user, item, predicted, actual) in numbered:
        if item and seen.setdefault((user, item), n) != n:
            raise InputError(
                f"Rows {seen[user, item]} and {n} both have user {shown(user)} and item {shown(item)}. "
                "Rename or remove one."
            )
        users.setdefault(user, []).append(Row(item or f"Row {n}", predicted, actual))
    return users, notes


def matrix_ratings(cells: Cells, items: Sequence[str]) -> Ratings:
    """From a row for each user: a name, then a rating or nothing for each item. Rows are told apart by number."""
    check_rows(cells)
    records, names = [], set()
    for n, (name, *values) in enumerate(cells, 1):
        user = name or f"Row {n}"
        while user in names:
            user += f" (row {n})"
        names.add(user)
        for item, value in zip(items, values):
            if value is not None:
                check_rating(f"Row {n}, {item},", value, Scale())
                records.append((user, item, value))
    return Ratings.from_frame(pd.DataFrame(records, columns=["user", "item", "rating"])).on_scale(Scale())


def check_rating(where: str, value: float, scale: Scale, remedy: str = "Change the rating.") -> None:
    if not scale.low <= value <= scale.high:
        raise InputError(f"{where} has the rating {value:.12g}, outside the scale of {scale}. {remedy}")


def _finished(cells: Cells, low: float, high: float) -> tuple[list[tuple[int, list[Any]]], list[str]]:
    """Rows with their numbers from 1. Only the label before the two numbers may be empty."""
    check_rows(cells)
    if low >= high:
        raise InputError(f"The scale runs from {low:g} to {high:g}. Set its top above its bottom.")
    finished, unfinished = [], []
    for n, row in enumerate(cells, 1):
        if None in (*row[:-3], *row[-2:]):
            unfinished.append(str(n))
        else:
            check_rating(f"Row {n}", row[-1], Scale(low, high), "Change the rating, or the scale.")
            finished.append((n, row))
    if not finished:
        raise InputError("There is no complete row to score. Fill one in, or press Reset.")
    if len(unfinished) > 1:
        listed = ", ".join(unfinished[:8]) + (" and more" if len(unfinished) > 8 else "")
        return finished, [f"Rows {listed} are not complete yet, and are left out."]
    return finished, [f"Row {n} is not complete yet, and is left out." for n in unfinished]
