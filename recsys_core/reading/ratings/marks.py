"""Which of a table's numbers are ratings, and which are marks for "not rated" or typing mistakes."""

from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.ratings import scales
from recsys_core.reading.table import MAX_MARKS
from recsys_core.reading.values import MISSING_CODES

FEWEST_TO_SHOW_A_SCALE = 6
MOST_UNNAMED = 1_000  # past this, numbers in a column with no telling heading are ids, unless they look like counts
MANY_ZEROS = 1 / 5
BEYOND_CHANCE = 2.5  # standard deviations


@dataclass(frozen=True)
class KnownScale:
    """What the caller knows of the scale, and so need not be asked."""

    top: float = 0  # no rating up to it is doubted
    zero_is_a_grade: bool = False


def without_marks(reading: Reading, found: Entries, known: KnownScale) -> Entries:
    """Return the entries that are ratings."""
    if reading.layout == "trec":
        if found.value.min() < 0:
            reading.note("Negative grades count as 0.")
        return replace(found, value=found.value.clip(0))
    keeps_all = reading.options.unseen is not None and not reading.options.unseen
    stated = scales.stated(reading)
    if not keeps_all:
        found = _without_codes(reading, found, reading.options.scale)
    if not stated:
        _refuse_ids_as_ratings(reading, found.value)
    found = _settle_zeros(reading, found, known)
    if not len(found.value):
        raise refuse("Every rating is 0, which is taken as not rated. Give some other ratings.", "zero_is_unseen")
    if stated:
        _check_scale(reading, found, *stated)
    elif not (keeps_all or scales.is_headed_as_counts(reading)):
        found = _settle_strays(reading, found, known.top)
    return found


def _without_codes(reading: Reading, found: Entries, scale: tuple[float, float] | None) -> Entries:
    """Drop -1, 99 and the like, where they stand far from all the ratings and outside any scale that was given."""
    is_code = np.isin(found.value, MISSING_CODES)
    rest = found.value[~is_code]
    if not is_code.any() or not len(rest):
        return found
    rest = rest[~_strays(rest)[0]]
    is_far = np.abs(found.value) > 4 * np.abs(rest).max()
    is_lone_negative = (found.value < 0) & (rest.min() >= 0) & (rest.max() > 2)  # beside 0 and 1, -1 is a dislike
    is_code &= is_lone_negative if scales.is_headed_as_counts(reading) else is_far | is_lone_negative
    if scale:
        is_code &= (found.value < scale[0]) | (found.value > scale[1])
    for code, count in zip(*np.unique(found.value[is_code], return_counts=True)):
        reading.note(f"Dropped {counted(int(count), 'rating')} of {code:g}, taken to mean not rated.")
        reading.gap_marks.append(f"{code:g}")
    return found.where(~is_code)


def _refuse_ids_as_ratings(reading: Reading, values: Floats) -> None:
    if not (reading.is_matrix or reading.is_value_unnamed):
        return
    values = values[~_strays(values)[0]]
    top = np.abs(values).max()
    seems = f"Its ratings would run to {top:,.12g}, so they seem to be ids or other numbers."
    fix = "Head its columns user, item and rating."
    if reading.is_matrix and top > MAX_MARKS and not reading.options.layout:
        raise refuse(f"{seems} {fix}", "layout", "scale")
    if not reading.is_matrix and top > MOST_UNNAMED and not scales.look_like_counts(values):
        raise refuse(f"{seems} {fix}", "rating")


def _settle_zeros(reading: Reading, found: Entries, known: KnownScale) -> Entries:
    is_zero = found.value == 0
    if not is_zero.any():
        return found
    are_marks = reading.options.zero_is_unseen
    if are_marks is None:
        are_marks = _zeros_are_marks(reading, found.value, known)
    if not are_marks:
        return found
    reading.note(f"Dropped {counted(int(is_zero.sum()), 'value')} of 0, taken to mean not rated.")
    reading.gap_marks.append("0")
    return found.where(~is_zero)


def _zeros_are_marks(reading: Reading, values: Floats, known: KnownScale) -> bool:
    """A matrix with no other mark for "not rated" uses 0, as Goodreads does. Elsewhere 0 is a rating, or a question."""
    zeros = int(np.sum(values == 0))
    if zeros == len(values):
        return False
    if (reading.is_dense or reading.layout == "one-person") and values.min() == 0:
        return True
    if reading.is_matrix:
        is_doubtful = zeros > MANY_ZEROS * len(values) or (zeros > reading.gaps and values.min() == 0)
        if values.min() == 0 and values.max() == 1:  # likes and dislikes, if the gaps are no accident
            is_doubtful = zeros > 2 * reading.gaps
    else:
        is_doubtful = _zeros_crowd_the_scale(reading, values, zeros)
    if is_doubtful and not known.zero_is_a_grade:
        raise ask(
            f"{zeros:,} of the {len(values):,} values are 0.",
            "What does a zero mean?",
            choice("0 means not rated", zero_is_unseen=True),
            choice("0 is a real rating", zero_is_unseen=False),
        )
    return False


