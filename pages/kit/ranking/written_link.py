"""A link to a ranking lesson that is written by hand, such as /precision?list=RNR&k=2. See docs/links.md."""

import re
from collections.abc import Callable, Mapping

from pages.kit.board import parts
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.table import Ranked
from pages.kit.ranking.written import SCALE_SETTINGS, on_scale_of
from pages.kit.state import State, default
from recsys_core import notation
from recsys_core.messages import InputError, counted, quoted

SETTINGS_IN_LINKS = ("k", "gain", "discount", "threshold", "ties", "max_rating", "measure", "recall", "average")
HIGHEST_USUAL_GRADE = 10  # a list of different whole numbers that go beyond this holds ids

# Returns the changes to a lesson's settings that its own parameters ask for, or raises InputError.
OwnLinkReader = Callable[[Mapping[str, str]], Mapping[str, object]]


def read_link(
    settings_kind: type[RankingSettings],
    parameters: Mapping[str, str],
    link_states: Mapping[type[State], State],
    read_own_link: OwnLinkReader | None = None,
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
            text, totals = _text_of_lists(parameters)
            own_table = on_scale_of(own_table, text)
            if totals:
                own_table = _with_totals(own_table, totals)
        except InputError as problem:
            return [], [f"The list in the link could not be read, so this is the default example. {problem}"]
        if case_table:
            problems.append("The link has both an example and a list. To see the list, press Back to my table.")
        else:
            settings = settings.for_written_list().changed(opened=0)  # the first list is the one that is worked out
            has_marks = notation.has_marks(text)
    elif "relevant" in parameters or "grades" in parameters:
        problems.append("The link says what is relevant, but has no list. Add one, such as list=RNR.")

    if read_own_link:
        try:
            settings = settings.changed(**read_own_link(parameters))
        except InputError as problem:
            problems.append(f"The link could not be read, so this is the default example. {problem}")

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
            raise InputError(f"The link sets {name}, which a list of R and N does not use. Write grades instead.")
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


def _text_of_lists(parameters: Mapping[str, str]) -> tuple[str, list[int]]:
    """Return the link's lists as they would be pasted, and any numbers of relevant items that it gives.

    The parameter `relevant` holds such numbers, unless the lists hold document ids. Then it holds ids too.
    """
    text = parameters["list"]
    _check_plus_signs(text)
    if "grades" in parameters:
        text += _judgement_lines("Grades", parameters["grades"])
    if "relevant" not in parameters:
        return text, []
    words = re.split(r"[\s,;]+", parameters["relevant"].strip())
    if "grades" in parameters or not _has_ids(text, words):
        if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
            raise InputError(f"relevant is {quoted(parameters['relevant'])}. Give the number of relevant items.")
        return text, [int(word) for word in words]
    return text + _judgement_lines("Relevant ids", parameters["relevant"]), []


def _judgement_lines(word: str, values: str) -> str:
    """Return a line that starts with the word, for each value of a repeated parameter. `q1:d1,d2` names its query."""
    lines = ""
    for value in values.splitlines():
        query, colon, rest = value.partition(":")
        has_query = colon and (word != "Grades" or re.match(r"\s*[^\s,;:=]+[:=]", rest))
        lines += f"\n{word} {query}: {rest}" if has_query else f"\n{word}: {value}"
    return lines


def _has_ids(text: str, relevant_words: list[str]) -> bool:
    """Return whether the lists hold document ids, as opposed to marks or grades."""
    try:
        lists = notation.read(text)
    except InputError:
        return True
    if notation.is_binary(lists) or any(len(set(one.ranked)) < len(one.ranked) for one in lists):
        return False
    highest = max(grade or 0 for one in lists for grade in (0, *one.ranked))
    return highest > HIGHEST_USUAL_GRADE or len(relevant_words) > len(lists)


def _with_totals(table: Ranked, totals: list[int]) -> Ranked:
    """Return the table with its numbers of relevant items: one for all lists, one for each query, or one for each."""
    queries = [query for _, query in table.systems_and_queries()]
    distinct_queries = list(dict.fromkeys(queries))
    if len(totals) == 1:
        totals = [totals[0] for _ in queries]
    elif len(totals) == len(distinct_queries):
        totals = [totals[distinct_queries.index(query)] for query in queries]
    elif len(totals) != len(queries):
        given = f"relevant has {counted(len(totals), 'number')}, for {counted(len(queries), 'list')}."
        raise InputError(f"{given} Give one number for all the lists, or one for each list.")
    return table.with_relevant_in_all(dict(zip(table.names(), totals)))
