"""The lesson on whether the difference between two models is statistically significant. The reader resamples the users.

The calculations are in recsys_core/experiments/noise/.

A bootstrap resample picks as many users as there are, at random, and may pick one several times. RESAMPLES of them
(1,000) give the confidence interval. A `gap` is a user's difference: the result of model B minus that of model A.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Annotated, Any

from pages.kit import charts
from pages.kit.board import drawing, parts
from pages.kit.board.part import Json, Part
from pages.kit.board.parts import Button
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.larger_part import OnRealRatings, on_real_ratings
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.settings import LessonSettings
from pages.kit.lesson.working import Working, figures_of
from pages.kit.state import Cells, Columns, choice, number
from pages.kit.table import cells, pictures
from pages.kit.table.bounded import Bound, Bounded
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise
from pages.topics.noise import picture
from recsys_core import limits
from recsys_core.evaluation.intervals import RESAMPLES, format_size
from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.paired_scores import DECIMALS, PairedScores, format_interval
from recsys_core.experiments.noise.questions import mean_gap_question, t_test_question_makers
from recsys_core.practice.offers import Offer
from recsys_core.recommenders import registry
from recsys_core.worked import Worked, column, result

FIRST_SCORES_OF_A = (0.3, 0.55, 0.1, 0.7, 0.4, 0.2, 0.6, 0.35)
FIRST_SCORES_OF_B = (0.45, 0.5, 0.3, 0.6, 0.55, 0.2, 0.55, 0.45)
SCORE_COLUMNS = (1, 2)  # A's and B's. Column 0 has the user's name
HISTOGRAMS = {"gap": "The difference", "both": "Each model, and the difference"}
COPIES_IN_CHART = (1, 4, 16, 64)  # the chart pretends that so many users scored like each row
MOST_DOTS = 4  # a user who is picked more often gets a number
FORMULA = (
    r"\bar{d} = \frac{\sum d_u}{n}, \quad s = \sqrt{\frac{\sum (d_u - \bar{d})^2}{n - 1}}, "
    r"\quad t = \frac{\bar{d}}{s / \sqrt{n}}"
)
# What each step of the guide needs on screen before the reader's move.
STEP_SETTINGS: dict[str, dict[str, object]] = {
    "bootstrap": {"redrawn": 0, "copies": 1, "tries": 1},
    "interval": {"redrawn": 0, "copies": 1, "tries": 1},
    "significance": {"redrawn": RESAMPLES, "copies": 1, "tries": 1},
    "t-test": {"redrawn": RESAMPLES, "copies": 4, "tries": 1},
    "comparisons": {"redrawn": RESAMPLES, "copies": 4},
}


class UserScores(Bounded):
    """The results of two models for each user."""

    kind = "scores"
    table: Annotated[Cells, Columns(("User",), ("A", "B"))] = cells.numbered(
        "User", FIRST_SCORES_OF_A, FIRST_SCORES_OF_B
    )

    def bounds(self) -> dict[str, Bound]:
        return {"A": Bound(0, 1), "B": Bound(0, 1)}


class NoiseSettings(LessonSettings[UserScores]):
    kind = "noise"
    redrawn: int = number("Resamples", default=0, low=0, high=RESAMPLES)  # how many resamples have been made so far
    shown: str = choice("Histogram of", "gap", HISTOGRAMS, "Choose which means of the resamples are shown")
    copies: int = number(
        "Users per row",
        default=1,
        low=1,
        high=100,
        tip="Each row counts as this number of users, who all have the same results",
    )
    tries: int = number(
        "Models tried", default=1, low=1, high=1_000, tip="The number of models that you compared with A, including B"
    )


class NoiseOnRatings(OnRealRatings):
    kind = "noise-real"
    a: str = choice("Model A", "item-knn", registry.LABELS, "Choose any model from the page Compare")
    b: str = choice("Model B", "ease", registry.LABELS, "Choose any model from the page Compare")
    users: int | None = number("Users", default=None, low=2, high=limits.COMPARED_USERS, empty="all")


EXAMPLE = Example(UserScores, NoiseSettings, STEP_SETTINGS)


@dataclass(frozen=True)
class NoiseSolution:
    table: UserScores
    settings: NoiseSettings
    scores: PairedScores
    mean_gap: Worked[PairedScores]


@lru_cache(maxsize=64)
def _paired_scores(table: UserScores, copies: int) -> PairedScores:
    """Return the table's scores. They keep their resamples, so with the cache those are made only once for a table."""
    rows = table.rows()
    return PairedScores(tuple(a for _, a, _ in rows), tuple(b for _, _, b in rows), copies)


