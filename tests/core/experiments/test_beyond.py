"""The measures of a small shop against their definitions, and re-ranking by hand."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_core import split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.experiments.beyond import reranking
from recsys_core.experiments.beyond.measures import MEASURES
from recsys_core.experiments.beyond.mistakes import REPEATS
from recsys_core.experiments.beyond.questions import measure_question, measure_question_makers
from recsys_core.experiments.beyond.shop import Film, Shop
from recsys_core.messages import finish
from recsys_core.metrics import METRICS
from recsys_core.recommenders import Bias
from tests.support import CLASS, ratings_of

genres = st.frozensets(st.sampled_from("ABCD"))


@given(st.lists(st.tuples(genres, st.integers(1, 100)), min_size=3, max_size=5), st.data())
def test_the_worked_variety_is_what_compare_computes(catalogue, data):
    films = [Film(str(n), own, raters) for n, (own, raters) in enumerate(catalogue)]
    films[:2] = [Film(film.title, film.genres | {"E"}, 100) for film in films[:2]]
    tops = [films[:2], data.draw(st.lists(st.sampled_from(films), min_size=1, unique=True))]
    train = ratings_of(*((user, film.title, 4) for film in films for user in range(film.raters)))
    train.genres.update({film.title: tuple(film.genres) for film in films})
    for key, measure in MEASURES.items():
        wanted = METRICS[key].definition([[film.title for film in top] for top in tops], train)
        assert measure.work(Shop(films, dict(zip("AB", tops)))).value == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("for_variety", "for_rarity", "order"),
    [(0, 0, "abc"), (0.2, 0, "abc"), (0.4, 0, "acb"), (0, 0.5, "bac"), (0, 1, "bca")],
)
def test_re_ranking_by_hand(for_variety, for_rarity, order):
    """Over (ratings + 1)^0.5, the scores 10, 9 and 4.5 are 2.5, 4.5 and 2.25. Only c is of another genre."""
    train = ratings_of(*((user, item, 4) for item, raters in zip("abc", (15, 3, 3)) for user in range(raters)))
    train.genres.update(a=("Drama",), b=("Drama",), c=("Comedy",))
    items, worth = np.array([[0, 1, 2, -1]]), np.array([[10, 9, 4.5, -np.inf]])
    (top,) = reranking.rerank(train, items, worth, 4, for_variety, for_rarity)
    assert ("".join(train.items[item] for item in top[:3]), top[3]) == (order, -1)


def test_with_both_sliders_off_the_lists_are_the_models():
    train_test = split(CLASS)
    held = HeldOut(train_test.train, train_test.test)
    output = finish(held.ask(Bias().fit(train_test.train), 5))
    items, worth = output.items["unseen"], output.scores["unseen"]
    assert (reranking.rerank(held.train, items, worth, 3, 0, 0) == items[:, :3]).all()


def test_the_bands_of_the_long_tail():
    train = ratings_of(*((user, item, 4) for item in range(200) for user in range(1 + (item < 2) + (item < 20))))
    assert reranking.band_ends(train) == [2, 20]
    assert reranking.band_shares(train, train.item_index) == pytest.approx([6 / 222, 36 / 222, 180 / 222])


def test_the_question_on_coverage_names_a_mistake_and_explains_its_symbols():
    films = [Film(title, frozenset("A"), 50) for title in "abcd"]
    question = measure_question("coverage", Shop(films, {"Ann": films[:2], "Bob": films[:1]}))
    assert question.answers == {"Coverage": 2 / 4}
    assert question.diagnose({"Coverage": 3 / 4}) == [REPEATS]
    assert "$F$" in question.symbols


def test_a_shop_that_no_exercise_would_set_is_asked_about_without_mistakes():
    unrated = Film("a", frozenset(), 0)
    figures = measure_question_makers(Shop([unrated], {"Ann": [unrated]}))
    assert "Diversity" not in figures
    novelty = figures["Novelty"]()
    assert (novelty.value, novelty.mistakes) == (pytest.approx(math.log2(100)), {})
