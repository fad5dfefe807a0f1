from functools import lru_cache, partial
from typing import Annotated, Any

from pages.kit import (
    Answer,
    Bound,
    Bounded,
    Cells,
    MethodLesson,
    Picture,
    RealPart,
    Table,
    base,
    cells,
    charts,
    choice,
    drawing,
    method,
    number,
    parts,
    pictures,
)
from pages.kit.board.mount import Part
from pages.kit.board.parts import Button
from pages.topics.noise import picture
from recsys_core import limits
from recsys_core.evaluation.intervals import RESAMPLES, format_size
from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.questions import mean_gap_question, t_test_figures
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.recommenders import registry
from recsys_core.worked import Worked, plain, result

A, B = (0.3, 0.55, 0.1, 0.7, 0.4, 0.2, 0.6, 0.35), (0.45, 0.5, 0.3, 0.6, 0.55, 0.2, 0.55, 0.45)
SHOWN = {"gap": "The gap", "both": "Each model, and the gap"}


class Scores(Bounded):
    kind = "scores"
    table: Annotated[Cells, Table(("User",), ("A", "B"))] = cells.numbered("User", A, B)

    def bounds(self) -> dict[str, Bound]:
        return dict.fromkeys("AB", Bound(0, 1))


class Settings(base.Settings):
    kind = "noise"
    case: Scores | None = None
    redrawn: int = number("Redraws", 0, 0, RESAMPLES)
    shown: str = choice("Show", "gap", SHOWN, "Whose redrawn means are piled up")
    copies: int = number("Copies of each", 1, 1, 100, tip="As if so many users had scored like each row")
    tries: int = number("Models tried", 1, 1, 1_000, tip="How many models you tried before you picked B")


class Real(RealPart):
    kind = "noise-real"
    a: str = choice("Model A", "item-knn", registry.LABELS, "Any of Compare's models")
    b: str = choice("Model B", "ease", registry.LABELS, "Any of Compare's models")
    users: int | None = number("Users", None, 2, limits.COMPARED_USERS, empty="all")


@lru_cache(maxsize=64)
def _rivals(table: Scores, copies: int) -> PairedScores:
    _, a, b = zip(*table.rows())
    return PairedScores(a, b, copies)


class NoiseLesson(MethodLesson[Scores]):
    def work(self, table: Scores, settings: Settings) -> Answer:
        rivals = _rivals(table, settings.copies)
        worked = bootstrap.worked_mean_gap(rivals, [row[0] for row in table.rows()], settings.redrawn)
        figures, verdict = {worked.name: result(worked.value)}, ""
        calculations: list[Worked[Any]] = [worked, t_test.worked(rivals.test, settings.tries)]
        if settings.redrawn == RESAMPLES:
            figures["Its interval"], verdict = rivals.interval().span, rivals.verdict(tries=settings.tries)
            calculations.append(bootstrap.worked_interval(rivals))
        elif settings.redrawn:
            figures["In this redraw"] = result(rivals.means["gap"][settings.redrawn])
        figures["The t-test's p"] = t_test.format_p(rivals.test, settings.tries)
        return Answer(figures, calculations, table.notes(), [""] * len(calculations), verdict=verdict)

    def question(self, answer: Answer) -> Exercise:
        return mean_gap_question(answer.calculations[0])

    def offer(self, answer: Answer) -> offers.Offer:
        return offers.Offer(self.question(answer), t_test_figures(answer.calculations[0].intermediates.test))

    def formula(self, settings: Settings) -> str:
        return bootstrap.FORMULA

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        count, rivals = self.settings.redrawn, answer.calculations[0].intermediates if answer else None
        tip = "Pick as many users at random, putting each back"
        redraws = [
            Button("once", "Redraw once", tip, self._redraw_once),
            Button(
                "all",
                f"Redraw {RESAMPLES:,} times",
                f"{tip}, again and again",
                partial(self.set, "redrawn", RESAMPLES),
                disabled=count == RESAMPLES,
            ),
            Button("none", "Start again", "Forget the redraws", partial(self.set, "redrawn", 0), disabled=not count),
        ]
        board = [self.table.part(self.editor, self._pictures(rivals), "Drag a score: ◯ is A and ◆ is B"), notes]
        board.append(parts.buttons("redraws", redraws))
        if rivals:
            board += picture.histograms(rivals, count, self.settings.shown == "both", bool(self.told(answer)))
        return [*board, self.fields("shown", "copies", "tries"), self.tools()]

    def _redraw_once(self) -> None:
        self.set("redrawn", self.settings.redrawn % RESAMPLES + 1)

    def _pictures(self, rivals: PairedScores | None) -> list[Picture]:
        axis, count = drawing.axis(0, 1, steps=20), self.settings.redrawn
        gaps, lines = map(plain, rivals.gaps if rivals else ()), []
        for row in self.table.table:
            ends = [{"column": n, "value": row[n] if cells.is_number(row[n]) else None, "axis": axis} for n in (1, 2)]
            gap = next(gaps, "") if self.table.is_complete(row) else ""
            lines.append({"axis": axis, "ends": ends, "square": False, "text": gap})
        times = rivals.times_drawn(count).tolist() if rivals and 0 < count < RESAMPLES else []
        drawn = pictures.words("Drawn" if times else "", (f"{n}×" if n > 4 else ("●" * n or "–") for n in times))
        return [Picture("line", "Gap", lines, axis), self.table.of_complete(drawn)]

    def chart(self, answer: Answer) -> None:
        many = [_rivals(self.table, copies) for copies in (1, 4, 16, 64)]
        users, intervals = [f"{each.users:,}" for each in many], [each.interval() for each in many]
        widths = [each.high - each.low for each in intervals]
        spans = charts.bars("95% interval", users, widths, base=[each.low for each in intervals])
        finding = (
            f"The gap's interval, if more users scored like these. Its width is {format_size(widths[0])} "
            f"with {users[0]} users, and {format_size(widths[-1])} with {users[-1]}."
        )
        charts.show(
            "noise",
            [spans],
            finding,
            charts.axis("Users", type="category"),
            charts.axis("Gap", zeroline=True, zerolinecolor=charts.GREY, rangemode="tozero"),
            bargap=0.7,
        )


REAL = method.on_request(Real, f"{__package__}.on_real_ratings", "a", "b")
LESSON = NoiseLesson(Settings, Scores, noun="User", larger=Real, draw_larger=REAL)
TOPIC = LESSON.topic(__file__, "Noise", "Is the difference luck?", 92)
