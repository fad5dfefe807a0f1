"""Each limit, just past its edge, in a process with a cap on memory and processor time.

The limits on lesson tables, links, factors, epochs and jobs at once are in the tests of those parts.
"""

import bz2
import gzip
import io
import math
import os
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from recsys_core import limits
from tests.saving import parquet, tarred, zipped

pytestmark = [pytest.mark.exhaustive, pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")]

PACKS = {
    "zip": lambda data: zipped(a=data),
    "gz": lambda data: gzip.compress(data, 1),
    "bz2": bz2.compress,
    "tar": lambda data: tarred(a=data),
}
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1200 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
from recsys_core import InputError
from recsys_core import read_ratings
try:
    ratings = read_ratings(sys.argv[1])
    if len(sys.argv) > 2:
        from recsys_core.recommenders.descent.budget import check_budget
        from recsys_core.recommenders.xclimf.model import TRAINERS
        from recsys_core.splits import Plan, divide
        train = divide(ratings, Plan()).train
        check_budget(train, TRAINERS[sys.argv[2]].defaults(train).factors)
    print("accepted", len(ratings))
except InputError as error:
    print(error)
"""


def outcome(path, *objective):
    # Arrow's own allocator reserves 1 GB that it does not use, and the cap would count that.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    run = subprocess.run(
        [sys.executable, "-c", CAPPED, path, *objective], capture_output=True, text=True, env=environment
    )
    assert run.returncode == 0, run.stderr[-1000:]
    return run.stdout


def rows(count, users=2_000):
    return "user,item,rating\n" + "".join(f"{n % users},{n // users},3\n" for n in range(count))


def test_upload_size(write):
    assert "limit of 50 MB" in outcome(write(bytes(limits.UPLOAD_BYTES + 1)))


@pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)
def test_unpacked_size(write, pack):
    assert "limit of 200 MB" in outcome(write(pack(bytes(limits.UNPACKED_BYTES + 1))))


def test_a_zip_that_lies_about_its_size(write):
    size = limits.UNPACKED_BYTES + 1
    honest = PACKS["zip"](bytes(size))
    assert "damaged" in outcome(write(honest.replace(size.to_bytes(4, "little"), (99).to_bytes(4, "little"))))


def test_a_workbook_with_one_far_cell(write):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "user", 1
    book.save(data := io.BytesIO())
    assert "limit of 5,000,000 cells" in outcome(write(data.getvalue()))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_number_of_files(write, pack):
    assert "2,000 files" in outcome(write(pack(**{f"{n}.csv": "1,2,3" for n in range(limits.ARCHIVE_FILES + 1)})))


def test_an_old_workbook_with_a_far_cell_in_each_sheet(write):
    book = xlwt.Workbook()
    for sheet in map(book.add_sheet, "abcdef"):
        sheet.write(0, 0, "user")
        sheet.write(65_535, 255, 1)
    book.save(data := io.BytesIO())
    assert "limit of 5,000,000 cells" in outcome(write(data.getvalue()))


TOO_LARGE = {
    "Parquet's rows": (lambda: parquet(pd.DataFrame({"user": np.zeros(limits.RATINGS + 1)})), "3,000,000 ratings"),
    "Parquet's lists": (lambda: parquet(pd.DataFrame({"user": [1], "items": [np.zeros(limits.TABLE_CELLS, "i1")]})), "30,000,000 values"),
    "Parquet's text": (lambda: parquet(pd.DataFrame({"user": [f"{n}" + "x" * 2**20 for n in range(201)]})), "200 MB"),
    "JSON's values": (lambda: "[" + "[]," * limits.WORKBOOK_CELLS + "[]]", "5,000,000 values"),
    "JSON's depth": (lambda: "[" * 100_000, "JSON"),
    "JSON's keys": (lambda: "".join(f'{{"{n}": 1}}\n' for n in range(50_000)), "20,000 columns"),
    "Matrix Market's entries": (lambda: "%%MatrixMarket matrix coordinate real general\n9 9 9000000000\n1 1 1\n", "3,000,000 ratings"),
    "Matrix Market's cells": (lambda: "%%MatrixMarket matrix array real general\n900000 900000\n1\n", "3,000,000 ratings"),
    "a list's items": (lambda: "user,items\nAnn," + "1 " * 20_000_000, "3,000,000 ratings"),
}  # fmt: skip


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_each_format_is_refused_before_it_is_unfolded(write, kind):
    make, words = TOO_LARGE[kind]
    assert words in outcome(write(make()))


def test_one_long_text_in_parquet_is_held_once(write):
    texts = pd.Categorical(["x" * 100_000]).repeat(100_000)
    frame = pd.DataFrame({"user": np.arange(100_000), "item": 1, "rating": 4, "review": texts})
    assert outcome(write(parquet(frame, store_schema=False))) == "accepted 100000\n"


def test_number_of_ratings(write):
    text = rows(limits.RATINGS)
    assert outcome(write(text)) == "accepted 3000000\n"
    assert "limit of 3,000,000 ratings" in outcome(write(text + "0,new,3\n"))


def test_number_of_columns(write):
    assert "20,000 columns" in outcome(write("1," * limits.TABLE_COLUMNS + "1\n"))


def test_one_user_with_a_very_long_list(write):
    fits = math.isqrt(limits.TRAINING_PAIRS) * 10 // 8
    assert "accepted" in outcome(write(rows(fits, users=1)), "original")
    assert "training budget" in outcome(write(rows(fits + 2, users=1)), "original")


def test_too_many_factors_for_the_catalogue(write):
    items = limits.FACTOR_CELLS // 128 - 2_000 + 1
    text = "user,item,rating\n" + "".join(f"{n % 2_000},{n},3\n" for n in range(items))
    assert "limit is 20,000,000" in outcome(write(text), "repaired")
