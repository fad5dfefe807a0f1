"""The figures and the steps beside the board of a ranking lesson, and a room's questions on them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pages.kit.lesson.working import Figure, Working
from pages.kit.ranking.solution import Measures, RankingSolution, ScoredList, SystemAverages, Workings
from recsys_core.metrics.base import RankedList
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.figures import list_question_makers, mean_question_makers
from recsys_core.practice.on_metrics.questions import question_on_lists, table_of_lists
from recsys_core.worked import result

# Two lists that are compared are "rivals". With more means than this, only the chosen mean is shown beside them.
MOST_MEANS_BESIDE_RIVALS = 2
MOST_RIVALS = 4  # with more systems than this, only the open one has figures. The board has them all


def working(measures: Measures, solution: RankingSolution) -> Working:
    """Return the figures and steps of the open list, and of any averages that it is a part of."""
    opened = solution.opened
    if len(solution.scored) == 1 and not solution.systems:
        figures = _figures(opened.workings, opened.chosen)
        if measures.further_figures:
            figures += measures.further_figures(opened)
        return Working(figures, [opened.worked], solution.notes)

    calculations = [opened.worked]
    titles = [f"{opened.name}: {opened.worked.name} = {result(opened.worked.value)}"]
    if solution.systems:
        system = solution.opened_system
        has_micro = opened.chosen in system.micro
        of_what = f"the lists of {system.name}" if system.name else "all lists"
        calculations.append(system.means[opened.chosen])
        titles.append(f"The mean over {of_what}: the macro average" if has_micro else f"The mean over {of_what}")
        if has_micro:
            calculations.append(system.micro[opened.chosen])
            titles.append("The micro average")
    return Working(
        _figures_of_several(solution),
        calculations,
        solution.notes,
        titles=titles,
        compares_two_figures=solution.has_two_lists or len(solution.systems) == 2,
        board_has_extra_figures=len(opened.workings) > 1,
    )


def _figures_of_several(solution: RankingSolution) -> list[Figure]:
    """Return the figures of several lists. Each system has its own, and no figure is an average of two systems."""
    chosen = solution.opened.chosen
    if not solution.systems:
        return [_figure_of_list(one) for one in _rival_lists(solution)]

    if len(solution.systems) == 1:
        (system,) = solution.systems
        figures = _figures(system.means, chosen)
        if solution.has_two_lists:
            if len(figures) > MOST_MEANS_BESIDE_RIVALS:
                figures = figures[:1]
            figures = [*(_figure_of_list(one) for one in solution.scored), *figures]
    else:
        figures = []
        for system in _rival_systems(solution):
            mean = system.means[chosen]
            figures.append(Figure(mean.key, mean.name, result(mean.value), system.name))

    for system in _rival_systems(solution):
        if micro := system.micro.get(chosen):
            of_whom = system.name if len(solution.systems) > 1 else ""
            figures.append(Figure(micro.key, micro.name, result(micro.value), of_whom, is_extra=True))
    return figures


def _rival_lists(solution: RankingSolution) -> Sequence[ScoredList]:
    return solution.scored if len(solution.scored) <= MOST_RIVALS else [solution.opened]


def _rival_systems(solution: RankingSolution) -> Sequence[SystemAverages]:
    return solution.systems if len(solution.systems) <= MOST_RIVALS else [solution.opened_system]


def _figure_of_list(one: ScoredList) -> Figure:
    return Figure(one.worked.key, one.worked.name, result(one.worked.value), one.name)


def _figures(workings: Workings, chosen: str) -> list[Figure]:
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
    lists = _by_name(solution.scored)
    label = working(measures, solution).figures[0].label
    if solution.has_two_lists or not solution.systems:  # the result is that of the first rival, or of the only list
        first = _rival_lists(solution)[0]
        main = question_on_lists(metric, _by_name([first]), [first.worked], label)
    else:
        system = _rival_systems(solution)[0]
        example = solution.opened if solution.opened.system == system.name else system.lists[0]
        main = question_on_lists(metric, _by_name(system.lists), [example.worked, system.means[chosen]], label)

    others: offers.QuestionMakers = {}
    unfolded = [key for key, measure in measures.by_key.items() if not measure.is_rare]
    for key in dict.fromkeys([chosen, *solution.opened.workings, *unfolded]):
        for system in solution.systems:
            suffix = f" of {system.name}" if len(solution.systems) > 1 else ""
            makers = _averages_to_ask(measures, solution, system, key)
            others |= {name + suffix: partial(make, name=name + suffix) for name, make in makers.items()}
        others |= list_question_makers(measures.metric(key), solution.works[key], lists)
    if measures.further_questions:
        others |= measures.further_questions(lists)
    return Offer(main, others, table_of_lists(metric, lists))


def _averages_to_ask(
    measures: Measures, solution: RankingSolution, system: SystemAverages, key: str
) -> dict[str, partial[Exercise]]:
    """Return the questions on one system's mean of a measure, and on its micro average if it has one."""
    metric = measures.metric(key)
    lists = _by_name(system.lists)
    makers = mean_question_makers(metric, solution.works[key], lists)
    micro = system.micro.get(key)
    if micro and math.isfinite(micro.value):
        without_mistakes = replace(metric, recipe=None)  # which are those of a mean
        makers[micro.name] = partial(question_on_lists, without_mistakes, lists, solution=[micro])
    return makers


def _by_name(scored: Sequence[ScoredList]) -> Mapping[str, RankedList]:
    return {one.name: one.ranked_list for one in scored}