def solve(table: UserScores, settings: NoiseSettings) -> NoiseSolution:
    """Return the paired scores, with the calculation of their mean difference."""
    scores = _paired_scores(table, settings.copies)
    users = [row[0] for row in table.rows()]
    return NoiseSolution(table, settings, scores, bootstrap.worked_mean_gap(scores, users, settings.redrawn))


def working(solution: NoiseSolution) -> Working:
    """Return the mean difference and its t-test. The confidence interval and the verdict need all the resamples."""
    settings = solution.settings
    scores = solution.scores
    values = {solution.mean_gap.name: result(solution.mean_gap.value)}
    calculations: list[Worked[Any]] = [solution.mean_gap, bootstrap.worked_t_test(scores, settings.tries)]
    verdict = ""
    if settings.redrawn == RESAMPLES:
        values[bootstrap.CONFIDENCE_INTERVAL] = format_interval(scores.interval())
        verdict = scores.verdict(tries=settings.tries)
        calculations.append(bootstrap.worked_interval(scores))
    elif settings.redrawn:
        values["Mean of this resample"] = result(scores.means["gap"][settings.redrawn])  # the latest resample
    if settings.redrawn == RESAMPLES and not math.isnan(scores.test.t):
        values["t"] = result(scores.test.t)
    values[t_test.P_VALUE] = t_test.format_p(scores.test, settings.tries)
    return Working(figures_of(values), calculations, solution.table.notes(), verdict=verdict)


def room_questions(solution: NoiseSolution) -> Offer:
    """Return the mean difference as a question for a live room, with the t-test's numbers as further choices."""
    return Offer(mean_gap_question(solution.mean_gap), t_test_question_makers(solution.scores.test))


def board(scene: Scene[UserScores, NoiseSettings, NoiseSolution]) -> list[Part]:
    """Return the buttons that resample, the settings, the table of results, and the histograms."""
    settings = scene.settings
    scores = scene.result.scores if scene.result else None
    beside_rows = [_gaps(scene.table, scores), _times_picked(scene.table, scores, settings.redrawn)]
    is_done_resampling = settings.redrawn == RESAMPLES and scene.is_away_from("bootstrap", "interval")
    folded = ["shown"]
    if scene.is_away_from("significance", "t-test"):
        folded.append("copies")
    if scene.is_away_from("comparisons"):
        folded.append("tries")
    drawn = [
        replace(_resample_buttons(settings.redrawn), is_folded=is_done_resampling),
        EXAMPLE.fields("copies", "tries", "shown", folded=folded),
        scene.table.part(EXAMPLE.editor("User"), beside_rows, "Drag ◯ to change the result of A, or ◆ for B."),
        scene.notes,
    ]
    if scores:
        drawn += picture.histograms(
            scores, settings.redrawn, with_models=settings.shown == "both", is_revealed=scene.visible.result
        )
    return [*drawn, EXAMPLE.tools()]


