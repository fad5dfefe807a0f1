import csv
import gzip
import io
import json
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_core import InputError, Ratings, read_ratings
from recsys_core.evaluation.evaluate import predictions_from
from tests.saving import FORMATS, FORMS, parquet, tarred, workbook, xls, zipped
from tests.support import AWKWARD, CASES, ratings_of, triples

FILES = json.loads((CASES / "files.json").read_text(encoding="utf-8"))
EXPECTED = [("Ann", "Alien", 5), ("Ann", "Dune", 3.5), ("Bob", "Alien", 2), ("Bob", "Up", 4)]
LONG = "user,item,rating\nAnn,Alien,5\nAnn,Dune,3.5\nBob,Alien,2\nBob,Up,4\n"
ROWS = [["user", "item", "rating"], *map(list, EXPECTED)]
FRAME = pd.DataFrame(EXPECTED, columns=ROWS[0])
WIDE = "Name,Alien,Dune,Up\nAnn,5,3.5,\nBob,2,,4\n"


@pytest.mark.parametrize("name", FILES)
def test_cases(name):
    case = FILES[name]
    if "error" in case:
        with pytest.raises(InputError) as refusal:
            read_ratings(CASES / "files" / name)
        assert all(word in str(refusal.value) for word in case["error"])
        return
    ratings = read_ratings(CASES / "files" / name)
    found = len(ratings), len(ratings.users), len(ratings.items), ratings.to_frame()["rating"].sum()
    assert found == (case["ratings"], case["users"], case["items"], case["total"])
    assert "has_item" not in case or case["has_item"] in ratings.items


def test_the_public_sets(shared):
    lens = read_ratings(shared / "data" / "ml-latest-small" / "ratings.csv")
    tweets = read_ratings(shared / "data" / "movietweetings-100k" / "ratings.dat")
    assert (len(lens), lens.titles["1"]) == (100_836, "Toy Story (1995)")
    assert (len(tweets), str(tweets.scale), tweets.titles["0004936"]) == (100_000, "0 to 10", "The Bank (1915)")


def test_the_sample(sample):
    assert (len(sample), len(sample.users), len(sample.items), len(sample.titles)) == (100_004, 671, 9_066, 9_066)


