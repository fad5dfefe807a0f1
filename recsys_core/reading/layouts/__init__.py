"""Finding the users, the items and the values in a table. A value is a rating or a predicted score.

The same ratings can be written in several layouts:

    long                  matrix             lists
    user,item,rating      Name,Up,Heat       Ann Up:5
    Ann,Up,5              Ann,5,             Bob Up:2 Heat:4
    Bob,Up,2              Bob,2,4
    Bob,Heat,4

Each layout has two functions. `claims` says whether a table could have that layout, and how strong the evidence is.
`read` returns the table's entries. The strongest claim wins. If two are equally strong, the person is asked.
"""

from recsys_core.messages import InputError
from recsys_core.reading.layouts import lists, long, matrix, roles, trec
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.layouts.check import checked
from recsys_core.reading.options import LAYOUTS
from recsys_core.reading.questions import ask, choice, refuse


def read(reading: Reading) -> Entries:
    """Return an entry for each rating or score, under the layout that the person set or that the evidence shows."""
    reading.layout = reading.options.layout or _choose_layout(reading)
    if reading.is_matrix:
        return matrix.read(reading)
    if reading.is_lists:
        return lists.read(reading)
    if reading.layout == "trec":
        return trec.read(reading)
    return long.read(reading)


def _choose_layout(reading: Reading) -> str:
    """Return the layout with the strongest claim. Raise an error if no layout claims the table, or if several tie."""
    claims = _strongest_claims(reading)
    if not claims:
        roles.settle(reading)  # if a column is missing, this raises a more helpful error than the one below
        cause = f"The layout of the table was not recognised. {reading.table.quote(0)}."
        raise refuse(f"{cause} {reading.advice_on_headings}", "layout")
    if len(claims) > 1:
        raise _ask_which_layout(reading, claims)

    best = claims[0]
    if best.reason:
        reading.note(f"The table was read as {LAYOUTS[best.layout]}, because {best.reason}.")
    # To make its claim, the long layout tried out roles for the columns. Forget those before the table is read.
    reading.roles = {}
    reading.is_value_column_guessed = False
    return best.layout


def _strongest_claims(reading: Reading) -> list[Claim]:
    """Return the claims that share the strongest evidence. Once one is certain, no later layout is tried."""
    claims: list[Claim] = []
    for layout in (trec, lists, long, matrix):  # each of these modules has a function `claims`
        claims += layout.claims(reading)
        if any(claim.evidence is Evidence.CERTAIN for claim in claims):
            break
    strongest = max((claim.evidence for claim in claims), default=None)
    return [claim for claim in claims if claim.evidence is strongest]


def _ask_which_layout(reading: Reading, claims: list[Claim]) -> InputError:
    """Return a question with a choice for each claim. A question is an InputError, for the caller to raise."""
    choices = []
    for claim in claims:
        description = LAYOUTS[claim.layout].capitalize()
        choices.append(choice(f"{description}: {claim.reason}", layout=claim.layout))
    evidence = f"The table can be read in more than one way. {reading.table.quote(0)}."
    return ask(evidence, "Which layout does the table have?", *choices)
