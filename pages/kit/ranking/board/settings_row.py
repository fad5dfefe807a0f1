"""The row of settings on a ranking lesson. They wait under More settings until they matter."""

from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.ranking import edits, written
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.settings import CONVENTIONS
from pages.kit.ranking.solution import Measures, RankingScene
from pages.kit.ranking.table import OneList
from pages.kit.state import State, is_at_default, number
from recsys_core import limits
from recsys_core.notation import systems

# The main settings, each with the steps of the guide that use it. At any other step it is folded away.
STEPS_THAT_NEED = {
    "threshold": ["threshold"],
    "k": ["cut-off"],
    "gain": ["conventions"],
    "discount": ["conventions"],
    "measure": [],
}


class RelevantInAll(State):
    """The box for the open list's number of relevant items. The table keeps the number, so this is never stored."""

    relevant: int | None = number(
        "Relevant items in total",
        default=None,
        low=0,
        high=limits.RELEVANT_ITEMS,
        empty="as in the table",
        tip="The number of relevant items, including those that are not in the list",
    )


def part(example: RankingExample, measures: Measures, scene: RankingScene, opened: OneList) -> Part:
    """Return the settings that the chosen measure reads."""

    def set_field(name: str, value: int | None) -> None:
        if name == "relevant":
            edits.set_relevant_in_all(example, value)
        else:
            edits.set_field(example, name, value)

    return parts.fields(_offered(measures, scene, opened), set_field, _folded(measures, scene))


def _offered(measures: Measures, scene: RankingScene, opened: OneList) -> dict[str, State]:
    """Return the state that holds each setting, in the order of the row."""
    table = scene.table
    settings = scene.settings
    measure = measures.by_key[measures.chosen(settings)]
    offered: dict[str, State] = dict.fromkeys(measure.own_settings, settings)
    offered |= {name: settings for name, _ in settings if name in CONVENTIONS}
    if table.binary or settings.has("threshold") or opened.relevant_in_all is not None:
        offered["relevant"] = RelevantInAll(relevant=opened.relevant_in_all)
    offered |= {"max_rating": table, "binary": table}
    if not table.has_scores:
        offered["has_scores"] = table
    if opened.is_one_of_several and not _names_show_systems(scene):
        offered["are_systems"] = table
        if settings.has("average") and not table.are_systems:
            offered["average"] = settings
    if settings.has("measure") and not measures.are_shown_together:  # or else its menu stands above the list
        offered["measure"] = settings
    if settings.has("form"):
        offered["form"] = settings

    unused = measure.unused_settings
    if table.binary:
        unused += written.SCALE_SETTINGS  # the threshold and the top rating, which are then both 1
    return {name: state for name, state in offered.items() if name not in unused}


def _names_show_systems(scene: RankingScene) -> bool:
    names = [name or "" for name in scene.table.names()]
    return any(system for system, _ in systems.split_names(names))


def _folded(measures: Measures, scene: RankingScene) -> list[str]:
    """Return the names of the settings that are under More settings."""
    table = scene.table
    folded = ["has_scores", "form"]
    for name, steps in STEPS_THAT_NEED.items():
        is_untouched = scene.settings.has(name) and is_at_default(scene.settings, name)
        is_course_problem = not table.has_scores  # which will name its own conventions
        if is_untouched and scene.is_away_from(*steps) and not is_course_problem:
            folded.append(name)
    has_ties = scene.result is not None and any(one.ranked_list.has_ties for one in scene.result.scored)
    if not has_ties and scene.settings.conventions(table).ties == "average":
        folded.append("ties")
    is_top_untouched = scene.is_away_from("scale") and is_at_default(table, "max_rating")
    is_top_needed = measures.needs_top and not is_top_untouched
    if scene.result and not is_top_needed:  # without a result, the scale may be what is wrong
        folded.append("max_rating")
    if scene.result or not table.binary:  # without a result, "relevant or not" may be what is wrong
        folded.append("binary")
    compares_systems = any(system for system, _ in table.systems_and_queries())
    if not table.relevant_in_all and not (compares_systems and table.binary):
        folded.append("relevant")
    if len(table.names()) != 2 and not table.are_systems:  # two lists are as often two systems as two users
        folded.append("are_systems")
    if getattr(scene.settings, "average", "macro") == "macro":
        folded.append("average")
    return folded
