"""Finding the users, items and values in a table. Each layout may claim it, and the best evidence wins."""

from recsys_core.reading.layouts import lists, long, matrix, roles, trec
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.layouts.check import checked
from recsys_core.reading.options import LAYOUTS
from recsys_core.reading.questions import ask, choice, refuse


def read(reading: Reading) -> Entries:
    """Return an entry for each rating or score, under the layout that the switch names or the evidence shows."""
    reading.layout = reading.options.layout or _choose(reading)
    if reading.is_matrix:
        return matrix.read(reading)
    if reading.is_lists:
        return lists.read(reading)
    return trec.read(reading) if reading.layout == "trec" else long.read(reading)


def _choose(reading: Reading) -> str:
    claims = _strongest_claims(reading)
    first_row = reading.table.quote(0)
    if not claims:
        roles.settle(reading)  # which says what is lacking, if a column is
        raise refuse(
            f"No layout fits the table. {first_row}. Head its columns user, item and {reading.noun}.", "layout"
        )
    if len(claims) > 1:
        choices = (choice(f"{LAYOUTS[each.layout].capitalize()}: {each.why}", layout=each.layout) for each in claims)
        raise ask(f"The table can be read in more than one way. {first_row}.", "Which layout is it?", *choices)
    best = claims[0]
    if best.why:
        reading.note(f"Read as {LAYOUTS[best.layout]}, since {best.why}.")
    reading.roles = {}
    reading.is_value_unnamed = False
    return best.layout


def _strongest_claims(reading: Reading) -> list[Claim]:
    claims: list[Claim] = []
    for layout in (trec, lists, long, matrix):
        claims += layout.claims(reading)
        if any(each.evidence is Evidence.CERTAIN for each in claims):
            break
    strongest = max((each.evidence for each in claims), default=None)
    return [each for each in claims if each.evidence is strongest]
