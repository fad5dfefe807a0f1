"""A Topic describes one page: its place in the menu, the states that it shows, and the function that draws it."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from pages.kit.state import BrowserState, State
from recsys_core.practice.offers import Offer

# Reads the parameters that people write by hand, such as `case` and `list`. It is given the parameters and the states
# that the rest of the link has opened. It returns further states, and a sentence for each part that it cannot use.
LinkReader = Callable[[Mapping[str, str], Mapping[type[State], State]], tuple[list[State], list[str]]]
# Returns the questions that can be asked about these states, or None if there are none. It may raise InputError.
OfferMaker = Callable[[Mapping[type[State], State]], Offer | None]


@dataclass(frozen=True)
class EndExercise:
    """Which exercise ends a lesson. Choose one that needs the lesson's whole idea, and has no special case."""

    kind: str  # a key of recsys_core/exercise_bank.py
    level: int = 1
    first_seed: int = 1  # Another exercise takes the next seed


MULTIPLE_CHOICE = EndExercise("multiple choice")  # the question in the page's own questions.toml


@dataclass(frozen=True)
class Topic:
    file: str  # its page.py, whose folder is named for the URL
    label: str  # in the menu
    title: str
    section: str  # of the menu. Only the home page has none
    place: int  # in the menu, lowest first
    draw: Callable[[], None]  # draws what stands between the question and the closing prose
    states: tuple[type[State], ...] = ()  # every kind that the page edits
    exercise: EndExercise | None = None  # every lesson has one
    has_next_link: bool = True  # whether it ends with a link to the next page
    is_bare: bool = False  # if so, it has no question, presenter's switch or Share
    states_to_share: Callable[[], list[State]] | None = None  # what Share writes, if not the states as they are
    open_case: Callable[[str], State] | None = None  # returns what `?case=name` opens, or raises InputError
    read_written_link: LinkReader | None = None
    # Those of its parameters that need announcing: `list`, and any that has the name of a kind of state.
    written_parameters: tuple[str, ...] = ()
    # Returns the parameters that the address has for the page's own reader. It is given the page's states by kind.
    write_link: Callable[[Mapping[type[State], State]], Mapping[str, str]] | None = None
    own_title: Callable[[], str] | None = None  # returns a title for what the page shows now, or ""
    offer: OfferMaker | None = None  # every lesson has one, and so has Practice
    is_exercise: bool = False  # whether what it offers is an exercise, which a lecture always shows as a question
    larger_part_states: tuple[type[State], ...] = ()  # those of its states that belong to the part after its lesson

    @property
    def name(self) -> str:
        return Path(self.file).parent.name

    @property
    def is_home(self) -> bool:
        return not self.section

    @property
    def path(self) -> str:
        """What follows the last slash of the page's address."""
        return "" if self.is_home else self.name

    @property
    def can_be_shared(self) -> bool:
        return any(not issubclass(kind, BrowserState) for kind in self.states)

    @property
    def script(self) -> str:
        """The file that Streamlit runs for this page."""
        return "app.py" if self.is_home else f"pages/{self.name}.py"

    def read(self, name: str) -> str:
        """Return the text of a file in the page's folder."""
        return read_beside(self.file, name)

    def link(self, words: str, is_current: bool = False) -> str:
        """Return a link to the page, as HTML. assets/navigation.js follows it without ending the visit."""
        current = ' aria-current="page"' if is_current else ""
        return f'<a class="lab-link" href="./{self.path}"{current}>{html.escape(words)}</a>'


def read_beside(file: str, name: str) -> str:
    """Return the text of the file `name` beside `file`. It is read afresh, so a teacher's edit shows on reloading."""
    return Path(file).with_name(name).read_text(encoding="utf-8-sig")


def later(module: str) -> Callable[[], None]:
    """Return the `draw` of a module without importing it yet, so that other pages never wait for numba or sympy."""

    def draw() -> None:
        import_module(module).draw()

    return draw
