"""A problem as a course poses it, pasted or written into a link, as a lesson's table and settings."""

from collections.abc import Mapping
from typing import Any

from pages.kit.board import parts
from pages.kit.state import State, default
from pages.kit.table.ranked import Ranked
from recsys_core import notation
from recsys_core.messages import InputError

SETTINGS = ("k", "gain", "discount", "threshold", "ties", "max_rating")
SCALE_SETTINGS = ("threshold", "max_rating")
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


def pasted(text: str, before: Ranked, needs_top: bool = False) -> Ranked:
    """Return the written lists on the reader's scale. If the grades do not fit it, its top is raised to a usual one.

    On a lesson that `needs_top`, a reader who has set the top rating means 0 and 1 as grades on that scale.
    """
    table, usual_top = before.written(text), default(Ranked).max_rating
    top = usual_top if before.is_top_guessed else before.max_rating
    if table.highest_grade > top:
        return table.changed(is_top_guessed=table.highest_grade < table.max_rating)
    has_set_top = needs_top and top != usual_top and not before.binary
    if has_set_top and not notation.has_marks(text):
        table = table.changed(binary=False)
    return table.changed(max_rating=top)


def from_link(
    kind: type[State], parameters: Mapping[str, str], opened: Mapping[type[State], State]
) -> tuple[list[State], list[str]]:
    """Return the states that a link asks of this lesson, and a sentence for each part that is not used.

    What is written by hand changes the states that the rest of the link has `opened`.
    """
    table: Any = opened.get(Ranked, default(Ranked))
    settings: Any = opened.get(kind, default(kind))
    text, problems = parameters.get("list"), []
    if text is not None:
        try:
            _check_plus_signs(text)
            table = pasted(text, table)
        except InputError as problem:
            return [], [f"The list in the link could not be read, so this is the default example. {problem}"]
        if settings.case:
            problems.append("The link has both a case and a list. To see the list, press Back to my table.")
        else:
            settings = whole(settings)

    shown = settings.case or table
    has_marks = text is not None and not settings.case and notation.has_marks(text)
    for name in filter(parameters.__contains__, SETTINGS):
        owner = Ranked if name in Ranked.model_fields else kind
        if name not in owner.model_fields:
            problems.append(f"The link sets {name}, which this lesson does not use.")
            continue
        try:
            value = parts.setting(owner, name, parameters[name])
        except InputError as problem:
            problems.append(f"A setting in the link was not used. {problem}")
            continue
        implies_grades = name in SCALE_SETTINGS and value != 1
        if shown.binary and implies_grades:
            if has_marks:
                problems.append(f"The link sets {name}, which a list of marks does not use. Write grades instead.")
                continue
            shown = shown.changed(binary=False)
        if owner is Ranked:
            shown = shown.changed(max_rating=value, is_top_guessed=False)
        else:
            settings = settings.changed(**{name: value})
    return ([table, settings.changed(case=shown)] if settings.case else [shown, settings]), problems


def _check_plus_signs(text: str) -> None:
    """Refuse a list of - and spaces, which was written with + before the link made each + a space."""
    characters = [set(line.rpartition(":")[2]) - {"?", "|"} for line in text.splitlines()]
    if {" ", "-"} in characters and "+" not in text:
        raise InputError("In a link, + stands for a space. Write R and N, or %2B for each +.")
