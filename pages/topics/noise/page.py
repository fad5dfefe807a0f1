"""The lesson on whether the gap between two models is luck. The reader resamples the users, which is the bootstrap.

The sums are in recsys_core/experiments/noise/.

A resample picks as many users as there are, at random, and may pick one several times. The page calls it a "redraw".
RESAMPLES of them (1,000) give the interval. A "gap" is a user's score under model B, less their score under model A.
"""

from dataclasses import dataclass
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
from pages.topics.noise import picture
from recsys_core import limits
from recsys_core.evaluation.intervals import RESAMPLES, format_size
from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.questions import mean_gap_question, t_test_question_makers
from recsys_core.practice.offers import Offer
from recsys_core.recommenders import registry
from recsys_core.worked import Worked, plain, result

FIRST_SCORES_OF_A = (0.3, 0.55, 0.1, 0.7, 0.4, 0.2, 0.6, 0.35)
FIRST_SCORES_OF_B = (0.45, 0.5, 0.3, 0.6, 0.55, 0.2, 0.55, 0.45)
SCORE_COLUMNS = (1, 2)  # A's and B's. Column 0 has the user's name
HISTOGRAMS = {"gap": "The gap", "both": "Each model, and the gap"}
COPIES_IN_CHART = (1, 4, 16, 64)  # the chart pretends that so many users scored like each row
MOST_DOTS = 4  # a user who is drawn more often gets a number


class UserScores(Bounded):
    """Each user's score under two models."""

    kind = "scores"
    table: Annotated[Cells, Columns(("User",), ("A", "B"))] = cells.numbered(
        "User", FIRST_SCORES_OF_A, FIRST_SCORES_OF_B
    )

    def bounds(self) -> dict[str, Bound]:
        return {"A": Bound(0, 1), "B": Bound(0, 1)}


class NoiseSettings(LessonSettings[UserScores]):
    kind = "noise"
    redrawn: int = number("Redraws", default=0, low=0, high=RESAMPLES)  # how many resamples have been made so far
    shown: str = choice("Show", "gap", HISTOGRAMS, "Whose redrawn means are piled up")
    copies: int = number(
        "Copies of each", default=1, low=1, high=100, tip="As if so many users had scored like each row"
    )
    tries: int = number(
        "Models tried", default=1, low=1, high=1_000, tip="How many models you tried before you picked B"
    )


class NoiseOnRatings(OnRealRatings):
    kind = "noise-real"
    a: str = choice("Model A", "item-knn", registry.LABELS, "Any of Compare's models")
    b: str = choice("Model B", "ease", registry.LABELS, "Any of Compare's models")
    users: int | None = number("Users", default=None, low=2, high=limits.COMPARED_USERS, empty="all")


EXAMPLE = Example(UserScores, NoiseSettings)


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
    """Return the paired scores, with their mean gap worked out."""
    scores = _paired_scores(table, settings.copies)
    users = [row[0] for row in table.rows()]
    return NoiseSolution(table, settings, scores, bootstrap.worked_mean_gap(scores, users, settings.redrawn))


def working(solution: NoiseSolution) -> Working:
    """Return the mean gap and its t-test. The interval and the verdict wait until all the resamples have been made."""
    settings = solution.settings
    scores = solution.scores
    values = {solution.mean_gap.name: result(solution.mean_gap.value)}
    calculations: list[Worked[Any]] = [solution.mean_gap, t_test.worked(scores.test, settings.tries)]
    verdict = ""
    if settings.redrawn == RESAMPLES:
        values["Its interval"] = scores.interval().span
        verdict = scores.verdict(tries=settings.tries)
        calculations.append(bootstrap.worked_interval(scores))
    elif settings.redrawn:
        values["In this redraw"] = result(scores.means["gap"][settings.redrawn])  # the latest resample
    values["The t-test's p"] = t_test.format_p(scores.test, settings.tries)
    return Working(figures_of(values), calculations, solution.table.notes(), verdict=verdict)


