"""What a cell or a heading means. Cleaning works on a column's distinct values, never row by row."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data.reading.table import Cells
from recsys_core.messages import InputError, counted, shown

# Headings, in lower case without spaces or signs, best first.
ROLES = {
    "user": "userid user uid customerid customer reviewerid reviewer memberid member studentid student personid "
    "person respondentid respondent participantid participant rater username queryid query qid topic "
    "visitorid viewer benutzer nutzer utilisateur usuario",
    "item": "itemid item iid movieid movie filmid film productid product bookid book isbn asin parentasin songid "
    "song trackid track artistid artist animeid gameid game jokeid joke businessid docid doc docno document "
    "movietitle title artikel produkt article pelicula",
    "rating": "rating ratings actual actualrating truerating true truth ytrue groundtruth target y gold observed rui "
    "rate stars star starrating bookrating userrating overall relevance rel grade label bewertung note nota "
    "vote score value",
    "score": "prediction predicted predictedrating predictedscore pred ypred est estimate estimated score scores",
    "rank": "rank ranking position",
    "title": "title movietitle itemtitle moviename itemname productname name",
    "name": "name yourname fullname firstname nickname whatisyourname",
    "time": "recordeddate "
    "timestamp time date datetime unixtime createdat ts starttime completiontime startdate enddate zeitstempel",
    "serial": "responseid respondent id index unnamed0 rownames no nr",
    "aside": "finished status yearofstudy semester "
    "id index unnamed0 rownames no nr age howoldareyou grade gender year email emailaddress duration "
    "durationinseconds progress responseid score totalscore totalpoints",
}
_NAMES = {role: names.split() for role, names in ROLES.items()}
_UNSEEN = re.compile(
    r"|[-–—?.x_]+|#?n[/.]?a\.?|<na>|nan|null|none|nil|\\n|missing|unseen|unrated|unknown|skip(ped)?"
    r"|no (rating|opinion|answer)"
    r"|(i )?(not|never|ha(ve|s) ?n[o'’]?t|(did|do) ?n[o'’]?t) (yet )?(seen?|watch(ed)?|rated?|read|know|heard)\b.*",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?P<number>[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?)(?P<words> ?(stars?|★|/ ?\d+|[-–:=(] ?[^\W\d].*))?",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T,].*)?|\d{9,13}(\.0)?")
_TOTAL = re.compile("(grand)?(totals?|sum|average|avg|mean|median|count)(ratings?|score|stars)?")
_CODES = (-1, 99, -99, 999, -999)


def find(role: str, headings: Sequence[str]) -> int | None:
    """The column whose heading best names the role."""
    keys = [_key(heading) for heading in headings]
    return next((keys.index(name) for name in _NAMES[role] if name in keys), None)


def names(heading: str, *roles: str) -> bool:
    key = _key(heading)
    return any(key in _NAMES[role] or key.removesuffix("s") in _NAMES[role] for role in roles)


def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(_key(label)))


def number(cell: str) -> float | None:
    """Also "3,5", "4 stars" and "5 - Loved it"."""
    found = _NUMBER.fullmatch(_normal(cell))
    return value if found and math.isfinite(value := float(found["number"].replace(",", "."))) else None


def is_gap(cell: str) -> bool:
    return bool(_UNSEEN.fullmatch(cell.strip()))


def are_times(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(_DATE.fullmatch(cell) for cell in filled)


def numbers(
    cells: Cells, noun: str, where: Callable[[int], str], unseen: Sequence[str] | None, notes: list[str]
) -> Floats:
    """NaN for a gap. `where` names the place of a cell, and `unseen` adds marks for a gap."""
    codes, distinct = pd.factorize(cells)
    marks = {_mark(str(mark)) for mark in unseen or ()}
    if len(distinct) > 1_000 and not marks and (plain := _plain_numbers(distinct)) is not None:
        return np.asarray(plain[codes])
    values, gaps = np.full(len(distinct), np.nan), []
    dressed: dict[bool, str] = {}  # one example with a decimal comma, and one without
    for index, cell in enumerate(distinct):
        if is_gap(cell) or _mark(cell) in marks:
            gaps += [cell] * bool(cell.strip())
        elif (value := number(cell)) is None:
            raise InputError(
                f"{where(int(np.argmax(codes == index)))} has the {noun} {shown(cell)}, which is not a finite number. "
                "Correct it, or list it under unseen if it marks a gap."
            )
        else:
            values[index] = value
            if not re.fullmatch(r"[-+.\deE]*", cell.strip()):
                dressed.setdefault(bool(re.search(r"\d,\d", cell)), f"{shown(cell)} as {value:g}")
    commas = [index for index, cell in enumerate(distinct) if "," in cell and not np.isnan(values[index])]
    if commas and np.nanmax(values) > 100 and all(re.fullmatch(r"\d{1,3},\d{3}", distinct[i].strip()) for i in commas):
        raise InputError(
            f"{where(int(np.argmax(codes == commas[0])))} has the {noun} {shown(distinct[commas[0]])}, whose comma "
            "may mark decimals or thousands. Save the numbers without thousands separators."
        )
    if gaps:
        notes.append(f"Taken to mean no {noun}: {', '.join(map(shown, gaps[:6]))}.")
    notes.extend(f"Read values such as {example}." for example in dressed.values())
    return np.asarray(values[codes])


def without_codes(values: Floats, notes: list[str]) -> Floats:
    """Blanks a number such as -1 or 99 that stands far from all the others, as codes for "not seen" do."""
    is_code = np.isin(values, _CODES)
    rest = values[~is_code & ~np.isnan(values)] if is_code.any() else values[:0]
    if not len(rest) or np.abs(rest).max() > 10:
        return values
    if rest.min() < 0 or rest.max() <= 2:
        is_code &= values != -1
    for code in np.unique(values[is_code]):
        count = counted(int((values == code).sum()), "rating")
        notes.append(f"Dropped {count} of {code:g}, taken to mean not seen. Set unseen to an empty list to keep them.")
    return np.where(is_code, np.nan, values)


def ids(cells: Cells, noun: str, notes: list[str]) -> pd.Categorical:
    """Text, trimmed. Whole numbers that a spreadsheet gave a decimal point lose it again."""
    codes, distinct = pd.factorize(cells)
    cleaned = [unicodedata.normalize("NFC", cell.strip()) for cell in distinct]
    if any(cell.endswith(".0") for cell in cleaned) and all(re.fullmatch(r"\d*(\.0)?", cell) for cell in cleaned):
        cleaned = [cell.removesuffix(".0") for cell in cleaned]
        notes.append(f"The {noun} ids are whole numbers, so their ending .0 was dropped.")
    merged, categories = pd.factorize(np.array(cleaned, dtype=object))
    if len(categories) < len(distinct):
        example = cleaned[pd.Index(merged).duplicated().argmax()]
        notes.extend(
            [f"Merged {noun} ids that differ only in spacing or form, such as {shown(example)}."] * bool(example)
        )
    if len(categories) < 10_000:  # names that people typed, rather than keys from a database
        alike = pd.Index([cell.casefold() for cell in categories], dtype=object).duplicated()
        notes.extend(
            f"Kept apart: {noun}s that differ only in case, such as {shown(c)}." for c in categories[alike][:1]
        )
    return pd.Categorical.from_codes(merged[codes], pd.Index(categories, dtype=object), validate=False)


def _plain_numbers(distinct: Cells) -> Floats | None:
    try:
        values: Floats = distinct.astype(float)
    except ValueError:
        return None
    return values if np.isfinite(values).all() and "_" not in "".join(distinct) else None


def _mark(cell: str) -> str | float:
    """-1 and -1.0 are one mark."""
    return cell.strip().casefold() if (value := number(cell)) is None else value


def _normal(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().replace("\N{MINUS SIGN}", "-")


def _key(heading: str) -> str:
    """Without a RecBole type or a remark in brackets: "user_id:token" and "Rating (1-5)"."""
    bare = re.sub(r":(token|float)(_seq)?$|\(.*\)|\[[\d\W]*\]", "", heading[:200].casefold())
    return re.sub(r"[\W_]", "", bare)
