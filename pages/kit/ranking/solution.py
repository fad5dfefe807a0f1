"""Working out a ranking lesson: each list's measures, their means, and the figures and questions that come of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pages.kit.lesson.working import Figure, Working
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.table import Ranked
from pages.kit.state import default
from recsys_core.messages import InputError, Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, RankedList, mean_over_users
from recsys_core.practice import offers
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.figures import list_question_makers, mean_question_makers
from recsys_core.practice.on_metrics.questions import question_on_lists, table_of_lists
from recsys_core.worked import Row, Worked, result

# Two lists that are compared are "rivals". With more means than this, only the chosen mean is shown beside them.
MOST_MEANS_BESIDE_RIVALS = 2


@dataclass(frozen=True)
class ScoredList:
    name: str
    ranked_list: RankedList
    workings: Mapping[str, Worked[Any]]  # by the key of the measure
    chosen: str  # the key of the measure whose steps are shown

    @property
    def worked(self) -> Worked[Any]:
        return self.workings[self.chosen]


@dataclass(frozen=True)
class RankingSolution:
    by_list: Sequence[ScoredList | None]  # for each list in the table. None if it has no complete row
    opened: ScoredList  # the one whose steps are shown
    means: Mapping[str, Worked[Any]]  # by the key of the measure. Empty if the table is one list with no name
    notes: Sequence[Note]

    @property
    def scored(self) -> list[ScoredList]:
        return [one for one in self.by_list if one]

    @property
    def has_two_lists(self) -> bool:
        """Whether there are two lists, which are then shown as rivals."""
        return len(self.scored) == 2


@dataclass(frozen=True, eq=False)
class Measures:
    """What one ranking lesson works out."""

    by_key: Mapping[str, Measure]  # a key is that of a metric, or else a stage on the way to the last measure
    are_shown_together: bool = True  # or else only the chosen one is shown
    needs_top: bool = False  # whether the top of the scale changes the result
    further_figures: Callable[[ScoredList], list[Figure]] | None = None  # of a single list
    further_questions: Callable[[Mapping[str, RankedList]], offers.QuestionMakers] | None = None  # for a room

    def chosen(self, settings: RankingSettings) -> str:
        """Return the key of the measure whose steps are shown."""
        first_key, *_ = self.by_key  # for a lesson that has no setting `measure`
        return str(getattr(settings, "measure", first_key))

    def metric(self, key: str) -> Metric:
        """Return the metric of a measure. A stage, such as DCG, belongs to the metric that it leads to."""
        return METRICS[key if key in METRICS else list(self.by_key)[-1]]

    def must_ask_top(self, table: Ranked) -> bool:
        """Return whether the reader must say what the top rating is, before there can be a result."""
        return self.needs_top and table.is_top_guessed and not table.binary


def formula(measures: Measures, settings: RankingSettings) -> str:
    """Return the general formula. It depends only on the conventions, so it is taken from a list of one item."""
    any_list = RankedList([Row("", 0, 0)], settings.conventions(default(Ranked)))
    return measures.by_key[measures.chosen(settings)].work(any_list).formula


def solve(measures: Measures, table: Ranked, settings: RankingSettings) -> RankingSolution:
    """Return every list's measures, and their means if the lists have names."""
    if measures.must_ask_top(table):
        raise InputError(
            "What is the top rating on your scale? The result depends on it. The highest grade here is "
            f"{table.highest_grade:g}, but the scale may go higher. Choose below, or set Top rating."
        )
    chosen = measures.chosen(settings)
    keys = list(measures.by_key) if measures.are_shown_together else [chosen]
    conventions = settings.conventions(table)

    by_list: list[ScoredList | None] = []
    notes = []
    for one in table.lists(conventions.ties):
        notes += one.notes()
        if ranked_list := one.ranked_list(conventions):
            workings = {key: measures.by_key[key].work(ranked_list) for key in keys}
            by_list.append(ScoredList(one.name or "This list", ranked_list, workings, chosen))
        else:
            by_list.append(None)
    scored = [one for one in by_list if one]
    if not scored:
        raise InputError("There is no complete row to score. Fill one in, paste a list, or press Reset.")
    opened = by_list[min(settings.opened, len(by_list) - 1)] or scored[0]

    if table.names() == [None]:  # one list with no name, so there is no mean
        return RankingSolution(by_list, opened, {}, notes + _notes_on(opened))
    means = {}
    for key in keys:
        means[key] = mean_over_users({one.name: one.workings[key] for one in scored})
    notes += [Note(f"{opened.name}: {note}", note.level) for note in _notes_on(opened)]
    notes += means[chosen].notes
    return RankingSolution(by_list, opened, means, notes)


