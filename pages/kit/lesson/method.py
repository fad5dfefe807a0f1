"""The lessons on method: a toy with a table of its own, and beneath it the same idea at full size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, TypeVar

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.board import parts
from pages.kit.board.mount import Part
from pages.kit.board.parts import Button
from pages.kit.lesson.base import Answer, Lesson
from pages.kit.session import address, visit
from pages.kit.sources import Source
from pages.kit.state import State, choice
from pages.kit.table.bounded import Bounded
from pages.kit.table.editor import Editor
from pages.kit.topic import later

Toy = TypeVar("Toy", bound=Bounded)


class RealPart(Source):
    """What a lesson's part on real ratings is set to. They are split as Compare splits them at first."""

    running: int = choice("Running", 0, (0, 1))

    def conclude(self, section: str) -> None:
        """Prose on what the sample shows, which need not hold for a reader's own ratings."""
        if self.data == "sample":
            prose.show(section)


@dataclass(frozen=True, eq=False, kw_only=True)
class MethodLesson(Lesson[Toy]):
    """The sections of prose named `toy-...` stand between the toy and the larger part."""

    section: ClassVar[str] = "Experiments"
    noun: str  # what a new row is called
    larger: type[State]  # the state of the part beneath the toy
    draw_larger: Callable[[], None]

    @property
    def states(self) -> tuple[type[State], ...]:
        return *super().states, self.larger

    def example(self) -> list[State]:
        return [*super().example(), visit.state(self.larger)]

    def is_comparable(self, start: Any, loaded: Any) -> bool:
        return True

    def earlier_figures(self, before: Answer, after: Answer) -> dict[str, str]:
        """Only those that moved, since there are several."""
        return {label: was for label, was in before.figures.items() if after.figures.get(label, was) != was}

    def symbols_of(self, settings: Any) -> str:
        """What follows `symbols-` in the name of the section for these settings, if they have their own."""
        return ""

    def symbols(self) -> str:
        return prose.section(f"symbols-{self.symbols_of(self.settings)}", default=super().symbols())

    @property
    def editor(self) -> Editor:
        return Editor(self.data.about("table"), lambda: self.table.table, self.put, self.noun)

    def tabs(self, field: str, tips: Sequence[str]) -> Part:
        """A button for each option of a setting."""
        control, chosen = self.kind.about(field), getattr(self.settings, field)
        offered = [
            Button(str(key), control.words(key), tip, partial(self.set, field, key), key == chosen)
            for key, tip in zip(control.options, tips)
        ]
        return parts.buttons(field, offered, control.label)

    def fields(self, *names: str) -> Part:
        shown = {name: self.settings if name in self.kind.model_fields else self.table for name in names}
        return parts.fields(shown, self.set)

    def told(self, answer: Answer | None) -> Answer | None:
        """Nothing while a presenter holds the result back."""
        return answer if answer and self.is_revealed(answer) else None

    def draw(self) -> None:
        super().draw()
        prose.show(*(name for name in visit.current().prose if name.startswith("toy-")))
        with st.container(key="larger"):
            self.draw_larger()


def on_request(kind: type[RealPart], module: str, *fields: str) -> Callable[[], None]:
    """The `draw` of a module, under its heading and these fields.

    Nothing is imported or trained until the reader asks, since the toy cannot answer while the page waits for a model.
    """

    def draw() -> None:
        prose.headed("real")
        with text.row(align="bottom", key="settings-real"):
            controls.show(kind, "data", *fields, "seed")
            if not visit.state(kind).running:
                st.button("Train the models", type="primary", on_click=partial(visit.look, kind, running=1))
        address.write()
        if visit.state(kind).running:
            with st.container(key="real"), text.refusals():
                later(module)()

    return draw
