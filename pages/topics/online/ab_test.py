"""An A/B test in the simulated world. Group A gets the old recommender, and group B the one to be tested.

As more visitors come, the confidence interval of the difference between the groups gets narrower.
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
from recsys_core.worked import format_distinctly, result

VISITOR_COUNTS = (40, 60, 100, 150, 200, 300, 500, 750, 1_000, 1_500, 2_000, 3_000, 5_000)  # on the slider
SHORTEST_AXIS = 100  # in visitors
POINTS_IN_PLOT = 80
DIFFERENCE = "Difference, B minus A"
GROUP_B_TIPS = (
    "Group B sees a film from New's list",
    "Group B sees a film from Old's list, in which the last film is replaced with one from New's list",
    "Both groups see a film from Old's list, so there is no true difference",
)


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
        """Return the difference and its confidence interval, when each group had had this many visitors."""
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
    """Return the measured difference, its confidence interval and the true difference, with the steps."""
    worked = ab_test.worked(*test.totals)
    interval = worked.intermediates
    numbers = {"measured": worked.value, "low": interval.low, "high": interval.high, "true": test.true_gap}
    printed = format_distinctly(numbers, ab_test.DECIMALS, distinct_from=[0])
    values = {
        DIFFERENCE: printed["measured"],
        "95% confidence interval": f"{printed['low']} to {printed['high']}",
        "True difference": printed["true"],
    }
    verdict = ab_test.verdict(interval, test.true_gap)
    return Working(figures_of(values), [worked], verdict=verdict, asked="Margin of error")


def question(test: AbTestSoFar) -> Offer:
    """Return the margin of error as a question for a live room, with the difference as a further choice."""
    liked_in_a, liked_in_b, group_size = test.totals
    main = margin_question(liked_in_a, liked_in_b, group_size)
    task = "For each group of this A/B test, find the fraction who liked their film. Calculate B minus A."
    difference = (liked_in_b - liked_in_a) / group_size
    return Offer(main, {DIFFERENCE: partial(make_question, DIFFERENCE, difference, task, main.table)})


def board(scene: Scene[None, Simulation, AbTestSoFar]) -> list[Part]:
    """Return the slider, the plot and the settings. While the result is hidden, a table replaces the plot."""
    test = scene.result
    if not test:
        return [scene.notes]
    set_field = visit.setter(Simulation)
    ends = (str(VISITOR_COUNTS[0]), f"{VISITOR_COUNTS[-1]:,}")
    if scene.visible.result:
        picture = _funnel(test)
    else:
        picture = pictures.read_only_table("groups", "The two groups", groups_table(*test.totals))
    return [
        sliders.for_field(scene.settings, "visitors", set_field, ends, VISITOR_COUNTS),
        picture,
        parts.tabs(scene.settings, "rival", set_field, GROUP_B_TIPS),
        *world_controls(scene.settings),
    ]


def world_controls(settings: Simulation) -> list[Part]:
    """Return a box for the seed of the simulated world, and buttons for the seed before it and the seed after it."""
    last_seed = int(Simulation.control("seed").high)

    def move_by(step: int) -> None:
        seed = visit.state(Simulation).seed + step
        if 0 <= seed <= last_seed:
            visit.edit(Simulation, seed=seed)

    previous = Button(
        "earlier", "Previous world", "Subtract 1 from the seed", partial(move_by, -1), disabled=settings.seed == 0
    )
    following = Button(
        "another", "Next world", "Add 1 to the seed", partial(move_by, 1), disabled=settings.seed == last_seed
    )
    box = parts.fields({"seed": settings}, visit.setter(Simulation), name="seed")
    return [box, parts.buttons("world", [previous, following])]


def _funnel(test: AbTestSoFar) -> Part:
    """Return a plot of the difference and its confidence interval, after each number of visitors."""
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
    x_axis = drawing.axis(0, axis_end, "Number of visitors so far")
    y_axis = drawing.axis(min(heights) - 0.05, max(heights) + 0.05, DIFFERENCE)
    finding = f"The width of the confidence interval is {result(now.high - now.low)}."
    if last > first:
        finding += f" After {first} visitors, it was {result(intervals[first].high - intervals[first].low)}."
    legend = {
        "blue": "Measured difference, with its confidence interval",
        "green": "True difference",
        "orange": "Statistically significant",
    }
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