def _notes_on(scored: ScoredList) -> list[Note]:
    """Return the notes of the chosen measure, and of any other on screen that is worked out in another way."""
    notes = list(scored.worked.notes)
    for worked in scored.workings.values():
        if type(worked.intermediates) is not type(scored.worked.intermediates):
            notes += worked.notes
    conventions = scored.ranked_list.conventions
    if conventions.k and conventions.k > len(scored.ranked_list.rows):
        notes.append(Note(f"k is {conventions.k}, past the end of the list. The empty places count, and earn nothing."))
    has_bar_for_each_rank = hasattr(scored.worked.intermediates, "terms")
    if has_bar_for_each_rank and scored.ranked_list.has_ties and conventions.ties == "average":
        notes.append(Note("A striped bar belongs to its rank, where any of the tied items might stand."))
    return list(dict.fromkeys(notes))  # in the same order, without repeats


def working(measures: Measures, solution: RankingSolution) -> Working:
    """Return the figures and steps of one list, or those of the open list and of the mean."""
    opened = solution.opened
    if not solution.means:
        figures = _figures(opened.workings, opened.chosen)
        if measures.further_figures:
            figures += measures.further_figures(opened)
        return Working(figures, [opened.worked], solution.notes)

    figures = _figures(solution.means, opened.chosen)
    if solution.has_two_lists:
        if len(figures) > MOST_MEANS_BESIDE_RIVALS:
            figures = figures[:1]
        rivals = [
            Figure(one.worked.key, one.worked.name, result(one.worked.value), one.name) for one in solution.scored
        ]
        figures = rivals + figures
    return Working(
        figures,
        [opened.worked, solution.means[opened.chosen]],
        solution.notes,
        titles=[f"{opened.name}: {opened.worked.name} = {result(opened.worked.value)}", "The mean over all lists"],
        compares_two_figures=solution.has_two_lists,
        board_has_extra_figures=len(solution.means) > 1,
    )


def _figures(workings: Mapping[str, Worked[Any]], chosen: str) -> list[Figure]:
    """Return a figure for each measure, with the chosen one first."""
    figures = []
    other_keys = [key for key in workings if key != chosen]
    for key in [chosen, *other_keys]:
        worked = workings[key]
        figures.append(Figure(worked.key, worked.name, result(worked.value), is_extra=key != chosen))
    return figures


def question(measures: Measures, solution: RankingSolution) -> Offer:
    """Return a question on the result, and offer every measure of the page too, as a mean and for each list."""
    chosen = solution.opened.chosen
    metric = measures.metric(chosen)
    lists = {one.name: one.ranked_list for one in solution.scored}
    shown = working(measures, solution)
    if solution.has_two_lists:  # the result is that of the first rival
        first = solution.scored[0]
        main = question_on_lists(metric, {first.name: first.ranked_list}, [first.worked], shown.figures[0].label)
    else:
        main = question_on_lists(metric, lists, shown.calculations, shown.figures[0].label)

    others: offers.QuestionMakers = {}
    for key in dict.fromkeys([chosen, *measures.by_key]):
        others |= mean_question_makers(measures.metric(key), measures.by_key[key].work, lists)
        others |= list_question_makers(measures.metric(key), measures.by_key[key].work, lists)
    if measures.further_questions:
        others |= measures.further_questions(lists)
    return Offer(main, others, table_of_lists(metric, lists))
