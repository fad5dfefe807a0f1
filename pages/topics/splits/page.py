"""The lesson on training and test sets. The reader drags ratings along a timeline, and sees each split's leakage.

The calculations are in recsys_core/experiments/splits/.

There is data leakage if a training rating was given after a test rating, because the model then learns from the future.
An `Event` is one rating with its day.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pages.kit import charts, sources
from pages.kit.board import drawing
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.larger_part import OnRealRatings, on_real_ratings
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.settings import LessonSettings
from pages.kit.lesson.working import Working, figures_of
from pages.kit.state import Cells, Columns, choice, number
from pages.kit.table import cells
from pages.kit.table.bounded import Bound, Bounded
from pages.kit.topic import EndExercise
from pages.topics.splits import picture
from recsys_core import InputError
from recsys_core.experiments.splits import leak, mean_models
from recsys_core.experiments.splits.events import Event, SplitFindings, hold_out, set_aside_validation, users_of
from recsys_core.experiments.splits.questions import held_out_error_question, leak_question, other_question_makers
from recsys_core.practice.offers import Offer
from recsys_core.splits import METHODS, Plan
from recsys_core.worked import Worked, format_results_distinctly

# Each row has a user, a film, the day, and the rating.
FIRST_ROWS = (
    ("Ann", "Alien", 1, 5),
    ("Ann", "Up", 3, 3),
    ("Ann", "Jaws", 5, 4),
    ("Ann", "Cats", 7, 2),
    ("Ann", "Heat", 9, 5),
    ("Bob", "Up", 2, 4),
    ("Bob", "Cats", 6, 1),
    ("Bob", "Alien", 8, 3),
    ("Bob", "Dune", 11, 2),
    ("Bob", "Jaws", 15, 3),
    ("Cy", "Heat", 12, 3),
    ("Cy", "Dune", 14, 5),
    ("Cy", "Alien", 16, 4),
    ("Cy", "Up", 18, 5),
    ("Cy", "Cats", 20, 3),
)
DAY_COLUMN = 2
LONGEST_AXIS_LINE = 10  # in characters, of a split's name below the chart
FIRST_SEED = 8  # with this seed the leakage is 2/3, which is also its mean over all seeds
# What the reader can choose to calculate. Saved links hold these keys, so they cannot be renamed.
# "flattery" compares two errors of one model: its error on the training ratings makes it look better than it is.
CALCULATIONS = {"leak": "Data leakage", "flattery": "Training and test error", "validation": "Validation error"}
FOLDS = tuple(range(1, Plan.folds + 1))
# What each step of the guide needs on screen before the reader's move.
STEP_SETTINGS: dict[str, dict[str, object]] = {
    "leakage": {"split": "share", "question": "leak"},
    "temporal": {"split": "share", "question": "leak"},
    "date": {"split": "latest", "question": "leak"},
    "folds": {"split": "fold", "question": "flattery"},
    "validation": {"split": "last", "question": "flattery"},
}
SPLITS_BY_TIME = {key: method.label for key, method in METHODS.items() if method.is_by_time}


class Timeline(Bounded):
    """Ratings, each with the day on which it was given."""

    kind = "timeline"
    table: Annotated[Cells, Columns(("User", "Film"), ("Day", "Rating"), whole=("Day",))] = FIRST_ROWS

    def bounds(self) -> dict[str, Bound]:
        return {"Day": Bound(1, 1_000, whole=True), "Rating": Bound(0, 5)}

    def events(self) -> list[Event]:
        return [Event(*row) for row in self.rows()]


class SplitsSettings(LessonSettings[Timeline]):
    kind = "splits"
    split: str = choice("Split", "share", sources.SPLITS, "The method that chooses the test set")
    # Which calculation is shown. It is not a question for a live room, but saved links hold this name.
    question: str = choice("Calculate", "leak", CALCULATIONS, "Choose which calculation is shown")
    given: int = number(
        "Training ratings per user",
        default=2,
        low=1,
        high=200,
        tip="The model learns from this number of each user's ratings",
    )
    share: int = number(
        "Training set (%)",
        default=60,
        low=10,
        high=90,
        tip="The other ratings are the test set. A split comes as near to this percentage as it can",
    )
    fold: int = choice("Test fold", 1, FOLDS, sources.FOLD_TIP)
    seed: int = number(
        "Seed",
        default=FIRST_SEED,
        low=0,
        high=999_999,
        tip="This number fixes the random choices. Another seed gives other choices",
    )

    @property
    def plan(self) -> Plan:
        return Plan(method=self.split, given=self.given, share=self.share / 100, seed=self.seed, fold=self.fold)


class SplitsOnRatings(OnRealRatings):
    kind = "splits-real"
    by_time: str = choice("Temporal split", "latest", SPLITS_BY_TIME, sources.SPLIT_TIP)


EXAMPLE = Example(Timeline, SplitsSettings, STEP_SETTINGS)


@dataclass(frozen=True)
class SplitsSolution:
    table: Timeline
    settings: SplitsSettings
    # Each is marked only as training or test. `worked` has a copy that can also mark leakage or validation ratings.
    plain_events: Sequence[Event]
    worked: Worked[SplitFindings]


def solve(table: Timeline, settings: SplitsSettings) -> SplitsSolution:
    """Split the ratings, and do the calculation that the reader has chosen."""
    events = hold_out(table.events(), settings.plan)
    if settings.question == "leak":
        worked = leak.worked(events)
    elif settings.question == "flattery":
        worked = mean_models.worked_training_error(events)
    else:
        worked = mean_models.worked_validation(set_aside_validation(events, settings.plan))
    return SplitsSolution(table, settings, events, worked)


def formula(settings: SplitsSettings) -> str:
    return leak.FORMULA if settings.question == "leak" else mean_models.FORMULA


def working(solution: SplitsSolution) -> Working:
    findings = solution.worked.intermediates
    return Working(
        figures_of(format_results_distinctly(findings.figures)),
        [solution.worked],
        [*solution.table.notes(), *solution.worked.notes],
        verdict=findings.verdict,
        compares_two_figures=solution.settings.question != "validation",
    )


def room_questions(solution: SplitsSolution) -> Offer:
    """Return a question for a live room: the leakage, or else the error on the test set."""
    if solution.settings.question == "leak":
        main = leak_question(solution.plain_events)
    else:
        main = held_out_error_question(solution.worked)
    return Offer(main, other_question_makers(solution.worked, main.table))


def board(scene: Scene[Timeline, SplitsSettings, SplitsSolution]) -> list[Part]:
    """Return the settings and the timeline."""
    settings = scene.settings
    settings_of_split = METHODS[settings.split].settings_used  # such as ("share",)
    folded = ["share", "seed"] if "share" in settings_of_split else ["seed"]
    if scene.is_away_from("validation"):
        folded.append("question")
    drawn = [EXAMPLE.fields("split", *settings_of_split, "question", "seed", folded=folded)]
    if scene.result:
        if settings.question == "leak" and not scene.visible.result:
            # The result is hidden. Leave out the rings on ratings from the future, or the class could count them.
            events = scene.result.plain_events
        else:
            events = scene.result.worked.intermediates.events  # with any leakage or validation ratings marked
        row_ids = [row.id for row in cells.lines(scene.table.table) if scene.table.is_complete(row)]
        terms = _terms(events, settings)
        shades_future = settings.question == "leak"
        drawn.append(picture.timeline(events, row_ids, terms, settings.split, shades_future, _move_rating))
    return [*drawn, scene.notes, EXAMPLE.tools()]


def _terms(events: Sequence[Event], settings: SplitsSettings) -> list[str]:
    """Return, for each rating, the name of the term that it lights up: its user's for the leakage, or else its own."""
    if settings.question != "leak":
        return [str(row) for row in range(len(events))]
    users = users_of(events)
    return [f"{leak.USERS_TABLE}{users.index(event.user)}" for event in events]


