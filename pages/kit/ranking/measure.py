"""A measure is something that a ranking lesson works out for one list, such as precision or DCG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pages.kit.board.part import Part
from pages.kit.table import pictures
from pages.kit.table.pictures import Picture
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Hits, Metric
from recsys_core.worked import Value, Worked, column


@dataclass(frozen=True)
class Measure:
    label: str  # in the menu Calculate, if the lesson has several measures
    work: Callable[..., Worked[Any]]  # takes a RankedList, and then the value of each of `own_settings`
    # Returns the columns to draw beside the list. Each has a cell for each rank, and may go on to the missed items.
    pictures: Callable[[Worked[Any]], list[Picture]]
    marks_hits: Literal["not", "by colour", "in words"] = "not"  # how the relevant items in the top k are shown
    unused_settings: tuple[str, ...] = ()  # those of its lesson that it does not read, and so hides
    stops_at_k: bool = True  # False if it always scores the whole list
    plot: Callable[[Worked[Any]], Part] | None = None  # to draw beneath the list
    plot_gives_result_away: bool = False  # if so, a presenter shows it only with the result

    # These are for a measure that only a course's problem needs. It is worked out only while it is chosen.
    is_rare: bool = False
    companions: tuple[str, ...] = ()  # the keys of the measures that are shown beside it
    own_settings: tuple[str, ...] = ()  # those that only this measure reads, and that are hidden for the others
    metric: Metric | None = None  # whose conventions a question about it states
    can_average_ties: bool = True  # or else tied items stay in the order given


def labels_unless_zero(values: Sequence[Value]) -> list[str]:
    return [text if value else "" for value, text in zip(values, column(values))]


def _reciprocals(worked: Worked[Hits]) -> list[Picture]:
    """Return a bar for what each rank earned. A pale bar behind it shows what a first hit there would earn."""
    earned = worked.intermediates.terms
    on_offer = [1 / rank for rank in worked.intermediates.ranked_list.ranks]
    return [pictures.bars("1 / rank (blue: the first hit)", earned, ghosts=on_offer, labels=labels_unless_zero(earned))]


RECIPROCAL_RANK = Measure("RR", work=METRICS["mrr"].work, pictures=_reciprocals, marks_hits="in words")