SAME = {
    "pandas index": (",user,item,rating\n0,Ann,Alien,5\n1,Ann,Dune,3.5\n2,Bob,Alien,2\n3,Bob,Up,4\n", "column 1"),
    "index, no header": ("0,Ann,Alien,5\n1,Ann,Dune,3.5\n2,Bob,Alien,2\n3,Bob,Up,4\n", "guess"),
    "R's row names": ('"user" "item" "rating"\n"1" "Ann" "Alien" 5\n"2" "Ann" "Dune" 3.5\n"3" "Bob" "Alien" 2\n"4" "Bob" "Up" 4\n', "one short"),
    "unknown headings": (LONG.replace("user,item,rating", "who,what,how much"), "guess"),
    "time first": ("2026-01-02,Ann,Alien,5\n2026-01-02,Ann,Dune,3.5\n2026-01-03,Bob,Alien,2\n2026-01-03,Bob,Up,4\n", "column 1"),
    "rating first": ("5,Ann,Alien\n3.5,Ann,Dune\n2,Bob,Alien\n4,Bob,Up\n", "rating is column 1"),
    "comments": ("# made by a script\n# user item rating\nAnn Alien 5\nAnn Dune 3.5\nBob Alien 2\nBob Up 4\n", "Skipped 2 lines"),
    "two files joined": (LONG.replace("Bob,Alien", "user,item,rating\nBob,Alien"), "line 4"),
    "a total": (LONG + "Total,,14.5\n", "line 6"),
    "a gap": (LONG + "Bob,Dune,N/A\n", "line 6"),
    "a code": (LONG + "Bob,Dune,-1\n", "rating of -1"),
    "a repeat": (LONG.replace("\n", "\nBob,Up,1\n", 1), "The last one counts"),
    "stray spaces": (LONG.replace("Bob,Up", "Bob ,Up"), "Merged user"),
    "Markdown": ("| user | item | rating |\n|---|---|--:|\n| Ann | Alien | 5 |\n| Ann | Dune | 3.5 |\n| Bob | Alien | 2 |\n| Bob | Up | 4 |\n", "bars"),
    "named lines": ("Ann Alien:5 Dune:3.5\nBob Alien:2 Up:4\n", "a list for each user"),
    "UTF-16 without a mark": (LONG.encode("utf-16-le"), "utf-16-le"),
    "zeros for gaps": ("Name,Alien,Dune,Up\nAnn,5,3.5,0\nBob,2,0,4\n", "zero_is_unseen"),
    "99 for gaps": ("Name,Alien,Dune,Up\nAnn,5,3.5,99\nBob,2,99,4\n", "ratings of 99"),
    "short rows": ("Name,Alien,Dune,Up\nAnn,5,3.5\nBob,2,,4\n", "a user in each row"),
    "items in rows": ("Film\tAnn\tBob\nAlien\t5\t2\nDune\t3,5\t-\nUp\t?\t4\n", "an item in each row"),
    "averages": ("Name,Alien,Dune,Up,Average\nAnn,5,3.5,,4.25\nBob,2,,4,3\nAverage,3.5,3.5,4,\n", "line 4"),
    "a form": (
        "ID,Start time,Email,Name,Age,Rate [Alien],Rate [Dune],Rate [Up],Anything else?\n"
        '1,1/2/26 9:00,a@example.org,Ann,19,5 - Loved it,3.5,Haven\'t seen it,"Fun,\nthanks"\n'
        "2,1/2/26 9:01,b@example.org,Bob,21,2,,4 stars,\n",
        "'Age'",
    ),
    "coded questions": (
        "StartDate,Progress,Finished,ResponseId,Q1_1,Q1_2,Q1_3\n"
        "Start Date,Progress,Finished,Response ID,Rate - Alien,Rate - Dune,Rate - Up\n"
        "2026-01-02,100,1,Ann,5,3.5,\n2026-01-02,50,0,Bob,2,,4\n",
        "'Finished'",
    ),
    "a side question": ("Timestamp,Programme,Please give your name,Alien,Dune,Up\n1/2/26,CS,Ann,5,3.5,\n1/3/26,CS,Bob,2,,4\n", "'Programme'"),
    "a quiz": ("Timestamp,Username,Score,Alien,Dune,Up\n1/2/26,Ann,0,5,3.5,\n1/3/26,Bob,0,2,,4\n", "'Score'"),
    "a grid question": ("Username,Movie [Alien],Movie [Dune],Movie [Up]\nAnn,5,3.5,\nBob,2,,4\n", "matrix"),
    "a matrix with an index": (",user,Alien,Dune,Up,Avg rating\n0,Ann,5,3.5,,4.25\n1,Bob,2,,4,3\n", "column 1, 'Avg rating'"),
    "unnamed pandas columns": (LONG.replace("user,item,rating", "0,1,2"), "headings"),
    "gzip": (gzip.compress(LONG.encode()), "commas"),
    "tar.gz": (tarred(**{"set/ratings.csv": LONG}), "commas"),
    "a workbook in a tar": (tarred(**{"set/ratings.xlsx": workbook(Data=ROWS)}), "'user'"),
    "a hidden sheet": (workbook(hidden=["Ratings"], Ratings=[*ROWS, ["Cy", "Up", 1]], Autumn=ROWS), "'Autumn'"),
    ".xls": (xls(ROWS), "'user'"),
    "Parquet": (parquet(FRAME), "Parquet"),
    "Parquet with an index": (parquet(FRAME.set_index(["user", "item"])), "Parquet"),
    "a pivot in Parquet": (parquet(FRAME.pivot(index="user", columns="item", values="rating")), "matrix"),
    "a pivot from pandas": (FRAME.pivot_table(index="user", columns="item").to_csv(), "matrix"),
    **{f"JSON by {orient}": (FRAME.to_json(orient=orient), "JSON") for orient in ("records", "columns", "index", "split", "table", "values")},
    "JSON under a key": (json.dumps({"ratings": FRAME.to_dict("records")}), "JSON"),
    "a database's rule": (LONG.replace(",", "|").replace("\n", "\n" + "-" * 60 + "+----+----\n", 1), "bars"),
    "JSON lines": (FRAME.to_json(orient="records", lines=True), "JSON"),
    "JSON by user": ('{"Ann": {"Alien": 5, "Dune": 3.5}, "Bob": {"Alien": 2, "Up": 4}}', "a list for each user"),
    "comments between": ("# first\n" + LONG.replace(",", " ").replace("Bob Alien", "# and now for the next one\nBob Alien"), "comments"),
    "numbers after words": (WIDE.replace(",5,", ",Great (5),").replace("3.5,", "3.5,0 - not seen"), "'0 - not seen'"),
    "zip": (zipped(**{"set/README.txt": "x" * 999, "set/tags.csv": LONG * 3, "set/ratings.csv": LONG, "__MACOSX/._ratings.csv": "\0"}), "set/ratings.csv"),
    "workbook": (workbook(About=[["Autumn"]], Data=[[], [None, "Name", "Alien", "Dune", "Up"], [None, "Ann", 5, 3.5], [None, "Bob", 2, None, 4]]), "'Data'"),
}  # fmt: skip


