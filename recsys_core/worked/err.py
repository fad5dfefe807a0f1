"""Expected reciprocal rank, worked out."""

from fractions import Fraction

from recsys_core.metrics import ranking
from recsys_core.worked.listing import Listing, floats, rating
from recsys_core.worked.printing import (
    Value,
    added,
    equation,
    exact,
    fraction,
    num,
    over,
    plain,
    power_of_two,
    tame,
    total,
)
from recsys_core.worked.steps import Step, Worked

ERR = (
    r"\mathrm{ERR} = \sum_{i=1}^{k} \frac{1}{i} \, R_i \prod_{j<i} (1 - R_j), \quad\allowbreak "
    r"{R_i = \frac{2^{r_i} - 1}{2^{\mathrm{top}}}}"
)
SPELLED_OUT = 6


def err(listing: Listing) -> Worked:
    top = exact(listing.rules.max_rating)
    averaged = ranking.stop_chances(listing.ranked)
    chances: list[Value] = []
    chance_lines = []
    for tie in listing.ties:
        stars, mixed = rating(tie.rows[0]), len({rating(row) for row in tie.rows}) > 1
        for rank in tie.ranks:
            chances.append(float(averaged[rank - 1]) if mixed else power_of_two(stars - top) - power_of_two(-top))
            substituted = [] if mixed else [over(f"2^{{{num(stars)}}} - 1", f"2^{{{num(top)}}}")]
            chance_lines.append(equation(f"R_{{{rank}}}", *substituted, num(chances[-1])))

    reach: list[Value] = [Fraction(1)]
    for chance in chances:
        reach.append(tame(reach[-1] * (1 - chance)))
    stops = [arrives * chance for arrives, chance in zip(reach, chances)]
    terms = [stop / rank for stop, rank in zip(stops, listing.ranks)]
    value = total(terms)

    ranks = [rank for rank in listing.ranks if chances[rank - 1] or listing.length <= SPELLED_OUT]
    stop_lines = [
        equation(f"P_{{{i}}}", rf"{num(reach[i - 1])} \cdot {num(chances[i - 1])}", num(stops[i - 1])) for i in ranks
    ]
    weighed = added([over(num(stops[i - 1]), i) for i in ranks])
    steps = [
        Step(
            "Sort by prediction. Turn each rating into the chance that it satisfies.",
            _several([chance_lines[i - 1] for i in ranks]),
        ),
        Step("The reader stops at a rank if they get that far, and it satisfies.", _several(stop_lines)),
        Step(
            "Divide each by its rank, and add.", equation(listing.symbol("ERR"), weighed, fraction(value), num(value))
        ),
    ]
    columns = {"Satisfies": chances, "Gets here": reach[:-1], "Stops here": stops, "Adds": terms}
    notes = listing.notes()
    if not value:
        notes.append("Nothing in the list is rated above 0, so the reader never stops and ERR is 0.")
    return Worked(
        listing.name("ERR"),
        value,
        ERR,
        steps,
        listing.table({heading: list(map(plain, values)) for heading, values in columns.items()}),
        listing.convention(f"top rating {plain(top)}"),
        notes,
        {"Never stops": float(reach[-1])},
        listing.labels,
        {heading: floats(values) for heading, values in columns.items()},
    )


def _several(lines: list[str]) -> str:
    shown = [f"{{{line}}}" for line in lines[:SPELLED_OUT]] + [r"\ldots"] * (len(lines) > SPELLED_OUT)
    return r", \quad\allowbreak ".join(shown) or "0"
