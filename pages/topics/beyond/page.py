"""The lesson on what accuracy misses: the coverage, Gini index, novelty and diversity of a small shop of films.

The calculations are in recsys_core/experiments/beyond/.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, ClassVar

from pages.kit import charts
from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.larger_part import OnRealRatings, on_real_ratings
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.settings import LessonSettings
from pages.kit.lesson.working import Figure, Working
from pages.kit.state import Cells, Columns, choice, number
from pages.kit.table import pictures
from pages.kit.table.bounded import Bound, Bounded
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise
from recsys_core import InputError, limits
from recsys_core.data.titles import genres_in
from recsys_core.experiments.beyond.measures import MEASURES
from recsys_core.experiments.beyond.questions import measure_question, measure_question_makers
from recsys_core.experiments.beyond.shop import USERS, Film, Shop
from recsys_core.messages import Note
from recsys_core.practice.offers import Offer
from recsys_core.worked import Worked, result

EVEN_LINE_STYLE = 4  # an index into the colours and dashes of `charts`
CUSTOMERS = ("Ann", "Bob", "Cy")
# Each row has a title, its genres, how many users rated it, and a 1 for each customer to whom it is recommended.
FIRST_ROWS = (
    ("Star Wars", "Action, Sci-Fi", 50, 1, 1, 1),
    ("The Matrix", "Action, Sci-Fi", 25, 1, 1, None),
    ("Toy Story", "Family, Comedy", 50, None, 1, 1),
    ("Alien", "Horror, Sci-Fi", 25, 1, None, None),
    ("Amélie", "Comedy, Romance", 10, None, None, 1),
    ("Moon", "Drama, Sci-Fi", 5, None, None, None),
    ("Primer", "Drama, Sci-Fi", 2, None, None, None),
    ("Solaris", "Drama, Sci-Fi", 1, None, None, None),
)


class ShopTable(Bounded):
    """The films, with a tick under each customer to whom one is recommended."""

    kind = "shop"
    table: Annotated[Cells, Columns(("Film", "Genres"), ("Raters", *CUSTOMERS))] = FIRST_ROWS
    optional: ClassVar = ("Genres", *CUSTOMERS)

    def bounds(self) -> dict[str, Bound]:
        return {"Raters": Bound(0, USERS, whole=True)}

    def shop(self) -> Shop:
        """Return the films, and the list of each customer who has one."""
        films = []
        lists: dict[str, list[Film]] = {customer: [] for customer in CUSTOMERS}
        for title, genres, raters, *ticks in self.rows():
            film = Film(title, frozenset(genres_in(genres or "")), int(raters))
            films.append(film)
            for customer, is_ticked in zip(CUSTOMERS, ticks):
                if is_ticked:
                    lists[customer].append(film)
        if not any(lists.values()):
            raise InputError("No film is recommended. Tick a film for at least one user.")
        return Shop(films, {customer: listed for customer, listed in lists.items() if listed})


class BeyondSettings(LessonSettings[ShopTable]):
    kind = "beyond"
    measure: str = choice("Calculate", "coverage", {key: measure.label for key, measure in MEASURES.items()})


class BeyondOnRatings(OnRealRatings):
    """The settings of the larger part of the lesson, in on_real_ratings.py and trade_off.py."""

    kind = "beyond-real"
    not_undone = ("running", "user")
    variety: float = number("Diversity weight", default=0, low=0, high=1, step=0.1)
    rarity: float = number("Popularity penalty", default=0, low=0, high=1, step=0.05)
    # A user's index. None is the user with the median NDCG.
    user: int | None = number("User", default=None, low=0, high=limits.COMPARED_USERS)


STEP_SETTINGS = {key: {"measure": key} for key in MEASURES}  # each step of the guide is about one measure
EXAMPLE = Example(ShopTable, BeyondSettings, STEP_SETTINGS)


@dataclass(frozen=True)
class BeyondSolution:
    table: ShopTable
    shop: Shop
    chosen: str  # the key of the measure whose steps are shown
    workings: Mapping[str, Worked[Shop]]  # of every measure, with the chosen one first


def solve(table: ShopTable, settings: BeyondSettings) -> BeyondSolution:
    """Calculate every measure for the shop, with the chosen measure first."""
    shop = table.shop()
    other_keys = [key for key in MEASURES if key != settings.measure]
    workings = {key: MEASURES[key].work(shop) for key in [settings.measure, *other_keys]}
    return BeyondSolution(table, shop, settings.measure, workings)


def working(solution: BeyondSolution) -> Working:
    """Return the value of every measure, and the steps of the chosen one."""
    figures = []
    notes = solution.table.notes()
    for key, worked in solution.workings.items():
        figures.append(Figure(key, worked.name, result(worked.value), is_extra=key != solution.chosen))
        notes += worked.notes
    without_list = [customer for customer in CUSTOMERS if customer not in solution.shop.lists]
    if without_list:
        notes.append(Note(f"The metrics leave out each user whose list is empty: {', '.join(without_list)}."))
    return Working(figures, [solution.workings[solution.chosen]], notes)


def room_questions(solution: BeyondSolution) -> Offer:
    """Return the chosen measure as a question for a live room, with the others as further choices."""
    main = measure_question(solution.chosen, solution.shop)
    return Offer(main, measure_question_makers(solution.shop), solution.table.as_text())


def board(scene: Scene[ShopTable, BeyondSettings, BeyondSolution]) -> list[Part]:
    """Return what the reader edits: a menu of the measures, and the table of films with its ticks and bars."""
    beside_rows = [scene.table.ticks(customer) for customer in CUSTOMERS]
    if scene.result:
        beside_rows.append(scene.table.spread(_bars(scene.result)))
    hint = f"Raters is the number of users, out of {USERS}, who rated the film."
    return [
        parts.fields({"measure": scene.settings}, EXAMPLE.set, name="measure"),
        scene.table.part(EXAMPLE.editor("Film"), beside_rows, hint),
        scene.notes,
        EXAMPLE.tools(),
    ]


def _bars(solution: BeyondSolution) -> Picture:
    """Return what the chosen measure counts of each film: its novelty, or how many lists it is in."""
    shop = solution.shop
    if solution.chosen == "novelty":
        bits = [film.bits for film in shop.films]
        return pictures.bars("Novelty b, in bits", bits, full=max(bits))
    labels = [str(count) for count in shop.counts]
    return pictures.bars("Number of lists", shop.counts, full=len(CUSTOMERS), labels=labels)


def chart(solution: BeyondSolution) -> Chart:
    """Return the Lorenz curve: the fraction of all recommendations that the least recommended films get."""
    counts = sorted(solution.shop.counts)
    share_of_films = [films / len(counts) for films in range(len(counts) + 1)]
    # `accumulate` gives running totals: the counts 1, 2, 3 become 0, 1, 3, 6.
    share_of_recommendations = [total / sum(counts) for total in accumulate(counts, initial=0)]
    even = charts.line("All films equally often", x=(0, 1), y=(0, 1), style=EVEN_LINE_STYLE)
    # "tonexty" shades the area between this line and the one before it.
    actual = charts.line("Lorenz curve of these lists", share_of_films, share_of_recommendations, fill="tonexty")
    return Chart(
        "beyond",
        [even, actual],
        "The Gini index is twice the shaded area between the two lines.",
        x=charts.axis("Percentage of the films, least recommended first", tickformat=".0%"),
        y=charts.axis("Percentage of recommendations", tickformat=".0%"),
    )


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: MEASURES[settings.measure].formula,
    symbols=lambda settings: f"symbols-{settings.measure}",
    chart=chart,
    question=room_questions,
)
# The second half of the page is drawn by on_real_ratings.py in this folder. It is given by name, so that it is
# imported only when the reader asks to train the models.
REAL_RATINGS_MODULE = f"{__package__}.on_real_ratings"
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Beyond accuracy",
    title="Beyond accuracy: coverage, novelty and diversity",
    place=96,
    exercise=EndExercise("coverage"),
    section="Experiments",
    after_lesson=on_real_ratings(BeyondOnRatings, REAL_RATINGS_MODULE),
)
