"""Each layout says whether a table fits it, and why. The one with the best evidence reads it."""

from recsys_core.data.reading.layouts import lists, long, matrix, roles, trec
from recsys_core.data.reading.layouts.base import CERTAIN, LIKELY, POSSIBLE, Claim, Entries, Reading
from recsys_core.data.reading.layouts.check import checked
from recsys_core.data.reading.options import LAYOUTS
from recsys_core.messages import InputError, Unsettled

_READERS = {"users-in-rows": matrix.read, "items-in-rows": matrix.read, "lists": lists.read, "trec": trec.read}


def read(reading: Reading) -> Entries:
    reading.layout = reading.options.layout or _choose(reading)
    return _READERS.get(reading.layout, long.read)(reading)


def _choose(reading: Reading) -> str:
    claims: list[Claim] = []
    for layout in (trec, lists, long, matrix):
        if all(each.evidence < CERTAIN for each in claims) and (claim := layout.claim(reading)):
            claims.append(claim)
    claims = [claim for claim in claims if claim.evidence == max(each.evidence for each in claims)]
    if not claims:
        roles.settle(reading)  # which says what is lacking, if a column is
        fix = f"Head its columns user, item and {reading.noun}, or set layout."
        raise InputError(f"No layout fits the table. {reading.table.quote(0)}. {fix}")
    ways = ", or as ".join(f"{LAYOUTS[claim.layout]}, since {claim.why}" for claim in claims)
    if len(claims) > 1:
        message = f"The table could be read as {ways}. Set layout to {' or '.join(repr(c.layout) for c in claims)}."
        raise Unsettled(message, "layout", (claim.layout for claim in claims))
    if claims[0].why:
        reading.note(f"Read as {ways}. Set layout to change that.")
    reading.roles, reading.is_guess = {}, False
    return claims[0].layout
