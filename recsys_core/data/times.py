"""Times as dates, and dates as times. A time is a number, in whatever unit its file had."""

from datetime import UTC, datetime

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, quoted

YEAR_1973, YEAR_2100 = 1e8, 4.1e9  # in seconds since 1970


def day(time: float) -> str:
    """Return a time as a date, or as the plain number if it cannot be one."""
    ticks = _ticks_in_a_second(time)
    return f"{time:.15g}" if ticks is None else f"{pd.Timestamp(time / ticks, unit='s'):%Y-%m-%d}"


def moment(date: str | float, times: Floats) -> float:
    """Return a date in the unit of these times. A number is taken to be in that unit already."""
    if not isinstance(date, str):
        return date
    try:
        given = datetime.fromisoformat(date.strip())
    except ValueError:
        raise InputError(
            f'date is {quoted(date)}. Write the year, the month and the day, as in "2022-01-31".'
        ) from None
    ticks = _ticks_in_a_second(float(np.median(times)))
    if ticks is None:
        span = f"The times are plain numbers from {times.min():.15g} to {times.max():.15g}, not dates"
        raise InputError(f"{span}. Give date as one of those numbers, without quotes.")
    return given.replace(tzinfo=given.tzinfo or UTC).timestamp() * ticks


def _ticks_in_a_second(time: float) -> int | None:
    """Return 1 for a time in seconds since 1970, 1,000 for one in milliseconds, and so on. None if it is neither."""
    return next((ticks for ticks in (1, 10**3, 10**6, 10**9) if YEAR_1973 <= time / ticks <= YEAR_2100), None)
