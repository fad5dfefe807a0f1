"""Converting between the time of a rating and a date.

A time is a number, in whatever unit its file had. It is often seconds or milliseconds since 1970, so 1477915200 and
1477915200000 are both on 2016-10-31. It can also be a plain number, such as a week, which has no date.
"""

from datetime import UTC, datetime

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, quoted

# A time is taken for a date if, in some unit, it falls between these two. Both are in seconds since 1970.
YEAR_1973 = 1e8
YEAR_2100 = 4.1e9
UNITS_PER_SECOND = (1, 10**3, 10**6, 10**9)  # seconds, milliseconds, microseconds and nanoseconds


def time_as_date(time: float) -> str:
    """Return a time as a date, or as the plain number if it cannot be a date."""
    units = _units_per_second(time)
    if units is None:
        return f"{time:.15g}"  # up to 15 digits, and 12.0 is written as 12
    return f"{pd.Timestamp(time / units, unit='s'):%Y-%m-%d}"


def date_as_time(date: str | float, times: Floats) -> float:
    """Return a date as a number in the same unit as these times. A number is taken to be in that unit already."""
    if not isinstance(date, str):
        return date
    try:
        moment = datetime.fromisoformat(date.strip())
    except ValueError:
        fix = 'Write the year, the month and the day, as in "2022-01-31".'
        raise InputError(f"date is {quoted(date)}, which cannot be read as a date. {fix}") from None
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=UTC)

    units = _units_per_second(float(np.median(times)))
    if units is None:
        span = f"The times are plain numbers from {times.min():.15g} to {times.max():.15g}, not dates"
        raise InputError(f"{span}. Give date as a number in that range, without quotation marks.")
    return moment.timestamp() * units


def _units_per_second(time: float) -> int | None:
    """Return 1 for a time in seconds since 1970, 1,000 for one in milliseconds, and so on. None if it is no date."""
    for units in UNITS_PER_SECOND:
        if YEAR_1973 <= time / units <= YEAR_2100:
            return units
    return None
