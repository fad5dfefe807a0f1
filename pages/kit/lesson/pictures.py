"""A ranked list as a picture: its stars, its hits, and what each rank adds to a measure."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pages.kit.board.mount import Part
from pages.kit.table.cells import UNRATED
from pages.kit.table.editor import Editor, Picture, Shown, Spec
from pages.kit.table.ranked import ACTUAL, OneList, Ranked, is_score
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Hits, Listing
from recsys_core.worked import Value, Worked, plain

MOST_STARS = 10
HINT = "Drag ⠿ to re-rank, click ★ to rate. Type ? for not rated, - for never recommended."


@dataclass(frozen=True)
class Measure:
    """Something that a lesson works out. Its pictures have a cell for each rank, and may go on to the missed items."""

    label: str
    tip: str
    work: Callable[[Listing], Worked[Any]]
    pictures: Callable[[Worked[Any]], list[Picture]]
    hits: Literal["", "edged", "named"] = ""  # how its relevant rows are marked
    ignores: tuple[str, ...] = ()  # settings of its lesson
    cuts: bool = True  # whether it stops at the line at k
    plot: Callable[[Worked[Any]], Part] | None = None


@dataclass(frozen=True)
class Scored:
    list: OneList
    listing: Listing
    workings: Mapping[str, Worked[Any]]  # by measure
    chosen: str

    @property
    def name(self) -> str:
        return self.list.name or "This list"

    @property
    def worked(self) -> Worked[Any]:
        return self.workings[self.chosen]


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
    terms, reciprocals = worked.parts.terms, [1 / rank for rank in worked.parts.listing.ranks]
    earned = (plain(term) if term else "" for term in terms)
    return [bars("The first hit earns 1 / rank", terms, ghosts=reciprocals, words=earned)]


RR = Measure("RR", "1 over the rank of the first hit", METRICS["mrr"].work, _reciprocals, hits="named")


def table(
    editor: Editor, one: OneList, scored: Scored | None, measure: Measure, cut: Spec, index: int, is_pair: bool
) -> Part:
    """`cut` says where the line at k is, and whether there is one."""
    finished = [at for at in one.order if one.is_finished(at)]
    ranks, marks = dict(zip(finished, _ranks(scored.listing))) if scored else {}, {}
    pictures = [Picture("stars", "", [_stars(one.source, at) for at in one.order])]
    if scored:
        marks = dict(zip(finished, _marks(scored.listing, cut["k"]))) if measure.hits else {}
        if measure.hits == "named":
            pictures.append(Picture("mark", "", list(map(marks.get, one.order))))
        for each in measure.pictures(scored.worked):
            pictures.append(replace(each, cells=list(map(dict(zip(finished, each.cells)).get, one.order))))

    def look(at: int) -> str:
        if at not in finished:
            return "unfinished"
        if one.is_beneath(at) or finished.index(at) >= (cut["k"] or math.inf):
            return "out"
        return str(marks.get(at, {}).get("look", ""))

    rows = [
        Shown(at, [column - 1 for column in one.source.faults(at)], ranks.get(at, ""), look(at), one.is_beneath(at))
        for at in one.order
    ]
    has_name = one.has_company or one.name is not None
    about = cut | {"name": one.name or "" if has_name else None, "suffix": f", {one.name}" * is_pair}
    name, title = f"table-{index * is_pair}", one.name or "The table to edit"
    return editor.part(name, title, rows, pictures, list=about, hint=HINT * (not is_pair), look="half" * is_pair)


def _ranks(listing: Listing) -> list[str]:
    """Tied rows share the first of their ranks."""
    whole = replace(listing, rules=replace(listing.rules, k=None))
    return [f"{tie.ranks[0]}{'=' * (len(tie.rows) > 1)}" for tie in whole.ties for _ in tie.rows]


def _marks(listing: Listing, k: int | None) -> list[Spec]:
    marks = []
    for n, row in enumerate((*listing.rows, *listing.missed)):
        if listing.is_relevant(row):
            is_hit = n < min(k or math.inf, len(listing.rows))
            marks.append({"text": "✓ hit", "look": "hit"} if is_hit else {"text": "missed", "look": "miss"})
        else:
            marks.append({"text": "not rated" * math.isnan(row.actual), "look": "miss"})
    return marks


def _stars(lists: Ranked, at: int) -> Spec:
    rating, top = lists.table[at][ACTUAL], lists.scale.high
    if lists.binary:
        offered = [("1", "✓", "Relevant", rating == 1), ("0", "✗", "Not relevant", rating == 0)]
    else:
        stars = range(1, int(top) + 1) if top <= MOST_STARS else ()
        offered = [(str(n), "★", f"Rate {n}", rating - n + 1 if is_score(rating) else 0) for n in stars]
    offered.append((UNRATED, UNRATED, "Not rated", rating == UNRATED))
    choices = [{"text": text, "sign": sign, "tip": tip, "fill": float(fill)} for text, sign, tip, fill in offered]
    return {"column": ACTUAL - 1, "choices": choices}
