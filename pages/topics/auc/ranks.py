"""The lesson's second form: two rankings, in which 1 is the best. It works out Kendall's tau and Spearman's rho."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from pages.kit import charts
from pages.kit.board import drawing, parts
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.working import Figure, Working
from pages.kit.ranking import edits
from pages.kit.ranking.board import layout
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import Ranked
from pages.kit.state import Cells, Columns, as_typed, default
from pages.kit.table import editor
from pages.kit.table.bounded import Bound, Bounded
from pages.topics.auc import written_ranks
from recsys_core.messages import Level, Note
from recsys_core.metrics.kendall_tau import FORMULA as TAU_FORMULA
from recsys_core.metrics.textbook import spearman, true_ranks
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked, result

FORM = "ranks"
COLUMNS = Columns(("Item",), ("Predicted rank", "True rank"))
LAST_RANK = 1_000_000
MOST_LINES = 12  # in the picture. More would only be a tangle
FIRST_ROWS = (("Alien", 1, 2), ("Brave", 2, 1), ("Coco", 3, 3), ("Dune", 4, 5), ("Elf", 5, 4))


class RanksSettings(RankingSettings):
    """The two rankings. The lesson's settings add the rest."""

    ranks: Annotated[Cells, COLUMNS] = FIRST_ROWS


class RankTable(Bounded):
    """The field `ranks` as a table that can check its cells. It is never stored."""

    kind = "true-ranks"
    table: Annotated[Cells, COLUMNS] = ()

    def bounds(self) -> Mapping[str, Bound]:
        return dict.fromkeys(COLUMNS.numbers, Bound(0, LAST_RANK))


@dataclass(frozen=True)
class RanksSolution:
    table: RankTable
    labels: list[str]
    predicted: list[float]
    true: list[float]
    tau: Worked[Any]
    rho: Worked[None]


def _table(settings: RankingSettings) -> RankTable:
    assert isinstance(settings, RanksSettings)
    return default(RankTable).changed(table=settings.ranks)


def solve(_list: Ranked, settings: RankingSettings) -> RanksSolution:
    table = _table(settings)
    rows = table.rows()
    labels = [row[0] or f"Row {number}" for number, row in enumerate(rows, 1)]
    predicted = [row[1] for row in rows]
    true = [row[2] for row in rows]
    tau = true_ranks.worked_tau(labels, predicted, true)
    return RanksSolution(table, labels, predicted, true, tau, spearman.worked(labels, predicted, true))


def working(solution: RanksSolution) -> Working:
    calculations = [solution.tau, solution.rho]
    return Working(
        [Figure(f"{each.key} of ranks", each.name, result(each.value)) for each in calculations],
        calculations,
        [*solution.table.notes(), *solution.tau.notes],
        titles=[each.name for each in calculations],
        compares_two_figures=True,
        exports_main_table=False,
    )


def chart(solution: RanksSolution) -> Chart:
    names = [charts.literal(label) for label in solution.labels]
    dots = charts.line("Items", solution.predicted, solution.true, mode="markers", text=names, marker={"size": 10})
    ends = (min(solution.predicted), max(solution.predicted))
    finding = "An item on the dotted line has its true rank. Spearman's rho is lower when items are far from this line."
    return Chart("ranks", [dots, charts.line("Same rank", ends, ends, style=4)], finding, "Predicted rank", "True rank")


def question(solution: RanksSolution) -> Offer:
    table = {
        "Item": solution.labels,
        "Predicted rank": [as_typed(rank) for rank in solution.predicted],
        "True rank": [as_typed(rank) for rank in solution.true],
    }

    def ask(worked: Worked[Any], symbols: str) -> Exercise:
        task = f"Calculate {worked.name}. In both rankings, 1 is the best."
        mistakes = {true_ranks.REVERSED: -worked.value}
        return make_question(worked.name, worked.value, task, table, [worked], mistakes, symbols=symbols)

    return Offer(ask(solution.tau, true_ranks.SYMBOLS), {spearman.NAME: partial(ask, solution.rho, spearman.SYMBOLS)})


