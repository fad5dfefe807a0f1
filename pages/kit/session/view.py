"""The states that belong to no one page: how the app is viewed, a page's own title, and what a reload would lose."""

from collections.abc import Mapping
from enum import Enum
from typing import Self

from pydantic import ValidationInfo, field_validator

from pages.kit.state import BrowserState
from recsys_core import limits
from recsys_core.messages import InputError

LONGEST_CAPTION = {
    "title": limits.TITLE_CHARACTERS,
    "question": limits.QUESTION_CHARACTERS,
    "ask": limits.QUESTION_CHARACTERS,
}


class View(BrowserState):
    """A link has this as the plain parameter `present`."""

    kind = "view"
    is_presenting: bool = False


class Caption(BrowserState):
    """A lecturer's own title and question, which stand in for a page's. Each page has its own, in a slot of its name.

    A link or a file has those of its page, as plain text.
    """

    kind = "caption"
    title: str = ""
    question: str = ""
    ask: str = ""  # if the page is a question: "1" for its main result, or the name of another number, such as "DCG"

    @classmethod
    def from_words(cls, values: Mapping[str, object]) -> Self:
        """Return the caption among a link's parameters or a file's fields, or raise InputError if it is too long."""
        fields = {}
        for name, longest in LONGEST_CAPTION.items():
            words = values.get(name, "")
            if not isinstance(words, str) or len(words) > longest:
                raise InputError(f"The {name} must be text of up to {longest} characters. Shorten it.")
            fields[name] = words.encode(errors="replace").decode()  # JSON can hold half of a character
        if fields["ask"] == "0":
            del fields["ask"]
        return cls(**fields)

    @field_validator("title", "question", "ask")
    @classmethod
    def _on_one_line(cls, words: str, field: ValidationInfo) -> str:
        return " ".join(words.split())[: LONGEST_CAPTION[str(field.field_name)]]

    @property
    def written(self) -> dict[str, str]:
        """The fields that are not empty."""
        return {name: words for name, words in self if words}


class Selection(BrowserState):
    """The open tab, or the chosen option of a menu. Each widget has its own, in a slot named by the widget's key."""

    kind = "selection"
    option: str | None = None  # None until the reader has chosen


class LessonProgress(BrowserState):
    """How far the reader is in one lesson. Each lesson has its own, in a slot of its name."""

    kind = "lesson-progress"
    step: str = ""  # of the guide
    exercise_number: int = 1


class Perishable(Enum):
    """What only the server holds, with the sentence that says it is gone. It is too large or too private to store."""

    files = "Your uploaded files are gone. Upload them again, on the page Your data."
    predictions = "The predictions that you added to Compare are gone. Upload them there again."
    split = "The training and test files that you gave to Compare are gone. Upload them there again."
    runs = "The curves of your earlier training runs are gone. The same settings give the same run again."
    hand_ins = "The hand-ins that you uploaded are gone. Upload them again, on the page Lecture."
    room = "The ratings from your room are gone. If the room is still open, load them again on the page Live room."


class OnServer(BrowserState):
    """The names of the Perishable things that a visit has. After a reload, they tell the new visit what was lost."""

    kind = "on-server"
    names: tuple[str, ...] = ()

    def what_is_lost(self) -> list[str]:
        return [thing.value for thing in Perishable if thing.name in self.names]
