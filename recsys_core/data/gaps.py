"""Which of a table's values are ratings, and which are marks for "not seen" or slips of the finger."""

from dataclasses import replace

import numpy as np

from recsys_core.data.reading import layouts
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.reading.values import CODES
from recsys_core.data.scale import Scale, strays
from recsys_core.messages import InputError, Unsettled, counted, shown


def ratings_in(reading: Reading, highest: float) -> Entries:
    """No rating up to `highest` is taken for a slip."""
    found, options = layouts.read(reading), reading.options
    if np.isnan(found.value).all() and options.likes:
        reading.note("Every row is taken as a like, with the rating 1.")
        found = replace(found, value=np.ones(len(found.value)))
    elif np.isnan(found.value).all() and reading.layout == "lists":
        raise Unsettled("It lists items for each user, with no ratings. Set likes=True to count each.", "likes", [True])
    found = layouts.checked(reading, found)
    if reading.layout == "trec":
        if found.value.min() < 0:
            reading.note("Negative grades count as 0.")
        return replace(found, value=found.value.clip(0))
    keeps_all = options.unseen is not None and not options.unseen
    if not (keeps_all or reading.table.is_frame):
        found = _without_codes(reading, found)
    found = _settle_zeros(reading, found)
    if options.scale:
        _check_scale(reading, found, Scale(*options.scale))
    return found if options.scale or keeps_all else _without_slips(reading, found, highest)


def _without_codes(reading: Reading, found: Entries) -> Entries:
    """A number such as -1 or 99 that stands far from all the others marks a gap."""
    is_code = np.isin(found.value, CODES)
    rest = found.value[~is_code]
    if not is_code.any() or not len(rest) or abs(rest[~strays(rest)]).max() > 10:
        return found
    if rest.min() < 0 or rest.max() <= 2:
        is_code &= found.value != -1
    for code, count in zip(*np.unique(found.value[is_code], return_counts=True)):
        dropped = f"Dropped {counted(int(count), 'rating')} of {code:g}, taken to mean not seen"
        reading.note(f"{dropped}. Set unseen to an empty list to keep them.")
    return found.where(~is_code)


def _settle_zeros(reading: Reading, found: Entries) -> Entries:
    """A matrix with no other mark for "not seen" usually uses 0, as Goodreads does. Elsewhere, 0 is a rating."""
    if not (zeros := int((found.value == 0).sum())):
        return found
    if (is_mark := reading.options.zero_is_unseen) is None:
        is_mark = (reading.is_dense or reading.layout == "one-person") and found.value.min() == 0 < found.value.max()
    fate = "taken as not seen, and dropped" if is_mark else "kept, since 0 may be a real rating"
    is_doubtful = reading.is_matrix and reading.options.zero_is_unseen is None and 5 * zeros > len(found.value)
    if is_mark or not reading.table.is_frame:
        (reading.warn if is_doubtful and not is_mark else reading.note)(
            f"{counted(zeros, 'value')} of 0: {fate}. Set zero_is_unseen to change that."
        )
    return found.where(found.value != 0) if is_mark else found


def _check_scale(reading: Reading, found: Entries, scale: Scale) -> None:
    if len(off := np.flatnonzero((found.value < scale.low) | (found.value > scale.high))):
        first = f"{reading.table.place(found.row[off[0]])} has the rating {found.value[off[0]]:g}"
        raise InputError(f"{first}, which does not fit a scale of {scale}. Correct it, or set scale wider.")


def _without_slips(reading: Reading, found: Entries, highest: float) -> Entries:
    """One would otherwise set the scale, and with it what is relevant."""
    is_slip = strays(found.value) & ((found.value < 0) | (found.value > highest))
    if slips := np.flatnonzero(is_slip).tolist():
        listed = ", ".join(
            f"{found.value[i]:g} at {reading.table.place(found.row[i]).lower()} for {shown(found.item[i])}"
            for i in slips[:10]
        )
        off = f"{counted(len(slips), 'rating')} off the scale of {Scale.detect(found.value[~is_slip])}"
        which = f"{off} that the others keep to: {listed}{' and more' if len(slips) > 10 else ''}"
        if reading.table.is_frame:  # which a program made, and can mend
            reading.warn(f"Check {which}. Until it is corrected, it stretches the scale.")
            return found
        reading.warn(f"Left out {which}. Correct what was mistyped, or set scale to keep it.")
    return found.where(~is_slip)
