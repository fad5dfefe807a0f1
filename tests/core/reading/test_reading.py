"""What each kind of file gives, what is refused or asked, and what the switches change."""

import json
import pickle
import random

import pandas as pd
import pytest

from recsys_core import InputError, Ratings, read_ratings
from tests.core.reading.support import FILMS, PEOPLE, RIGHT, STARS, choices
from tests.samples import EXPECTED, FRAME, LONG, SAME, WIDE
from tests.saving import parquet, workbook, zipped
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
    ("content", "words"),
    [
        (LONG + "Cy,Good, Bad and Ugly,4\n", "Line 6 has more values.*quotation marks"),
        (LONG + "Cy,Up,4\n" * 2000 + "Cy,a,b,c,d,4\n", "Line 2006 has more values"),
        ("1,10,5\n1,20,3,5\n2,10,4\n", "Line 2 has more values"),
        (LONG + ",Up,4\n", "Line 6 has no user"),
        (LONG + 'Cy,"Up,4\n', "Line 6.*never closed"),
        (LONG + 'Cy,"Up,4\nDi,Up",3\n', "Line 6.*not closed"),
        ('user,item,rating\nAnn,"two\nlines",5\n\nAnn,Up,good\n', "Line 5 has the rating 'good'"),
        (WIDE + "Cy,1,four,2\n", "Line 4, in the column 'Dune', has the rating 'four'"),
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
        ("Name,Alien,Dune,Up\nAnn,Love it,OK,OK\nBob,OK,Awful,Love it\n", "answers.*are words"),
        ("Up,Her,Heat\n5,4,2\n1,2,4\n5,2,3\n", "(?s)layout='long'.*layout='users-in-rows'"),
        (
            "Name,A,B,C\n" + "".join(f"{'Sam' if n % 4 == 0 else n},1,{n % 5},3\n" for n in range(400)),
            "100 rows or columns.*'Sam'",
        ),
        ("Name,A,B,C\n" + "".join(f"{'Sam' if n % 4 else n},1,{n % 5},3\n" for n in range(400)), "300 rows or columns"),
    ],
    ids=lambda value: "" if len(value) > 45 else None,
)
def test_a_refusal_names_the_line_the_value_and_the_fix(write, content, words):
    with pytest.raises(InputError, match=words):
        read_ratings(write(content))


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


def test_sheets_are_told_apart_by_name_or_by_contents_or_else_asked_about(write):
    rows = [["Name", *FILMS], *([name, *stars] for name, stars in zip(PEOPLE, STARS))]
    notes = [["About this survey", "Autumn"], ["Asked by", "The lecturer"], ["Scale", "one to five"]]
    assert triples(read_ratings(write(workbook(Notes=notes, Sheet1=rows)))) == RIGHT
    assert choices(write(workbook(Spring=rows, Autumn=rows[:4]))) == [{"member": "Spring"}, {"member": "Autumn"}]
    assert read_ratings(CASES / "defaults" / "both_ways.xlsx").titles == {}


def test_ids_that_a_spreadsheet_has_rounded_are_refused(write):
    with pytest.raises(InputError, match=r"9\.78E\+12"):
        read_ratings(write("user,isbn,rating\na,9.78E+12,4\nb,9.78E+12,5\nb,0441172717,3\n"))


def test_a_question_keeps_its_choices_in_another_process():
    with pytest.raises(InputError) as asked:
        read_ratings(CASES / "defaults" / "mostly_zeros.csv")
    assert pickle.loads(pickle.dumps(asked.value)).problem == asked.value.problem


@pytest.mark.parametrize(
    "scale", [range(1, 6), range(6), [half / 2 for half in range(1, 11)], range(1, 11), range(101)]
)
def test_ordinary_tables_are_read_without_a_question(write, scale):
    for rng in map(random.Random, range(15)):
        cells = {(f"P{u}", f"F{i}"): rng.choice(scale) for u in range(20) for i in range(8) if rng.random() < 0.65}
        long = pd.DataFrame([(*pair, value) for pair, value in cells.items()], columns=["user", "item", "rating"])
        sources = [long] if 0 in scale and len(scale) < 7 else [long, long.pivot(index="user", columns="item")]
        for source in sources:
            ratings = read_ratings(source)
            assert (triples(ratings), ratings.scale.is_in_doubt) == (sorted(long.itertuples(False, None)), False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bob\nCats\n5\nSue\nHarry Potter\n1\n", "only one value"),
        ("userID-itemID,rating\nU1-I1,5\nU1-I2,3\nU2-I1,4\n", "both the user and the item"),
        ("user,item,value,\na,x,5,1\na,y,3,\nb,x,4,\n", "no heading"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused_with_its_own_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_ratings(write(text))
