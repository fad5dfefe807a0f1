"""Reading the column that says when each rating was given.

Only the order of the times matters. So numbers stay as they are, whatever their unit, and dates become seconds since
1970. Dates such as 01/02/2024 are refused if nothing shows whether the day or the month comes first.
"""

import re
import warnings
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import InputError, quoted
from recsys_core.reading.cells import Cells, CodedCells
from recsys_core.reading.values import as_floats

MONTHS = 12
ROWS_AT_ONCE = 50_000  # Parsing makes several copies of each text, so a long column is parsed in parts

_NO_TIME = ("", "NA", "NaN", "NaT", "NULL", "null", "nan", "None", "<NA>")
_NUMBER = re.compile(r"-?\d+([.,]\d+)?(e\+?\d+)?", re.IGNORECASE)  # "964982703", "45123,5" or "9.6e+08"
# A time of day alone does not match this. Nor does 16-10-31, in which the year could be at either end.
_WITH_A_YEAR = re.compile(
    r"""
    \d{4}                        # a year of four digits
    | \d [/.] \d\d? [/.] \d\d    # or a date with slashes or dots, such as 31/10/16
    """,
    re.VERBOSE,
)
_YEAR_FIRST = re.compile(r"\d{4}-")  # the start of "2016-10-31"
# The start of a date such as "31/10/2016".
_YEAR_LAST = re.compile(
    r"""
    ^ (?P<first> \d\d?)      # the day or the month
    (?P<separator> [-/.])
    (?P<second> \d\d?)       # the month or the day
    [-/.] \d\d               # the first two digits of the year
    """,
    re.VERBOSE,
)
_ADVICE = "Write the times as numbers, or as dates such as 2016-10-31 18:05."


def read_times(cells: Cells) -> Floats:
    """Return each cell's time as a number, with NaN for an empty cell. A date without a time zone is taken as UTC."""
    if isinstance(cells, CodedCells):
        return _times_in_text(cells) if cells.dtype == object else _finite_or_nan(pd.Series(np.asarray(cells)))
    if cells.dtype.kind == "S":  # bytes, which is how the file reader holds a column of long numbers
        try:
            times = as_floats(cells)
            times[np.isinf(times)] = np.nan
            return times
        except ValueError:
            cells = np.strings.decode(cells, "utf-8")
    column = pd.Series(cells, copy=False)
    if pd.api.types.is_numeric_dtype(column):
        return _finite_or_nan(column)
    if pd.api.types.is_datetime64_any_dtype(column):
        return _seconds(pd.to_datetime(column, utc=True))
    return _times_in_text(column.array)


def _times_in_text(cells: Cells) -> Floats:
    """Return the times in a column of text. The first text shows which form they all have."""
    example = next((texts.iloc[0] for _, texts in _parts(cells) if len(texts)), None)
    if example is None:
        return np.full(len(cells), np.nan)
    is_number = bool(_NUMBER.fullmatch(example))
    if not is_number and not _WITH_A_YEAR.search(example):
        raise InputError(f"The time {quoted(example)} does not show clearly which year it is in. {_ADVICE}")
    is_day_first = bool(_YEAR_LAST.match(example)) and _is_day_first(example, (texts for _, texts in _parts(cells)))

    times_by_part = []
    for codes, texts in _parts(cells):
        parsed = _parse_numbers(texts) if is_number else _parse_dates(texts, example, is_day_first)
        unreadable = texts[np.isnan(parsed)]
        if len(unreadable):
            raise InputError(f"The time {quoted(unreadable.iloc[0])} cannot be read. {_ADVICE}")
        times = np.full(codes.max() + 2, np.nan)  # the extra NaN at the end is for the code -1, of a missing value
        times[texts.index] = parsed
        times_by_part.append(times[codes])
    return np.concatenate(times_by_part)


def _parts(cells: Cells) -> Iterator[tuple[Ints, pd.Series]]:
    """Yield each part of a column as codes and distinct texts, so that its cell i reads `texts[codes[i]]`.

    The texts that mean "no time" are left out. `texts.index` still gives the code of each other text.
    """
    for start in range(0, len(cells), ROWS_AT_ONCE):
        part = cells[start : start + ROWS_AT_ONCE]
        column = pd.Series(np.asarray(part) if isinstance(part, CodedCells) else part)
        if column.dtype == object:
            column = column.astype(str)
        codes, distinct = pd.factorize(column)
        texts = pd.Series(distinct).astype(str).str.strip()
        yield codes, texts[~texts.isin(_NO_TIME)]


def _parse_numbers(texts: pd.Series) -> Floats:
    """Return the number in each text, or NaN if it cannot be read."""
    return _finite_or_nan(pd.to_numeric(texts.str.replace(",", "."), errors="coerce"))


def _parse_dates(texts: pd.Series, example: str, is_day_first: bool) -> Floats:
    """Return the time in each text, or NaN if it is not a date in the form of the example."""
    date_format = "ISO8601" if _YEAR_FIRST.match(example) else None
    example_first = pd.Series([example, *texts.tolist()], dtype=object)  # pandas guesses a format from the first text
    with warnings.catch_warnings(action="ignore"):  # pandas warns when it has to guess the format
        dates = pd.to_datetime(example_first, format=date_format, dayfirst=is_day_first, utc=True, errors="coerce")
        return _seconds(dates)[1:]


def _is_day_first(example: str, parts: Iterable[pd.Series]) -> bool:
    """Return whether the day comes before the month in dates such as 31/10/2016. Raise InputError if either could.

    A number above 12 must be the day, and so shows the order. If there is none, dates with dots have the day first.
    So do dates such as 05/05/2016, where the order does not matter.
    """
    starts = pd.concat([dates.str[: len("31/10/20")].drop_duplicates() for dates in parts])
    fields = starts.str.extract(_YEAR_LAST.pattern, flags=re.VERBOSE).dropna()  # a column for each named group
    first = fields["first"].astype(int)
    second = fields["second"].astype(int)

    either_could_be_the_month = first.max() <= MONTHS and second.max() <= MONTHS
    has_dots = fields["separator"].iloc[0] == "."
    is_ambiguous = either_could_be_the_month and not has_dots
    order_matters = (first != second).any()
    if is_ambiguous and order_matters:
        raise InputError(f"In dates such as {quoted(example)}, either the day or the month could be first. {_ADVICE}")
    second_could_be_the_month = second.max() <= MONTHS
    return bool(second_could_be_the_month)


def _seconds(dates: pd.Series) -> Floats:
    """Return the dates as seconds since 1970."""
    since_1970 = dates - pd.Timestamp(0, unit="s", tz="UTC")
    return _finite_or_nan(since_1970.dt.total_seconds())


def _finite_or_nan(numbers: pd.Series) -> Floats:
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)
