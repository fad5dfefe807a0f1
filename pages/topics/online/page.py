from functools import partial
from typing import Annotated, ClassVar

from pages.kit import (
    Answer,
    Bound,
    Bounded,
    Cells,
    MethodLesson,
    State,
    Table,
    base,
    charts,
    choice,
    drawing,
    later,
    number,
    pictures,
)
from pages.kit.board.mount import Part
from recsys_core import limits
from recsys_core.experiments.online import logs
from recsys_core.experiments.online.logs import Log, LoggedFilm
from recsys_core.experiments.online.questions import log_table, logged_precision_question, true_precision_question
from recsys_core.experiments.online.world import MOST_VISITORS
from recsys_core.messages import Note
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.worked import floats, percent, plain, results_apart

FILMS = ("Titanic", 30, None), ("Avatar", 20, None), ("Cats", 15, None), ("Amélie", 60, 1), ("Moon", 70, 1)
WAYS = {"counted": "Count the likes", "weighted": "Weight the likes"}
SEEN = {"counted": "on the log", "weighted": "weighted", "truth": "in truth"}
TIPS = "Take the log as it is", "Divide each logged like by its chance of being shown"
MOST_SKEW = 2
ENDS = "0: all films alike", "2: little but Old's top"
LOOKS = {"Old": "orange dashed", "New": "blue"}


class Films(Bounded):
    kind = "log"
    table: Annotated[Cells, Table(("Film, in Old's order",), ("Likes", "New"))] = FILMS
    optional: ClassVar = ("New",)

    def bounds(self) -> dict[str, Bound]:
        return {"Likes": Bound(0, logs.USERS, whole=True)}


class Settings(base.Settings):
    kind = "online"
    case: Films | None = None
    way: str = choice("Judge by", "counted", WAYS)
    skew: float = number("Skew", 1, 0, MOST_SKEW, 0.1)
    reach: int | None = number(
        "Shown down to rank", None, 1, limits.LESSON_ROWS, empty="all", tip="Old never shows the rest"
    )

    def log(self, table: Films) -> Log:
        return Log([LoggedFilm(title, likes, bool(tick)) for title, likes, tick in table.rows()], self.skew, self.reach)


class Simulation(State):
    kind = "online-world"
    skew: float = number("Skew in this world", 1, 0, MOST_SKEW, 0.1)
    visitors: int = number("Visitors", 40, 40, MOST_VISITORS)
    rival: str = choice("Group B gets", "New", {"New": "New", "Tweak": "A tweak", "Old": "Old too"})
    seed: int = number("World number", 0, 0, 999_999)


class OnlineLesson(MethodLesson[Films]):
    def work(self, table: Films, settings: Settings) -> Answer:
        log = settings.log(table)
        figures: dict[str, str] = {}
        for way in (settings.way, "truth"):
            precisions = results_apart(log.precisions(way))
            figures |= {f"{name} {SEEN[way]}": precisions[name] for name in ("New", "Old")}
        notes = table.notes()
        listed = sorted({*log.lists["Old"], *log.lists["New"]})
        if unseen := [log.films[place].title for place in listed if not log.chance(place)]:
            notes.append(Note(f"Never shown, so the log knows nothing of: {', '.join(unseen)}."))
        verdict = logs.verdict(log, settings.way)
        return Answer(figures, [logs.worked(log, settings.way)], notes, is_pair=True, verdict=verdict)

    def question(self, answer: Answer) -> Exercise:
        return logged_precision_question(answer.result, answer.calculations[0], self.settings.way)

    def offer(self, answer: Answer) -> offers.Offer:
        worked, way = answer.calculations[0], self.settings.way
        others: offers.Figures = {}
        for system in ("New", "Old"):
            on_log, in_truth = f"{system} {SEEN[way]}", f"{system} {SEEN['truth']}"
            others[on_log] = partial(logged_precision_question, on_log, worked, way, system)
            others[in_truth] = partial(true_precision_question, in_truth, worked, system)
        return offers.Offer(self.question(answer), others, log_table(worked, ("New", "Old")))

    def formula(self, settings: Settings) -> str:
        return logs.FORMULAS[settings.way]

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        drawn, curves = [self.table.ticks("New")], None
        if answer:
            log = answer.calculations[0].intermediates
            places, way = range(len(log.films)), self.settings.way
            olds = pictures.words("Old", ("✓" if place in log.lists["Old"] else "" for place in places))
            chances = pictures.words("Shown", (percent(float(log.chance(place))) for place in places))
            values = [log.likes(place, way) for place in places]
            heading = "Logged likes, weighted" if way == "weighted" else "Logged likes, of all likes"
            words = (f"{float(value):.3g}" for value in values)
            bars = pictures.bars(heading, values, logs.USERS, list(map(log.truth, places)), words=words)
            drawn = [self.table.of_complete(olds), *drawn, *map(self.table.of_complete, (chances, bars))]
            curves = self._curves() if self.told(answer) else None
        table = self.table.part(
            self.editor, drawn, f"A simulation. Likes: how many of {logs.USERS} users would like it, if they saw it"
        )
        slider = drawing.setting_slider(self.settings, "skew", self.set, ENDS, curves=curves)
        return [table, notes, slider, self.tabs("way", TIPS), self.fields("reach"), self.tools()]

    def _curves(self) -> Part:
        settings, skews = self.settings, [step / 10 for step in range(10 * MOST_SKEW + 1)]
        films = settings.log(self.table).films
        found = [Log(films, skew, settings.reach).precisions(settings.way) for skew in skews]
        top = 1.1 * float(max(max(each.values()) for each in found)) or 1
        shapes = [drawing.line([(settings.skew, 0), (settings.skew, top)], "grey thin")]
        shapes += [drawing.line(zip(skews, floats(each[name] for each in found)), look) for name, look in LOOKS.items()]
        axes = drawing.axis(0, MOST_SKEW, ticks=0), drawing.axis(0, top, ticks=0)
        legend = {look: f"{name} {SEEN[settings.way]}" for name, look in LOOKS.items()}
        return drawing.plot("curves", axes, shapes, "Each list's precision on the log, for each skew", legend)

    def chart(self, answer: Answer) -> None:
        log = answer.calculations[0].intermediates
        chances, titles = list(map(log.chance, range(len(log.films)))), [film.title for film in log.films]
        weights = [1 / chance if chance else 0 for chance in chances]
        finding = f"Weighted, one logged like counts up to {plain(max(weights))} times, and so does any luck in it."
        if max(weights) == 1:
            finding = "Every film that is shown at all is shown to everyone, so each logged like counts once."
        bars = charts.bars("Weight", charts.places(weights), floats(weights))
        charts.show("online", [bars], finding, charts.labelled_axis("", titles), "1 / chance of being shown", 240)


LESSON = OnlineLesson(Settings, Films, noun="Film", larger=Simulation, draw_larger=later(f"{__package__}.simulation"))
TOPIC = LESSON.topic(__file__, "Online tests", "Would users agree?", 98)
