"""The larger world: its log, with luck in it, and an A/B test."""

from functools import lru_cache, partial

import numpy as np
import streamlit as st

from pages.kit import bounded, calculation, drawing, live, mount, parts, pictures, presenter, prose, visit
from pages.kit.board.mount import Part
from pages.topics.online.page import ENDS, LOOKS, Simulation
from recsys_core.arrays import Floats, Ints
from recsys_core.experiments.online import ab_test, world
from recsys_core.experiments.online.exercise import groups_table
from recsys_core.experiments.online.questions import margin_question
from recsys_core.messages import Note
from recsys_core.practice import offers
from recsys_core.practice.questions import make_question
from recsys_core.worked import result, told_apart

LOGS = 500
STATIONS = 40, 60, 100, 150, 200, 300, 500, 750, 1_000, 1_500, 2_000, 3_000, 5_000

_put = partial(visit.put, Simulation)


def draw() -> None:
    live.part(_both)


def _both() -> None:
    """In one fragment, since a world is the same for both."""
    state = visit.state(Simulation)
    prose.headed("world")
    mount.show("online-world", _log(state))
    prose.show("world-reading")
    prose.headed("test")
    _test(state)


@lru_cache(maxsize=64)
def _logged(seed: int, skew: float) -> dict[str, tuple[Floats, Floats]]:
    return {name: world.simulate(seed).logged(name, skew, LOGS) for name in LOOKS}


def _log(state: Simulation) -> list[Part]:
    logged, truth = _logged(state.seed, state.skew), {name: world.simulate(state.seed).truth(name) for name in LOOKS}
    columns = {
        "Precision@10 in truth": list(truth.values()),
        "On one log": [counted[0] for counted, _ in logged.values()],
        "On that log, weighted": [weighted[0] for _, weighted in logged.values()],
    }
    top = max(map(max, columns.values()))
    bars = [pictures.bars(heading, values, top, words=_starred(values)) for heading, values in columns.items()]
    means = " and ".join(f"{weighted.mean():.3f} for {name}" for name, (_, weighted) in logged.items())
    title = f"The weighted estimates from {LOGS} such logs. Their means are {means}."
    piles = {look: (logged[name][1], None) for name, look in reversed(LOOKS.items())}
    marks = [(truth[name], f"{name} in truth", "") for name in LOOKS]
    return [
        drawing.setting_slider(state, "skew", _put, ENDS),
        parts.notes([Note(world.describe_exposure(world.simulate(state.seed), state.skew))]),
        bounded.shown("sides", "Precision at 10", {"List": list(LOOKS)}, bars),
        drawing.histogram("estimates", title, piles, marks, LOGS, title),
        _another("world"),
    ]


def _starred(values: list[float]) -> list[str]:
    """Print the two lists' values, with a star on the higher one."""
    printed = list(told_apart(dict(zip(LOOKS, values)), 3).values())
    lowest = min(map(float, printed))
    return [f"{text} ★" if float(text) > lowest else text for text in printed]


def _another(name: str) -> Part:
    def press() -> None:
        _put("seed", (visit.state(Simulation).seed + 1) % 1_000_000)

    return parts.buttons(name, [parts.Button("another", "Another world", "Other tastes, and other luck", press)])


def _likes(state: Simulation) -> list[Ints]:
    """The running count in each group, up to its latest visitor."""
    groups = (world.simulate(state.seed).visitors(name, group) for group, name in enumerate(("Old", state.rival)))
    return [each[: state.visitors // 2].cumsum() for each in groups]


def _question() -> offers.Offer:
    a, b = _likes(visit.state(Simulation))
    margin, name = margin_question(int(a[-1]), int(b[-1]), len(a)), "Gap, B less A"
    task = "This is an A/B test. Work out the gap between the shares who liked their film, B less A."
    gap = partial(make_question, name, float(b[-1] - a[-1]) / len(a), task, margin.table, [], {})
    return offers.Offer(margin, {name: gap})


def _test(state: Simulation) -> None:
    simulated, size, (a, b) = world.simulate(state.seed), state.visitors // 2, _likes(state)
    liked = int(a[-1]), int(b[-1])
    worked = ab_test.worked(*liked, size)
    truth = simulated.truth(state.rival) - simulated.truth("Old")
    rivals = [
        parts.Button(key, label, "What half of the visitors are shown", partial(_put, "rival", key), key == state.rival)
        for key, label in Simulation.about("rival").options.items()
    ]
    slider = drawing.setting_slider(state, "visitors", _put, (str(STATIONS[0]), f"{STATIONS[-1]:,}"), STATIONS)
    if presenter.shows_all(len(worked.steps), "test"):
        picture = _funnel(a, b, truth)
    else:
        picture = bounded.shown("groups", "The two groups", groups_table(*liked, size), ())
    with st.container(key="lesson-test"):
        mount.show("online-test", [slider, picture, parts.buttons("rival", rivals, "Group B gets"), _another("again")])
        figures = {
            "Gap, B less A": result(worked.value),
            "Its interval": worked.intermediates.span,
            "True gap": result(truth),
        }
        with calculation.panel("test"):
            st.markdown(f"$$\n{worked.formula}\n$$\n\n{prose.section('test-symbols')}")
            ask = presenter.ask_button(_question, "test", is_main=False)
            calculation.concluded(
                worked, figures, ab_test.verdict(worked.intermediates, truth), "test", ask, "Margin m"
            )


def _funnel(a: Ints, b: Ints, truth: float) -> Part:
    """The interval as it stood after each number of visitors."""
    sizes = np.unique(np.linspace(STATIONS[0] // 2, len(a), 80).astype(int)).tolist()
    gaps = {2 * n: ab_test.gap_interval(a[n - 1] / n, b[n - 1] / n, n) for n in sizes}
    (first, start), (last, now) = min(gaps.items()), max(gaps.items())
    end = max(last, STATIONS[2]) * 1.03
    band = [(n, gap.low) for n, gap in gaps.items()] + [(n, gap.high) for n, gap in reversed(gaps.items())]
    shapes = [
        drawing.line([(0, 0), (end, 0)], "grey"),
        drawing.area(band, "blue"),
        drawing.line([(0, truth), (end, truth)], "green dashed"),
        drawing.line([(n, gap.mean) for n, gap in gaps.items()], "blue"),
        drawing.line([(last, now.low), (last, now.high)], "blue thick"),
        drawing.dot((last, now.mean), "blue"),
    ]
    shapes += [drawing.dot((n, 0), "orange square") for n, gap in gaps.items() if not gap.contains(0)]
    heights = [0, truth, *(height for _, height in band)]
    axes = (
        drawing.axis(0, end, "Visitors so far"),
        drawing.axis(min(heights) - 0.05, max(heights) + 0.05, "Gap, B less A"),
    )
    finding = f"The interval is {now.high - now.low:.2f} wide."
    finding += f" After {first} visitors it was {start.high - start.low:.2f}." if last > first else ""
    legend = {"blue": "Measured, with its interval", "green": "True gap", "orange": "The interval left out 0"}
    return drawing.plot("test", axes, shapes, finding, legend)
