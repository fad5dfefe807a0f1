"""The lesson on offline evaluation, exposure bias and inverse propensity scoring.

An old recommender made the log, so the log favours it. The calculations are in recsys_core/experiments/online/.

The two recommenders, or "systems", are called Old and New. The log has only the likes of films that Old showed.
The "skew" says how much more often Old shows its top films. A "way" is how the likes are added up: see WAYS.
"""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

from pages.kit import charts
from pages.kit.board import drawing, parts, sliders
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.larger_part import larger_part
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.settings import LessonSettings
from pages.kit.lesson.working import Working, figures_of
from pages.kit.state import Cells, Columns, State, choice, number
from pages.kit.table import pictures
from pages.kit.table.bounded import Bound, Bounded
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise, later
from recsys_core import limits
from recsys_core.experiments.online import logs
from recsys_core.experiments.online.logs import PRECISION_NAMES, Log, LoggedFilm
from recsys_core.experiments.online.questions import log_table, logged_precision_question, true_precision_question
from recsys_core.experiments.online.world import MOST_VISITORS
from recsys_core.messages import Note
from recsys_core.practice import offers
from recsys_core.practice.offers import Offer
from recsys_core.worked import Worked, column, floats, format_results_distinctly, plain

# Each row has a title, how many users would like it, and a 1 if New recommends it.
FIRST_ROWS = (
    ("Titanic", 30, None),
    ("Avatar", 20, None),
    ("Cats", 15, None),
    ("Amélie", 60, 1),
    ("Moon", 70, 1),
)
SYSTEMS = ("New", "Old")
CURVE_STYLES = {"Old": "orange dashed", "New": "blue"}
WAYS = {"counted": "Logged precision", "weighted": "Weighted precision (IPS)"}  # to judge a system from the log
MOST_SKEW = 2
SKEW_ENDS = ("0: no exposure bias", "2: strong exposure bias")


class Films(Bounded):
    """The films in the old recommender's order, with a tick on those that the new one recommends."""

    kind = "log"
    table: Annotated[Cells, Columns(("Film, in Old's order",), ("Likes", "New"))] = FIRST_ROWS
    optional: ClassVar = ("New",)

    def bounds(self) -> dict[str, Bound]:
        return {"Likes": Bound(0, logs.USERS, whole=True)}


class OnlineSettings(LessonSettings[Films]):
    kind = "online"
    way: str = choice("Calculate", "counted", WAYS)
    # How much more often Old shows its top films.
    skew: float = number("Skew", default=1, low=0, high=MOST_SKEW, step=0.1)
    # The lowest rank that Old ever shows.
    reach: int | None = number(
        "Films that Old shows",
        default=None,
        low=1,
        high=limits.LESSON_ROWS,
        empty="all",
        tip="Old never shows the films that are below this rank in the table",
    )


class Simulation(State):
    """The settings of the larger part, in simulation.py."""

    kind = "online-world"
    skew: float = number("Skew in this world", default=1, low=0, high=MOST_SKEW, step=0.1)
    visitors: int = number("Visitors", default=40, low=40, high=MOST_VISITORS)
    rival: str = choice("Group B gets", "New", {"New": "New", "Tweak": "Old with one new film", "Old": "Old"})
    seed: int = number(
        "Seed of the world",
        default=0,
        low=0,
        high=999_999,
        tip="The same seed gives the same users, films, logs and visitors",
    )


STEP_SETTINGS: dict[str, dict[str, object]] = {
    "bias": {"way": "counted", "reach": None},
    "propensity": {"way": "counted", "reach": None},
    "weights": {"way": "counted", "reach": None},
    "limit": {"way": "weighted"},
}
EXAMPLE = Example(Films, OnlineSettings, STEP_SETTINGS)


@dataclass(frozen=True)
class OnlineSolution:
    table: Films
    settings: OnlineSettings
    log: Log
    worked: Worked[Log]


def solve(table: Films, settings: OnlineSettings) -> OnlineSolution:
    """Return the log that Old would make of these films, and each system's precision on it."""
    films = [LoggedFilm(title, likes, bool(tick)) for title, likes, tick in table.rows()]
    log = Log(films, settings.skew, settings.reach)
    return OnlineSolution(table, settings, log, logs.worked(log, settings.way))


def working(solution: OnlineSolution) -> Working:
    """Return each system's precision as the log shows it, and then its true precision."""
    log = solution.log
    values = {}
    for way in (solution.settings.way, "truth"):
        for system in SYSTEMS:
            values[_figure_name(way, system)] = log.precisions(way)[system]
    figures = figures_of(format_results_distinctly(values))
    notes = solution.table.notes()
    recommended = sorted({*log.lists["Old"], *log.lists["New"]})  # the films' places in the table
    never_shown = [log.films[place].title for place in recommended if not log.chance(place)]
    if never_shown:
        notes.append(
            Note(f"These films are never shown, so the log has none of their likes: {', '.join(never_shown)}.")
        )
    verdict = logs.verdict(log, solution.settings.way)
    return Working(figures, [solution.worked], notes, verdict=verdict, compares_two_figures=True)


