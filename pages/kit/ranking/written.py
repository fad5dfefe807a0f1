"""Lists as a course writes them, such as "R N R", when they are pasted or written into a link by hand."""

from collections.abc import Mapping

from pages.kit.board import parts
from pages.kit.ranking.settings import CONVENTIONS, RankingSettings
from pages.kit.ranking.table import Ranked
from pages.kit.state import State, default
from recsys_core import notation
from recsys_core.messages import InputError

SETTINGS_IN_LINKS = ("k", "gain", "discount", "threshold", "ties", "max_rating")
SCALE_SETTINGS = ("threshold", "max_rating")  # which mean nothing for lists of marks
EXAMPLES = [
    ("R N R", "relevant or not, in rank order"),
    ("3 2 3 0", "grades, in rank order"),
    ("5 ? 4", "the second has no rating"),
    ("3 2 0 | 3", "after the bar: never recommended"),
    ("Ann: R N", "one to a line, for several lists"),
]


def on_scale_of(before: Ranked, text: str, needs_top: bool = False) -> Ranked:
    """Return the written lists on the scale of the table `before`. If the grades do not fit it, its top is raised.

    On a lesson that `needs_top`, a reader who has set the top rating means 0 and 1 as grades on that scale.
    """
    table = type(before).written(text)
    usual_top = default(Ranked).max_rating
    top = usual_top if before.is_top_guessed else before.max_rating
    if table.highest_grade > top:
        return table.changed(is_top_guessed=table.highest_grade < table.max_rating)
    has_set_top = needs_top and top != usual_top and not before.binary
    if has_set_top and not notation.has_marks(text):
        table = table.changed(binary=False)
    return table.changed(max_rating=top)


def read_link(
    settings_kind: type[RankingSettings], parameters: Mapping[str, str], opened: Mapping[type[State], State]
) -> tuple[list[State], list[str]]:
    """Return the states that a link's `list`, `k` and so on ask for, and a sentence for each part that is not used.

    They change the states that the rest of the link has `opened`.
    """
    own_table = opened.get(Ranked, default(Ranked))
    settings = opened.get(settings_kind, default(settings_kind))
    assert isinstance(own_table, Ranked) and isinstance(settings, RankingSettings)
    problems = []
    has_marks = False
    if "list" in parameters:
        try:
            _check_plus_signs(parameters["list"])
            own_table = on_scale_of(own_table, parameters["list"])
        except InputError as problem:
            return [], [f"The list in the link could not be read, so this is the default example. {problem}"]
        if settings.case:
            problems.append("The link has both a case and a list. To see the list, press Back to my table.")
        else:
            settings = settings.for_written_list().changed(opened=0)
            has_marks = notation.has_marks(parameters["list"])

    shown_table = settings.case or own_table
    for name in SETTINGS_IN_LINKS:
        if name in parameters:
            try:
                shown_table, settings = _with_setting(shown_table, settings, name, parameters[name], has_marks)
            except InputError as problem:
                problems.append(str(problem))
    if settings.case:
        return [own_table, settings.changed(case=shown_table)], problems
    return [shown_table, settings], problems


def _with_setting(
    table: Ranked, settings: RankingSettings, name: str, text: str, has_marks: bool
) -> tuple[Ranked, RankingSettings]:
    """Return the table and the settings after one parameter of a link, or raise InputError if it is not used."""
    if name in CONVENTIONS and not settings.has(name):
        raise InputError(f"The link sets {name}, which this lesson does not use.")
    try:
        value = parts.read_field(type(settings) if name in CONVENTIONS else Ranked, name, text)
    except InputError as problem:
        raise InputError(f"A setting in the link was not used. {problem}") from None

    implies_grades = name in SCALE_SETTINGS and value != 1
    if table.binary and implies_grades:
        if has_marks:
            raise InputError(f"The link sets {name}, which a list of marks does not use. Write grades instead.")
        table = table.changed(binary=False)
    if name == "max_rating":
        return table.changed(max_rating=value, is_top_guessed=False), settings
    return table, settings.changed(**{name: value})


def _check_plus_signs(text: str) -> None:
    """Refuse a list of - and spaces, which was written with + before the link made each + a space."""
    if "+" in text:
        return
    for line in text.splitlines():
        _, _, marks = line.rpartition(":")
        if set(marks) - {"?", "|"} == {" ", "-"}:
            raise InputError("In a link, + stands for a space. Write R and N, or %2B for each +.")
