"""The larger part of the lesson on online tests. A simulated world makes random logs.

Below it, ab_test.py runs an A/B test in the same world.

A log records which of the shown films were liked. The two systems, "Old" and "New", are judged on it in two ways:
by counting its likes, and by weighting each like by 1 / its propensity.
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
from recsys_core.worked import format_results_distinctly, result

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
        *ab_test.world_controls(scene.settings),
    ]


def _first_log(logs: SimulatedLogs) -> Part:
    """Return each system's true precision, beside what one log says of it. All have the same number of decimals."""
    columns = {
        "True precision@10": logs.truth,
        "Logged precision, from one log": {system: values[0] for system, values in logs.counted.items()},
        "Weighted precision, from the same log": {system: values[0] for system, values in logs.weighted.items()},
    }
    cells = {}
    for heading, by_system in columns.items():
        for system, value in by_system.items():
            cells[f"{heading} {system}"] = value
    printed = format_results_distinctly(cells)
    bars = []
    for heading, by_system in columns.items():
        labels = _starred([printed[f"{heading} {system}"] for system in by_system])
        bars.append(pictures.bars(heading, list(by_system.values()), max(cells.values()), labels=labels))
    return pictures.read_only_table("sides", "Precision at 10", {"List": list(logs.truth)}, bars)


def _starred(printed: list[str]) -> list[str]:
    """Return two printed values, with a star on the higher one if they differ: "0.1200" and "0.1500 ★"."""
    lowest = min(printed, key=float)
    return [text if text == lowest else f"{text} ★" for text in printed]


def _all_logs(logs: SimulatedLogs) -> Part:
    """Return a histogram of the weighted estimates from all of the logs, with a line at each true value."""
    means = " and ".join(f"{result(values.mean())} for {system}" for system, values in logs.weighted.items())
    title = f"The histogram shows the weighted precision from each of {LOGS} random logs. The mean is {means}."
    # A series is (its values, its confidence interval), under its CSS class. These have no confidence interval.
    series = {style: (logs.weighted[system], None) for system, style in reversed(CURVE_STYLES.items())}
    marks = [(value, f"True value of {system}", "") for system, value in logs.truth.items()]
    return histogram("estimates", title, series, marks, LOGS, finding=title)


LESSON = Lesson(solve=solve, board=board)


def draw() -> None:
    live.show("simulation", _draw_both)


def _draw_both() -> None:
    """Draw the logs and the A/B test. They are redrawn together, since the seed changes both."""
    prose.headed("world")
    runner.draw(LESSON, GivenData("online-world", None, Simulation))
    prose.show("world-reading")
    prose.headed("test")
    runner.draw(ab_test.LESSON, GivenData("test", None, Simulation))
