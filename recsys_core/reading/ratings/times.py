"""When each rating was given. Only the order matters, so numbers stay as they are and dates become seconds."""

import re
import warnings
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, quoted
from recsys_core.reading.values import as_floats

_DAY_AND_MONTH = r"^(\d\d?)([-/.])(\d\d?)[-/.]\d\d"
_USE = "Write times as numbers, or as dates such as 2016-10-31 18:05."


def read_times(given: Any) -> Floats:
    """NaN for an empty cell. A date without a zone is taken as UTC."""
    if given.dtype.kind == "S":  # as the reader holds a column of long numbers
        try:
            given = as_floats(given)
        except ValueError:
            given = np.strings.decode(given, "utf-8")
    column = pd.Series(given)
    if pd.api.types.is_numeric_dtype(column):
        return _finite(column)
    if pd.api.types.is_datetime64_any_dtype(column):
        return _seconds(pd.to_datetime(column, utc=True))
    codes, distinct = pd.factorize(column.astype(str) if column.dtype == object else column)
    cells = pd.Series(distinct).astype(str).str.strip()
    cells = cells[~cells.isin(("", "NA", "NaN", "NaT", "NULL", "null", "nan", "None", "<NA>"))]
    times = np.full(len(distinct) + 1, np.nan)  # the last is for the code -1, of a missing value
    times[cells.index] = _from_text(cells)
    if len(unread := cells[np.isnan(times[cells.index])]):
        raise InputError(f"The time {quoted(unread.iloc[0])} cannot be read. {_USE}")
    return np.asarray(times[codes])


def _from_text(cells: pd.Series) -> Floats:
    first = next(iter(cells), "0")
    if re.fullmatch(r"-?\d+([.,]\d+)?(e\+?\d+)?", first, re.IGNORECASE):
        return _finite(pd.to_numeric(cells.str.replace(",", "."), errors="coerce"))
    if not re.search(r"\d{4}|\d[/.]\d\d?[/.]\d\d", first):  # a time of day alone, or 16-10-31
        raise InputError(f"The time {quoted(first)} does not show its year. {_USE}")
    form = "ISO8601" if re.match(r"\d{4}-", first) else None
    day_first = bool(re.match(_DAY_AND_MONTH, first)) and _is_day_first(cells)
    with warnings.catch_warnings(action="ignore"):  # that the format had to be guessed
        return _seconds(pd.to_datetime(cells, format=form, dayfirst=day_first, utc=True, errors="coerce"))


def _is_day_first(cells: pd.Series) -> bool:
    """Dates with dots always are. Otherwise a day after the 12th has to show it."""
    found = cells.str[:8].drop_duplicates().str.extract(_DAY_AND_MONTH).dropna()
    one, other = found[0].astype(int), found[2].astype(int)
    if max(one.max(), other.max()) <= 12 and found[1].iloc[0] != "." and (one != other).any():
        raise InputError(
            f"In dates such as {quoted(cells.iloc[0])}, either the day or the month could be first. {_USE}"
        )
    return bool(other.max() <= 12)


def _seconds(dates: pd.Series) -> Floats:
    return _finite((dates - pd.Timestamp(0, unit="s", tz="UTC")).dt.total_seconds())


def _finite(numbers: pd.Series) -> Floats:
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)
