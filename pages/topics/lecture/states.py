"""What a browser tab remembers of the page Lecture. The lectures and the homework themselves are on the shelf."""

from pages.kit.lecture.tour import TITLE_SLIDE
from pages.kit.state import BrowserState

OWN = "own"  # the current one of the lecturer's own lectures
RECEIVED = "received"  # the lecture that a link or a file has brought


class OpenLecture(BrowserState):
    kind = "open-lecture"
    source: str = OWN  # OWN, RECEIVED, or the name of a ready-made lecture
    received: str = ""  # the text of the lecture that a link or a file has brought
    is_homework: bool = False


class SelectedEntry(BrowserState):
    kind = "selected-entry"
    index: int = TITLE_SLIDE
    # Grows whenever another entry is selected. It names the boxes, so that late typing never goes into the wrong entry.
    turn: int = 0


class HomeworkPlace(BrowserState):
    kind = "homework-place"
    question: int | None = None  # an index. The page for handing in follows the last. None until the student chooses
