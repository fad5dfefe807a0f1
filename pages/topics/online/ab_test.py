"""An A/B test in the simulated world. Group A gets the old recommender, and group B its rival.

As more visitors come, the interval of the gap between the groups narrows.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pages.kit.board import drawing, parts, sliders
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.working import Working, figures_of
from pages.kit.session import visit
from pages.kit.table import pictures
from pages.topics.online.page import Simulation
from recsys_core.arrays import Ints
from recsys_core.evaluation.intervals import Estimate
from recsys_core.experiments.online import ab_test, world
from recsys_core.experiments.online.exercise import groups_table
from recsys_core.experiments.online.questions import margin_question
from recsys_core.practice.offers import Offer
from recsys_core.practice.questions import make_question
from recsys_core.worked import result

VISITOR_COUNTS = (40, 60, 100, 150, 200, 300, 500, 750, 1_000, 1_500, 2_000, 3_000, 5_000)  # on the slider
SHORTEST_AXIS = 100  # in visitors
POINTS_IN_PLOT = 80
GAP = "Gap, B less A"


@dataclass(frozen=True)
class AbTestSoFar:
    likes_in_a: Ints  # the running count, after each of the group's visitors
    likes_in_b: Ints
    true_gap: float

    @property
    def totals(self) -> tuple[int, int, int]:
        """How many liked their film in A, how many in B, and how many visitors each group has had."""
        return int(self.likes_in_a[-1]), int(self.likes_in_b[-1]), len(self.likes_in_a)

    def interval_after(self, group_size: int) -> Estimate:
        """Return the gap and its interval, as they were when each group had had this many visitors."""
        share_in_a = self.likes_in_a[group_size - 1] / group_size
        share_in_b = self.likes_in_b[group_size - 1] / group_size
        return ab_test.gap_interval(share_in_a, share_in_b, group_size)


def solve(_: None, settings: Simulation) -> AbTestSoFar:
    """Return the test after the chosen number of visitors. Half of them are in each group."""
    simulated = world.simulate(settings.seed)
    group_size = settings.visitors // 2
    # `visitors` says whether each visitor liked their film. `cumsum` turns 1, 0, 1 into the running count 1, 1, 2.
    likes_in_a = simulated.visitors("Old", group=0)[:group_size].cumsum()
    likes_in_b = simulated.visitors(settings.rival, group=1)[:group_size].cumsum()
    return AbTestSoFar(likes_in_a, likes_in_b, simulated.truth(settings.rival) - simulated.truth("Old"))


def working(test: AbTestSoFar) -> Working:
    """Return the measured gap, its interval and the true gap, with the steps."""
    worked = ab_test.worked(*test.totals)
    interval = worked.intermediates
    values = {GAP: result(worked.value), "Its interval": interval.span, "True gap": result(test.true_gap)}
    return Working(figures_of(values), [worked], verdict=ab_test.verdict(interval, test.true_gap), asked="Margin m")


def question(test: AbTestSoFar) -> Offer:
    """Return the interval's margin as a question for a live room, with the gap as a further choice."""
    liked_in_a, liked_in_b, group_size = test.totals
    main = margin_question(liked_in_a, liked_in_b, group_size)
    task = "This is an A/B test. Work out the gap between the shares who liked their film, B less A."
    return Offer(main, {GAP: partial(make_question, GAP, (liked_in_b - liked_in_a) / group_size, task, main.table)})


def board(scene: Scene[None, Simulation, AbTestSoFar]) -> list[Part]:
    """Return the slider, the plot and the choice of rival. While the result is hidden, a table replaces the plot."""
    test = scene.result
    if not test:
        return [scene.notes]
    set_field = visit.setter(Simulation)
    ends = (str(VISITOR_COUNTS[0]), f"{VISITOR_COUNTS[-1]:,}")
    if scene.visible.result:
        picture = _funnel(test)
    else:
        picture = pictures.read_only_table("groups", "The two groups", groups_table(*test.totals))
    tips = ["What half of the visitors are shown" for _ in Simulation.control("rival").options]
    return [
        sliders.for_field(scene.settings, "visitors", set_field, ends, VISITOR_COUNTS),
        picture,
        parts.tabs(scene.settings, "rival", set_field, tips),
        another_world_button("again"),
    ]


def another_world_button(name: str) -> Part:
    """Return a button that moves on to the next seed, and so to another simulated world."""

    def next_world() -> None:
        world_count = int(Simulation.control("seed").high) + 1
        visit.edit(Simulation, seed=(visit.state(Simulation).seed + 1) % world_count)

    return parts.buttons(name, [Button("another", "Another world", "Other tastes, and other luck", next_world)])


def _funnel(test: AbTestSoFar) -> Part:
    """Return a plot of the gap and its interval, as they stood after each number of visitors."""
    # Take evenly spaced sizes from the smallest group to the present one, as whole numbers with no repeats.
    group_sizes = np.unique(
        np.linspace(VISITOR_COUNTS[0] // 2, len(test.likes_in_a), POINTS_IN_PLOT).astype(int)
    ).tolist()
    intervals = {2 * size: test.interval_after(size) for size in group_sizes}  # by the visitors in both groups
    first = min(intervals)
    last = max(intervals)
    now = intervals[last]
    axis_end = max(last, SHORTEST_AXIS) * 1.03

    lower_edge = [(visitors, interval.low) for visitors, interval in intervals.items()]
    upper_edge = [(visitors, interval.high) for visitors, interval in intervals.items()]
    band = lower_edge + upper_edge[::-1]  # an outline: along the bottom, and back along the top
    shapes = [
        drawing.line([(0, 0), (axis_end, 0)], "grey"),
        drawing.area(band, "blue"),
        drawing.line([(0, test.true_gap), (axis_end, test.true_gap)], "green dashed"),
        drawing.line([(visitors, interval.mean) for visitors, interval in intervals.items()], "blue"),
        drawing.line([(last, now.low), (last, now.high)], "blue thick"),
        drawing.dot((last, now.mean), "blue"),
    ]
    for visitors, interval in intervals.items():
        if not interval.contains(0):
            shapes.append(drawing.dot((visitors, 0), "orange square"))

    heights = [0, test.true_gap, *(height for _, height in band)]
    x_axis = drawing.axis(0, axis_end, "Visitors so far")
    y_axis = drawing.axis(min(heights) - 0.05, max(heights) + 0.05, GAP)
    finding = f"The interval is {now.high - now.low:.2f} wide."
    if last > first:
        finding += f" After {first} visitors it was {intervals[first].high - intervals[first].low:.2f}."
    legend = {"blue": "Measured, with its interval", "green": "True gap", "orange": "The interval left out 0"}
    return drawing.plot("test", (x_axis, y_axis), shapes, finding, legend)


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: ab_test.FORMULA,
    symbols=lambda settings: "test-symbols",
    question=question,
    is_main=False,
)
