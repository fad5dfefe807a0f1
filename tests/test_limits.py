"""Each limit, just past its edge, in a process with a cap on memory and processor time.

The limits on lesson tables, links, factors, epochs and jobs at once are in the tests of those parts.
"""

import gzip
import io
import math
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from recsys_core import limits

pytestmark = [pytest.mark.exhaustive, pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")]

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1200 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
from recsys_core import InputError
from recsys_core import read_ratings
try:
    ratings = read_ratings(sys.argv[1])
    if len(sys.argv) > 2:
        from recsys_core.recommenders.xclimf.training import check_budget, usual_settings
        from recsys_core.splits import Plan, divide
        train = divide(ratings, Plan()).train
        check_budget(train, usual_settings(train, sys.argv[2]).factors)
    print("accepted", len(ratings))
except InputError as error:
    print(error)
"""


def outcome(path, *objective):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    run = subprocess.run(
        [sys.executable, "-c", CAPPED, path, *objective], capture_output=True, text=True, env=environment
    )
    assert run.returncode == 0, run.stderr[-1000:]
    return run.stdout


def rows(count, users=2_000):
    return "user,item,rating\n" + "".join(f"{n % users},{n // users},3\n" for n in range(count))


def zipped(data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("ratings.csv", data)
    return packed.getvalue()


def test_upload_size(write):
    assert "limit of 50 MB" in outcome(write(bytes(limits.UPLOAD_BYTES + 1)))


@pytest.mark.parametrize("pack", [zipped, lambda data: gzip.compress(data, 1)], ids=["zip", "gz"])
def test_unpacked_size(write, pack):
    assert "limit of 200 MB" in outcome(write(pack(bytes(limits.UNPACKED_BYTES + 1))))


def test_a_zip_that_lies_about_its_size(write):
    size = limits.UNPACKED_BYTES + 1
    honest = zipped(bytes(size))
    assert "damaged" in outcome(write(honest.replace(size.to_bytes(4, "little"), (99).to_bytes(4, "little"))))


def test_a_workbook_with_one_far_cell(write):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "user", 1
    book.save(data := io.BytesIO())
    assert "limit of 5,000,000 cells" in outcome(write(data.getvalue()))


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
    assert "limit of 20,000,000" in outcome(write(text), "repaired")