def board(example: RankingExample, measures: Measures, scene: Scene[Ranked, RankingSettings, Any]) -> list[Part]:
    table_editor = editor.of_field(example.settings_kind, "ranks", "Item")
    drawn = [_table(scene.settings).part(table_editor, hint="Rank 1 is the best.")]
    if scene.result and len(scene.result.labels) <= MOST_LINES:
        drawn.append(_crossings(scene.result))
    form = parts.fields({"form": scene.settings}, partial(edits.set_field, example))
    tools = example.tools(layout.PASTE, reset=partial(example.set, "ranks", default(RanksSettings).ranks))
    return [*drawn, scene.notes, form, tools, layout.paste_box(example, measures)]


def _crossings(solution: RanksSolution) -> Part:
    """Return a line for each item, from its place in the predicted order to its place in the true order."""
    left = [float(rank) for rank in spearman.mean_ranks(solution.predicted)]
    right = [float(rank) for rank in spearman.mean_ranks(solution.true)]
    shapes = []
    for start, end in zip(left, right):
        shapes.append(drawing.line([(0, 1 - start), (1, 1 - end)], "blue"))
        shapes += [drawing.dot((0, 1 - start), "blue"), drawing.dot((1, 1 - end), "blue")]
    places = drawing.lanes([str(place) for place in charts.places(left)])
    across = drawing.axis(-0.05, 1.05, "predicted order → true order", ticks=0)
    finding = (
        "Each line joins an item's place in the predicted order to its place in the true order. "
        "Two lines that cross are a discordant pair: a pair in the wrong order."
    )
    return drawing.plot("crossings", (across, places), shapes, finding, {})


def _as_settings(rows: list[tuple[str, float, float]]) -> dict[str, object]:
    return {"form": FORM, "ranks": RanksSettings.read({"ranks": rows}).ranks}


def read_text(text: str, is_on_screen: bool) -> Mapping[str, object] | None:
    """Return the changes to the settings for pasted true ranks, or None if the text is something else."""
    rows = written_ranks.read(text)
    if is_on_screen and not rows:
        rows = written_ranks.read_unlabelled(text)
    return _as_settings(rows) if rows else None


def read_link(parameters: Mapping[str, str]) -> Mapping[str, object]:
    """Return the changes to the settings for a link such as ?ranks=1,4,2,3."""
    if "ranks" not in parameters:
        return {}
    return _as_settings(written_ranks.rows_of(parameters["ranks"], parameters.get("predicted")))


def offer_to_read_as_ranks(example: RankingExample, table: Ranked) -> list[Part]:
    """Return a question and a button, if the table is one written list that holds each of 1 to n once."""
    one, *others = table.lists()
    grades = [table.table[index][-1] for index in one.order]
    could_be_ranks = len(grades) >= written_ranks.FEWEST_TO_SUSPECT and set(grades) == set(charts.places(grades))
    if others or table.has_scores or not could_be_ranks:
        return []
    words = "These numbers are read as ratings, where higher is better. If they are ranks, tau has the wrong sign."
    rows = [
        (table.table[index][1], float(place), grade) for place, (index, grade) in enumerate(zip(one.order, grades), 1)
    ]
    switch = partial(edits.open_second_form, example, _as_settings(rows))
    button = parts.Button("as-ranks", "They are true ranks: 1 is the best", "", switch)
    question = parts.notes([Note(words, Level.WARNING)], name="maybe-ranks")
    return [question, parts.buttons("as-ranks", [button])]


def lesson(example: RankingExample, measures: Measures) -> Lesson[Ranked, RankingSettings, RanksSolution]:
    return Lesson(
        solve=solve,
        board=partial(board, example, measures),
        working=working,
        formula=lambda settings: rf"{TAU_FORMULA}, \quad\allowbreak {spearman.FORMULA}",
        symbols=lambda settings: "symbols-ranks",
        chart=chart,
        question=question,
    )
