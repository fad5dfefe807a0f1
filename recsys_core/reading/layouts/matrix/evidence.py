"""Deciding whether a table is a matrix: several columns of numbers on one scale, usually beside a column of names.

It could also be a long table, which has a row for each rating. `Ann,3,5` could be Ann's ratings of two items, or her
rating of 5 for item 3. Gaps, headings, many columns and a different name in each row are all signs of a matrix.

The two kinds of rating are stars, which go up to `MAX_STARS` (10), and points, which go up to `MAX_POINTS` (100).
"""

from recsys_core.reading.layouts.base import Claim, Evidence, Reading
from recsys_core.reading.layouts.matrix import orientation, row_names
from recsys_core.reading.table import MAX_POINTS, MAX_STARS, Column, RawTable, repeats_often, usual_size

COLUMNS_LOOKED_AT = 200

# These count the columns of values.
FEWEST_COLUMNS = 2  # for any matrix
SEVERAL_COLUMNS = 3  # more than a long table's item and rating
COLUMNS_WITHOUT_OTHER_SIGNS = 4  # for a matrix without gaps, headings or names
MANY_COLUMNS = 5  # so many make a matrix likely by themselves

FEW_ROWS = 9  # in no more rows than this, names may repeat by chance


def claims(reading: Reading) -> list[Claim]:
    """Return a claim that the table is a matrix, if it has several columns of numbers on one scale.

    There are two claims if the rows could be either users or items.
    """
    table = reading.table
    # Scores are matched to items by name, so a matrix of them needs headings. A table of likes has no values at all.
    scores_lack_their_items = reading.value_role == "score" and not any(table.headings)
    if reading.options.likes or scores_lack_their_items:
        return []

    names = row_names.column(table, "item" if orientation.corner_names_items(table) else "user")
    others = [column for column in table.columns[:COLUMNS_LOOKED_AT] if column is not names and not column.is_timed]
    numeric = [column for column in others if _may_hold_one_items_values(column)]
    value_columns = _on_one_scale(numeric) if reading.value_role == "rating" else numeric
    column_count = len(value_columns)
    rows_differ = _rows_differ(table, names, column_count)
    has_gaps = _several_have_gaps(value_columns)

    if column_count < _columns_needed(table, has_gaps, rows_differ):
        return []
    names_repeat = names is not None and not rows_differ
    could_repeat_by_chance = len(table) <= FEW_ROWS and column_count >= COLUMNS_WITHOUT_OTHER_SIGNS
    if names_repeat and not could_repeat_by_chance:
        return []

    could_be_id_and_value = column_count < SEVERAL_COLUMNS and usual_size(numeric) > MAX_STARS
    looks_long = could_be_id_and_value or _has_a_column_of_a_long_table(table, others)
    is_likely = has_gaps or column_count >= MANY_COLUMNS or (rows_differ and not looks_long)
    evidence = Evidence.LIKELY if is_likely else Evidence.POSSIBLE
    reasons = orientation.possible_layouts(table, names, value_columns)
    return [Claim(evidence, layout, reason) for layout, reason in reasons.items()]


def _may_hold_one_items_values(column: Column) -> bool:
    """Return False for a column of text, and for one whose heading is no item's name, such as Age or Rating."""
    # The role "aside" stands for any fact about the person or the form, such as Age or Email.
    return not column.is_text and not column.is_headed_as("aside", "rating", "score")


def _on_one_scale(columns: list[Column]) -> list[Column]:
    """Return the columns that hold stars, or else points up to 100, whichever most of them do. Empty ones fit both."""
    usual = usual_size(columns)
    if usual > MAX_POINTS:
        return []
    if usual > MAX_STARS:
        low = MAX_STARS
        high = MAX_POINTS
    else:
        low = 0
        high = MAX_STARS
    return [column for column in columns if column.upper_quartile_size == 0 or low < column.upper_quartile_size <= high]


def _rows_differ(table: RawTable, names: Column | None, value_column_count: int) -> bool:
    """Return whether each row has a name or a time of its own. In a class, several people may share a first name."""
    if names is None:
        return table.columns[0].is_time
    may_be_first_names = names.is_headed_as("name") and value_column_count >= SEVERAL_COLUMNS
    return not repeats_often(names) or may_be_first_names


def _several_have_gaps(columns: list[Column]) -> bool:
    """Return whether more than one column has gaps. In a long table only the ratings could."""
    with_gaps = [column for column in columns if column.has_gaps]
    return len(with_gaps) > 1


def _columns_needed(table: RawTable, has_gaps: bool, rows_differ: bool) -> int:
    """Return how many columns of values a matrix must have. Each other sign of a matrix lowers the number."""
    if has_gaps:
        return FEWEST_COLUMNS
    needed = COLUMNS_WITHOUT_OTHER_SIGNS
    if any(table.headings):
        needed -= 1
    if rows_differ:
        needed -= 1
    return needed


def _has_a_column_of_a_long_table(table: RawTable, columns: list[Column]) -> bool:
    """Return whether some column is typical of a long table.

    With headings, that is one headed like "rating". Without them, it is a column of text, or a last column of times.
    """
    if any(table.headings):
        return any(column.is_headed_as("rating", "score", "rank") for column in columns)
    return any(column.is_text for column in columns) or table.columns[-1].is_time