def room_questions(solution: NoiseSolution) -> Offer:
    """Return the mean gap as a question for a live room, with the t-test's numbers as further choices."""
    return Offer(mean_gap_question(solution.mean_gap), t_test_question_makers(solution.scores.test))


def board(scene: Scene[UserScores, NoiseSettings, NoiseSolution]) -> list[Part]:
    """Return the table of scores, the buttons that resample, the histograms, and the settings."""
    settings = scene.settings
    scores = scene.result.scores if scene.result else None
    beside_rows = [_gaps(scene.table, scores), _times_drawn(scene.table, scores, settings.redrawn)]
    drawn = [
        scene.table.part(EXAMPLE.editor("User"), beside_rows, "Drag a score: ◯ is A and ◆ is B"),
        scene.notes,
        _redraw_buttons(settings.redrawn),
    ]
    if scores:
        drawn += picture.histograms(
            scores, settings.redrawn, with_models=settings.shown == "both", is_revealed=scene.visible.result
        )
    return [*drawn, EXAMPLE.fields("shown", "copies", "tries"), EXAMPLE.tools()]


def _redraw_buttons(redrawn: int) -> Part:
    """Return the buttons that make one resample, make them all, or forget them. `redrawn` counts those so far."""
    tip = "Pick as many users at random, putting each back"
    once = Button("once", "Redraw once", tip, _redraw_once)
    redraw_all = partial(EXAMPLE.set, "redrawn", RESAMPLES)
    label = f"Redraw {RESAMPLES:,} times"
    many = Button("all", label, f"{tip}, again and again", redraw_all, disabled=redrawn == RESAMPLES)
    forget = partial(EXAMPLE.set, "redrawn", 0)
    start_again = Button("none", "Start again", "Forget the redraws", forget, disabled=redrawn == 0)
    return parts.buttons("redraws", [once, many, start_again])


def _redraw_once() -> None:
    """Make one more resample. After the last, start again from the first."""
    EXAMPLE.set("redrawn", EXAMPLE.settings.redrawn % RESAMPLES + 1)


def _gaps(table: UserScores, scores: PairedScores | None) -> Picture:
    """Return a number line for each user, with a handle for each model's score and the gap between them."""
    axis = drawing.axis(0, 1, steps=20)
    gap_texts = [plain(gap) for gap in scores.gaps] if scores else []
    gap_labels = table.spread(pictures.words("", gap_texts))  # `spread` puts None at each incomplete row
    # pages/kit/board/web/number-line.js draws each of these in the browser.
    lines: list[Json | None] = []
    for row, label in zip(table.table, gap_labels.cells):
        ends = []  # the two handles that the reader can drag
        for column in SCORE_COLUMNS:
            score = row[column] if cells.is_number(row[column]) else None
            ends.append({"column": column, "value": score, "axis": axis})
        lines.append({"axis": axis, "ends": ends, "square": False, "text": label["text"] if label else ""})
    return Picture("line", "Gap", lines, axis)


def _times_drawn(table: UserScores, scores: PairedScores | None, redrawn: int) -> Picture:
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
    return table.spread(pictures.words("Drawn", labels))


def chart(solution: NoiseSolution) -> Chart:
    """Return the gap's interval for more and more users who score like these."""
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
        f"The gap's interval, if more users scored like these. Its width is {format_size(widths[0])} "
        f"with {user_counts[0]} users, and {format_size(widths[-1])} with {user_counts[-1]}."
    )
    # Each bar starts at its `base`, the low end of the interval, and is as tall as the interval is wide.
    return Chart(
        "noise",
        [charts.bars("95% interval", x=user_counts, y=widths, base=lows)],
        finding,
        x=charts.axis("Users", type="category"),
        y=charts.axis("Gap", zeroline=True, zerolinecolor=charts.GREY, rangemode="tozero"),
        layout={"bargap": 0.7},
    )


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: bootstrap.FORMULA,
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
    label="Noise",
    title="Is the difference luck?",
    place=92,
    exercise="t",
    section="Experiments",
    after_lesson=on_real_ratings(NoiseOnRatings, REAL_RATINGS_MODULE, *REAL_RATINGS_FIELDS),
)
