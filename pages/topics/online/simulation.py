"""The larger part of the lesson on online tests. A simulated world makes logs that have luck in them.

Beneath it, ab_test.py runs an A/B test in the same world.

A log records which of the shown films were liked. The two systems, "Old" and "New", are judged on it in two ways:
by counting its likes, and by weighting each like by 1 / its chance of being shown.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from pages.kit import live, prose
from pages.kit.board import parts, sliders
from pages.kit.board.histogram import histogram
from pages.kit.board.part import Part
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.session import visit
from pages.kit.table import pictures
from pages.topics.online import ab_test
from pages.topics.online.page import CURVE_STYLES, SKEW_ENDS, Simulation
from recsys_core.arrays import Floats
from recsys_core.experiments.online import world
from recsys_core.messages import Note
from recsys_core.worked import format_distinctly

LOGS = 500  # how many are simulated


@dataclass(frozen=True)
class SimulatedLogs:
    """Each system's precision at 10, by its name. The arrays have a value for each log."""

    truth: Mapping[str, float]
    counted: Mapping[str, Floats]
    weighted: Mapping[str, Floats]
    exposure: str  # a sentence on how unevenly the films are shown


@lru_cache(maxsize=64)
def _simulate(seed: int, skew: float) -> SimulatedLogs:
    """Return both systems' true precision in the world of this seed, and their precision on each of many logs."""
    simulated = world.simulate(seed)
    truth = {}
    counted = {}
    weighted = {}
    for system in CURVE_STYLES:  # its keys are "Old" and "New"
        truth[system] = simulated.truth(system)
        counted[system], weighted[system] = simulated.logged(system, skew, LOGS)
    return SimulatedLogs(truth, counted, weighted, world.describe_exposure(simulated, skew))


def solve(_: None, settings: Simulation) -> SimulatedLogs:
    return _simulate(settings.seed, settings.skew)


def board(scene: Scene[None, Simulation, SimulatedLogs]) -> list[Part]:
    logs = scene.result
    if not logs:
        return [scene.notes]
    return [
        sliders.for_field(scene.settings, "skew", visit.setter(Simulation), SKEW_ENDS),
        parts.notes([Note(logs.exposure)]),
        _first_log(logs),
        _all_logs(logs),
        ab_test.another_world_button("world"),
    ]


def _first_log(logs: SimulatedLogs) -> Part:
    """Return each system's true precision, beside what one log says of it."""
    columns = {
        "Precision@10 in truth": list(logs.truth.values()),
        "On one log": [values[0] for values in logs.counted.values()],
        "On that log, weighted": [values[0] for values in logs.weighted.values()],
    }
    top = max(max(values) for values in columns.values())
    bars = [pictures.bars(heading, values, top, labels=_starred(values)) for heading, values in columns.items()]
    return pictures.read_only_table("sides", "Precision at 10", {"List": list(logs.truth)}, bars)


def _starred(values: list[float]) -> list[str]:
    """Return the two systems' values as text, with a star on the higher one: "0.120" and "0.150 ★"."""
    by_system = dict(zip(CURVE_STYLES, values))
    printed = list(format_distinctly(by_system, 3).values())  # three decimals, or more if the two would look equal
    if printed[0] != printed[1]:
        printed[values.index(max(values))] += " ★"
    return printed


def _all_logs(logs: SimulatedLogs) -> Part:
    """Return a histogram of the weighted estimates from all of the logs, with a line at each true value."""
    means = " and ".join(f"{values.mean():.3f} for {system}" for system, values in logs.weighted.items())
    title = f"The weighted estimates from {LOGS} such logs. Their means are {means}."
    # A pile is (its values, its interval), under its CSS class. These piles have no interval.
    piles = {style: (logs.weighted[system], None) for system, style in reversed(CURVE_STYLES.items())}
    marks = [(value, f"{system} in truth", "") for system, value in logs.truth.items()]
    return histogram("estimates", title, piles, marks, LOGS, finding=title)


LESSON = Lesson(solve=solve, board=board)


def draw() -> None:
    live.show("simulation", _draw_both)


def _draw_both() -> None:
    """Draw the logs and the A/B test. They are redrawn together, since Another world changes both."""
    prose.headed("world")
    runner.draw(LESSON, GivenData("online-world", None, Simulation))
    prose.show("world-reading")
    prose.headed("test")
    runner.draw(ab_test.LESSON, GivenData("test", None, Simulation))
