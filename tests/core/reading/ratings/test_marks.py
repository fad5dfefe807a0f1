"""Numbers that are not ratings: marks for "not rated", and typing mistakes."""

import random

import pytest

from recsys_core import InputError, evaluate, read_ratings
from tests.core.reading.support import MATRIX, choices
from tests.support import EXAMPLES, ratings_of, triples

SURVEY = (EXAMPLES / "survey.csv").read_text(encoding="utf-8")


def with_mistakes(write, mistakes):
    """Return the path of the survey, with these texts in place of some of its ratings."""
    lines = SURVEY.splitlines()
    for at, mistake in enumerate(mistakes, 1):
        cells = lines[at].split(",")
        cells[-at] = mistake
        lines[at] = ",".join(cells)
    return write("\n".join(lines))


@pytest.mark.parametrize("mistakes", [["45", "35"], ["55"], ["88"] * 8])
def test_a_value_that_no_nearby_scale_has_is_left_out(write, mistakes):
    ratings = read_ratings(path := with_mistakes(write, mistakes))
    assert (str(ratings.scale), ratings.values.max()) == ("0 to 5", 5)
    assert f"{mistakes[0]} at line 2 for 'La La Land'" in " ".join(ratings.notes)
    assert len(read_ratings(path, scale=(-5, 100))) == len(ratings) + len(mistakes)
    with pytest.raises(InputError, match=f"Line 2 has the rating {mistakes[0]}"):
        read_ratings(path, scale=(1, 5))


@pytest.mark.parametrize("mistakes", [["6"], ["-4"], ["6", "44"], ["8", "9"], ["6"] * 9, ["-9"] * 9])
def test_a_value_that_could_be_a_rating_is_asked_about(write, mistakes):
    path = with_mistakes(write, mistakes)
    with pytest.raises(InputError, match=f"{mistakes[0]} at line 2 for 'La La Land'") as asked:
        read_ratings(path)
    without, kept, *_ = (read_ratings(path, **choice.switches) for choice in asked.value.problem.question.choices)
    assert (str(without.scale), len(kept) - len(without)) == ("0 to 5", len(mistakes))


def test_a_known_top_keeps_what_looks_like_a_mistake(write):
    both = write("user,item,rating,score\n" + "".join(f"1,{n},{r},{-n}.5\n" for n, r in enumerate([9, *[4, 5, 3] * 5])))
    assert evaluate(both, both, max_rating=10).mean["precision"] == 0.1
    assert evaluate(both, both, truth_unseen=[9]).mean["mrr"] == 0.5


@pytest.mark.parametrize("top", [7, 10, 20, 100])
def test_a_wider_scale_is_not_taken_for_mistakes(top):
    for rng in map(random.Random, range(20)):
        assert len(ratings_of(*((n % 5, n, rng.randint(1, top)) for n in range(40)))) == 40


@pytest.mark.parametrize("blanks", [1, 2, 3])
def test_zeros_beside_a_few_empty_cells_are_asked_about(blanks):
    frame = MATRIX.mask(MATRIX < 3, 0).fillna(0)
    frame.iloc[:blanks, 1] = None
    assert choices(frame) == [{"zero_is_unseen": True}, {"zero_is_unseen": False}]


def test_a_rare_zero_is_a_rating():
    frame = MATRIX.copy()
    frame.loc["Ann", "Heat"] = 0
    assert ("Ann", "Heat", 0) in triples(read_ratings(frame))


def test_two_marks_for_not_seen_are_asked_about(write):
    marked = MATRIX.copy()
    marked.iloc[0, :2], marked.iloc[5, 3:] = 8, 9
    assert choices(write(marked.to_csv()))[0] == {"unseen": ["8", "9"]}
