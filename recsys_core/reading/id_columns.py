"""Reading a whole column of user ids or item ids.

Ids are text. Differences that a person cannot see are removed, so "Bob" and "Bob " are one user. Others stay, so "Bob"
and "bob" are two. In each function, `noun` is "user" or "item", and messages for the person are added to `notes`.
"""

import re
import unicodedata

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.messages import InputError, quoted

MAX_IDS_CHECKED = 10_000

_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d\d")  # a spreadsheet saves the ISBN 9780441172719 as 9.78E+12
_WHOLE_NUMBER = re.compile(r"\d*(\.0)?")  # "12", "12.0" or an empty cell


def read_ids(coded: tuple[Ints, list[str]], noun: str, notes: list[str]) -> pd.Categorical:
    """Return the id in each cell of a column. Ids that differ only in spacing or in how an accent is stored are merged.

    `coded` is the column as codes and distinct texts, so that cell i reads `texts[codes[i]]`. The result, a pandas
    Categorical, is stored in the same way: each distinct id once, and a code for each cell.
    """
    codes, texts = coded
    cleaned = cleaned_ids(texts, noun, notes)
    # factorize numbers the distinct values: ["Bob", "Ann", "Bob"] gives [0, 1, 0] and ["Bob", "Ann"].
    merged_codes, ids = pd.factorize(np.array(cleaned, dtype=object))
    if len(ids) < len(texts):
        first_merged = pd.Index(merged_codes).duplicated().argmax()  # the position of the first repeat
        if example := cleaned[first_merged]:
            difference = "differ only in spaces, in a final .0, or in how an accent is stored"
            notes.append(f"Some {noun} ids {difference}, such as {quoted(example)}. They were merged.")

    not_numbers = [text for text in cleaned[:MAX_IDS_CHECKED] if not text.isdecimal()]
    _refuse_rounded_ids(not_numbers, noun)
    _note_similar_ids(not_numbers, noun, notes)
    return pd.Categorical.from_codes(merged_codes[codes], pd.Index(ids, dtype=object), validate=False)


def cleaned_ids(texts: list[str], noun: str, notes: list[str]) -> list[str]:
    """Return the ids trimmed, and without the ending .0 that whole numbers get in a column of floats."""
    # Unicode can store "é" as one character, or as "e" and an accent. The form "NFC" always uses the first way.
    cleaned = [unicodedata.normalize("NFC", text.strip().replace("\N{NO-BREAK SPACE}", " ")) for text in texts]
    some_end_in_zero = ".0\n" in "\n".join(cleaned) + "\n"  # one search is quicker than one for each id
    if some_end_in_zero and all(_WHOLE_NUMBER.fullmatch(text) for text in cleaned):
        notes.append(f"The {noun} ids are whole numbers, so the .0 at their end was removed.")
        return [text.removesuffix(".0") for text in cleaned]
    return cleaned


def _refuse_rounded_ids(ids: list[str], noun: str) -> None:
    """Raise InputError if a spreadsheet has rounded a long id, as if it were a number."""
    for text in ids:
        if _ROUNDED_ID.fullmatch(text):
            raise InputError(
                f"A spreadsheet has rounded the {noun} id {quoted(text)}, so different {noun}s may now have the same "
                "id. "
                "Use the original file, or save that column as text."
            )


def _note_similar_ids(ids: list[str], noun: str, notes: list[str]) -> None:
    """Add a note if two ids differ only in their capitals, or in the width of their letters."""
    first_spelling: dict[str, str] = {}
    for text in ids:
        folded = unicodedata.normalize("NFKC", text).casefold()  # ordinary width, and lower case
        if folded not in first_spelling:
            first_spelling[folded] = text
        elif first_spelling[folded] != text:
            difference = "differ only in capital letters, or in the width of their characters"
            notes.append(f"Some {noun} ids {difference}, such as {quoted(text)}. They are kept as different {noun}s.")
            return
