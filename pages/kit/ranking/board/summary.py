"""The table above the open list, when there are several: each list's values, and each system's averages."""

import textwrap
from collections.abc import Callable, Sequence

from pages.kit.board.part import Part
from pages.kit.board.parts import choices
from pages.kit.ranking.solution import Measures, RankingScene, RankingSolution
from pages.kit.ranking.table import OneList
from recsys_core.worked import result

MOST_MEASURES_BESIDE_RATINGS = 2  # with more, the table of lists has no room for each list's ratings
LONGEST_RATINGS = 40  # in characters


def part(
    scene: RankingScene, lists: Sequence[OneList], opened: int, open_list: Callable[[int], None], measures: Measures
) -> Part:
    """Return a line for each list with its values, and lines for their averages. A click on a list opens it."""
    columns = {"List": [one.name or "No name" for one in lists]}
    if len(measures.shown_with(measures.chosen(scene.settings))) <= MOST_MEASURES_BESIDE_RATINGS:
        ratings = [textwrap.shorten(one.as_written(), LONGEST_RATINGS, placeholder=" …") for one in lists]
        columns["Actual ratings, from rank 1 down"] = ratings
    blanks = ["" for _ in list(columns)[1:]]

    footers = []
    solution = scene.result
    if solution and scene.visible.result:
        keys = list(solution.opened.workings) if scene.visible.extra_figures else [solution.opened.chosen]
        for key in keys:
            heading = solution.opened.workings[key].name
            columns[heading] = [result(one.workings[key].value) if one else "left out" for one in solution.by_list]
        averages = _averages(solution, keys, shows_micro=scene.visible.extra_figures)
        footers = [[label, *blanks, *values] for label, values in averages]
    return choices(
        "lists", "The result of each list. Choose a list to see its calculation", columns, opened, open_list, footers
    )


def _averages(solution: RankingSolution, keys: Sequence[str], shows_micro: bool) -> list[tuple[str, list[str]]]:
    """Return the label and the values of each system's mean, and of its micro average."""
    lines = []
    for system in solution.systems:
        of_system = f" of {system.name}" if system.name else ""
        has_micro = shows_micro and bool(system.micro)
        label = f"Mean{of_system} (macro)" if has_micro else f"Mean{of_system}"
        lines.append((label, [result(system.means[key].value) for key in keys]))
        if has_micro:
            values = [result(system.micro[key].value) if key in system.micro else "" for key in keys]
            lines.append((f"Micro average{of_system}", values))
    return lines
