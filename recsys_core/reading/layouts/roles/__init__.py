"""Deciding which column is which, in a table that has a row for each rating or prediction.

A role is what a column holds: the "user", the "item", the "rating" or "score", the "rank" or the "time". Three sources
are tried in this order, and each fills in only the roles that are still missing:

1. the person's switches, such as `rating="stars"`;
2. the headings, in `by_heading.py`;
3. what the columns hold, in `by_contents.py`.
"""

from recsys_core.messages import InputError
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.roles import by_contents, by_heading
from recsys_core.reading.layouts.roles.by_heading import has_ratings_and_predictions
from recsys_core.reading.table import Column


def settle(reading: Reading) -> None:
    """Give each role its column, in `reading.roles`. Raise an InputError if a column is missing or in doubt."""
    reading.roles = _by_switches(reading)
    if len(set(reading.roles.values())) < len(reading.roles):
        raise InputError(
            "The same column is chosen for two things, such as the user and the item. "
            "Choose a different column for each."
        )

    id_roles = ["item"] if reading.layout == "one-person" else ["user", "item"]
    needs_values = not reading.options.likes  # in a table of likes, the row itself is the rating
    wanted_roles = list(id_roles)
    if needs_values:
        wanted_roles.append(reading.value_role)  # "rating" or "score"
    if reading.value_role == "score":
        wanted_roles.append("rank")
    for role in wanted_roles:
        if role in reading.roles:
            continue
        if column := by_heading.column_for(reading, role):
            reading.roles[role] = column

    missing_ids = [role for role in id_roles if role not in reading.roles]
    has_values = reading.value_role in reading.roles or "rank" in reading.roles
    lacks_values = needs_values and not has_values
    if missing_ids or lacks_values:
        by_contents.fill_in(reading, missing_ids, lacks_values)


def _by_switches(reading: Reading) -> dict[str, Column]:
    """Return the roles whose columns the person has named."""
    columns = {}
    for role in ("user", "item", reading.value_role, "rank", "time"):
        name = getattr(reading.options, role)
        if name is not None:
            columns[role] = reading.table.column(name)
    return columns
