"""What the frame knows of a page."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from pages.kit.state import State

# From a link's parameters and the states that it has opened so far, to further states and any problems.
ReadLink = Callable[[Mapping[str, str], Mapping[type[State], State]], tuple[list[State], list[str]]]


@dataclass(frozen=True)
class Topic:
    file: str  # its page.py, whose folder is named for the URL
    label: str
    title: str
    section: str  # of the menu
    place: int  # in the menu, lowest first
    draw: Callable[[], None]  # what stands between the question and the closing prose
    states: tuple[type[State], ...] = ()  # those that it shows
    leads_on: bool = True  # to the next page
    is_bare: bool = False  # no question, presenter's switch or Share, and it gives way to lessons
    example: Callable[[], list[State]] | None = None  # what Share writes, if not the states as they are
    by_hand: ReadLink | None = None  # reads a written link
    cases: Callable[[str], Mapping[str, State]] | None = None  # what each loads, from the text of its cases.toml

    @property
    def name(self) -> str:
        return Path(self.file).parent.name

    def read(self, name: str) -> str:
        """A file in its folder. It is read afresh, so that a teacher's edit shows on reloading."""
        return Path(self.file).with_name(name).read_text(encoding="utf-8-sig")

    @property
    def script(self) -> str:
        return f"pages/{self.name}.py" if self.section else "app.py"

    def link(self, words: str, is_current: bool = False) -> str:
        """As HTML. assets/navigation.js follows it without leaving the visit."""
        current = ' aria-current="page"' * is_current
        return f'<a class="lab-link" href="./{self.name * bool(self.section)}"{current}>{html.escape(words)}</a>'


def later(module: str) -> Callable[[], None]:
    """The `draw` of a module that is slow to import, so that other pages never wait for numba or sympy."""
    return lambda: import_module(module).draw()
