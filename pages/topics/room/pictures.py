"""Parts of the boards of a live room, such as a sentence or the matrix of ratings. phone/ has the phones' own parts.

Each function only gathers a part's data. The browser draws it, in kit/board/web/badge.js and room-results.js.
"""

from statistics import fmean

from pages.kit.board.part import Part
from recsys_core.room.survey import SKIPPED, Survey


def badge(is_known: bool) -> Part:
    """Return an unseen part. Until the server knows the visitor's secret badge, it makes the browser send it."""
    return Part("badge", "badge", {"known": is_known})


def sentence(name: str, text: str, lead: str = "") -> Part:
    """Return plain text, after its `lead` in bold. A style sheet styles it by its `name`."""
    return Part("sentence", name, {"lead": lead, "text": text})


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
