"""What all lessons do alike.

Related lessons share one table, which is the reader's. Each has its own settings. A case sets those, and stands in for
the table on that lesson alone, until the reader edits it and so makes it theirs.
"""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, ClassVar, Generic, TypeVar

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import mount, parts
from pages.kit.board.mount import Part
from pages.kit.board.parts import Button
from pages.kit.session import address, crossing, history, visit
from pages.kit.state import Cells, State, default
from pages.kit.steps import calculation, presenter
from pages.kit.topic import Topic
from recsys_core.messages import InputError, Note
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer
from recsys_core.worked import Worked

Data = TypeVar("Data", bound=State)


class Settings(State):
    case: Any = None  # the table that stands in for the shared one

    def is_like(self, other: "Settings") -> bool:
        """Whichever of several lists is open."""
        return dict(self, opened=0) == dict(other, opened=0)


@dataclass(frozen=True)
class Answer:
    figures: Mapping[str, str]  # the result first
    calculations: Sequence[Worked[Any]]
    notes: Sequence[Note]
    titles: Sequence[str] = ()  # of the calculations, where there are several
    is_pair: bool = False  # whether the first two figures are rivals
    verdict: str = ""  # what the figures say, in a sentence
    sides: Collection[str] = ()  # the figures that a presenter shows only on request

    @property
    def result(self) -> str:
        return next(iter(self.figures))

    @property
    def step_count(self) -> int:
        return sum(len(worked.steps) for worked in self.calculations)


