from itertools import accumulate
from typing import Annotated, ClassVar

from pages.kit import (
    Answer,
    Bound,
    Bounded,
    Cells,
    MethodLesson,
    RealPart,
    Table,
    base,
    charts,
    choice,
    method,
    number,
    pictures,
)
from pages.kit.board.mount import Part
from recsys_core import InputError, limits
from recsys_core.data.titles import genres_in
from recsys_core.experiments.beyond.measures import MEASURES
from recsys_core.experiments.beyond.questions import measure_figures, measure_question
from recsys_core.experiments.beyond.shop import USERS, Film, Shop
from recsys_core.messages import Note
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.worked import result

NAMES = "Ann", "Bob", "Cy"
FILMS = (
    ("Star Wars", "Action, Sci-Fi", 50, 1, 1, 1),
    ("The Matrix", "Action, Sci-Fi", 25, 1, 1, None),
    ("Toy Story", "Family, Comedy", 50, None, 1, 1),
    ("Alien", "Horror, Sci-Fi", 25, 1, None, None),
    ("Amélie", "Comedy, Romance", 10, None, None, 1),
    ("Moon", "Drama, Sci-Fi", 5, None, None, None),
    ("Primer", "Drama, Sci-Fi", 2, None, None, None),
    ("Solaris", "Drama, Sci-Fi", 1, None, None, None),
)


class Catalogue(Bounded):
    kind = "shop"
    table: Annotated[Cells, Table(("Film", "Genres"), ("Raters", *NAMES))] = FILMS
    optional: ClassVar = "Genres", *NAMES

    def bounds(self) -> dict[str, Bound]:
        return {"Raters": Bound(0, USERS, whole=True)}

    def shop(self) -> Shop:
        rows = self.rows()
        films = [Film(title, frozenset(genres_in(genres or "")), int(raters)) for title, genres, raters, *_ in rows]
        lists = {name: [film for film, row in zip(films, rows) if row[self.headings.index(name)]] for name in NAMES}
        if not any(lists.values()):
            raise InputError("Nothing is recommended. Tick a film for someone.")
        return Shop(films, {name: top for name, top in lists.items() if top})


class Settings(base.Settings):
    kind = "beyond"
    case: Catalogue | None = None
    measure: str = choice("Work out", "coverage", {key: each.label for key, each in MEASURES.items()})


class Real(RealPart):
    kind = "beyond-real"
    variety: float = number("For variety", 0, 0, 1, 0.1)
    rarity: float = number("Against popularity", 0, 0, 1, 0.05)
    user: int | None = number("User", None, 0, limits.COMPARED_USERS)  # None is a typical one


class BeyondLesson(MethodLesson[Catalogue]):
    def work(self, table: Catalogue, settings: Settings) -> Answer:
        shop = table.shop()
        every = {key: MEASURES[key].work(shop) for key in dict.fromkeys((settings.measure, *MEASURES))}
        notes = table.notes() + [note for worked in every.values() for note in worked.notes]
        if empty := [name for name in NAMES if name not in shop.lists]:
            notes.append(Note(f"A list without films is left out: {', '.join(empty)}."))
        figures = {each.name: result(each.value) for each in every.values()}
        return Answer(figures, [every[settings.measure]], notes, sides=list(figures)[1:])

    def question(self, answer: Answer) -> Exercise:
        return measure_question(self.settings.measure, answer.calculations[0].intermediates)

    def offer(self, answer: Answer) -> offers.Offer:
        shop = answer.calculations[0].intermediates
        return offers.Offer(self.question(answer), measure_figures(shop), self.table.as_text("table"))

    def formula(self, settings: Settings) -> str:
        return MEASURES[settings.measure].formula

    def symbols_of(self, settings: Settings) -> str:
        return settings.measure

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        drawn = list(map(self.table.ticks, NAMES))
        if answer:
            shop = answer.calculations[0].intermediates
            bars = pictures.bars("In how many lists", shop.counts, len(NAMES), words=map(str, shop.counts))
            if self.settings.measure == "novelty":
                bits = [film.bits for film in shop.films]
                bars = pictures.bars("Bits", bits, max(bits), words=(f"{float(each):.1f}" for each in bits))
            drawn.append(self.table.of_complete(bars))
        table = self.table.part(self.editor, drawn, f"Tick a film to recommend it. Raters are out of {USERS} users")
        return [self.tabs("measure", [each.asks for each in MEASURES.values()]), table, notes, self.tools()]

    def chart(self, answer: Answer) -> None:
        counts = sorted(answer.calculations[0].intermediates.counts)
        films = [n / len(counts) for n in range(len(counts) + 1)]
        shares = [total / sum(counts) for total in accumulate(counts, initial=0)]
        lines = [
            charts.line("These lists", films, shares, fill="tonexty"),
            charts.line("An even spread", (0, 1), (0, 1), 4),
        ]
        x, y = (charts.axis(title, tickformat=".0%") for title in ("Films, least recommended first", "Recommendations"))
        charts.show("beyond", lines[::-1], "Gini is twice the shaded area between the two lines.", x, y)


REAL = method.on_request(Real, f"{__package__}.on_real_ratings")
LESSON = BeyondLesson(Settings, Catalogue, noun="Film", larger=Real, draw_larger=REAL)
TOPIC = LESSON.topic(__file__, "Beyond accuracy", "What does accuracy miss?", 96)
