"""The heart of a lesson: an editable table with its calculation beside it, cases to try, and a chart."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

import streamlit as st

from pages.kit import controls, live, prose, text
from pages.kit.session import visit
from pages.kit.state import Table
from pages.kit.steps import calculation
from pages.kit.table import editor
from pages.kit.table.rows import Scored
from recsys_core import InputError
from recsys_core.worked import Worked, result

S = TypeVar("S", bound=Scored)
_work = lru_cache(maxsize=64)(Scored.work)  # the views of a lesson share one calculation


@dataclass
class Trial:
    """The last case, the starting point against which its claim is true, and what the reader had before."""

    case: str = ""
    start: Any = None
    loaded: Any = None
    previous: Any = None


@dataclass(frozen=True)
class Lesson(Generic[S]):
    """Its cases are in its page's cases.toml, and its words in `symbols-<name>` and `case-<name>-<case>`."""

    name: str
    kind: type[S]
    metric: str | Callable[[S], str]  # its key
    chart: Callable[[Worked[Any]], None]
    settings: tuple[str, ...] = ()  # the fields to give controls
    beside: Callable[[S, Worked[Any]], Mapping[str, str]] = lambda state, worked: {}  # further figures
    table: str = "table"  # the field that holds it
    then: "Lesson[S] | None" = None  # the next on the page, introduced by the section `lesson-<name>`

    def draw(self) -> None:
        live.part(self.show)

    def work(self, state: S) -> Worked[Any]:
        """Raises InputError for a table that cannot be scored."""
        return _work(state, self._metric(state), self.table)

    def case(self, changes: dict[str, Any], current: S) -> S:
        """The defaults, changed in fields or in columns of the table. The reader's other tables stay."""
        columns = dict(zip(self.kind.about(self.table).columns, zip(*getattr(self.kind(), self.table))))
        cells = list(zip(*(changes.get(heading, column) for heading, column in columns.items())))
        loaded = self.kind.read({name: changes[name] for name in changes.keys() - columns} | {self.table: cells})
        return current.changed(**{name: getattr(loaded, name) for name in self._own_fields})

    def show(self) -> None:
        above, presenting = st.container(), visit.current().presenting
        left, right = st.columns([9, 11], gap="small")
        with right, st.container(border=True):
            live.view(self._answer)
        # Large type needs the whole height for the steps.
        with left if presenting else above, text.row("large", key=f"steps-formula-{self.name}"):
            state = visit.state(self.kind)
            st.latex(state.formula(self._metric(state), self.table), width="content")
            if not presenting:
                st.caption(prose.section(f"symbols-{self.name}"))
        with left, st.container(gap="xsmall"):
            live.view(self._table)
            if self.settings:
                controls.row(self.kind, *self.settings)
            controls.under_table(self.kind, self._own_fields, self.name)
            with text.row(key=f"cases-{self.name}"):
                st.markdown("**Try this**", width="content")
                for name, case in tomllib.loads(visit.current().topic.read("cases.toml"))[self.name].items():
                    key = f"case-{self.name}-{name}"
                    st.button(prose.titled(key)[0], key=key, on_click=self._try, args=(key, case))
        live.view(self._details)
        if self.then:
            title, words = prose.titled(f"lesson-{self.then.name}")
            st.header(title, anchor=False)
            if not presenting:
                st.markdown(words)
            self.then.show()

    @property
    def _own_fields(self) -> set[str]:
        """All but the state's other tables, which neither a case nor Reset may change."""
        return {name for name in self.kind.model_fields if not isinstance(self.kind.about(name), Table)} | {self.table}

    def _metric(self, state: S) -> str:
        return self.metric(state) if callable(self.metric) else self.metric

    def _scorable(self, state: S) -> Worked[Any] | None:
        try:
            return self.work(state)
        except InputError:
            return None

    def _table(self) -> None:
        editor.table(self.kind, self.table, "The table to edit")
        with text.refusals():
            text.notes(self.work(visit.state(self.kind)).notes)

    def _answer(self) -> None:
        state, trial = visit.state(self.kind), visit.memory(Trial, self.name)
        if not (worked := self._scorable(state)):
            st.caption("There is no result until the table can be scored.")
        elif state != trial.loaded:
            calculation.show(worked, self.name, self.beside(state, worked))
        elif calculation.show(worked, self.name, self._earlier(trial)):
            st.success("**{}.** {}".format(*prose.titled(trial.case)))

    def _details(self) -> None:
        state = visit.state(self.kind)
        if (worked := self._scorable(state)) and calculation.shown_steps(worked.steps, self.name) == len(worked.steps):
            left, right = st.columns([7, 5] if len(worked.table) > 7 else 2, gap="medium")
            with left:
                text.table(worked.table, f"{worked.name}, row by row")
            with right:
                self.chart(worked)
            calculation.take_away(state.as_text(self.table), worked, self.name)

    def _try(self, key: str, case: dict[str, Any]) -> None:
        trial, start = visit.memory(Trial, self.name), case.get("start", {})
        trial.case, trial.previous = key, visit.state(self.kind)
        trial.start, trial.loaded = self.case(start, trial.previous), self.case(start | case["change"], trial.previous)
        visit.load(self.kind, **dict(trial.loaded))

    def _earlier(self, trial: Trial) -> dict[str, str]:
        """A claim compares with its own starting point, which need not be what the reader had on screen."""
        start = self.work(trial.start)
        figures = {f"{start.name} before this change": result(start.value)}
        if trial.previous not in (trial.start, trial.loaded) and (previous := self._scorable(trial.previous)):
            figures[f"Your previous {previous.name}"] = result(previous.value)
        return figures
