import re
import sys
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from recsys_core import InputError
from recsys_core.notation import WrittenList, number, read
from tests.support import stars


@pytest.mark.parametrize(
    ("text", "ranked", "missed"),
    [
        *((each, (1, 0, 1), ()) for each in ("R N R", "RNR", "rnr", "+ - +", "+−+", "1 0 1", "R,N,R", "R\nN\nR\n")),
        ("RRNNN NNNRN", (1, 1, 0, 0, 0, 0, 0, 0, 1, 0), ()),
        *((each, (3, 2, 3, 0), ()) for each in ("3 2 3 0", "3,2,3,0", "3, 2, 3, 0", "[3, 2, 3, 0]", "３\u00a02 3 0,")),
        *((each, (2.5, 4, 1), ()) for each in ("2,5; 4; 1", "2,5\t4\t1", "2.5 4 1", "2,5\r\n4\r\n1", "\ufeff2.5,4,1")),
        ("5 ? 4", (5, None, 4), ()),
        ("R?N", (1, None, 0), ()),
        ("3 2 0 | 3 2", (3, 2, 0), (3, 2)),
        ("3,2,0 | 3,2", (3, 2, 0), (3, 2)),
        ("RN|R", (1, 0), (1,)),
        ("10 100 0", (10, 100, 0), ()),
    ],
)
def test_one_list(text, ranked, missed):
    assert read(text) == [WrittenList("", ranked, missed)]


