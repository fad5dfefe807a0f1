"""Reading a block of cells that was pasted into a table: which pasted column goes into which column of the table.

    table = Columns(("User",))    # its columns are User, Predicted and Actual
    read("Film;Rating;Guess\\nUp;4;3", table, column=0).rows    # [{0: "Up", 1: "3", 2: "4"}]

Here a `source` is the index of a pasted column, and a `target` is the index of a column of the table.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from pages.kit.board import asking
from pages.kit.state import Columns
from pages.kit.table import pasted_text
from recsys_core import notation
from recsys_core.messages import InputError, counted, in_a_list, quoted
from recsys_core.reading.headings import RANK, has_word

Rows = list[list[str]]
Targets = dict[int, int]  # the target of each source that is used

# The words in a pasted heading that show what its column is. The first that fits counts, so "predicted rating" is a
# prediction.
HEADING_WORDS = {
    "Predicted": r"pred\w*|estimat\w*|y?hat|guess",
    "Actual": r"actual|tru(e|th)|ratings?|stars|grades?|rel|relevan\w+",
    "Rank": RANK,
    "List": r"user\w*|query|system",
}
TEXT_HEADINGS = ("item", "user", "film", "movie", "title", "name")
MOST_TITLE_ROWS = 8  # how far down to look for the row of headings
MOST_CHOICES = 6  # to offer in a question


@dataclass(frozen=True)
class Block:
    rows: list[dict[int, str]]  # each row's texts, by target
    headings: list[str]  # the pasted ones, if there were any

    def summary(self, table: Columns) -> str:
        """Return the sentences that tell the reader what was pasted."""
        filled = in_a_list([table.headings[target] for target in sorted(self.rows[0])])
        summary = f"Pasted {counted(len(self.rows), 'row')} into {filled}."
        if self.headings:
            summary += f" The headings {quoted(', '.join(self.headings))} were skipped."
        return summary


@dataclass(frozen=True)
class PastedColumns:
    """What is known about the pasted columns. Each list has one entry for each source."""

    headings: list[str]  # as they were pasted
    names: list[str]  # our name for each heading, such as "Predicted", or "" if we do not know it
    are_numbers: list[bool]


def read(text: str, table: Columns, column: int, answers: Collection[str] = ()) -> Block:
    """Read a block into the columns that its headings name, or else from `column` on, as far as it fits.

    Raises Ambiguous if it can be read in several ways, until `answers` has one of the choices.
    """
    rows = _rows_from_headings_on(text, table)
    if not rows:
        rows = pasted_text.split(text, pasted_text.guess_delimiter(text, answers))
    are_numbers = [_holds_numbers(cells) for cells in zip(*rows)]
    headings = []
    if len(rows) > 1 and _are_headings(rows[0], are_numbers):
        headings = rows.pop(0)
    names = [_our_name(heading, table) for heading in headings]

    is_ranking_table = "List" in table.headings
    if is_ranking_table and any(is_true_rank(heading) for heading in headings):
        raise InputError(
            "The pasted table has true ranks, where 1 is the best, and not ratings. Paste it on the page AUC and tau."
        )
    has_ranks_for_predictions = "Rank" in names and "Predicted" not in names
    if is_ranking_table and has_ranks_for_predictions:
        rank_source = names.index("Rank")
        _turn_ranks_into_predictions(rows, rank_source)
        names[rank_source] = "Predicted"

    if any(names):
        targets = _targets_by_heading(PastedColumns(headings, names, are_numbers), table, answers)
    else:
        targets = _targets_by_position(are_numbers, table, column)
    if not targets:
        raise InputError(f"No pasted column fits this table. Copy the columns {', '.join(table.headings)}.")

    table_rows = []
    for row in rows:
        table_rows.append({target: row[source] for source, target in targets.items()})
    return Block(table_rows, headings)


# Finding the headings.


def _rows_from_headings_on(text: str, table: Columns) -> Rows:
    """Return the rows from the line that names two of our columns, or [] if there is no such line.

    That line settles the delimiter. Any title above it is dropped, and so are empty rows.
    """
    for delimiter in pasted_text.DELIMITERS:
        rows = pasted_text.split(text, delimiter)
        for start, row in enumerate(rows[:MOST_TITLE_ROWS]):
            known_names = {_our_name(cell, table) for cell in row} - {""}
            has_number = any(notation.number(cell) is not None for cell in row)
            if len(known_names) > 1 and not has_number:
                return [cells for cells in rows[start:] if any(cells)]
    return []


def _holds_numbers(cells: tuple[str, ...]) -> bool:
    """Return whether these cells are a column of numbers, gaps or marks such as R. The first may be a heading."""
    below_heading = cells[1:] or cells
    return any(cells) and all(pasted_text.fits_number_column(cell) for cell in below_heading)


def _are_headings(first_row: list[str], are_numbers: list[bool]) -> bool:
    """Return whether the first row has words above the columns of numbers, or else only headings such as Film."""
    above_numbers = [cell for cell, is_numbers in zip(first_row, are_numbers) if is_numbers and cell]
    if above_numbers:
        return not any(pasted_text.fits_number_column(cell) for cell in above_numbers)
    return all(cell.lower() in TEXT_HEADINGS for cell in first_row)


def is_true_rank(heading: str) -> bool:
    """Return whether a heading says that its column has the ranks of the right order, as "Actual rank" does."""
    return has_word(heading, RANK) and has_word(heading, r"actual|tru(e|th)|real|ideal|correct")


def _our_name(heading: str, table: Columns) -> str:
    """Return the column of the table that a pasted heading means, or "Rank", or "" if it means neither."""
    for name in table.headings:
        if name.lower() == heading.lower():
            return name
    if "Predicted" not in table.headings:  # a matrix, whose headings are titles and must match exactly
        return ""
    for name, words in HEADING_WORDS.items():
        if has_word(heading, words):
            return name if name in (*table.headings, "Rank") else ""
    if has_word(heading, "scores?"):  # tried last, since a "true score" is an actual rating
        return "Predicted"
    return ""


def _turn_ranks_into_predictions(rows: Rows, source: int) -> None:
    """Replace the ranks in this column with predictions that give the same order. Rank 1 gets the highest."""
    ranks = [notation.number(row[source]) for row in rows]
    last_rank = max(rank or 0 for rank in ranks)
    for row, rank in zip(rows, ranks):
        if rank is not None:
            row[source] = repr(last_rank + 1 - rank)


# Choosing the targets.


def _number_targets(table: Columns) -> range:
    return range(len(table.texts), len(table.headings))


def _targets_by_position(are_numbers: list[bool], table: Columns, column: int) -> Targets:
    """Return neighbouring targets from `column` on, moved to the left if the block would not fit."""
    width = len(are_numbers)
    table_width = len(table.headings)
    if width > table_width:
        remedy = "Copy fewer columns"
        if "List" in table.headings:
            remedy = "To paste a list that is on one line, press Paste a list"
        raise InputError(f"You pasted {width} columns, which is more than the table has. {remedy}.")
    fills_number_columns = width == len(table.numbers) and all(are_numbers)
    start = len(table.texts) if fills_number_columns else min(column, table_width - width)
    return {source: start + source for source in range(width)}


def _targets_by_heading(pasted: PastedColumns, table: Columns, answers: Collection[str]) -> Targets:
    """Return the targets that the headings name. A column with an unknown heading takes a free target of its type."""
    targets = {}
    for target, name in enumerate(table.headings):
        if name in pasted.names:
            targets[pasted.names.index(name)] = target

    text_targets = range(len(table.texts) - 1, -1, -1)  # from the right, so that Item is filled before List
    for source, name in enumerate(pasted.names):
        suitable = _number_targets(table) if pasted.are_numbers[source] else text_targets
        free = [target for target in suitable if target not in targets.values()]
        if not name and free:
            targets[source] = free[0]

    if "Predicted" not in table.headings:
        return targets
    # A wrong guess about predictions or ratings would change the result, so those are chosen with more care.
    for_texts = {source: target for source, target in targets.items() if not table.holds_numbers(target)}
    return for_texts | _predicted_and_actual(pasted, table, answers)


def _predicted_and_actual(pasted: PastedColumns, table: Columns, answers: Collection[str]) -> Targets:
    """Return the targets of the predictions and the ratings. Ask if a heading such as Year leaves a doubt."""
    unknown = [source for source, name in enumerate(pasted.names) if not name and pasted.are_numbers[source]]
    is_any_named = any(name in pasted.names for name in table.numbers)
    if len(unknown) == len(table.numbers) and not is_any_named:  # in the table's order, as without headings
        return dict(zip(unknown, _number_targets(table)))

    candidates: dict[int, list[int | None]] = {}  # the sources that could fill each target. None leaves it unfilled
    for target in _number_targets(table):
        named = [source for source, name in enumerate(pasted.names) if name == table.headings[target]]
        candidates[target] = [*named] if named else [*unknown, None]

    readings = _readings(candidates, pasted.headings, table)
    if len(readings) == 1:
        (only_reading,) = readings.values()
        return only_reading
    question = "The headings do not say which column has the predictions and which has the actual ratings."
    if len(readings) > MOST_CHOICES:
        raise InputError(f"{question} Give those two columns the headings Predicted and Actual, and copy them again.")
    return asking.chosen(f"{question} Which columns should be used?", readings, answers)


def _readings(candidates: dict[int, list[int | None]], headings: list[str], table: Columns) -> dict[str, Targets]:
    """Return every way to choose one candidate for each target, under a label such as "Predicted: 'Year'"."""
    readings = {}
    for sources in product(*candidates.values()):
        used = [source for source in sources if source is not None]
        if len(set(used)) < len(used):  # one pasted column cannot fill two of the table's
            continue
        targets = {}
        label_parts = []
        for target, source in zip(candidates, sources):
            if source is not None:
                targets[source] = target
            if len(candidates[target]) > 1:  # the label names only what is in doubt
                label_parts.append(f"{table.headings[target]}: {_describe_source(source, headings)}")
        readings[", ".join(label_parts)] = targets
    return readings


def _describe_source(source: int | None, headings: list[str]) -> str:
    """Return a pasted column's heading, or its number if the heading does not tell it from the others."""
    if source is None:
        return "none of the pasted columns"
    heading = headings[source]
    if heading and headings.count(heading) == 1:
        return quoted(heading)
    return f"column {source + 1}"
