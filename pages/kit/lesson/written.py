"""A problem as a course poses it, pasted or written into a link, as a lesson's table and settings."""

from collections.abc import Mapping
from typing import Any

from pages.kit.board import parts
from pages.kit.state import State, default
from pages.kit.table.cells import UNRATED
from pages.kit.table.ranked import ACTUAL, Ranked
from recsys_core.messages import InputError

SETTINGS = ("k", "gain", "discount", "threshold", "ties", "max_rating")
EXAMPLES = [
    ("R N R", "relevant or not, in rank order"),
    ("3 2 3 0", "grades, in rank order"),
    ("5 ? 4", "the second has no rating"),
    ("3 2 0 | 3", "after the bar: never recommended"),
    ("Ann: R N", "one to a line, for several lists"),
]


def whole(settings: Any) -> Any:
    """A problem is about its whole list, unless the reader has chosen another k than the lesson's own."""
    if "k" in type(settings).model_fields and settings.k == default(type(settings)).k:
        settings = settings.changed(k=None)
    return settings.changed(opened=0)


def pasted(text: str, before: Ranked) -> Ranked:
    """A lower top that the reader has set is their course's own scale, so it stays if the grades fit."""
    table, top = before.written(text), before.max_rating
    fits = all(row[ACTUAL] == UNRATED or row[ACTUAL] <= top for row in table.table)
    return table.changed(max_rating=top) if fits and top < default(Ranked).max_rating else table


def from_link(kind: type[State], parameters: Mapping[str, str]) -> tuple[list[State], list[str]]:
    """The states that a link asks of the lesson with these settings, and a sentence for each part that is not used."""
    table, settings, problems = default(Ranked), default(kind), []
    if (text := parameters.get("list")) is not None:
        try:
            if (
                any(set(line.rpartition(":")[2]) - {"?", "|"} == {" ", "-"} for line in text.splitlines())
                and "+" not in text
            ):
                raise InputError("In a link, + stands for a space. Write R and N, or %2B for each +.")
            table, settings = Ranked.written(text), whole(settings)
        except InputError as problem:
            return [], [f"The list in the link could not be read, so this is the default example. {problem}"]
    for name in filter(parameters.__contains__, SETTINGS):
        try:
            if name in Ranked.model_fields:
                table = table.changed(**{name: parts.setting(Ranked, name, parameters[name])}, binary=False)
            elif name in kind.model_fields:
                settings = settings.changed(**{name: parts.setting(kind, name, parameters[name])})
            else:
                problems.append(f"The link sets {name}, which this lesson does not use.")
        except InputError as problem:
            problems.append(f"A setting in the link was not used. {problem}")
    if "threshold" in parameters and getattr(settings, "threshold", 1) != 1:
        table = table.changed(binary=False)
    return [state for state in (table, settings) if state != default(type(state))], problems