def _resample_buttons(redrawn: int) -> Part:
    """Return the buttons that make one resample, make them all, or clear them. `redrawn` counts those so far."""
    tip = "Pick the same number of users at random. A user can be picked more than once"
    once = Button("once", "Resample once", tip, _resample_once)
    resample_all = partial(EXAMPLE.set, "redrawn", RESAMPLES)
    tip = "Make all the resamples, and calculate the 95% confidence interval"
    many = Button("all", f"Resample {RESAMPLES:,} times", tip, resample_all, disabled=redrawn == RESAMPLES)
    clear = partial(EXAMPLE.set, "redrawn", 0)
    tip = "Remove all the resamples from the histogram"
    start_again = Button("none", "Clear", tip, clear, disabled=redrawn == 0)
    return parts.buttons("resamples", [once, many, start_again])


def _resample_once() -> None:
    """Make one more resample. After the last, start again from the first."""
    EXAMPLE.set("redrawn", EXAMPLE.settings.redrawn % RESAMPLES + 1)


def _gaps(table: UserScores, scores: PairedScores | None) -> Picture:
    """Return a number line for each user, with a handle for each model's result and the difference between them."""
    axis = drawing.axis(0, 1, steps=20)
    gap_texts = column(scores.gaps) if scores else []
    gap_labels = table.spread(pictures.words("", gap_texts))  # `spread` puts None at each incomplete row
    # pages/kit/board/web/number-line.js draws each of these in the browser.
    lines: list[Json | None] = []
    for row, label in zip(table.table, gap_labels.cells):
        ends = []  # the two handles that the reader can drag
        for place in SCORE_COLUMNS:
            score = row[place] if cells.is_number(row[place]) else None
            ends.append({"column": place, "value": score, "axis": axis})
        lines.append({"axis": axis, "ends": ends, "square": False, "text": label["text"] if label else ""})
    return Picture("line", "Difference", lines, axis)


def _times_picked(table: UserScores, scores: PairedScores | None, redrawn: int) -> Picture:
    """Return a dot for each time that a user is in the latest resample. It shows while they are made one by one."""
    if not scores or redrawn in (0, RESAMPLES):
        return table.spread(pictures.words("", []))
    labels = []
    for times in scores.times_drawn(redrawn).tolist():
        if times == 0:
            labels.append("–")
        elif times <= MOST_DOTS:
            labels.append("●" * times)
        else:
            labels.append(f"{times}×")
    return table.spread(pictures.words("Picked", labels))


def chart(solution: NoiseSolution) -> Chart:
    """Return the confidence interval for more and more users who have the same results as these."""
    user_counts = []
    lows = []
    widths = []
    for copies in COPIES_IN_CHART:
        scores = _paired_scores(solution.table, copies)
        interval = scores.interval()
        user_counts.append(f"{scores.users:,}")
        lows.append(interval.low)
        widths.append(interval.high - interval.low)
    finding = (
        f"The width of the 95% confidence interval is {format_size(widths[0], DECIMALS)} with {user_counts[0]} users, "
        f"and {format_size(widths[-1], DECIMALS)} with {user_counts[-1]} users."
    )
    # Each bar starts at its `base`, the low end of the interval, and is as tall as the interval is wide.
    return Chart(
        "noise",
        [charts.bars(bootstrap.CONFIDENCE_INTERVAL, x=user_counts, y=widths, base=lows)],
        finding,
        x=charts.axis("Number of users", type="category"),
        y=charts.axis("Mean difference, B minus A", zeroline=True, zerolinecolor=charts.GREY, rangemode="tozero"),
        layout={"bargap": 0.7},
    )


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: FORMULA,
    chart=chart,
    question=room_questions,
)
# The second half of the page is drawn by on_real_ratings.py in this folder. It is given by name, so that it is
# imported only when the reader asks to train the models.
REAL_RATINGS_MODULE = f"{__package__}.on_real_ratings"
REAL_RATINGS_FIELDS = ("a", "b")  # the settings that it shows, besides the data and the seed
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Significance",
    title="Confidence intervals and statistical significance",
    place=92,
    exercise=EndExercise("t"),
    section="Experiments",
    after_lesson=on_real_ratings(NoiseOnRatings, REAL_RATINGS_MODULE, *REAL_RATINGS_FIELDS),
)
