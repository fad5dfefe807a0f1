"""Lists as a course writes them, such as "R N R", on the scale that the reader has set."""

from pages.kit.ranking.table import Ranked
from pages.kit.state import default
from recsys_core import notation

SCALE_SETTINGS = ("threshold", "max_rating")  # which mean nothing for lists of marks
EXAMPLES = [
    ("R N R", "relevant or not, in rank order"),
    ("3 2 3 0", "grades, in rank order"),
    ("5 ? 4", "the second item has no rating"),
    ("3 2 0 | 3", "items after the bar were not recommended"),
    ("R N R, 8 relevant", "with the total number of relevant items"),
    ("ranks 1, 3 of 10", "the ranks of the hits, and the length of the list"),
    ("Ann: R N", "for several lists, write one on each line"),
    ("A/q1: R N", "system A on query q1. Each system gets a mean"),
    ("d3 d1 d7\nRelevant: d1 d9", "document ids, and the relevant ids. Or write Grades: d1=3 d9=1"),
]


def on_scale_of(before: Ranked, text: str, needs_top: bool = False) -> Ranked:
    """Return the lists in a text as a table. It keeps the top rating of the table `before`, if the grades fit under it.

    After a table whose top is 5:

        "3 2 0"   keeps the top of 5.
        "7 2 0"   gets a top of 10, which is only a guess.
        "10 2 0"  gets a top of 10, which is no guess, because a grade reaches it.
        "1 0 1"   means relevant or not.

    `needs_top` says that the lesson's result depends on the top. If the reader has set one there, such as 3, then
    "1 0 1" means grades on that scale.
    """
    table_kind = type(before)  # Ranked, or the subclass for the second table of an old link
    table = table_kind.written(text)  # whose top is the first of 5, 10 and 100 that its grades fit under
    usual_top = default(Ranked).max_rating
    earlier_top = usual_top if before.is_top_guessed else before.max_rating  # a guess is not carried over
    if table.highest_grade > earlier_top:
        reaches_new_top = table.highest_grade == table.max_rating
        return table.changed(is_top_guessed=not reaches_new_top)

    reader_has_set_top = earlier_top != usual_top and not before.binary
    if needs_top and reader_has_set_top and not notation.has_marks(text):  # marks are letters such as R and N
        table = table.changed(binary=False)
    return table.changed(max_rating=earlier_top)
