from typing import Annotated

from pages.kit import (
    Answer,
    Bound,
    Bounded,
    Cells,
    MethodLesson,
    RealPart,
    Table,
    base,
    cells,
    charts,
    choice,
    drawing,
    method,
    number,
    sources,
)
from pages.kit.board.mount import Part
from pages.topics.splits import picture
from recsys_core import InputError
from recsys_core.experiments.splits import leak, mean_models
from recsys_core.experiments.splits.events import Event, hold_out, set_aside_validation
from recsys_core.experiments.splits.questions import held_out_error_question, leak_question, other_figures
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.splits import METHODS, Plan
from recsys_core.worked import results_apart

RATINGS = {
    "Ann": (("Alien", 1, 5), ("Up", 3, 3), ("Jaws", 5, 4), ("Cats", 7, 2), ("Heat", 9, 5)),
    "Bob": (("Up", 2, 4), ("Cats", 6, 1), ("Alien", 8, 3), ("Dune", 11, 2), ("Jaws", 15, 3)),
    "Cy": (("Heat", 12, 3), ("Dune", 14, 5), ("Alien", 16, 4), ("Up", 18, 5), ("Cats", 20, 3)),
}
QUESTIONS = {"leak": "What leaks", "flattery": "Training against held out", "validation": "Choosing a model"}
BY_TIME = {key: each.label for key, each in METHODS.items() if each.by_time}
DAY = 2  # its column
SEED = 8  # under which two thirds leak, as they do on average


class Timeline(Bounded):
    kind = "timeline"
    table: Annotated[Cells, Table(("User", "Film"), ("Day", "Rating"), whole=("Day",))] = tuple(
        (user, *rating) for user, ratings in RATINGS.items() for rating in ratings
    )

    def bounds(self) -> dict[str, Bound]:
        return {"Day": Bound(1, 1_000, whole=True), "Rating": Bound(0, 5)}

    def events(self) -> list[Event]:
        return [Event(*row) for row in self.rows()]


class Settings(base.Settings):
    kind = "splits"
    case: Timeline | None = None
    split: str = choice("Split", "share", sources.SPLITS)
    question: str = choice("Work out", "leak", QUESTIONS, "What the formulas beside the picture are about")
    given: int = number("N a user", 2, 1, 200, tip="How many of each user's ratings the model learns from")
    share: int = number(
        "% to train", 60, 10, 90, tip="The rest is held out. A split comes as near to this share as it can"
    )
    fold: int = number("Fold", 1, 1, Plan.folds, tip=f"Which of the {Plan.folds} piles is held out")
    seed: int = number("Seed", SEED, 0, 999_999, tip="Another number gives another random choice")

    @property
    def plan(self) -> Plan:
        return Plan(self.split, self.given, self.share / 100, self.seed, self.fold)


class Real(RealPart):
    kind = "splits-real"
    by_time: str = choice("Split by time", "latest", BY_TIME, sources.SPLIT_TIP)


class SplitsLesson(MethodLesson[Timeline]):
    def work(self, table: Timeline, settings: Settings) -> Answer:
        events = hold_out(table.events(), settings.plan)
        if settings.question == "validation":
            worked = mean_models.worked_validation(set_aside_validation(events, settings.plan))
        else:
            worked = leak.worked(events) if settings.question == "leak" else mean_models.worked_training_error(events)
        figures = results_apart(worked.intermediates.figures)
        notes, is_pair = [*table.notes(), *worked.notes], settings.question != "validation"
        return Answer(figures, [worked], notes, is_pair=is_pair, verdict=worked.intermediates.verdict)

    def question(self, answer: Answer) -> Exercise:
        if self.settings.question == "leak":
            return leak_question(hold_out(self.table.events(), self.settings.plan))
        return held_out_error_question(answer.calculations[0])

    def offer(self, answer: Answer) -> offers.Offer:
        asked = self.question(answer)
        return offers.Offer(asked, other_figures(answer.calculations[0], asked.table))

    def formula(self, settings: Settings) -> str:
        return leak.FORMULA if settings.question == "leak" else mean_models.FORMULA

    def symbols_of(self, settings: Settings) -> str:
        return settings.question

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        chosen = METHODS[self.settings.split]
        board = [self.tabs("split", [f"Hides {each.hides}" for each in METHODS.values()])]
        if answer:
            ids = [row.id for row in cells.lines(self.table.table) if self.table.is_complete(row)]
            events = answer.calculations[0].intermediates.events
            if not self.told(answer) and self.settings.question == "leak":  # the rings would be there to count
                events = hold_out(self.table.events(), self.settings.plan)
            board.append(picture.timeline(events, ids, self.settings.split, self._move))
        return [*board, notes, self.fields("question", *chosen.reads, "seed"), self.tools()]

    def beneath(self) -> list[Part]:
        return [self.table.part(self.editor)]

    def _move(self, row_id: str, point: drawing.Point) -> None:
        day = float(max(1, round(point[0])))
        self.put(tuple(row.having(DAY, day) if row.id == row_id else row for row in cells.lines(self.table.table)))

    def chart(self, answer: Answer) -> None:
        leaks = {}
        for key, each in METHODS.items():
            try:
                events = hold_out(self.table.events(), self.settings.changed(split=key).plan)
            except InputError:
                continue
            leaks[each.label] = leak.worked(events).intermediates.figures
        names = next(iter(leaks.values()))
        bars = [
            charts.bars(name, leaks, [float(each[name]) for each in leaks.values()], style)
            for style, name in enumerate(names)
        ]
        finding = "Each split that can be made of these ratings. A split by time never trains on a user's own future."
        charts.show("splits", bars, finding, "", charts.axis("Share of training ratings", range=(0, 1)), 380)


REAL = method.on_request(Real, f"{__package__}.on_real_ratings", "by_time")
LESSON = SplitsLesson(Settings, Timeline, noun="User", larger=Real, draw_larger=REAL)
TOPIC = LESSON.topic(__file__, "Splits", "What do we hide?", 85)