@dataclass(frozen=True, eq=False)
class Lesson(ABC, Generic[Data]):
    """Its cases are in its page's cases.toml, and its words in the sections `symbols` and `case-<name>`."""

    section: ClassVar[str] = "Metrics"  # of the menu
    kind: Any  # its Settings
    data: type[Data]

    @abstractmethod
    def work(self, table: Data, settings: Any) -> Answer:
        """Raises InputError for a table that cannot be scored."""

    @abstractmethod
    def formula(self, settings: Any) -> str: ...

    @abstractmethod
    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        """The board, down to its tools."""

    @abstractmethod
    def chart(self, answer: Answer) -> None: ...

    @abstractmethod
    def question(self, answer: Answer) -> Exercise:
        """Its result, for a room to work out from all that it needs."""

    def offer(self, answer: Answer) -> Offer:
        """Return the result and the other figures that a room can be asked for. These must not read the visit later."""
        return Offer(self.question(answer))

    def beneath(self) -> list[Part]:
        """What stands on the board after the cases."""
        return []

    @property
    def name(self) -> str:
        return str(self.kind.kind)

    @property
    def states(self) -> tuple[type[State], ...]:
        return self.data, self.kind

    def topic(self, file: str, label: str, title: str, place: int) -> Topic:
        def cases(source: str) -> dict[str, State]:
            return {name: loaded for name, (_, loaded) in self.cases(source).items()}

        return Topic(file, label, title, self.section, place, self.draw, self.states, example=self.example, cases=cases)

    # What is on screen, and changing it.

    @property
    def settings(self) -> Any:
        return visit.state(self.kind)

    @property
    def table(self) -> Data:
        found: Data = self.settings.case or visit.state(self.data)
        return found

    def example(self) -> list[State]:
        return [self.table, self.settings.changed(case=None)]

    def put(self, cells: Cells) -> None:
        table = self.table.changed(table=cells)
        if table != self.table:
            if self.settings.case and (own := visit.state(self.data)) != default(self.data):
                self._earlier[self.data] = own
                mount.tell("This is your table now. Earlier table brings back the one that you had.")
            visit.edit(self.kind, case=None)
            visit.replace(table)

    @property
    def _earlier(self) -> dict[type[State], State]:
        """The table that an edited case has pushed out."""
        return visit.memory(dict, "earlier")

    def _swap(self) -> None:
        earlier, self._earlier[self.data] = self._earlier[self.data], visit.state(self.data)
        visit.replace(earlier)

    def set(self, name: str, value: object) -> None:
        if name in self.kind.model_fields:
            visit.edit(self.kind, **{name: value})
        elif self.settings.case:
            visit.edit(self.kind, case=self.table.changed(**{name: value}))
        else:
            visit.edit(self.data, **{name: value})

    def open_case(self, settings: Any) -> None:
        if not self.settings.case:
            visit.before_case()[self.kind] = self.settings
        visit.edit(self.kind, **dict(settings))

    def reset(self) -> None:
        for kind in (self.data, self.kind):
            visit.edit(kind, **dict(default(kind)))

    def tools(self, *more: Button) -> Part:
        if self.settings.case:
            tip, close = "Close the case. Your own table is as you left it", partial(visit.close_case, self.kind)
            more += (Button("back", "Back to my table", tip, close),)
        elif self._earlier.get(self.data, self.table) not in (self.table, default(self.data)):
            more += (Button("swap", "Earlier table", "Swap this table for the one that you had before", self._swap),)
        return parts.tools(history.scope(self.data, self.kind), self.reset, *more)

    # Cases.

    def case(self, changes: Mapping[str, Any]) -> Any:
        """The default settings and table, changed in their fields or in the table's columns."""
        table = default(self.data)
        columns = dict(zip(self.data.about("table").columns, zip(*dict(table)["table"])))
        cells = list(zip(*(changes.get(heading, column) for heading, column in columns.items())))
        own = {name: value for name, value in changes.items() if name in self.data.model_fields}
        settings = {name: value for name, value in changes.items() if name not in (*columns, *own)}
        return self.kind.read(settings).changed(case=self.data.read({"table": cells} | own))

    @lru_cache(maxsize=16)  # noqa: B019 (lessons last as long as the server)
    def cases(self, source: str) -> dict[str, tuple[Any, Any]]:
        """For each, the settings against which its claim is true, and those that it loads."""
        starts = {name: (case.get("start", {}), case["change"]) for name, case in tomllib.loads(source).items()}
        return {name: (self.case(start), self.case(start | change)) for name, (start, change) in starts.items()}

    def _offered(self) -> dict[str, tuple[Any, Any]]:
        return self.cases(visit.current().topic.read("cases.toml"))

    def _try(self, settings: Any) -> None:
        self.open_case(settings)
        presenter.hide(self.name)  # so that a room can guess first

    # Drawing.

    @lru_cache(maxsize=128)  # noqa: B019
    def _attempt(self, table: Data, settings: Any) -> Answer | str:
        try:
            return self.work(table, settings)
        except InputError as problem:
            return str(problem)

    def answer(self) -> Answer | None:
        found = self._attempt(self.table, self.settings)
        return None if isinstance(found, str) else found

    def is_revealed(self, answer: Answer) -> bool:
        presenter.turn_to(answer.result, self.name)
        return presenter.shows_all(answer.step_count, self.name)

    def figures(self, answer: Answer) -> dict[str, str]:
        """Those that may be seen now."""
        held_back = () if presenter.shows_sides(self.name) else answer.sides
        return {label: value for label, value in answer.figures.items() if label not in held_back}

    def draw(self) -> None:
        _fragment(self.show)
        _fragment(self.details)  # a chart is slow to draw, so it follows the board

    def show(self) -> None:
        answer, offered = self.answer(), self._offered()
        case = next((name for name, (_, after) in offered.items() if self.settings.is_like(after)), "")
        cases = [
            Button(name, prose.titled(f"case-{name}")[0], "Load this case", partial(self._try, after), name == case)
            for name, (_, after) in offered.items()
        ]
        with st.container(key=f"lesson-{self.name}"):
            board = [*self.board(answer), parts.buttons("cases", cases, "Try this"), *self.beneath()]
            mount.show(self.name, board, self._version(answer))
            self.working(answer, case)
        address.warn()

    def board(self, answer: Answer | None) -> list[Part]:
        notes = parts.notes(answer.notes) if answer else parts.notes((), str(self._attempt(self.table, self.settings)))
        echo = dict(list(self.figures(answer).items())[:2]) if answer and self.is_revealed(answer) else {}
        return [parts.figures(echo, "echo"), *self.parts(answer, notes)]

    def symbols(self) -> str:
        return prose.section("symbols")

    def working(self, answer: Answer | None, case: str = "") -> None:
        with calculation.panel(self.name + "-pair" * bool(answer and answer.is_pair)):
            symbols = "" if visit.current().presenting else self.symbols()
            st.markdown(f"$$\n{self.formula(self.settings)}\n$$\n\n{symbols}")
            st.markdown(self._steps(answer, case) if answer else "There is no result until the table can be scored.")

    def _steps(self, answer: Answer, case: str) -> str:
        ask = presenter.ask_button(self._asked, self.name)
        shown = presenter.controls(answer.step_count, self.name, ask, bool(answer.sides))
        blocks = [calculation.figures(self.figures(answer))]
        if not self.is_revealed(answer):
            blocks = [calculation.figures({answer.result: "?"})]
        elif case:
            claim = "> **{}.** {}".format(*prose.titled(f"case-{case}")).replace("\n", " ")
            blocks = [calculation.figures(self.figures(answer), self._before(case, answer)), claim]
        elif answer.verdict:
            blocks.append(f"> {text.safe(answer.verdict)}")
        blocks.append(calculation.steps((), answer.calculations[0].convention))
        first = 1
        for worked, title in zip(answer.calculations, answer.titles or [""]):
            if steps := worked.steps[: max(0, shown - first + 1)]:
                blocks += [f"**{text.safe(title)}**"] * bool(title) + [calculation.steps(steps, first=first)]
            first += len(worked.steps)
        return "\n\n".join(blocks)

    def _asked(self) -> Offer:
        """Of the table as it is at the press, which an edit may have changed since the button was drawn."""
        if isinstance(found := self._attempt(self.table, self.settings), str):
            raise InputError(found)
        offer = self.offer(found)
        return replace(offer, result=replace(offer.result, symbols=offer.result.symbols or self.symbols()))

    def _before(self, case: str, after: Answer) -> dict[str, str]:
        """What each figure was where the case starts from, whatever its k. Nothing if that was another example."""
        start, loaded = self._offered()[case]
        before = self._attempt(start.case, start)
        if isinstance(before, str) or not self.is_comparable(start, loaded):
            return {}
        return self.earlier_figures(before, after)

    def earlier_figures(self, before: Answer, after: Answer) -> dict[str, str]:
        earlier = {label.partition("@")[0]: value for label, value in before.figures.items()}
        return {label: earlier[name] for label in after.figures if (name := label.partition("@")[0]) in earlier}

    def is_comparable(self, start: Any, loaded: Any) -> bool:
        return [row[:-2] for row in start.case.table] == [row[:-2] for row in loaded.case.table]

    def _version(self, answer: Answer | None) -> str:
        seen = answer and self.is_revealed(answer), presenter.shows_sides(self.name)
        return str(hash(repr((self.name, dict(self.table), self.settings, seen))))

    def details(self) -> None:
        answer = self.answer()
        with st.container(key="details"):
            if answer and self.is_revealed(answer):
                if self.figures(answer) == answer.figures:  # or these would give the others away
                    text.table(answer.calculations[0].table, f"{answer.calculations[0].name}, row by row")
                    self.chart(answer)
                calculation.take_away(self.table.as_text("table"), answer.calculations, self.name)
            mount.follower(self._version(answer))  # last, so that it has caught up only when the rest has


@st.fragment
def _fragment(draw: Callable[[], None]) -> None:
    with crossing.drawing():
        draw()