@pytest.mark.parametrize("kind", SAME)
def test_each_kind_of_file_gives_the_same_ratings_and_says_what_it_did(write, kind):
    content, words = SAME[kind]
    ratings = read_ratings(write(content))
    assert triples(ratings) == EXPECTED
    assert words in " ".join(ratings.notes)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Amélie", "cp1252"),
        ("Amélie", "mac-roman"),
        ("Сталкер и Солярис", "cp1251"),
        ("千と千尋の神隠しと、となりのトトロ", "cp932"),
        ("東京", "utf-16"),
    ],
)
def test_encodings(write, name, encoding):
    assert name in read_ratings(write(LONG.replace("Alien", name).encode(encoding))).items


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (LONG + "Cy,Good, Bad and Ugly,4\n", "Line 6 has more values.*quotes"),
        (LONG + "Cy,Up,4\n" * 2000 + "Cy,a,b,c,d,4\n", "Line 2006 has more values"),
        ("1,10,5\n1,20,3,5\n2,10,4\n", "Line 2 has more values"),
        (LONG + ",Up,4\n", "Line 6 has no user"),
        (LONG + 'Cy,"Up,4\n', "Line 6 opens a quote"),
        (LONG + 'Cy,"Up,4\nDi,Up",3\n', "Line 6 has a quote that runs on"),
        ('user,item,rating\nAnn,"two\nlines",5\n\nAnn,Up,good\n', "Line 5 has the rating 'good'"),
        (WIDE + "Cy,1,four,2\n", "Line 4, under 'Dune', has the rating 'four'"),
        ("10:5 20:3\n10:4 oops 20:1 30:2\n", "Line 2 has 'oops'"),
        ("user,item,timestamp\n1,10,978300000\n", "likes=True"),
        (workbook(Data=[["user", "item", "rating"], [1, 2, 3], [1, 3, "#DIV/0!"]]), "Line 3 has the rating '#DIV/0!'"),
        (zipped(**{"ratings.csv": LONG})[:-30], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Save it as CSV"),
        ('user,item,rating\n1,1,950\n1,2,"1,200"\n', "Line 3.*decimals or thousands"),
        ("", "empty"),
        ('{"user": 1, "item": 2, "rating": 3}\n{"user": 1, "item": 2, "rating": }', "JSON.*line 2"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 5\n", "Matrix Market"),
        (parquet(FRAME)[:-9], "Parquet"),
        ("movieId,title,genres\n1,Alien,Horror\n2,Up,Comedy\n", "titles of items"),
        ("Title,Rating\nAlien,5\nUp,3\n", "one person"),
        ("Film,Year,Runtime,Votes\nAlien,79,97,40\nUp,9,96,35\nHeat,95,70,30\n", "describe items"),
        ("".join(f"{n // 9},{n},{40_000 + 97 * n}\n" for n in range(90)), "48,633.*seem to be ids"),
        (
            "".join(f"{n // 9},{n + 200},{n % 17},{n % 5 + 1},{n % 2}\n" for n in range(90)),
            "column 3, column 4, column 5",
        ),
        ("Date,Name,Year,Rating\n2026-01-02,Alien,1979,5\n2026-01-03,Up,2009,3\n", "'Year'.*one person's"),
        ("userId,age,gender\n1,24,F\n2,53,M\n3,23,M\n", "describe items or people"),
        ("Name,Alien,Dune,Up\nAnn,Love it,OK,OK\nBob,OK,Awful,Love it\n", "answers are words"),
        ("Up,Her,Heat\n5,4,2\n1,2,4\n5,2,3\n", "could be read as a row for each.*or as a matrix"),
        (
            "Name,A,B,C\n" + "".join(f"{'Sam' if n % 4 == 0 else n},1,{n % 5},3\n" for n in range(400)),
            "100 rows or columns called 'Sam'",
        ),
        ("Name,A,B,C\n" + "".join(f"{'Sam' if n % 4 else n},1,{n % 5},3\n" for n in range(400)), "300 rows or columns"),
    ],
    ids=lambda value: "" if len(value) > 45 else None,
)
def test_a_refusal_names_the_line_the_value_and_the_fix(write, content, words):
    with pytest.raises(InputError, match=words):
        read_ratings(write(content))


