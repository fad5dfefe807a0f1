"""Finding strays: the few values that lie off the scale which all the other ratings fill.

Suppose that nearly all ratings run from 1 to 5. A 45 is then a typing mistake, and is left out with a note. A 6 or a 9
may be a mistake, a mark for "not rated" or a rating out of 10, so the reader asks. Either way, one odd value must not
silently turn the scale into a wider one, since that would change which items count as relevant.
"""

import math

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.messages import counted, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import Choice, ReadError, ask, choice
from recsys_core.reading.ratings import scales

STAR_TOPS = scales.USUAL_TOPS[1:]  # the top of each usual scale, except that of likes and dislikes
RARE_TOPS = (7, 20)  # a value above one of these is more likely on a scale to 10 or 100 than a stray
SIX_POINT_TOP = 6

# These three are in proportion to the top of a scale.
MIN_MEDIAN = 0.4  # ratings that fill the scale have at least this median. Counts would crowd at the bottom
HIGH_RATING = 0.8
FAR_OFF = 2

MIN_USES_ON_A_RARE_SCALE = 3  # of a mark
GAP_BEFORE_TWO_MARKS = 2  # steps of the scale that nobody used
MAX_LISTED_IN_A_NOTE = 10
MAX_LISTED_IN_A_QUESTION = 3


def without_strays(reading: Reading, entries: Entries, known_top: float) -> Entries:
    """Return the entries without their strays, if those are all far off the scale. Otherwise raise a question.

    The caller knows that values from 0 to `known_top` are ratings.
    """
    is_stray, top = _find_strays(entries.value)
    is_stray &= (entries.value < 0) | (entries.value > known_top)
    if not is_stray.any():
        return entries
    strays = np.flatnonzero(is_stray)
    are_far_off = (np.abs(entries.value[strays]) > FAR_OFF * top).all()
    if not are_far_off:
        raise _question(reading, entries, strays, top)
    examples = _describe(reading, entries, strays, MAX_LISTED_IN_A_NOTE)
    reading.note_loss(f"Left out {counted(len(strays), 'value')} far off the scale of 0 to {top}: {examples}.")
    return entries.where(~is_stray)


def values_on_scale(values: Floats) -> Floats:
    """Return the values that are not strays."""
    is_stray, _ = _find_strays(values)
    return values[~is_stray]


def choice_to_leave_out(reading: Reading, values: Floats) -> Choice:
    """Return the answer to a question that leaves these values out, by adding them to the switch `unseen`."""
    unseen = list(reading.options.unseen or ())
    unseen += [f"{value:.12g}" for value in np.unique(values)]
    return choice("Codes for not rated, or mistakes: leave them out", unseen=unseen)


def _find_strays(values: Floats) -> tuple[Flags, int]:
    """Return which values are strays, and the top of the scale that the rest fill. The top is 0 if none is a stray."""
    for top in STAR_TOPS:
        is_off = (values > top) | (values < 0)
        if not is_off.any():
            break
        off = values[is_off]  # the values off this scale
        rest = values[~is_off]  # the values on it
        if not _fill_the_scale(rest, top):
            continue
        if _are_few(off, rest, top) or _are_one_mark(off, rest, top) or _are_two_marks(off, rest, top):
            return is_off, top
    return np.zeros(len(values), dtype=bool), 0


def _fill_the_scale(values: Floats, top: int) -> bool:
    """Return whether the values spread over a scale with this top, and do not crowd at its bottom."""
    positive = values[values > 0]
    return len(positive) > 0 and bool(np.median(positive) >= MIN_MEDIAN * top)


def _are_few(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether the values off the scale are few enough to be mistakes.

    They must be within three limits: a number of mistakes that grows slowly with the table, a share of all the values,
    and a share of the high ratings. The limits are looser for values far off the scale, which no nearby scale has.
    """
    total = len(off) + len(rest)
    high_ratings = int(np.sum(rest >= HIGH_RATING * top))
    if (off > FAR_OFF * top).all():
        plausible_mistakes = 2 + math.sqrt(total) / 3
        share_of_all = total / 5
        share_of_high = float(high_ratings)
    elif top in RARE_TOPS:
        return False
    else:
        plausible_mistakes = 1 + math.sqrt(total) / 4
        share_of_all = total / 8
        share_of_high = high_ratings / 2
    return len(off) <= min(plausible_mistakes, share_of_all, share_of_high)


def _are_one_mark(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether the values off the scale are all one number that means "not rated", as 9 may beside 1 to 5."""
    rest_show_a_scale = len(rest) >= scales.MIN_VALUES_TO_SHOW_A_SCALE and not _are_all_equal(rest)
    if not _are_all_equal(off) or not rest_show_a_scale:
        return False
    mark = float(off[0])
    if top in RARE_TOPS:
        is_next_step = mark <= top + 1
        return len(off) >= MIN_USES_ON_A_RARE_SCALE and not is_next_step
    is_one_far_value = len(off) == 1 and mark > FAR_OFF * top
    return not is_one_far_value


def _are_two_marks(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether the values off the scale are two numbers that recur beyond a gap, as 8 and 9 may beside 1 to 5."""
    marks, counts = np.unique(off, return_counts=True)
    are_two_that_recur = len(marks) == 2 and counts.min() > 1
    are_beyond_a_gap = rest.max() == top and marks[0] > top + GAP_BEFORE_TWO_MARKS
    rest_show_a_scale = len(rest) > len(off) and not _are_all_equal(rest)
    return bool(are_two_that_recur and are_beyond_a_gap and rest_show_a_scale)


def _are_all_equal(values: Floats) -> bool:
    return bool(values.min() == values.max())


def _question(reading: Reading, entries: Entries, strays: Ints, top: int) -> ReadError:
    """Return the question of whether the strays are ratings. `strays` are their indices among the entries."""
    low, high = scales.usual_ends(entries.value)
    choices = [
        choice_to_leave_out(reading, entries.value[strays]),
        choice(f"Ratings, on a scale of {low:g} to {high:g}", scale=(low, high)),
    ]
    if low == 0 and entries.value.max() == SIX_POINT_TOP:
        choices.append(choice(f"Ratings, on a scale of 0 to {SIX_POINT_TOP}", scale=(0, SIX_POINT_TOP)))
    examples = _describe(reading, entries, strays, MAX_LISTED_IN_A_QUESTION)
    evidence = f"Most values fit a scale of 0 to {top}, but these do not: {examples}."
    return ask(evidence, "What are those values?", *choices)


def _describe(reading: Reading, entries: Entries, strays: Ints, max_listed: int) -> str:
    """Return the first strays in words, as in "9 at line 2 for 'Alien', and 4 more"."""
    phrases = []
    for index in strays[:max_listed]:
        place = reading.table.place(entries.row[index]).lower()
        phrases.append(f"{entries.value[index]:g} at {place} for {quoted(entries.item[index])}")
    if len(strays) > max_listed:
        phrases.append(f"and {len(strays) - max_listed:,} more")
    return ", ".join(phrases)
