"""A ranked list as a picture: its stars, its hits, and what each rank adds to a measure."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pages.kit.board.mount import Part
from pages.kit.table.cells import UNRATED, is_number
from pages.kit.table.editor import Editor, Picture, Shown, Spec
from pages.kit.table.ranked import ACTUAL, OneList, Ranked
from recsys_core.messages import Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Hits, RankedList
from recsys_core.worked import Value, Worked, plain

MOST_STARS = 10
HINT = "Drag ⠿ to re-rank. Actual “?” is not rated. Predicted “-” is never recommended."


@dataclass(frozen=True)
class Measure:
    """Something that a lesson works out. Its pictures have a cell for each rank, and may go on to the missed items."""

    label: str
    tip: str
    work: Callable[[RankedList], Worked[Any]]
    pictures: Callable[[Worked[Any]], list[Picture]]
    hits: Literal["", "edged", "named"] = ""  # how its relevant rows are marked
    ignores: tuple[str, ...] = ()  # settings of its lesson
    cuts: bool = True  # whether it stops at the line at k
    plot: Callable[[Worked[Any]], Part] | None = None


@dataclass(frozen=True)
class Scored:
    """One list, worked out."""

    name: str
    ranked_list: RankedList
    workings: Mapping[str, Worked[Any]]  # by measure
    chosen: str

    @property
    def worked(self) -> Worked[Any]:
        return self.workings[self.chosen]

    def notes(self) -> list[Note]:
        """Those of each measure on screen that is worked out in another way."""
        others = [
            each for each in self.workings.values() if type(each.intermediates) is not type(self.worked.intermediates)
        ]
        notes = [note for each in (self.worked, *others) for note in each.notes]
        if (k := self.ranked_list.conventions.k) and k > len(self.ranked_list.rows):
            notes.append(Note(f"k is {k}, past the end of the list. The empty places count, and earn nothing."))
        if (
            self.ranked_list.has_ties
            and self.ranked_list.conventions.ties == "average"
            and hasattr(self.worked.intermediates, "terms")
        ):
            notes.append(Note("A striped bar belongs to its rank, where any of the tied items might stand."))
        return list(dict.fromkeys(notes))


def bars(
    heading: str,
    values: Sequence[Value],
    full: Value = 1,
    ghosts: Sequence[Value] = (),
    ticks: Sequence[Value] = (),
    words: Iterable[str] = (),
) -> Picture:
    """A ghost is a paler bar behind each, and a tick a mark across it."""
    cells: list[Spec | None] = []
    for n, (value, text) in enumerate(zip(values, words or map(plain, values))):
        ghost, tick = (float(each[n] / (full or 1)) if n < len(each) else None for each in (ghosts, ticks))
        cells.append(
            {"share": float(value / (full or 1)), "ghost": 1 if not ghosts else ghost or 0, "tick": tick, "text": text}
        )
    return Picture("bar", heading, cells)


def words(heading: str, texts: Iterable[str]) -> Picture:
    return Picture("words", heading, [{"text": text, "look": ""} for text in texts])


def _reciprocals(worked: Worked[Hits]) -> list[Picture]:
    terms, reciprocals = worked.intermediates.terms, [1 / rank for rank in worked.intermediates.ranked_list.ranks]
    earned = (plain(term) if term else "" for term in terms)
    return [bars("The first hit earns 1 / rank", terms, ghosts=reciprocals, words=earned)]


RR = Measure("RR", "1 over the rank of the first hit", METRICS["mrr"].work, _reciprocals, hits="named")


@dataclass(frozen=True)
class View:
    """How the lists of a lesson are shown."""

    measure: Measure
    k: int | None
    cuts: bool  # whether there is a line at k
    is_pair: bool  # two lists stand side by side
    is_revealed: bool  # a presenter may be holding the numbers back


def table(editor: Editor, one: OneList, scored: Scored | None, view: View, index: int) -> Part:
    finished = [at for at in one.order if one.is_finished(at)]
    ranks = dict(zip(finished, _ranks(scored.ranked_list))) if scored else {}
    marks = dict(zip(finished, _marks(scored.ranked_list, view.k))) if scored and view.measure.hits else {}
    is_brief = view.is_pair and one.source.binary  # as courses write them, which have no names and no predictions
    pictures = [Picture("stars", "", [_stars(one.source, at) for at in one.order])]
    if scored and view.measure.hits == "named" and not is_brief:
        pictures.append(Picture("mark", "", list(map(marks.get, one.order))))
    for each in view.measure.pictures(scored.worked) if scored else ():
        cells = [cell if view.is_revealed or not cell else cell | {"text": ""} for cell in each.cells]
        pictures.append(replace(each, cells=list(map(dict(zip(finished, cells)).get, one.order))))

    inside = (
        sum(len(tie.rows) for tie in scored.ranked_list.ties) if scored and view.k else math.inf
    )  # a tie counts whole

    def look(at: int) -> str:
        if at not in finished:
            return "unfinished"
        is_out = one.is_beneath(at) or finished.index(at) >= inside
        return ("out" if is_out else marks.get(at, {}).get("look", "")) + " tied" * ranks.get(at, "").endswith("=")

    rows = [
        Shown(at, [column - 1 for column in one.source.faults(at)], ranks.get(at, ""), look(at), one.is_beneath(at))
        for at in one.order
    ]
    name = (one.name or "") if one.has_company else one.name
    about = {"k": view.k, "cuts": view.cuts, "name": name, "suffix": f", {name}" * view.is_pair}
    is_whole = scored and len(finished) == len(one.order)
    looks = "half" * view.is_pair + " brief" * bool(is_brief and is_whole)
    key, title = f"table-{index if view.is_pair else 0}", one.name or "The table to edit"
    return editor.part(key, title, rows, pictures, list=about, hint=HINT * (not view.is_pair), look=looks)


def _ranks(ranked_list: RankedList) -> list[str]:
    """Tied rows share the first of their ranks."""
    whole = replace(ranked_list, conventions=replace(ranked_list.conventions, k=None))
    return [f"{tie.ranks[0]}{'=' * (len(tie.rows) > 1)}" for tie in whole.ties for _ in tie.rows]


def _marks(ranked_list: RankedList, k: int | None) -> list[Spec]:
    last = min(k or math.inf, len(ranked_list.rows))
    straddling = [row for tie in ranked_list.ties if k and len(tie.ranks) < len(tie.rows) for row in tie.rows]
    marks = []
    for n, row in enumerate((*ranked_list.rows, *ranked_list.missed)):
        if not ranked_list.is_relevant(row):
            marks.append({"text": "not rated" * math.isnan(row.actual), "look": "miss"})
        elif any(row is each for each in straddling):
            marks.append({"text": "may hit", "look": "miss"})
        else:
            marks.append({"text": "✓ hit", "look": "hit"} if n < last else {"text": "missed", "look": "miss"})
    return marks


def _stars(lists: Ranked, at: int) -> Spec:
    rating, top = lists.table[at][ACTUAL], lists.scale.high
    if lists.binary:
        offered = [("1", "✓", "Relevant", rating == 1), ("0", "✗", "Not relevant", rating == 0)]
    else:
        stars = range(1, int(top) + 1) if top <= MOST_STARS else ()
        offered = [(str(n), "★", f"Rate {n}", rating - n + 1 if is_number(rating) else 0) for n in stars]
    offered.append((UNRATED, UNRATED, "Not rated", rating == UNRATED))
    choices = [{"text": text, "sign": sign, "tip": tip, "fill": float(fill)} for text, sign, tip, fill in offered]
    return {"column": ACTUAL - 1, "choices": choices}