def test_ids_that_look_like_timestamps_are_read_in_full(write):
    rows = [(f"u{n}", str(10**9 + n), 4) for n in range(1_500)] + [("last", "é" * 30, 4)]
    assert triples(read_ratings(write("user,item,rating\n" + "".join(f"{u},{i},{r}\n" for u, i, r in rows)))) == sorted(
        rows
    )


def test_a_matrix_without_a_header_keeps_a_column_that_fills_late(write):
    ratings = read_ratings(write("".join(f"u{n},1,2,3,4,{'5' * (n > 220)},1,{'2' * (n > 240)}\n" for n in range(250))))
    assert ratings.to_frame().groupby("item").size().tolist() == [250, 250, 250, 250, 29, 250, 9]


def test_a_shuffled_index_without_a_header_is_not_the_user(write):
    ratings = read_ratings(write("".join(f"{n * 37 % 101},{n % 3},{n},4\n" for n in range(60))))
    assert ratings.users == ["0", "1", "2"]


def test_a_forms_export_with_no_names(write):
    ratings = read_ratings(write(FORMS))
    assert (ratings.users, ratings.items) == (["User 1", "User 2"], ["Alien", "Dune", "Up"])
    assert "numbered by row, since 'Name' is empty" in " ".join(ratings.notes)
    assert read_ratings(write(FORMS), ignore=["ID", "Dune"]).items == ["Alien", "Up"]


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("u,i,r", [("1", "1193", 5), ("2", "661", 3), ("3", "914", 3), ("4", "3408", 4)]),
        ("user,item,rating", [("# 1", "movie:10", 4), ("2", "movie:20", 5), ("3", "[REC]", 3)]),
        ("user,item,votes", [("1", "a", 150), ("1", "b", 400), ("2", "a", 320)]),
    ],
    ids=["one rating each", "ids like lists", "a value like a fact"],
)
def test_a_long_table_is_not_taken_for_another_layout(write, heading, rows):
    assert triples(read_ratings(write("\n".join([heading, *(",".join(map(str, row)) for row in rows)])))) == rows


def test_a_question_on_a_wider_scale_is_no_film(write):
    text = "Name,Films a week,A,B,C\n" + "".join(f"P{n},{n % 8},{n % 5 + 1},4,{5 - n % 3}\n" for n in range(16))
    assert read_ratings(write(text)).items == ["A", "B", "C"]


def test_a_form_with_a_box_to_tick_for_each_film(write):
    path = write("Timestamp,Name,Which have you seen?\n1/2/26,Ann,Alien;The Matrix\n1/3/26,Bob,Up;Alien\n")
    assert read_ratings(path, likes=True).items == ["Alien", "The Matrix", "Up"]


