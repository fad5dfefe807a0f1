"""A large file is read in pieces, and its cells are kept as codes. Neither may change what is read."""

import gzip
import io
import json
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from benchmarks import large_files
from recsys_core import InputError, read_ratings
from recsys_core.reading.cells import GrowingColumn
from recsys_core.reading.files import archive, delimited, parquet
from recsys_core.reading.files.archive import MEGABYTE, File
from recsys_core.reading.layouts.matrix import grid
from recsys_core.reading.ratings import times
from tests.core.reading.support import choices
from tests.support import triples

ROWS = [(f"u{n % 7}", f"é{n}", n % 5 + 1) for n in range(60)]
REVIEWS = pd.DataFrame(ROWS, columns=["user", "item", "rating"]).assign(review='Good, "very"\n\ngood },{" \U0001f600')
HEADINGS = "user,item,rating,review\n"
TWO_LINES = 'Ann,Up,4,"one\ntwo"\n'


@pytest.fixture
def small_pieces(monkeypatch):
    """Make a small file take as many steps as a large one does."""
    monkeypatch.setattr(archive, "BLOCK_BYTES", 101)
    monkeypatch.setattr(archive, "MAX_PLAIN_BYTES", 500)
    monkeypatch.setattr(delimited, "PIECE_CELLS", 1)
    monkeypatch.setattr(parquet, "MAX_DICTIONARY_BYTES", 300)
    monkeypatch.setattr(parquet, "TEXTS_AT_ONCE", 7)
    monkeypatch.setattr(parquet, "CODES_AT_ONCE", 7)
    monkeypatch.setattr(times, "ROWS_AT_ONCE", 7)
    monkeypatch.setattr(grid, "BLOCK_CELLS", 250)


def wide_matrix():
    """Return the stars of 30 users for 120 items, of which about half are missing."""
    rng = np.random.default_rng(0)
    stars = np.where(rng.random((30, 120)) < 0.5, np.nan, rng.integers(1, 6, (30, 120)))
    users = pd.Index([f"User {n}" for n in range(30)], name="user")
    return pd.DataFrame(stars, users, [f"Film, {n}" for n in range(120)])


def cells_of(matrix):
    return sorted((user, item, value) for (user, item), value in matrix.stack().dropna().items())


def read_with_peak(path):
    """Return the ratings, and the most bytes that Python and numpy held while reading them."""
    read_ratings(path)  # the first reading also loads modules and models
    tracemalloc.start()
    try:
        return read_ratings(path), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_growing_column_gives_back_its_cells():
    parts = [["a", "", "b", "a"], ["", ""], [f"text {n}" for n in range(300)], ["b", "x" * 500, "x" * 500, "a"]]
    column = GrowingColumn(empty="")
    for part in parts:
        column.add_texts(np.array(part, dtype=object))
    expected = [cell for part in parts for cell in part]
    cells = column.cells()
    assert list(cells) == [cells[row] for row in range(len(cells))] == expected
    assert cells[[309, 1, 0, 200]].tolist() == ["a", "", "a", "text 194"]


SAVED = {
    "CSV": lambda frame: frame.to_csv(index=False),
    "CSV from Windows": lambda frame: frame.to_csv(index=False, lineterminator="\r\n").encode("utf-16"),
    "gzip": lambda frame: gzip.compress(frame.to_csv(index=False).encode()),
    "JSON lines": lambda frame: frame.to_json(orient="records", lines=True, force_ascii=False),
    "JSON": lambda frame: frame.to_json(orient="records", indent=1),
    "JSON with columns": lambda frame: frame.to_json(orient="split"),
    "Parquet": lambda frame: frame.to_parquet(row_group_size=25),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_pieces_may_end_inside_a_text(write, small_pieces, save):
    assert triples(read_ratings(write(save(REVIEWS)))) == sorted(ROWS)


def test_a_key_may_first_come_in_a_late_record(write, small_pieces):
    records = REVIEWS.to_dict("records")
    records[50]["title"] = "Alien"
    assert read_ratings(write("\n".join(map(json.dumps, records)))).titles == {"é50": "Alien"}


def test_the_encoding_may_show_only_after_the_first_block(write, small_pieces):
    text = "user,item,rating\n" + "".join(f"Ann,{n},4\n" for n in range(50)) + "Ann,Amélie,5\n"
    for encoding in ("utf-8", "cp1252"):
        assert read_ratings(write(text.encode(encoding))).items[-1] == "Amélie"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEADINGS + TWO_LINES * 40 + "Bob,Up,good,\n", 82),
        (HEADINGS + "Ann,Up,4,\n" * 40 + 'Bob,"Up,4,\n' + "Ann,Up,4,\n" * 40, 42),
        (HEADINGS + "Ann,Up,4,\n" * 1_100 + "Bob,Up,4,,,,5\n", 1_102),
        (HEADINGS + "Ann,Up,4,\n" * 40 + "\0", 42),
        (("1," * 120 + "1\n") * 40 + '"1,2\n3\n', 41),
        (("1," * 120 + "1\n") * 1_100 + "1," * 130 + "1\n", 1_101),
    ],
    ids=["a word", "an open quote", "a long row", "a NUL", "an open quote in a matrix", "a long row in a matrix"],
)
def test_an_error_counts_the_lines_of_earlier_pieces(write, small_pieces, text, line):
    with pytest.raises(InputError, match=rf"\b{line}\b"):
        read_ratings(write(text), encoding="utf-8")


