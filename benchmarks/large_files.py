"""Large files that the limits permit, for measuring the memory that reading takes.

Each function returns the name of a file and its bytes. The same arguments always give the same table.
"""

import bz2
import gzip
import io
import zipfile

import numpy as np
import pandas as pd
from numpy.typing import NDArray

NamedFile = tuple[str, bytes]

RATINGS_PER_USER = 100
ITEMS = 20_000
WORDS_PER_REVIEW = 170
VOCABULARY = 32  # so few different words make the reviews shrink to about a fifth when they are compressed
LONGEST_CELL = 32_767  # characters, in Excel

_SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def long_table(ratings: int = 1_000_000, seed: int = 0) -> NamedFile:
    """Return an ordinary CSV file with a row for each rating: the user, the item, the rating and its time."""
    return "ratings.csv", _random_ratings(ratings, seed).to_csv(index=False, lineterminator="\n").encode()


def nearly_empty_matrix(users: int = 10_000, items: int = 2_999, seed: int = 0) -> NamedFile:
    """Return a compressed CSV file of a matrix in which each user has rated one of the first ten items."""
    rng = np.random.default_rng(seed)
    stars = np.zeros((users, items), dtype=np.uint8)
    stars[np.arange(users), np.arange(users) % 10] = rng.integers(1, 6, users)
    return "matrix.csv.bz2", bz2.compress(_matrix_as_csv(stars))


def pivot(users: int = 6_040, items: int = 3_706, ratings: int = 1_000_000, seed: int = 0) -> NamedFile:
    """Return a CSV file of a matrix, by default in the shape of MovieLens 1M, as pandas writes a pivot table."""
    rng = np.random.default_rng(seed)
    stars = np.zeros(users * items, dtype=np.uint8)
    stars[rng.choice(users * items, ratings, replace=False)] = rng.integers(1, 6, ratings)
    return "pivot.csv", _matrix_as_csv(stars.reshape(users, items))


def reviews(ratings: int = 180_000, seed: int = 0, *, as_csv: bool = False) -> NamedFile:
    """Return compressed JSON lines, or CSV, with a long review beside each rating. One review has an emoji."""
    rng = np.random.default_rng(seed)
    letters = list("abcdefghijklmnopqrstuvwxyz")
    words = np.array(["".join(rng.choice(letters, 5)) + " " for _ in range(VOCABULARY)], dtype=bytes)
    chosen = rng.integers(VOCABULARY, size=(ratings, WORDS_PER_REVIEW), dtype=np.uint8)
    texts = ["Well, " + row.tobytes().decode() for row in words[chosen]]
    texts[ratings // 2] += "\N{GRINNING FACE}"
    frame = _random_ratings(ratings, seed).assign(review=np.array(texts, dtype=object))
    if as_csv:
        return "reviews.csv.gz", gzip.compress(frame.to_csv(index=False, lineterminator="\n").encode(), 2, mtime=0)
    lines = frame.to_json(orient="records", lines=True, force_ascii=False)
    return "reviews.jsonl.gz", gzip.compress(lines.encode(), 2, mtime=0)


def workbook_with_a_long_string(ratings: int = 29_000, seed: int = 0) -> NamedFile:
    """Return a workbook whose unused column has the same long text in every row. Like Excel, it stores that once."""
    strings = ["user", "item", "rating", "comment", "long " * (LONGEST_CELL // len("long "))]
    headings = "".join(f'<c r="{letter}1" t="s"><v>{index}</v></c>' for index, letter in enumerate("ABCD"))
    rows = [f'<row r="1">{headings}</row>']
    for row, numbers in enumerate(_random_ratings(ratings, seed).to_numpy().tolist(), start=2):
        cells = "".join(f'<c r="{letter}{row}"><v>{number}</v></c>' for letter, number in zip("ABC", numbers))
        rows.append(f'<row r="{row}">{cells}<c r="D{row}" t="s"><v>4</v></c></row>')
    shared_strings = "".join(f"<si><t>{text}</t></si>" for text in strings)
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"/>',
        "_rels/.rels": _relation("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": _relation("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": (
            f'<workbook xmlns="{_SPREADSHEET}" xmlns:r="{_RELATIONS}">'
            '<sheets><sheet name="Ratings" sheetId="1" r:id="rId1"/></sheets></workbook>'
        ),
        "xl/sharedStrings.xml": f'<sst xmlns="{_SPREADSHEET}">{shared_strings}</sst>',
        "xl/worksheets/sheet1.xml": (
            f'<worksheet xmlns="{_SPREADSHEET}"><sheetData>{"".join(rows)}</sheetData></worksheet>'
        ),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zip_file:
        for name, xml in parts.items():
            zip_file.writestr(zipfile.ZipInfo(name), xml, zipfile.ZIP_DEFLATED)
    return "comments.xlsx", packed.getvalue()


def _random_ratings(count: int, seed: int) -> pd.DataFrame:
    """Return so many ratings with their times. No user rates an item twice."""
    rng = np.random.default_rng(seed)
    users, places = np.divmod(np.arange(count), RATINGS_PER_USER)
    # The items are cut into as many groups as a user has ratings, and each rating is of an item from another group.
    group_size = ITEMS // RATINGS_PER_USER
    items = places * group_size + rng.integers(group_size, size=count)
    stars = rng.integers(1, 6, count)
    times = rng.integers(10**9, 2 * 10**9, count)
    return pd.DataFrame({"user": users + 1, "item": items + 1, "rating": stars, "timestamp": times})


def _matrix_as_csv(stars: NDArray[np.uint8]) -> bytes:
    """Return a matrix of whole stars as CSV, with a row for each user. A 0 becomes an empty cell."""
    cell_texts = np.array(["", "1.0", "2.0", "3.0", "4.0", "5.0"], dtype=object)
    lines = ["user," + ",".join(str(item + 1) for item in range(stars.shape[1]))]
    for user, row in enumerate(stars, start=1):
        lines.append(f"{user}," + ",".join(cell_texts[row]))
    return "\n".join([*lines, ""]).encode()


def _relation(kind: str, target: str) -> str:
    """Return the XML by which one part of a workbook points to another."""
    relation = f'<Relationship Id="rId1" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{relation}</Relationships>'