def test_long_ids_that_repeat_are_no_times(write):
    rows = [(str(151_603_712 + n // 5), f"Game {n % 7}", n % 9 + 0.5) for n in range(15)]
    assert triples(read_ratings(write("".join(f"{u},{i},play,{hours},0\n" for u, i, hours in rows)))) == sorted(rows)


def test_short_rows_of_small_numbers_are_a_matrix(write):
    assert len(read_ratings(write("5,3,4,1,2\n4,2,5,3\n1,1,2\n3,4,5,2,2"))) == 17


def test_play_counts_without_headings_are_the_third_column(write):
    rows = [(str(2 + n // 10), str(50 + n), 9_000 // (n % 10 + 1) ** 2) for n in range(20)]
    assert triples(read_ratings(write("".join(f"{u}\t{i}\t{count}\n" for u, i, count in rows)))) == sorted(rows)


@pytest.mark.parametrize("second", ["4.5", "Q0", "0", "3", "x", "{}"])
def test_the_second_field_of_qrels_is_ignored(write, second):
    qrels = write(f"1 {second} doc7 2\n1 {second} doc8 0\n2 {second} doc7 1\n".format(1, 2, 2))
    assert triples(read_ratings(qrels)) == [("1", "doc7", 2), ("1", "doc8", 0), ("2", "doc7", 1)]


def test_switches_override_the_guesses(write):
    assert triples(read_ratings(write(LONG), user="item", item=0)) == sorted((i, u, r) for u, i, r in EXPECTED)
    assert read_ratings(write(WIDE), layout="items-in-rows").users == ["Alien", "Dune", "Up"]
    assert read_ratings(write(WIDE), ignore=["Dune"]).items == ["Alien", "Up"]
    assert triples(read_ratings(write(LONG + "Cy,Up,pass\nDi,Up,99\nEd,Up,7.0\n"), unseen=["pass", 7])) == EXPECTED
    assert len(read_ratings(write(LONG + "Cy,Up,-1\n"), unseen=[])) == 5
    assert [len(read_ratings(write(LONG + "Cy,Up,0\n"), zero_is_unseen=each)) for each in (None, True)] == [5, 4]
    assert len(read_ratings(write(SAME["zeros for gaps"][0]), zero_is_unseen=False)) == 6
    assert triples(read_ratings(write("user,item\n1,10\n"), likes=True)) == [("1", "10", 1)]
    assert read_ratings(write(LONG), scale=(0, 10)).scale.threshold == 8
    assert read_ratings(write(LONG.replace("Up", "Łódź").encode("cp1250")), encoding="cp1250").items[-1] == "Łódź"
    assert len(read_ratings(write(zipped(**{"a.csv": LONG, "b.csv": "1,2,3"})), member="b.csv")) == 1
    for switches in (
        {"colour": 1},
        {"user": "nobody"},
        {"scale": (0, 3)},
        {"encoding": "runes"},
        {"user": 0, "item": 0},
    ):
        with pytest.raises(InputError):
            read_ratings(write(LONG), **switches)


def test_titles_in_the_zip_beside_the_file_or_given(write):
    ratings, titles = "1\t10\t5\t978300000\n", "10|Café, Le (1995)|01-Jan-1995||x\n".encode("latin-1")
    named = {"10": "Café, Le (1995)"}
    assert read_ratings(write(zipped(**{"ml/u.data": ratings, "ml/u.item": titles}))).titles == named
    assert read_ratings(write(ratings, "u.data"), titles=write(titles, "names.txt")).titles == named
    write(titles, "u.item")
    assert read_ratings(write(ratings, "u.data")).titles == named
    assert read_ratings(write(ratings, "u.data"), titles=False).titles == {}


@pytest.mark.parametrize(
    ("values", "stars"), [([1, 10], [0.5, 5]), ([-10, 0, 9], [0, 2.5, 4.75]), ([0, 1], [0, 5]), ([1, 4], [1, 4])]
)
def test_scales_are_mapped_not_clipped(values, stars):
    ratings = ratings_of(*(("u", i, value) for i, value in enumerate(values)))
    assert ratings.scale.stars(ratings.values).tolist() == pytest.approx(stars)
    assert bool(ratings.notes) == (values != stars)


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"user": [1], "item": [1]}, "no rating column"),
        ({"user": [None], "item": [1], "rating": [1]}, "Row 0 has no user"),
        ({"user": [1], "item": [1], "rating": ["good"]}, "Row 0 has the rating 'good'"),
    ],
)
def test_a_bad_frame_is_refused(columns, words):
    with pytest.raises(InputError, match=words):
        Ratings.from_frame(pd.DataFrame(columns))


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
        assert len(predictions_from(path).score) > 0