def test_several_lists():
    assert read("Ann: R N\n\nStar Wars: IV: N | R\nN N") == [
        WrittenList("Ann", (1, 0)),
        WrittenList("Star Wars: IV", (0,), (1,)),
        WrittenList("List 3", (0, 0)),
    ]
    assert [each.ranked for each in read("A: 2,5; 4\nB: 3,5")] == [(2.5, 4), (3.5,)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "empty"),
        ("R X N", "'X' is not R"),
        ("A: 1 2\nB: 3 four", "Line 2: 'four' is not R"),
        ("R 3 N", "mixes R and N"),
        ("A: R N\nB: 3 2", "mixes R and N"),
        ("2,5 4 1", "decimal comma"),
        ("3,2\n1,0", "a column of decimals, or several lists"),
        ("10110", "no spaces"),
        ("3 -2", "-2 is negative"),
        ("3 | 2 | 1", "more than one bar"),
        ("3 | ?", "after the bar"),
        ("A: 1 2\nA: 2 1", "Two lists are called 'A'"),
        ("A: 1\nB:", "'B' has no items"),
        ("Ann: R N R Bob: N R", "line of its own"),
        ("A:RNR,B:NRN", "line of its own"),
        ("Ann: + - + Bob: - + +", "line of its own"),
        ("R NR R NR", "NR could be"),
        ("R-N-R", "mixes"),
        ("1 - 0 - 1", "mixes"),
        ("1. 3\n2. 2\n3. 0", "numbered"),
        ("1: R\n2: N", "numbered"),
        ("3\t\t2", "empty entry"),
        ("3,,2", "empty entry"),
        ("100", "no spaces"),
        ("2² 1", "is not R"),
        ("nan 1", "is not R"),
    ],
)
def test_what_cannot_be_read_is_named(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


@st.composite
def written(draw):
    """Return some lists, and one of the ways to write them."""
    is_marked = draw(st.booleans())
    grades = st.sampled_from([0.0, 1.0]) if is_marked else stars
    marks = draw(st.sampled_from(["NR", "nr", "-+"]))
    separators = [" ", ",", ", ", "; ", "\t"]
    if is_marked:
        separators.append("")
    separator = draw(st.sampled_from(separators))
    point = draw(st.sampled_from(".,")) if separator in ("; ", "\t") else "."

    def word(grade):
        if grade is None:
            return "?"
        return marks[int(grade)] if is_marked else f"{grade:g}".replace(".", point)

    lists = []
    lines = []
    runs_of_letters = set()
    for name in draw(st.lists(st.sampled_from(["Ann", "q 1", "Tom & Jerry", "Zoë"]), min_size=1, unique=True)):
        ranked = draw(st.lists(grades | st.none(), min_size=2, max_size=6))
        missed = draw(st.lists(grades, max_size=6))
        entries = separator.join(map(word, ranked))
        if missed:
            entries += " | " + separator.join(map(word, missed))
        lists.append(WrittenList(name, tuple(ranked), tuple(missed)))
        lines.append(f"{name}: {entries}")
        runs_of_letters.update(re.findall("[RN]+", entries.upper()))
    assume(runs_of_letters != {"R", "NR"})  # which is refused, since NR could be one item
    return lists, draw(st.sampled_from(["\n", "\r\n", "\n\n"])).join(lines)


@given(written())
def test_every_way_to_write_lists_reads_back(example):
    lists, text = example
    assert read(text) == lists


# Not st.text(), which first spends seconds on a table of all Unicode.
any_character = st.integers(0, sys.maxunicode).map(chr)
likely_character = st.sampled_from("RN+-?|:,; \n\t.015e[]")


@given(st.lists(any_character | likely_character).map("".join) | st.lists(likely_character).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert all(each.ranked or each.missed for each in read(text))


def test_numbers():
    assert [*map(number, ["3,5", " 3.5 ", "−1", ",5", "1e-05", "４"])] == [3.5, 3.5, -1, 0.5, 1e-5, 4]
    assert {*map(number, ["", "1,2,3", "1_0", "inf", "1e999", "1½", "3 5"])} == {None}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d1 d2 d3", "Relevant: d1 d4"),
        ("d1 d2 D1\nRelevant: d1", "twice"),
        ("d1 d2\nRelevant: doc1", "same way"),
        ("d1 d2\nGrades: d1=3 d1=2", "twice"),
        ("d1 d2\nGrades: d1=high", "could not be read as grades"),
        ("d1 d2\nGrades: d1=-1", "negative"),
        ("d1 d2\nGrades: 3 2 1", "2 documents, but 3 grades"),
        ("q1: d1\nq2: d2\nRelevant for q1: d1", "'q2'"),
        ("3 2 0\nRelevant: 2", "an id or a count"),
        ("d1 d2\nRelevant: d1\nHighly relevant: d2", "'Highly relevant' was not understood"),
        ("d1 d2\nNot relevant: d2", "is not R"),
        ("q1: d1\nq2: d2\nRelevant: d1\nRelevant: d2", "which list"),
        ("R N N R\n3 relevant documents were not retrieved", "'relevant' is not R"),
        ("hits at ranks 1, 9 of 5", "ranks 1 to 5"),
        ("hits at rank 1 of 999999999", "limit of 200"),
        ("R\nN\nR 5 relevant\nN", "line of its own"),
        pytest.param("R" * 100_000, "limit of 200", id="long"),
        ("R N\n3 relevant\n4 relevant", "Two lines"),
    ],
)
def test_ids_and_totals_that_cannot_be_read_are_named(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ranking: d1 d2 d3\nGrades: 3 0 2", [((3, 0, 2), None)]),
        ("q1: R N (4 relevant)\nq2: N R\n2 relevant", [((1, 0), 4), ((0, 1), 2)]),
        ("R\nN\nR\n5 relevant in all", [((1, 0, 1), 5)]),
        ("5 0 4 7 relevant", [((5, 0, 4), 7)]),
        ("Predicted: 2 4 3\nRatings: 3 2 1", [((2, 4, 3), None), ((3, 2, 1), None)]),
        ("Ann's ratings: 3 2\nBob: 4 1", [((3, 2), None), ((4, 1), None)]),
        ("Model: 0 1 2\nGround truth: 2 1 0", [((0, 1, 2), None), ((2, 1, 0), None)]),
        ("Rank: 1 2 3 4\nRelevant: 1 0 1 0", [((1, 0, 1, 0), None)]),
        ("relevant at ranks 1, 3 and 4 of 5, 7 relevant in all", [((1, 0, 1, 1, 0), 7)]),
        ("q1: ranks 2 of 2\nq2: hits at positions 1 2 out of 3", [((0, 1), None), ((1, 1, 0), None)]),
        ("R N R, 1,000 relevant", [((1, 0, 1), 1000)]),
        ("q1: d1 d2\nRelevant: d1\nq2: d1 d2\nRelevant: d2", [((1, 0), None), ((0, 1), None)]),
        ("d1 > d2 > d3\nRelevant: d1 and d3.\nTotal relevant: 8", [((1, 0, 1), 8)]),
        ("1. d3\n2. d1\nRelevant: d1\nThere are 8 relevant documents in all.", [((0, 1), 8)]),
        ("Ranking: Star Wars, Toy Story, Up\nRelevant: Toy Story", [((0, 1, 0), None)]),
        ("3 1 7\nRelevant ids: 7", [((0, 0, 1), None)]),
        ("Ann: 3\nBob: 2", [((3,), None), ((2,), None)]),
    ],
)
def test_totals_belong_to_their_lists_and_named_grades_are_not_taken_for_ids(text, expected):
    assert [(one.ranked, one.relevant) for one in read(text)] == expected
