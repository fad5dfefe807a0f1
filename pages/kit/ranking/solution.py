"""Working out a ranking lesson: each list's measures, and their averages for each system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pages.kit.board.part import Part
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.working import Figure
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.table import OneList, Ranked
from pages.kit.state import default
from recsys_core.messages import InputError, Level, Note, in_a_list
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Hits, Metric, RankedList, mean_over_users
from recsys_core.metrics.textbook import micro
from recsys_core.practice import offers
from recsys_core.practice.on_metrics.figures import Work
from recsys_core.worked import Row, Worked

Workings = Mapping[str, Worked[Any]]  # by the key of the measure


@dataclass(frozen=True)
class ScoredList:
    name: str
    ranked_list: RankedList
    workings: Workings
    chosen: str  # the key of the measure whose steps are shown
    system: str = ""  # that made the list. It is "" for every list, unless the table compares systems
    query: str = ""  # or the user, that the list was made for

    @property
    def worked(self) -> Worked[Any]:
        return self.workings[self.chosen]


@dataclass(frozen=True)
class SystemAverages:
    """The averages of one system's lists. The lists of two systems are never averaged together."""

    name: str  # "" if the table does not compare systems, so that these are all of its lists
    lists: Sequence[ScoredList]
    means: Workings  # the macro averages
    micro: Workings  # for the measures that have a micro average, if it is wanted


@dataclass(frozen=True)
class RankingSolution:
    by_list: Sequence[ScoredList | None]  # for each list in the table. None if it has no complete row
    opened: ScoredList  # the one whose steps are shown
    systems: Sequence[SystemAverages]  # empty if there is nothing to average
    notes: Sequence[Note]
    works: Mapping[str, Work]  # the function that works out each measure, under the lesson's settings

    @property
    def scored(self) -> list[ScoredList]:
        return [one for one in self.by_list if one]

    @property
    def has_two_lists(self) -> bool:
        """Whether there are two lists, which are then shown as rivals."""
        return len(self.scored) == 2

    @property
    def opened_system(self) -> SystemAverages:
        return next(system for system in self.systems if system.name == self.opened.system)


RankingScene = Scene[Ranked, RankingSettings, RankingSolution]


@dataclass(frozen=True, eq=False)
class Measures:
    """What one ranking lesson works out."""

    by_key: Mapping[str, Measure]  # a key is that of a metric, or else a stage on the way to the last measure
    are_shown_together: bool = True  # or else only the chosen one is shown
    needs_top: bool = False  # whether the top of the scale changes the result
    further_figures: Callable[[ScoredList], list[Figure]] | None = None  # of a single list
    further_questions: Callable[[Mapping[str, RankedList]], offers.QuestionMakers] | None = None  # for a room
    further_parts: Callable[[Ranked], list[Part]] | None = None  # to stand beneath the notes on this table
    # Returns the changes to the settings that open a pasted text in the lesson's second form, or None if it is a list.
    # It is also told whether that form is on screen, where bare numbers are meant for it.
    read_second_form: Callable[[str, bool], Mapping[str, object] | None] | None = None
    paste_examples: Sequence[tuple[str, str]] = ()  # of what this lesson takes beyond the other ranking lessons

    def chosen(self, settings: RankingSettings) -> str:
        """Return the key of the measure whose steps are shown."""
        first_key, *_ = self.by_key  # for a lesson that has no setting `measure`
        return str(getattr(settings, "measure", first_key))

    def shown_with(self, chosen: str) -> list[str]:
        """Return the keys of the measures that are worked out while this one is chosen."""
        if self.by_key[chosen].is_rare:
            return [chosen, *self.by_key[chosen].companions]
        if self.are_shown_together:
            return [key for key, measure in self.by_key.items() if not measure.is_rare]
        return [chosen]

    def work(self, key: str, settings: RankingSettings) -> Work:
        """Return the function that works out a measure for one list."""
        measure = self.by_key[key]
        arguments = [getattr(settings, name) for name in measure.own_settings]
        return lambda ranked_list: measure.work(ranked_list, *arguments)

    def conventions(self, table: Ranked, settings: RankingSettings) -> Conventions:
        """Return the conventions under which the chosen measure is worked out."""
        conventions = settings.conventions(table)
        if conventions.ties == "average" and not self.by_key[self.chosen(settings)].can_average_ties:
            return replace(conventions, ties="input")
        return conventions

    def metric(self, key: str) -> Metric:
        """Return the metric of a measure. A stage, such as DCG, belongs to the metric that it leads to."""
        return self.by_key[key].metric or METRICS[key if key in METRICS else list(self.by_key)[-1]]

    def must_ask_top(self, table: Ranked) -> bool:
        """Return whether the reader must say what the top rating is, before there can be a result."""
        return self.needs_top and table.is_top_guessed and not table.binary


def formula(measures: Measures, settings: RankingSettings) -> str:
    """Return the general formula. It depends only on the conventions, so it is taken from a list of one item."""
    any_list = RankedList([Row("", 0, 0)], settings.conventions(default(Ranked)))
    return measures.work(measures.chosen(settings), settings)(any_list).formula


