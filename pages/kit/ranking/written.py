"""Lists as a course writes them, such as "R N R", when they are pasted or written into a link by hand."""

from collections.abc import Mapping

from pages.kit.board import parts
from pages.kit.ranking.settings import RankingSettings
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
    """Return the lists in a text as a table. It keeps the top rating of the table `before`, if the grades fit under it.

    After a table whose top is 5:

        "3 2 0"   keeps the top of 5.
        "7 2 0"   gets a top of 10, which is only a guess.
        "10 2 0"  gets a top of 10, which is no guess, because a grade reaches it.
        "1 0 1"   means relevant or not.

    `needs_top` says that the lesson's result depends on the top. If the reader has set one there, such as 3, then
    "1 0 1" means grades on that scale.
    """
    table_kind = type(before)  # Ranked, or the subclass for the second table of an old link
    table = table_kind.written(text)  # whose top is the first of 5, 10 and 100 that its grades fit under
    usual_top = default(Ranked).max_rating
    earlier_top = usual_top if before.is_top_guessed else before.max_rating  # a guess is not carried over
    if table.highest_grade > earlier_top:
        reaches_new_top = table.highest_grade == table.max_rating
        return table.changed(is_top_guessed=not reaches_new_top)

    reader_has_set_top = earlier_top != usual_top and not before.binary
    if needs_top and reader_has_set_top and not notation.has_marks(text):  # marks are letters such as R and N
        table = table.changed(binary=False)
    return table.changed(max_rating=earlier_top)


def read_link(
    settings_kind: type[RankingSettings], parameters: Mapping[str, str], link_states: Mapping[type[State], State]
) -> tuple[list[State], list[str]]:
    """Return the states that a link such as `?list=RNR&k=2` asks for, and a sentence for each part that is not used.

    `link_states` has what the rest of the link has opened, such as a case. The list and the settings change those.
    """
    own_table = link_states.get(Ranked, default(Ranked))
    settings = link_states.get(settings_kind, default(settings_kind))
    assert isinstance(own_table, Ranked) and isinstance(settings, RankingSettings)
    case_table = settings.case  # None unless the link opens a case
    problems = []
    has_marks = False
    if "list" in parameters:
        try:
            _check_plus_signs(parameters["list"])
            own_table = on_scale_of(own_table, parameters["list"])
        except InputError as problem:
            return [], [f"The list in the link could not be read, so this is the default example. {problem}"]
        if case_table:
            problems.append("The link has both a case and a list. To see the list, press Back to my table.")
        else:
            settings = settings.for_written_list().changed(opened=0)  # the first list is the one that is worked out
            has_marks = notation.has_marks(parameters["list"])

    shown_table = case_table or own_table
    for name in SETTINGS_IN_LINKS:
        if name in parameters:
            try:
                shown_table, settings = _with_setting(shown_table, settings, name, parameters[name], has_marks)
            except InputError as problem:
                problems.append(str(problem))
    if case_table:
        return [own_table, settings.changed(case=shown_table)], problems
    return [shown_table, settings], problems


def _with_setting(
    table: Ranked, settings: RankingSettings, name: str, text: str, has_marks: bool
) -> tuple[Ranked, RankingSettings]:
    """Return the table and the settings after one parameter of a link, or raise InputError if it is not used."""
    belongs_to_table = name == "max_rating"  # all the others belong to the lesson's settings
    if not belongs_to_table and not settings.has(name):
        raise InputError(f"The link sets {name}, which this lesson does not use.")
    owner = Ranked if belongs_to_table else type(settings)
    try:
        value = parts.read_field(owner, name, text)
    except InputError as problem:
        raise InputError(f"A setting in the link was not used. {problem}") from None

    # Where ratings are relevant or not, the threshold and the top are both 1. So any other value means grades.
    implies_grades = name in SCALE_SETTINGS and value != 1
    if table.binary and implies_grades:
        if has_marks:
            raise InputError(f"The link sets {name}, which a list of marks does not use. Write grades instead.")
        table = table.changed(binary=False)
    if belongs_to_table:
        return table.changed(max_rating=value, is_top_guessed=False), settings
    return table, settings.changed(**{name: value})


def _check_plus_signs(text: str) -> None:
    """Raise InputError for a list such as "+-+" that has arrived as " - ", because in a link + stands for a space."""
    if "+" in text:
        return
    for line in text.splitlines():
        after_name = line.split(":")[-1]
        characters = set(after_name.replace("?", "").replace("|", ""))
        has_only_minus_and_spaces = characters == {"-", " "}
        if has_only_minus_and_spaces:
            raise InputError("In a link, + stands for a space. Write R and N, or %2B for each +.")
