"""Random ratings come back from every dialect and format, and random bytes do no harm."""

import csv
import gzip
import io
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_core import InputError, read_ratings
from recsys_core.reading.predictions import read_predictions
from tests.samples import SAME
from tests.saving import FORMATS, tarred, zipped
from tests.support import AWKWARD, CASES, triples

IDS = [*AWKWARD, "007", "7", "NA", "a, b", 'say "hi"', "x;y", "1e3", "Ann", "12"]
ids = st.sampled_from(IDS)


@given(
    st.dictionaries(st.tuples(ids, ids), st.integers(1, 10).map(lambda half: half / 2), min_size=1, max_size=25),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.permutations(range(3)) | st.none(),
    st.sampled_from(".,"),
)
def test_random_ratings_in_random_dialects_come_back(
    tmp_path_factory, cells, separator, end, encoding, quoting, order, point
):
    """`order` is that of a long file's columns; without it, the file is a matrix."""
    words = {pair: f"{value:g}".replace(".", point) for pair, value in cells.items()}
    if order:
        rows = [
            [row[i] for i in order] for row in [("user", "item", "rating"), *((*pair, v) for pair, v in words.items())]
        ]
    else:
        users, items = (list(dict.fromkeys(side)) for side in zip(*cells))
        rows = [["user", *items], *([user, *(words.get((user, item), "") for item in items)] for user in users)]
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=end, quoting=quoting).writerows(rows)
    (path := tmp_path_factory.getbasetemp() / "dialect").write_bytes(text.getvalue().encode(encoding))
    ratings = read_ratings(
        path, **({} if order or len(rows[0]) > 3 else {"layout": "users-in-rows", "separator": separator})
    )
    assert triples(ratings) == sorted((*pair, value) for pair, value in cells.items())


@given(
    st.dictionaries(st.tuples(ids, ids), st.integers(1, 10).map(lambda half: half / 2), min_size=1, max_size=25),
    st.sampled_from(list(FORMATS)),
    st.sampled_from([bytes, gzip.compress, lambda data: zipped(a=data), lambda data: tarred(a=data)]),
)
def test_random_ratings_in_every_format_come_back(tmp_path_factory, cells, kind, pack):
    rows = [(*pair, value) for pair, value in cells.items()]
    if kind == "Matrix Market":
        rows = [(str(1 + IDS.index(user)), str(1 + IDS.index(item)), value) for user, item, value in rows]
    (path := tmp_path_factory.getbasetemp() / "format").write_bytes(pack(FORMATS[kind](rows)))
    assert triples(read_ratings(path)) == sorted(rows)


pieces = st.sampled_from(
    [
        *'",;|\t \n\n\r:#-1205[]{}()',
        "rank",
        "score",
        "::",
        "user",
        "item",
        "rating",
        "4.5",
        "1e999",
        "é",
        "Total",
        "sep=",
        "\0",
    ]
)
OUTSIDE = [path.read_bytes() for path in sorted((CASES / "outside").iterdir())]
damaged = st.builds(
    lambda data, at, junk: data[: at % len(data)] + junk + data[at % len(data) + len(junk) :],
    st.sampled_from(
        [content if isinstance(content, bytes) else content.encode() for content, _ in SAME.values()] + OUTSIDE
    ),
    st.integers(0, 10_000),
    st.binary(max_size=4),
)


@settings(max_examples=6 * settings.default.max_examples)
@given(st.binary() | st.lists(pieces, max_size=40).map(lambda parts: "".join(parts).encode()) | damaged)
def test_any_bytes_give_ratings_or_predictions_or_an_input_error(tmp_path_factory, data):
    (path := tmp_path_factory.getbasetemp() / "bytes").write_bytes(data)
    with suppress(InputError):
        assert len(read_ratings(path).to_frame()) > 0
    with suppress(InputError):
        assert len(read_predictions(path).score) > 0
