"""The lesson's second form: a confusion matrix, for a problem that gives four counts and no list."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pages.kit import charts
from pages.kit.board import parts
from pages.kit.board.actions import Action, SetField, WriteText
from pages.kit.board.part import Json, Part
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.working import Figure, Working
from pages.kit.ranking import edits
from pages.kit.ranking.board import layout
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import Ranked
from pages.kit.session import visit
from pages.kit.state import as_typed, default, number
from recsys_core import InputError
from recsys_core.metrics.textbook import confusion
from recsys_core.metrics.textbook.confusion import Confusion
from recsys_core.notation import counts as written_counts
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer, QuestionMakers
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked, result

FORM = "counts"
NAMES = ("tp", "fp", "fn", "tn")
LARGEST_COUNT = 10**12


class CountsSettings(RankingSettings):
    """The four counts. The lesson's settings add the rest."""

    tp: int = number("True positives (TP)", 6, 0, LARGEST_COUNT)
    fp: int = number("False positives (FP)", 4, 0, LARGEST_COUNT)
    fn: int = number("False negatives (FN)", 9, 0, LARGEST_COUNT)
    tn: int | None = number("True negatives (TN)", 181, 0, LARGEST_COUNT, empty="not given")


@dataclass(frozen=True)
class CountsSolution:
    counts: Confusion
    calculations: list[Worked[None]]


def solve(_table: Ranked, settings: RankingSettings) -> CountsSolution:
    assert isinstance(settings, CountsSettings)
    counts = Confusion(settings.tp, settings.fp, settings.fn, settings.tn)
    first, *others = confusion.worked(counts)
    return CountsSolution(counts, [replace(first, table=counts.table()), *others])


def working(solution: CountsSolution) -> Working:
    figures = [Figure(f"{each.key} of counts", each.name, result(each.value)) for each in solution.calculations]
    return Working(figures, solution.calculations, exports_main_table=False)


def chart(solution: CountsSolution) -> Chart:
    defined = [each for each in solution.calculations if not math.isnan(each.value)]
    bars = charts.bars("Value", charts.places(defined), [each.value for each in defined])
    finding = "Only accuracy counts the true negatives. Raise their number, and the other three stay as they are."
    names = charts.labelled_axis("", [each.name for each in defined])
    return Chart("counts", [bars], finding, names, charts.axis("Value", range=[0, 1.05]))


def question(solution: CountsSolution) -> Offer:
    def ask(worked: Worked[None]) -> Exercise:
        name = worked.name if worked.name == "F1" else worked.name.lower()
        task = f"Calculate the {name} from this confusion matrix."
        mistakes = confusion.mistakes(solution.counts, worked.name)
        table = solution.counts.table()
        return make_question(worked.name, worked.value, task, table, [worked], mistakes, symbols=confusion.SYMBOLS)

    defined = [each for each in solution.calculations if not math.isnan(each.value)]
    others: QuestionMakers = {each.name: partial(ask, each) for each in defined}
    return Offer(ask(solution.calculations[0]), others)


def board(example: RankingExample, measures: Measures, scene: Scene[Ranked, RankingSettings, Any]) -> list[Part]:
    def reset() -> None:
        visit.edit(example.settings_kind, **{name: getattr(default(example.settings_kind), name) for name in NAMES})

    form = parts.fields({"form": scene.settings}, partial(edits.set_field, example))
    tools = example.tools(layout.PASTE, reset=reset)
    return [_matrix(example, scene.settings), scene.notes, form, tools, layout.paste_box(example, measures)]


def _matrix(example: RankingExample, settings: RankingSettings) -> Part:
    """Return the table of two by two. web/confusion.js draws it."""

    def act(action: Action) -> None:
        if isinstance(action, SetField) and action.field in NAMES:
            example.set(action.field, parts.read_field(CountsSettings, action.field, action.text))
        elif isinstance(action, WriteText):
            changes = read_text(action.text, is_on_screen=True)
            if not changes:
                raise InputError(
                    f"The pasted table does not have two rows and two columns of counts. {written_counts.ADVICE}"
                )
            edits.open_second_form(example, changes)

    def cell(name: str) -> Json:
        return {"name": name, "label": settings.control(name).label, "text": as_typed(getattr(settings, name))}

    rows = [
        {"heading": "Recommended", "counts": [cell("tp"), cell("fp")]},
        {"heading": "Not recommended", "counts": [cell("fn"), cell("tn")]},
    ]
    return Part("confusion", "counts", {"columns": ["Relevant", "Not relevant"], "rows": rows}, act)


def _as_settings(texts: Mapping[str, str]) -> dict[str, object]:
    """Return the changes to the settings that open these counts. Only the true negatives may be missing."""
    if missing := [name.upper() for name in NAMES if name not in texts and name != "tn"]:
        raise InputError(
            f"The confusion matrix lacks {' and '.join(missing)}. Give TP, FP and FN, and for accuracy TN."
        )
    return {"form": FORM} | {name: parts.read_field(CountsSettings, name, texts.get(name, "")) for name in NAMES}


def read_text(text: str, is_on_screen: bool) -> Mapping[str, object] | None:
    """Return the changes to the settings for a pasted confusion matrix, or None if the text is something else."""
    counts = written_counts.read(text)
    if is_on_screen and not counts:
        counts = written_counts.read_bare_block(text)
    return _as_settings(counts) if counts else None


def read_link(parameters: Mapping[str, str]) -> Mapping[str, object]:
    """Return the changes to the settings for a link such as ?tp=9&fp=3&fn=15&tn=13."""
    texts = {name: parameters[name] for name in NAMES if name in parameters}
    return _as_settings(texts) if texts else {}


def lesson(example: RankingExample, measures: Measures) -> Lesson[Ranked, RankingSettings, CountsSolution]:
    formula = r", \quad\allowbreak ".join(confusion.FORMULAS[name] for name in ("Precision", "Recall"))
    return Lesson(
        solve=solve,
        board=partial(board, example, measures),
        working=working,
        formula=lambda settings: formula,
        symbols=lambda settings: "symbols-counts",
        chart=chart,
        question=question,
    )