def _zeros_crowd_the_scale(reading: Reading, values: Floats, zeros: int) -> bool:
    """Return whether 0 is far commoner than the other low ratings. Among grades of relevance, it should be."""
    are_grades = values.max() <= scales.TOP_GRADE or scales.is_headed_as_grades(reading)
    if are_grades or values.min() < 0 or scales.is_headed_as_counts(reading):
        return False
    low = int(np.sum((values > 0) & (values <= values.max() / 4)))
    return zeros > 2 * low and zeros - low > BEYOND_CHANCE * (zeros + low) ** 0.5


def _check_scale(reading: Reading, found: Entries, low: float, high: float) -> None:
    is_off = (found.value < low) | (found.value > high)
    if not is_off.any():
        return
    first = int(is_off.argmax())
    place = f"{reading.table.place(found.row[first])} has the rating {found.value[first]:g}"
    raise ask(
        f"{place}, which does not fit a scale of {low:g} to {high:g}.",
        "What are the values outside that scale?",
        choice("Codes for not rated, or mistakes: leave them out", unseen=_with_marks(reading, found.value[is_off])),
        choice("Ratings, on a wider scale", scale=scales.usual_ends(found.value)),
    )


def _settle_strays(reading: Reading, found: Entries, known_top: float) -> Entries:
    """Leave out values such as 45, which no scale near five stars has. Ask about those such as 6 or 9."""
    is_stray, top = _strays(found.value)
    is_stray &= (found.value < 0) | (found.value > known_top)
    if not is_stray.any():
        return found
    strays = np.flatnonzero(is_stray)
    if (np.abs(found.value[is_stray]) > 2 * top).all():
        count = counted(len(strays), "value")
        reading.note_loss(f"Left out {count} far off the scale of 0 to {top}: {_listed(reading, found, strays)}.")
        return found.where(~is_stray)
    raise _stray_question(reading, found, strays, top)


def _listed(reading: Reading, found: Entries, entries: Ints, most: int = 10) -> str:
    """Return entries as in "9 at line 2 for 'Alien'"."""
    each = (
        f"{found.value[i]:g} at {reading.table.place(found.row[i]).lower()} for {quoted(found.item[i])}"
        for i in entries[:most]
    )
    return ", ".join(each) + (f", and {len(entries) - most:,} more" if len(entries) > most else "")


def _stray_question(reading: Reading, found: Entries, strays: Ints, top: int) -> InputError:
    low, high = scales.usual_ends(found.value)
    choices = [
        choice("Codes for not rated, or mistakes: leave them out", unseen=_with_marks(reading, found.value[strays])),
        choice(f"Ratings, on a scale of {low:g} to {high:g}", scale=(low, high)),
    ]
    if found.value.max() == 6 and low == 0:
        choices.append(choice("Ratings, on a scale of 0 to 6", scale=(0, 6)))
    evidence = f"Most values fit a scale of 0 to {top}, but these do not: {_listed(reading, found, strays, 3)}."
    return ask(evidence, "What are those values?", *choices)


def _with_marks(reading: Reading, values: Floats) -> list[str | float]:
    """Return the switch `unseen` with these values added to it."""
    return [*(reading.options.unseen or ()), *(f"{value:.12g}" for value in np.unique(values))]


def _strays(values: Floats) -> tuple[Flags, int]:
    """Return the values that lie off a usual scale that all the rest fill, and the top of that scale."""
    for top in scales.USUAL_TOPS[1:]:
        is_off = (values > top) | (values < 0)
        if not is_off.any():
            break
        rest, off = values[~is_off], values[is_off]
        fill_the_scale = (rest > 0).any() and np.median(rest[rest > 0]) >= 0.4 * top  # counts would crowd at the bottom
        if fill_the_scale and any(rule(off, rest, top) for rule in (_are_few, _are_one_mark, _are_two_marks)):
            return is_off, top
    return np.zeros(len(values), dtype=bool), 0


def _are_few(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether there are few enough to be mistakes. The allowance grows slowly with the table."""
    count, high = len(off) + len(rest), np.sum(rest >= 0.8 * top)
    if (off > 2 * top).all():
        return bool(len(off) <= min(2 + count**0.5 / 3, high, count / 5))
    if top in (7, 20):  # rare scales, whose strays are more likely the top of 10 or 100
        return False
    return bool(len(off) <= min(1 + count**0.5 / 4, high / 2, count / 8))


def _are_one_mark(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether they are all one number that the scale's next steps do not lead up to, as 9 is after 1 to 5."""
    if np.ptp(off) or len(rest) < FEWEST_TO_SHOW_A_SCALE or not np.ptp(rest):
        return False
    if top in (7, 20):
        return len(off) > 2 and off[0] > top + 1
    return off[0] < 0 or len(off) > 1 or off[0] <= 2 * top


def _are_two_marks(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether they are two numbers that recur beyond a gap, as 8 and 9 do in a survey of 1 to 5."""
    marks, counts = np.unique(off, return_counts=True)
    is_beyond_a_gap = marks[0] > top + 2 and rest.max() == top
    return bool(len(marks) == 2 and counts.min() > 1 and is_beyond_a_gap and len(rest) > len(off) and np.ptp(rest))