def test_the_last_date_can_show_that_days_come_first(write, small_pieces):
    frame = REVIEWS.assign(date=[""] * 10 + ["01/02/1970"] * 49 + ["13/01/1970"])
    days = read_ratings(write(frame.to_csv(index=False))).times / (24 * 60 * 60)
    np.testing.assert_array_equal(days, [np.nan] * 10 + [31] * 49 + [12])


WIDE = {
    "empty cells": lambda matrix: matrix.to_csv(),
    "NA": lambda matrix: matrix.to_csv(na_rep="NA", sep=" "),
    "zeros": lambda matrix: matrix.fillna(0).to_csv(sep="\t"),
    "Parquet": lambda matrix: matrix.to_parquet(),
    "Parquet with zeros": lambda matrix: matrix.fillna(0).astype(int).to_parquet(),
}


@pytest.mark.parametrize("save", WIDE.values(), ids=WIDE)
def test_a_wide_matrix_and_its_row_of_totals(write, small_pieces, save):
    matrix = wide_matrix()
    assert triples(read_ratings(write(save(matrix)))) == cells_of(matrix)
    matrix.loc["Class"] = matrix.count()
    assert choices(write(save(matrix))) == [{"ignore_rows": ["Class"]}, {"ignore_rows": []}]


def test_a_wide_matrix_with_more_texts_than_two_bytes_can_number(write):
    matrix = pd.DataFrame(np.arange(1, 70_001).reshape(700, 100) / 2**14).rename(index="User {}".format, columns=str)
    assert triples(read_ratings(write(matrix.to_csv()), ignore=[], ignore_rows=[], scale=(0, 5))) == cells_of(matrix)


def test_the_generated_files_hold_their_ratings_and_can_be_pickled(write):
    _, data = large_files.long_table(500, seed=1)
    expected = pd.read_csv(io.BytesIO(data), dtype={"user": str, "item": str}).drop(columns="timestamp")
    for _, data in (large_files.reviews(500, seed=1), large_files.workbook_with_a_long_string(500, seed=1)):
        ratings = pickle.loads(pickle.dumps(read_ratings(write(data))))
        assert triples(ratings) == sorted(expected.itertuples(index=False, name=None))


def test_a_long_text_in_a_workbook_is_held_once():
    (file,) = archive.unpack(File(*large_files.workbook_with_a_long_string(50)))
    comments = [row[3] for row in file.sheet.rows[1:]]
    assert comments[0].split() == ["long"] * 6_553
    assert len({id(comment) for comment in comments}) == 1


@pytest.mark.parametrize("gap", [b"", b"0"])
def test_a_matrix_takes_less_room_than_a_float_for_each_cell(write, monkeypatch, gap):
    monkeypatch.setattr(archive, "BLOCK_BYTES", 50_000)
    _, data = large_files.pivot(users=8_000, items=150, ratings=10_000)
    data = data.replace(b",,", b",%s," % gap).replace(b",,", b",%s," % gap).replace(b",\n", b",%s\n" % gap)
    ratings, peak = read_with_peak(write(gzip.compress(data)))
    assert len(ratings) == 10_000
    assert peak < 8 * 8_000 * 150


@pytest.mark.parametrize("as_csv", [False, True])
def test_unused_text_is_not_unfolded(write, monkeypatch, as_csv):
    monkeypatch.setattr(archive, "BLOCK_BYTES", 50_000)
    monkeypatch.setattr(archive, "MAX_PLAIN_BYTES", MEGABYTE)
    monkeypatch.setattr(delimited, "PIECE_CHARACTERS", 200_000)
    _, data = large_files.reviews(8_000, as_csv=as_csv)
    ratings, peak = read_with_peak(write(data))
    assert len(ratings) == 8_000
    assert peak < 2 * len(gzip.decompress(data))