def table_of_ratings(scene: Scene[Timeline, SplitsSettings, SplitsSolution]) -> list[Part]:
    return [scene.table.part(EXAMPLE.editor("User"))]


def _move_rating(row_id: str, point: drawing.Point) -> None:
    """Give a rating the day nearest to where it was dragged."""
    x, _ = point
    day = float(max(1, round(x)))
    rows = [row.with_cell(DAY_COLUMN, day) if row.id == row_id else row for row in EXAMPLE.rows]
    EXAMPLE.put_rows(tuple(rows))


def chart(solution: SplitsSolution) -> Chart:
    """Return the leakage of each split that can be made of these ratings."""
    leaks = {}  # by the split's label, then by the name of the figure
    for key, method in METHODS.items():
        plan = solution.settings.changed(split=key).plan
        try:
            events = hold_out(solution.table.events(), plan)
        except InputError:  # such as a split whose test set would be empty
            continue
        leaks[method.label] = leak.worked(events).intermediates.figures
    bars = []
    split_labels = list(leaks)
    on_two_lines = ["<br>".join(textwrap.wrap(label, LONGEST_AXIS_LINE)) for label in split_labels]
    figure_names = list(leaks[split_labels[0]])  # every split has the same figures
    for index, name in enumerate(figure_names):
        heights = [float(leaks[label][name]) for label in split_labels]
        bars.append(charts.bars(name, x=on_two_lines, y=heights, style=index))  # each figure gets its own colour
    finding = "The leakage of each split that is possible with these ratings."
    return Chart(
        "splits", bars, finding, x="", y=charts.axis("Fraction of the training ratings", range=(0, 1)), height=340
    )


LESSON = Lesson(
    solve=solve,
    board=board,
    beneath=table_of_ratings,
    working=working,
    formula=formula,
    symbols=lambda settings: f"symbols-{settings.question}",
    chart=chart,
    question=room_questions,
)
# The second half of the page is drawn by on_real_ratings.py in this folder. It is given by name, so that it is
# imported only when the reader asks to train the models.
REAL_RATINGS_MODULE = f"{__package__}.on_real_ratings"
REAL_RATINGS_FIELDS = ("by_time",)  # the settings that it shows, besides the data and the seed
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Splits",
    title="Training set, test set and data leakage",
    place=85,
    exercise=EndExercise("leak", first_seed=4),
    section="Experiments",
    after_lesson=on_real_ratings(SplitsOnRatings, REAL_RATINGS_MODULE, *REAL_RATINGS_FIELDS),
)
