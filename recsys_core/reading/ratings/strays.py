"""Finding strays: the few values that lie off the scale which all the other ratings fill.

Suppose that nearly all ratings run from 1 to 5. A 45 is then a typing mistake, and is left out with a note. A 6 or a 9
may be a mistake, a mark for "not rated" or a rating out of 10, so the program asks. Either way, one odd value must not
silently turn the scale into a wider one, since that would change which items count as relevant.

The "top" of a scale is its highest rating. Throughout, `off` are the values off a scale, and `rest` are those on it.
"""

import math

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.messages import counted, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import Choice, ReadError, ask, choice
from recsys_core.reading.ratings import scales

STAR_TOPS = scales.USUAL_TOPS[1:]  # 5, 7, 10, 20 and 100: the usual tops, without the 1 of likes and dislikes
RARE_TOPS = (7, 20)  # few scales end here. A higher value is probably a rating out of 10 or 100, and not a stray
SIX_POINT_TOP = 6

# Each of these three is multiplied by the top of a scale.
MIN_MEDIAN = 0.4  # ratings that fill the scale have at least this median. Counts would crowd at the bottom
HIGH_RATING = 0.8  # so out of 5, a rating is high from 4
FAR_OFF = 2  # so out of 5, a value above 10 is far off

MIN_USES_ON_A_RARE_SCALE = 3  # on a scale to 7 or 20, a number must come this often to be taken as a mark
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
    count = counted(len(strays), "value")
    reading.note_loss(
        f"The table has {count} far outside the scale of 0 to {top}: {examples}. Such values are left out."
    )
    return entries.where(~is_stray)


def values_on_scale(values: Floats) -> Floats:
    """Return the values that are not strays."""
    is_stray, _ = _find_strays(values)
    return values[~is_stray]


def choice_to_leave_out(reading: Reading, values: Floats) -> Choice:
    """Return the answer to a question that leaves these values out, by adding them to the switch `unseen`."""
    unseen = list(reading.options.unseen or ())
    unseen += [f"{value:.12g}" for value in np.unique(values)]
    return choice("They mean 'not rated', or are mistakes: leave them out", unseen=unseen)


def _find_strays(values: Floats) -> tuple[Flags, int]:
    """Return which values are strays, and the top of the scale that the rest fill. The top is 0 if none is a stray.

    The scales are tried from the smallest. The values off one are strays if they are few, or are one or two marks.
    """
    for top in STAR_TOPS:
        is_off = (values > top) | (values < 0)
        if not is_off.any():
            break
        off = values[is_off]
        rest = values[~is_off]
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
    and a share of the high ratings. Values that are far off get looser limits, as they cannot be ratings on a slightly
    wider scale. On a scale to 7 or 20, only such values can be mistakes.
    """
    total = len(off) + len(rest)
    high_count = int(np.sum(rest >= HIGH_RATING * top))
    if (off > FAR_OFF * top).all():
        limit_by_size = 2 + math.sqrt(total) / 3
        limit_by_share = total / 5
        limit_by_high_ratings = float(high_count)
    elif top in RARE_TOPS:
        return False
    else:
        limit_by_size = 1 + math.sqrt(total) / 4
        limit_by_share = total / 8
        limit_by_high_ratings = high_count / 2
    return len(off) <= min(limit_by_size, limit_by_share, limit_by_high_ratings)


def _are_one_mark(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether the values off the scale are all one number that may mean "not rated": 9 among 1 to 5, say."""
    rest_show_a_scale = len(rest) >= scales.MIN_VALUES_TO_SHOW_A_SCALE and not _are_all_equal(rest)
    if not _are_all_equal(off) or not rest_show_a_scale:
        return False
    mark = float(off[0])
    if top in RARE_TOPS:
        is_next_step = mark <= top + 1  # an 8 among ratings up to 7 is probably a rating out of 10
        return len(off) >= MIN_USES_ON_A_RARE_SCALE and not is_next_step
    is_one_far_value = len(off) == 1 and mark > FAR_OFF * top  # a single 45 is a typing mistake, and not a mark
    return not is_one_far_value


def _are_two_marks(off: Floats, rest: Floats, top: int) -> bool:
    """Return whether the values off the scale are two numbers that may both be marks: 8 and 9 among 1 to 5, say.

    Each must come more than once, and there must be unused steps, here 6 and 7, between them and the scale.
    """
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
        choice(f"They are ratings, on a scale of {low:g} to {high:g}", scale=(low, high)),
    ]
    if low == 0 and entries.value.max() == SIX_POINT_TOP:
        choices.append(choice(f"They are ratings, on a scale of 0 to {SIX_POINT_TOP}", scale=(0, SIX_POINT_TOP)))
    examples = _describe(reading, entries, strays, MAX_LISTED_IN_A_QUESTION)
    evidence = f"Most values fit a scale of 0 to {top}, but these values do not: {examples}."
    return ask(evidence, "What do these values mean?", *choices)


def _describe(reading: Reading, entries: Entries, strays: Ints, max_listed: int) -> str:
    """Return the first strays in words, as in "9 at line 2 for 'Alien', and 4 more"."""
    phrases = []
    for index in strays[:max_listed]:
        place = reading.table.place(entries.row[index]).lower()
        phrases.append(f"{entries.value[index]:g} at {place} for {quoted(entries.item[index])}")
    if len(strays) > max_listed:
        phrases.append(f"and {len(strays) - max_listed:,} more")
    return ", ".join(phrases)