def solve(measures: Measures, table: Ranked, settings: RankingSettings) -> RankingSolution:
    """Return every list's measures, and their averages if the lists have names."""
    if measures.must_ask_top(table):
        raise InputError(
            "What is the top rating on your scale? The result depends on it. The highest rating here is "
            f"{table.highest_grade:g}, but the scale may go higher. Press a button below, or set Top rating."
        )
    chosen = measures.chosen(settings)
    works = {key: measures.work(key, settings) for key in measures.by_key}
    conventions = measures.conventions(table, settings)

    by_list: list[ScoredList | None] = []
    notes = []
    for one, (system, query) in zip(table.lists(conventions.ties), table.systems_and_queries()):
        notes += one.notes()
        ranked_list = one.ranked_list(conventions)
        if ranked_list and one.relevant_in_all is not None:
            ranked_list, more_notes = _with_relevant_in_all(ranked_list, one, settings)
            notes += more_notes
        if ranked_list:
            workings = {key: works[key](ranked_list) for key in measures.shown_with(chosen)}
            by_list.append(ScoredList(one.name or "This list", ranked_list, workings, chosen, system, query))
        else:
            by_list.append(None)
    scored = [one for one in by_list if one]
    if not scored:
        raise InputError("There is no complete row. Fill in a row, paste a list, or press Reset.")
    opened = by_list[min(settings.opened, len(by_list) - 1)] or scored[0]

    if table.names() == [None]:  # one list with no name, so there is no mean
        return RankingSolution(by_list, opened, [], notes + _notes_on(opened), works)
    notes += [Note(f"{opened.name}: {note}", note.level) for note in _notes_on(opened)]
    systems = _averages(scored, wants_micro=getattr(settings, "average", "macro") == "micro")
    for each in systems:
        notes += [Note(f"{each.name}: {note}" if each.name else note) for note in each.means[chosen].notes]
    if opened.system:
        notes += _notes_on_fairness(scored)
    return RankingSolution(by_list, opened, systems, list(dict.fromkeys(notes)), works)


def _with_relevant_in_all(
    ranked_list: RankedList, one: OneList, settings: RankingSettings
) -> tuple[RankedList, list[Note]]:
    """Return the list with the relevant items that are known only by their number, or a note on why not."""
    total = one.relevant_in_all or 0
    if not (one.source.binary or settings.has("threshold")):
        advice = "Write their ratings after a vertical bar, as in 3 2 0 | 3."
        words = (
            f"This lesson needs the rating of each relevant item, so the number of relevant items is not used. {advice}"
        )
        return ranked_list, [Note(words, Level.WARNING)]
    found = ranked_list.count_relevant(ranked_list.judged)
    if found > total:
        of_list = f" for {one.name}" if one.name else ""
        raise InputError(
            f"Relevant items in total is {total}{of_list}, but the list has {found}. Raise it, or empty its box."
        )
    return ranked_list.with_relevant_in_all(total), []


def _averages(scored: Sequence[ScoredList], wants_micro: bool) -> list[SystemAverages]:
    """Return each system's averages. Return none if the systems have only one list each."""
    lists_of: dict[str, list[ScoredList]] = {}
    for one in scored:
        lists_of.setdefault(one.system, []).append(one)
    if "" not in lists_of and len(lists_of) == len(scored):
        return []

    systems = []
    for name, lists in lists_of.items():
        means = {}
        micro_averages = {}
        for key in lists[0].workings:
            by_name = {one.name: one.workings[key] for one in lists}
            means[key] = mean_over_users(by_name, owner="list" if name else "user")
            if key in micro.KEYS and (name or wants_micro):
                micro_averages[key] = micro.worked(list(by_name.values()))
        systems.append(SystemAverages(name, lists, means, micro_averages))
    return systems


def _notes_on_fairness(scored: Sequence[ScoredList]) -> list[Note]:
    """Return a warning if the systems were not given the same queries, or differ on what is relevant to one."""
    queries_of: dict[str, set[str]] = {}
    relevant_counts: dict[str, set[int]] = {}
    for one in scored:
        queries_of.setdefault(one.system, set()).add(one.query)
        if isinstance(one.worked.intermediates, Hits):
            relevant_counts.setdefault(one.query, set()).add(one.worked.intermediates.relevant)

    notes = []
    incomplete = [system for system, queries in queries_of.items() if queries != set.union(*queries_of.values())]
    if incomplete:
        words = f"Some queries have no list from {in_a_list(incomplete)}, so the means are not over the same queries."
        notes.append(Note(words, Level.WARNING))
    disputed = [query for query, counts in relevant_counts.items() if len(counts) > 1]
    if disputed:
        where = f" for {in_a_list(disputed)}" if all(disputed) else ""
        words = (
            f"The systems' lists have different numbers of relevant items{where}, and each list uses its own number."
        )
        notes.append(Note(f"{words} For a fair recall or AP, set Relevant items in total.", Level.WARNING))
    return notes


def _notes_on(scored: ScoredList) -> list[Note]:
    """Return the notes of the chosen measure, and of any other on screen that is worked out in another way."""
    notes = list(scored.worked.notes)
    for worked in scored.workings.values():
        if type(worked.intermediates) is not type(scored.worked.intermediates):
            notes += worked.notes
    conventions = scored.ranked_list.conventions
    if scored.worked.k and scored.worked.k > len(scored.ranked_list.rows):
        notes.append(Note(f"The list has fewer than k = {conventions.k} items. The empty ranks count as not relevant."))
    has_bar_for_each_rank = hasattr(scored.worked.intermediates, "terms")
    if has_bar_for_each_rank and scored.ranked_list.has_ties and conventions.ties == "average":
        notes.append(Note("A striped bar is the mean for its rank, because any of the tied items could be there."))
    return list(dict.fromkeys(notes))  # in the same order, without repeats
