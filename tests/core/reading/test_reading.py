"""What each kind of file gives, what is refused, and what the switches change."""

import json

import pandas as pd
import pytest

from recsys_core import InputError, Ratings, read_ratings
from tests.samples import EXPECTED, FRAME, LONG, SAME, WIDE
from tests.saving import FORMS, parquet, workbook, zipped
from tests.support import CASES, triples

FILES = json.loads((CASES / "files.json").read_text(encoding="utf-8"))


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
        ("Hélène Thérèse et Inès", "cp1252"),
        ("Begoña e Iñaki", "cp1252"),
        ("Kış Uykusu ve Ağır Roman", "cp1254"),
    ],
)
def test_encodings(write, name, encoding):
    assert name in read_ratings(write(LONG.replace("Alien", name).encode(encoding))).items


def test_real_titles_in_windows_1252_stay_western(write, sample):
    titles = [title.encode("cp1252", "ignore").decode("cp1252").strip() for title in sample.titles.values()]
    for start in range(0, len(titles), 300):
        frame = pd.DataFrame({"user": "Ann", "item": titles[start : start + 300], "rating": 4})
        assert set(read_ratings(write(frame.to_csv().encode("cp1252"))).items) == set(frame["item"])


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
        ("Up,Her,Heat\n5,4,2\n1,2,4\n5,2,3\n", "(?s)layout='long'.*layout='users-in-rows'"),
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
    "titles",
    [
        "movieId,title,genres\n1,Up,Comedy|Sci-Fi\n2,Cats,(no genres listed)\n",
        "id;name;Genre\n1;Up;comedy, sci-fi\n2;Cats;\n",
        "item,title,category\n1,Up,\"['Comedy', 'Sci-Fi']\"\n2,Cats,[]\n",
        "id,title,genres\n1,Up,\"[{'id': 35, 'name': 'Comedy'}, {'id': 878, 'name': 'Sci-Fi'}]\"\n",
        "item,genres\n1,Comedy|Sci-Fi\n",
        "item,title,genres\n1,,Comedy|Sci-Fi\n2,,\n",
        "item,title,genres\n1.0,Up,Comedy|Sci-Fi\n2.0,Cats,\n",
        "1::Up::Comedy|Sci-Fi\n2::Cats::\n",
    ],
)
def test_genres_in_a_titles_file(write, titles):
    ratings = read_ratings(write("user,item,rating\na,1,4\na,2,3\n"), titles=write(titles, "names.txt"))
    assert ratings.genres == {"1": ("Comedy", "Sci-Fi")}
    assert ratings.titles.get("1", "Up") == "Up"


def test_genres_beside_the_ratings_and_too_many_to_be_genres(write):
    assert read_ratings(write("user,item,rating,genres\na,1,4,War|Drama\n")).genres == {"1": ("War", "Drama")}
    ratings = read_ratings(write("user,item,rating,genres\n" + "".join(f"a,{n},4,g{n}\n" for n in range(101))))
    assert (len(ratings), ratings.genres) == (101, {})
    assert "past the limit of 100" in " ".join(ratings.notes)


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