def _figure_name(way: str, system: str) -> str:
    """Return a name such as "Logged precision of New"."""
    return f"{PRECISION_NAMES[way]} of {system}"


def room_questions(solution: OnlineSolution) -> Offer:
    """Return New's precision on the log as a question for a live room, with the other precisions as further choices."""
    worked = solution.worked
    way = solution.settings.way
    others: offers.QuestionMakers = {}
    for system in SYSTEMS:
        on_log = _figure_name(way, system)
        in_truth = _figure_name("truth", system)
        others[on_log] = partial(logged_precision_question, on_log, worked, way, system)
        others[in_truth] = partial(true_precision_question, in_truth, worked, system)
    main = logged_precision_question(_figure_name(way, "New"), worked, way)
    return Offer(main, others, log_table(worked, SYSTEMS))


def board(scene: Scene[Films, OnlineSettings, OnlineSolution]) -> list[Part]:
    """Return the table of films, the slider for the skew, and the settings."""
    table = scene.table
    beside_rows = [table.ticks("New")]
    curves = None
    if scene.result:
        in_old, propensities, likes = [table.spread(picture) for picture in _pictures(scene.result)]
        beside_rows = [in_old, table.ticks("New"), propensities, likes]
        if scene.visible.result:
            curves = _curves(scene.result)
    hint = f"The column Likes counts the users, out of {logs.USERS}, who would like the film if they saw it."
    return [
        table.part(EXAMPLE.editor("Film"), beside_rows, hint),
        scene.notes,
        sliders.for_field(scene.settings, "skew", EXAMPLE.set, SKEW_ENDS, curves=curves),
        parts.fields({"way": scene.settings}, EXAMPLE.set, name="measure"),
        EXAMPLE.fields("reach", folded=["reach"] if scene.is_away_from("limit") else []),
        EXAMPLE.tools(),
    ]


def _pictures(solution: OnlineSolution) -> list[Picture]:
    """Return three columns: whether Old recommends a film, its propensity, and its logged likes."""
    log = solution.log
    way = solution.settings.way
    places = range(len(log.films))
    logged = [log.likes(place, way) for place in places]
    true_likes = [log.truth(place) for place in places]  # "ghosts" are pale bars behind the others
    heading = "Weighted likes" if way == "weighted" else "Logged likes"
    return [
        pictures.words("Old", ["✓" if place in log.lists["Old"] else "" for place in places]),
        pictures.words("Propensity", column([log.chance(place) for place in places])),
        pictures.bars(heading, logged, full=logs.USERS, ghosts=true_likes),
    ]


def _curves(solution: OnlineSolution) -> Part:
    """Return a plot of each system's precision on the log, at every skew of the slider."""
    settings = solution.settings
    skews = [tenths / 10 for tenths in range(10 * MOST_SKEW + 1)]
    at_skews = [Log(solution.log.films, skew, settings.reach).precisions(settings.way) for skew in skews]
    highest = float(max(max(precisions.values()) for precisions in at_skews))
    top = 1.1 * highest if highest else 1  # leave some room above the curves
    shapes = [drawing.line([(settings.skew, 0), (settings.skew, top)], "grey thin")]  # upright, at the chosen skew
    legend = {}
    for system, style in CURVE_STYLES.items():
        points = [(skew, float(precisions[system])) for skew, precisions in zip(skews, at_skews)]
        shapes.append(drawing.line(points, style))
        legend[style] = _figure_name(settings.way, system)
    axes = drawing.axis(0, MOST_SKEW, ticks=0), drawing.axis(0, top, ticks=0)
    return drawing.plot("curves", axes, shapes, f"{PRECISION_NAMES[settings.way]} of each list, at each skew", legend)


def chart(solution: OnlineSolution) -> Chart:
    """Return the weight that each film's logged likes get, which is 1 divided by its propensity."""
    log = solution.log
    chances = [log.chance(place) for place in range(len(log.films))]
    weights = [1 / chance if chance else 0 for chance in chances]
    finding = f"With the largest weight, one logged like counts as {plain(max(weights))} likes."
    if max(weights) == 1:
        finding = "Each film that is shown has the propensity 1, so each logged like has the weight 1."
    bars = charts.bars("Weight", x=charts.places(weights), y=floats(weights))
    x_axis = charts.labelled_axis("", [film.title for film in log.films])
    return Chart("online", [bars], finding, x=x_axis, y="Weight: 1 / propensity", height=240)


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: logs.FORMULAS[settings.way],
    chart=chart,
    question=room_questions,
)
# The second half of the page is drawn by simulation.py in this folder. `later` imports it only when it is drawn.
DRAW_SIMULATION = later(f"{__package__}.simulation")
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Online tests",
    title="Offline evaluation, exposure bias and A/B tests",
    place=99,
    exercise=EndExercise("weighted"),
    section="Going further",
    after_lesson=larger_part(Simulation, DRAW_SIMULATION),
)
