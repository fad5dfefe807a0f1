"""The parts of a room's boards. web/room-inputs.js and web/room-results.js draw them."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median

from pages.kit.board import drawing
from pages.kit.board.part import Part
from recsys_core.room.poll import PollTally, Verdict
from recsys_core.room.survey import Survey
from recsys_core.worked import result

BINS = 24
LOOKS = "green", "orange", "grey"  # right, explained by a slip, and neither
MOST_SLIPS = 5


def badge(is_known: bool) -> Part:
    return Part("badge", "badge", {"known": is_known})


def words(name: str, text: str, lead: str = "") -> Part:
    """Plain text, after its `lead` in bold."""
    return Part("sentence", name, {"lead": lead, "text": text})


def entry(do: str, label: str, button: str, text: str, number: int = 0, hint: str = "") -> Part:
    """A box with its button. With the `number` of a question, it is for an answer, and empty for the next."""
    data = {"do": do, "label": label, "button": button, "text": text, "number": number, "hint": hint}
    return Part("entry", f"{do}-{number}", data)


def stars(number: int, items: Sequence[str], own: Sequence[int]) -> Part:
    return Part("ballot", f"rate-{number}", {"number": number, "items": list(zip(items, own))})


def progress(done: int, members: int, words: str) -> Part:
    return Part("turnout", "turnout", {"done": done, "share": done / max(members, 1), "words": words})


def matrix(survey: Survey) -> Part:
    """A line for each item, and a column for each student."""
    lines, rows = [], survey.rows
    for place, item in enumerate(survey.items):
        given = [row[place] for row in rows.values()]
        mean = f"{fmean(filter(None, given)):.1f}" if any(given) else ""
        lines.append({"item": item, "stars": given, "mean": mean})
    return Part("matrix", "matrix", {"students": list(rows), "lines": lines})


def tally(found: PollTally, own: Verdict | None = None) -> Part:
    """The answers piled up around the true value, and beneath them their groups."""
    right = found.question.value
    unit = (
        min(1, 10 * abs(right)) if found.question.relative_tolerance and right else 1
    )  # so that a small result has room
    gaps = [abs(each.value - right) for each in found.verdicts]
    # One wild answer must not squeeze the others into a single bar.
    fence = max(4 * median(gaps or [0]), 2 * abs(right), unit)
    fence = max([fence, *(gap for gap, each in zip(gaps, found.verdicts) if each.mistakes and gap < 10 * fence)])
    near = [each for gap, each in zip(gaps, found.verdicts) if gap <= min(fence, 50 * max(1, abs(right)))]
    span = [right, *(each.value for each in near)]
    width = drawing.round_step(max(max(span) - min(span), 0.1 * unit) / BINS)

    def place(value: float) -> int:
        """The true value is in the middle of bar 0."""
        return math.floor((value - right) / width + 0.5)

    spare = max(1, (BINS // 2 - place(max(span)) + place(min(span))) // 2)
    places = range(place(min(span)) - spare, place(max(span)) + spare + 1)
    counts = Counter((place(each.value), _look(each)) for each in near)
    bars = [[(look, counts[at, look]) for look in LOOKS if counts[at, look]] for at in places]
    axis = drawing.axis(right + (places[0] - 0.5) * width, right + (places[-1] + 0.5) * width)
    far = len(found.verdicts) - len(near)
    data = {"axis": axis, "bars": bars, "right": right, "label": result(right), "groups": _groups(found)}
    data |= {"own": own.value if own in near and own else None, "far": f"{far} too far off to draw" * bool(far)}
    return Part("tally", "tally", data)


def _look(verdict: Verdict) -> str:
    return LOOKS[0 if verdict.is_right else 1 if verdict.mistakes else 2]


def _groups(found: PollTally) -> list[tuple[str, int, str]]:
    mistakes = list(found.mistakes().items())
    groups = [("green", found.right, "got it right"), *(("orange", n, words) for words, n in mistakes[:MOST_SLIPS])]
    rest = ("orange", sum(n for _, n in mistakes[MOST_SLIPS:]), "made other slips")
    deed = "gave a number that no common slip explains" if found.knows_mistakes else "gave another number"
    others = ("grey", found.unexplained, deed)
    return groups + [group for group in (rest, others) if group[1]]
