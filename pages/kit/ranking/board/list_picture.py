"""One ranked list on a board: its ranks, its stars, its hits, and what each rank adds to the measure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pages.kit.board.part import Json, Part
from pages.kit.ranking.editor import ListEditor
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.solution import ScoredList
from pages.kit.ranking.table import ACTUAL, OneList, Ranked
from pages.kit.table.cells import UNRATED, is_number
from pages.kit.table.editor import RowView
from pages.kit.table.pictures import Picture
from recsys_core.metrics.base import RankedList
from recsys_core.worked import Row

MOST_STARS = 10  # a higher scale is only typed
HINT = "Drag ⠿ to move an item, which changes its prediction. The “?” beside the stars removes a rating."


@dataclass(frozen=True)
class ListView:
    """How the lists of a lesson are shown."""

    measure: Measure
    has_cutoff: bool  # whether there is a line at k to drag
    k: int | None
    shows_two_lists: bool  # whether two lists stand side by side
    shows_numbers: bool  # a presenter may be holding them back


def part(
    name: str, editor: ListEditor, one: OneList, scored: ScoredList | None, view: ListView, is_worked_out: bool
) -> Part:
    """Return a list as a table for a board. `scored` is None if the table cannot be scored.

    `is_worked_out` says that the steps beside the board are those of this list.
    """
    # Two lists of "relevant or not" are drawn as courses write them, with no names and no predictions.
    is_brief = view.shows_two_lists and one.source.binary
    pictures = [Picture("stars", "", [_stars(one.source, index) for index in one.order])]
    if scored:
        pictures += _measure_pictures(one, scored, view, names_hits=not is_brief)

    css_classes = []
    if view.shows_two_lists:
        css_classes.append("half")
    if not one.source.has_scores:
        css_classes.append("unscored")
    if is_brief and scored and len(one.complete_rows) == len(one.order):
        css_classes.append("brief")
    list_name = one.name  # with None, there is no box for a name
    if one.is_one_of_several and list_name is None:
        list_name = ""
    about_list = {
        "k": view.k,
        "cuts": view.has_cutoff,
        "name": list_name,
        "suffix": f", {list_name}" if view.shows_two_lists else "",  # for a screen reader, after the name of each box
    }
    title = one.name or "The table to edit"
    hint = "" if view.shows_two_lists else HINT
    rows = _rows(one, scored, view, is_worked_out)
    return editor.part(name, title, rows, pictures, hint, " ".join(css_classes), about_list)


def _rows(one: OneList, scored: ScoredList | None, view: ListView, is_worked_out: bool) -> list[RowView]:
    """Return how each row is shown: its rank, and whether it is a hit, tied, or outside the top k."""
    complete = one.complete_rows
    ranks = {}
    marks = {}
    outside_top_k: Sequence[int] = ()
    if scored:
        ranks = dict(zip(complete, _ranks(scored.ranked_list)))
        if view.measure.marks_hits != "not":
            marks = dict(zip(complete, _marks(scored.ranked_list, view.k)))
        if view.k:
            rows_inside = sum(len(tie.rows) for tie in scored.ranked_list.ties)  # a tie across the line counts whole
            outside_top_k = complete[rows_inside:]

    term_of = {index: term for term, index in enumerate(complete)} if is_worked_out else {}
    rows = []
    for index in one.order:
        rank, is_tied = ranks.get(index, (None, False))
        if index not in complete:
            css_class = "unfinished"
        elif one.is_beneath(index) or index in outside_top_k:
            css_class = "out"
        else:
            css_class = marks[index]["look"] if marks else ""
        rank_label = "" if rank is None else str(rank)
        if is_tied:
            css_class += " tied"
            rank_label += "="
        faulty = [column - ListEditor.hidden_columns for column in one.source.faults(index)]
        rows.append(RowView(index, faulty, rank_label, css_class, one.is_beneath(index), term_of.get(index)))
    return rows


def _measure_pictures(one: OneList, scored: ScoredList, view: ListView, names_hits: bool) -> list[Picture]:
    """Return the measure's columns, with a cell for every row on screen. The measure knows only the complete rows."""
    pictures = view.measure.pictures(scored.worked)
    if not view.shows_numbers:
        pictures = [_without_numbers(picture) for picture in pictures]
    if names_hits and view.measure.marks_hits == "in words":
        pictures = [Picture("mark", "", _marks(scored.ranked_list, view.k)), *pictures]

    complete = one.complete_rows
    spread = []
    for picture in pictures:
        cell_of = dict(zip(complete, picture.cells))
        spread.append(replace(picture, cells=[cell_of.get(index) for index in one.order]))
    return spread


def _without_numbers(picture: Picture) -> Picture:
    return replace(picture, cells=[cell | {"text": ""} if cell else None for cell in picture.cells])


def _ranks(ranked_list: RankedList) -> list[tuple[int, bool]]:
    """Return each ranked row's rank, and whether it is tied. Tied rows share the first of their ranks."""
    without_cutoff = replace(ranked_list.conventions, k=None)
    whole_list = replace(ranked_list, conventions=without_cutoff)
    ranks = []
    for tie in whole_list.ties:  # an item that is tied with no other is a "tie" of one row
        ranks += [(tie.ranks[0], len(tie.rows) > 1) for _ in tie.rows]
    return ranks


def _marks(ranked_list: RankedList, k: int | None) -> list[Json]:
    """Return words for each row on whether it is a hit: a relevant item inside the top k."""
    rows_inside = len(ranked_list.rows)
    if k:
        rows_inside = min(k, rows_inside)
    across_line: list[Row] = []  # the rows of a tie that lies partly inside the top k
    for tie in ranked_list.ties:
        if k and len(tie.ranks) < len(tie.rows):  # a tie lists only its ranks up to k
            across_line += tie.rows

    marks = []
    for place, row in enumerate([*ranked_list.rows, *ranked_list.named_missed]):
        if math.isnan(row.actual):
            marks.append({"text": "not rated", "look": "miss"})
        elif not ranked_list.is_relevant(row):
            marks.append({"text": "", "look": "miss"})
        elif any(row is tied for tied in across_line):
            marks.append({"text": "maybe", "look": "miss"})
        elif place < rows_inside:
            marks.append({"text": "✓ hit", "look": "hit"})
        else:
            marks.append({"text": "missed", "look": "miss"})
    return marks


def _stars(table: Ranked, index: int) -> Json:
    """Return the buttons that rate one row: stars, or a tick and a cross, and then "not rated"."""
    rating = table.table[index][ACTUAL]
    buttons = []
    if table.binary:
        buttons.append(_rating_button("1", "✓", "Relevant", 1 if rating == 1 else 0))
        buttons.append(_rating_button("0", "✗", "Not relevant", 1 if rating == 0 else 0))
    elif table.scale.high <= MOST_STARS:
        for star in range(1, int(table.scale.high) + 1):
            fill = rating - (star - 1) if is_number(rating) else 0  # 4.5 fills half of the fifth star
            buttons.append(_rating_button(str(star), "★", f"Rate {star}", fill))
    buttons.append(_rating_button(UNRATED, UNRATED, "Not rated", 1 if rating == UNRATED else 0))
    return {"column": ACTUAL - ListEditor.hidden_columns, "choices": buttons}


def _rating_button(text: str, sign: str, tip: str, fill: float) -> Json:
    """Return a button that shows `sign`, and types `text` into the row's rating. A `fill` of 1 colours all of it."""
    return {"text": text, "sign": sign, "tip": tip, "fill": float(fill)}
