"""The parts that the boards of a live room are made of, such as a sentence, a box for an answer, or rows of stars.

Each function only gathers a part's data. The browser draws it, in kit/board/web/room-inputs.js and room-results.js.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from pages.kit.board.part import Part
from pages.kit.table.pictures import read_only_table
from recsys_core.room.survey import SKIPPED, Survey
from recsys_core.worked.export import Table


def badge(is_known: bool) -> Part:
    """Return an unseen part. Until the server knows the visitor's secret badge, it makes the browser send it."""
    return Part("badge", "badge", {"known": is_known})


def sentence(name: str, text: str, lead: str = "") -> Part:
    """Return plain text, after its `lead` in bold. The page's style.css styles it by its `name`."""
    return Part("sentence", name, {"lead": lead, "text": text})


def text_box(action: str, label: str, button: str, text: str, poll_number: int = 0, hint: str = "") -> Part:
    """Return a box that holds `text`, with a button that sends the action "join" or "answer".

    A box for an answer has the number of its poll in its name, so the next poll gets a new and empty box.
    """
    data = {"do": action, "label": label, "button": button, "text": text, "number": poll_number, "hint": hint}
    return Part("entry", f"{action}-{poll_number}", data)


def question_table(table: Table) -> Part:
    """Return the table that a question gives. If it is wider than the phone, it scrolls sideways."""
    part = read_only_table("given", "The question's table", table)
    return replace(part, data={**part.data, "wide": True})


def star_buttons(survey_number: int, items: Sequence[str], stars: Sequence[int]) -> Part:
    """Return a row of five stars to press for each item. `stars` has what the student has given each so far."""
    return Part("ballot", f"rate-{survey_number}", {"number": survey_number, "items": list(zip(items, stars))})


def progress_bar(done: int, members: int, words: str) -> Part:
    """Return a bar of how many of the room's members are done. The `words` follow that number: "of 30 answered"."""
    share = done / max(members, 1)
    return Part("turnout", "turnout", {"done": done, "share": share, "words": words})


def rating_matrix(survey: Survey) -> Part:
    """Return the class's ratings, with a line for each item, a column for each student, and each item's mean."""
    stars_by_student = survey.rows
    lines = []
    for index, item in enumerate(survey.items):
        stars = [row[index] for row in stars_by_student.values()]
        ratings = [given for given in stars if given != SKIPPED]
        mean = f"{fmean(ratings):.1f}" if ratings else ""
        lines.append({"item": item, "stars": stars, "mean": mean})
    return Part("matrix", "matrix", {"students": list(stars_by_student), "lines": lines})
