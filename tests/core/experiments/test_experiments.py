"""The arithmetic of the lessons on method, against hand calculation, SciPy and simulation."""

import math
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pages.topics.sampling.page import Ranks
from pages.topics.splits.page import Settings, Timeline
from recsys_core import split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.experiments.beyond import reranking
from recsys_core.experiments.beyond.measures import MEASURES
from recsys_core.experiments.beyond.shop import Film, Shop
from recsys_core.experiments.noise import t_test
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.t_test import TTest
from recsys_core.experiments.online import ab_test, logs, world
from recsys_core.experiments.sampling import working
from recsys_core.experiments.sampling.comparison import ExactAndSampled, compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS, expected_values, rank_chances
from recsys_core.experiments.splits import leak, mean_models
from recsys_core.experiments.splits.events import Role, hold_out
from recsys_core.messages import finish
from recsys_core.metrics import METRICS
from recsys_core.recommenders import Bias, Popularity
from recsys_core.splits import METHODS
from tests.support import CLASS, ratings_of

SEEDS = range(20)
EVENTS = Timeline().events()


def hidden(**settings):
    return hold_out(EVENTS, Settings(**settings).plan)


def days(events, role=Role.HELD_OUT):
    return sorted(event.day for event in events if event.role is role)


@pytest.mark.parametrize(
    ("method", "held_out", "own", "anyones"),
    [
        ("latest", [7, 9, 11, 15, 18, 20], 0, Fraction(4, 9)),
        ("last", [9, 15, 20], 0, Fraction(5, 12)),
        ("date", [12, 14, 15, 16, 18, 20], 0, 0),
        ("share", [3, 6, 9, 14, 15, 20], Fraction(6, 9), Fraction(7, 9)),
    ],
)
def test_what_each_split_hides_and_leaks(method, held_out, own, anyones):
    events = hidden(split=method)
    assert days(events) == held_out
    assert list(leak.worked(events).intermediates.figures.values()) == [own, anyones]


def test_the_opening_leak_is_the_average_one():
    """With two of five hidden, a training rating is the earliest of the three in one order of three."""
    leaks = [leak.worked(hidden(seed=seed)).value for seed in range(600)]
    assert np.mean(leaks) == pytest.approx(2 / 3, abs=3 * stats.sem(leaks))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_holds_of_the_splits_under_any_seed(seed):
    folds = [hidden(split="fold", fold=fold, seed=seed) for fold in range(1, 6)]
    assert sorted(day for fold in folds for day in days(fold)) == days(EVENTS, Role.TRAINING)
    assert np.mean([leak.worked(fold).value for fold in folds]) > 0.25
    assert len(days(hidden(split="given", seed=seed), Role.TRAINING)) == 3 * 2
    assert all(leak.worked(hidden(split=key, seed=seed)).value == 0 for key in METHODS if METHODS[key].by_time)
    on_held_out, on_training = mean_models.worked_training_error(hidden(seed=seed)).intermediates.figures.values()
    assert on_training < on_held_out


scores = st.lists(st.tuples(*[st.integers(0, 20).map(lambda n: n / 20)] * 2), min_size=2, max_size=12)


@given(scores, st.integers(1, 5))
def test_the_t_test_is_scipys(rows, copies):
    a, b = zip(*rows)
    test = PairedScores(a, b, copies).test
    if len({round(y - x, 9) for x, y in rows}) == 1:
        assert math.isnan(test.t)
    else:
        wanted = stats.ttest_rel(b * copies, a * copies)
        assert (test.t, test.p) == pytest.approx((wanted.statistic, wanted.pvalue), abs=1e-9)


@pytest.mark.parametrize(("rows", "copies"), [(8, 1), (8, 8), (300, 1)])
def test_the_interval_spans_scipys_bootstrap_and_its_t_interval(rows, copies):
    a, b = np.random.default_rng(rows).random((2, rows))
    gaps, n = np.tile(b - a, copies), rows * copies
    middles = [PairedScores(a, b, copies, seed).gap.three_intervals[0] for seed in SEEDS]
    ends = np.mean([(each.low, each.high) for each in middles], axis=0)
    drawn = stats.bootstrap([gaps], np.mean, method="percentile", random_state=0)
    assert ends == pytest.approx(drawn.confidence_interval, abs=0.03 * (ends[1] - ends[0]))
    rivals = PairedScores(a, b, copies)
    low, high = stats.t.interval(0.95, n - 1, gaps.mean(), stats.sem(gaps))
    assert (rivals.gap.three_intervals[1].low, rivals.gap.three_intervals[1].high) == pytest.approx((low, high))
    assert rivals.interval().contains(low)
    assert rivals.interval().contains(high)
    if n > 50:
        assert (rivals.interval().low, rivals.interval().high) == pytest.approx((low, high), abs=0.05 * (high - low))


@pytest.mark.parametrize(("p", "tries"), [(0.049996, 1), (0.050004, 1), (0.002499, 20), (0.00007, 1_000)])
def test_p_is_printed_on_its_own_side_of_the_level(p, tries):
    t = stats.t.isf(p / 2, 8)
    test = TTest(9, Fraction(t / 3), Fraction(8))
    assert np.sign(float(t_test.format_p(test, tries)) - 0.05 / tries) == np.sign(p - 0.05 / tries)


def test_a_redraw_is_the_mean_of_those_who_were_drawn():
    rivals = PairedScores([0, 0, 0], [0.1, 0.2, 0.7], copies=2)
    for redraw in (1, 50, 51, 1_000):
        counts = rivals.times_drawn(redraw)
        assert counts.sum() == 6
        assert rivals.means["gap"][redraw] == pytest.approx(counts @ [0.1, 0.2, 0.7] / 6)


def test_one_of_twenty_equal_models_usually_passes():
    rng = np.random.default_rng(0)
    p = stats.ttest_1samp(rng.normal(size=(4_000, 20, 8)), 0, axis=2).pvalue
    assert t_test.false_alarm_chance(20) == pytest.approx((p < 0.05).any(axis=1).mean(), abs=0.02)
    assert t_test.false_alarm_chance(20) > 0.5


# Exact and sampled, for A, B and C. Krichene and Rendle simulate the same to within 0.01.
SAMPLED = {
    "auc": [0.9901, 0.9901, 0.5548, 0.5548, 0.8431, 0.8431],
    "map": [0.0100, 0.6366, 0.0101, 0.3407, 0.1014, 0.3262],
    "ndcg": [0.1502, 0.7290, 0.1217, 0.4473, 0.2080, 0.4600],
    "recall": [0, 1, 0, 0.4, 0.2, 0.5694],
}


@pytest.mark.parametrize("key", SAMPLED)
def test_the_three_recommenders_of_krichene_and_rendle(key):
    found = compare_models(key, Ranks().models(), 10_000, 99)
    values = [each[name] for name in "ABC" for each in (found.exact, found.sampled)]
    assert values == pytest.approx(SAMPLED[key], abs=5e-5)


@given(st.sampled_from([0, 1e-6, 0.01, 0.5, 1]), st.sampled_from([1, 2, 99, 9_999]))
def test_the_chances_are_scipys_binomial(p, negatives):
    wanted = stats.binom.pmf(np.arange(negatives + 1), negatives, p)
    assert rank_chances(np.array([p], float), negatives)[0] == pytest.approx(wanted, abs=1e-9)


def test_an_expected_value_is_the_mean_over_every_sample():
    others = [1, 2, 4, 5, 6]
    ranks = [1 + sum(other < 3 for other in drawn) for drawn in product(others, repeat=3)]
    found = expected_values(RANK_METRICS["map"], np.array([3]), 6, 3)
    assert found == pytest.approx([np.mean([1 / rank for rank in ranks])])


@pytest.mark.parametrize(
    ("sampled", "words"),
    [
        ((3, 2, 1), "keeps the models in their true order"),
        ((1, 1, 1), "no longer tells the models apart"),
        ((3, 1, 2), "still puts A first"),
        ((3, 3, 1), "puts A and B first. In truth, A alone is best"),
        ((2, 3, 1), "puts B first. A, which is truly best, falls behind"),
        ((1, 2, 3), "puts C first. A, which is truly best, comes last"),
    ],
)
def test_what_is_said_of_a_sample(sampled, words):
    assert words in ExactAndSampled(dict(zip("ABC", (3, 2, 1))), dict(zip("ABC", sampled))).verdict("AP", 9)


def test_only_a_sole_leader_is_called_truly_best():
    tied = compare_models("recall", {"A": (100,), "B": (5_000,)}, 10_000, 99)
    assert tied.verdict("Recall", 99).endswith("puts A first. In truth, A and B tie for first place.")
    tiny = compare_models("map", {"A": (30_000,), "B": (900_000,)}, 10**6, 99)
    assert "true order" in tiny.verdict("AP", 99)


def test_a_short_expected_value_shows_every_term():
    step = working.worked("map", {"A": (2,)}, "A", 6, 3).steps[2]
    assert re.findall(r"\{([\d.]+) ", step.latex) == ["0.5120", "0.3840", "0.0960", "0.0080"]


@pytest.mark.parametrize("model", [Bias(), Popularity()], ids=["few ties", "many ties"])
def test_a_real_rank_counts_the_unrated_items_that_score_higher(sample, model):
    parts = split(sample)
    held = HeldOut(parts.train, parts.test, most_cells=40 * len(sample.items))
    ranks = finish(held.ask(model.fit(parts.train), 10, ["sampled"])).ranks
    rated, tested = (each.to_frame().groupby("user") for each in (sample, parts.test))
    for user, item, rank, negatives in zip(held.truth.users, held.favourites, ranks, held.negatives):
        own = tested.get_group(user).set_index("item")["rating"]
        assert own[parts.train.items[item]] == own.max()
        row = model.scores([user])[0]
        others = row[~np.isin(parts.train.items, rated.get_group(user)["item"])]
        assert len(others) == negatives
        assert (others > row[item]).sum() < rank <= (others >= row[item]).sum() + 1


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
    parts = split(CLASS)
    held = HeldOut(parts.train, parts.test)
    output = finish(held.ask(Bias().fit(parts.train), 5))
    items, worth = output.items["unseen"], output.scores["unseen"]
    assert (reranking.rerank(held.train, items, worth, 3, 0, 0) == items[:, :3]).all()


def test_the_bands_of_the_long_tail():
    train = ratings_of(*((user, item, 4) for item in range(200) for user in range(1 + (item < 2) + (item < 20))))
    assert reranking.band_ends(train) == [2, 20]
    assert reranking.band_shares(train, train.item_index) == pytest.approx([6 / 222, 36 / 222, 180 / 222])


@given(st.integers(0, 20).map(lambda n: n / 10))
def test_weights_bring_back_the_truth_of_an_average_log_whatever_the_skew(skew):
    log = logs.Log([logs.LoggedFilm("", likes, likes > 50) for likes in (30, 20, 15, 60, 70)], skew)
    assert log.precisions("counted")["New"] == pytest.approx((60 / 4**skew + 70 / 5**skew) / 200)
    assert log.precisions("weighted") == pytest.approx({"Old": 0.25, "New": 0.65})


@pytest.mark.parametrize("skew", [0, 1, 2])
@pytest.mark.parametrize("name", ["Old", "New"])
def test_the_weighted_estimate_is_unbiased_and_the_plain_one_is_not(name, skew):
    simulated = world.simulate(0)
    truth = np.mean([simulated.likes[user, top] for user, top in enumerate(simulated.lists[name])])
    counted, weighted = simulated.logged(name, skew, 4_000)
    assert abs(weighted.mean() - truth) < 3 * stats.sem(weighted)
    assert counted.mean() < truth - 10 * stats.sem(counted)


@pytest.mark.parametrize("seed", SEEDS)
def test_in_every_world_skew_flips_the_verdict_and_weights_or_a_test_flip_it_back(seed):
    simulated = world.simulate(seed)
    fair, skewed = ([simulated.logged(name, skew, 100) for name in ("Old", "New")] for skew in (0, 1))
    (old, old_weighted), (new, new_weighted) = skewed
    assert simulated.truth("New") > simulated.truth("Old")
    assert fair[1][0][0] > fair[0][0][0]
    assert new[0] < old[0]
    assert new_weighted[0] > old_weighted[0]
    assert new_weighted.std() > old_weighted.std()
    a, b = (simulated.visitors(name, group) for group, name in enumerate(("Old", "New")))
    early, late = (ab_test.gap_interval(a[:size].mean(), b[:size].mean(), size) for size in (20, 2_500))
    assert late.low > 0
    assert late.high - late.low < (early.high - early.low) / 5


def test_forty_visitors_mostly_find_new_better_while_a_tweak_takes_thousands():
    def wins(name, size):
        groups = ((each.visitors("Old", 0), each.visitors(name, 1)) for each in map(world.simulate, range(40)))
        return np.mean([ab_test.gap_interval(a[:size].mean(), b[:size].mean(), size).low > 0 for a, b in groups])

    assert wins("New", 20) > 0.7
    assert wins("Tweak", 100) < 0.3
    assert wins("Tweak", 2_500) > 0.9


def test_the_interval_of_an_ab_test_is_scipys_normal_one():
    a, b = np.arange(200) < 40, np.arange(200) < 70
    wanted = stats.norm.interval(0.95, 0.15, math.hypot(stats.sem(a, ddof=0), stats.sem(b, ddof=0)))
    found = ab_test.worked(40, 70, 200).intermediates
    assert (found.low, found.high) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("size", [20, 100, 2_500])
def test_the_verdict_of_an_ab_test_is_what_its_printed_interval_says(size):
    for liked in range(size // 5, min(size, size // 5 + 100)):
        worked = ab_test.worked(liked, size // 5, size)
        low, high = map(float, worked.intermediates.span.split(" to "))
        assert ("leaves out 0" in ab_test.verdict(worked.intermediates, 0)) == (not low <= 0 <= high)
        assert list(map(float, re.findall(r"-?[\d.]+", worked.steps[-1].latex))) == [low, high]


@pytest.mark.parametrize(("truth", "words"), [(0.1, "which is right"), (0, "are equal"), (-0.1, "other group's")])
def test_a_winner_of_an_ab_test_is_held_against_the_truth(truth, words):
    assert words in ab_test.verdict(ab_test.gap_interval(0.2, 0.4, 100), truth)


def test_equal_groups_seldom_differ_at_the_end_but_often_along_the_way():
    at_the_end, along_the_way, sizes = [], [], np.linspace(20, 2_500, 80).astype(int)
    for seed in range(200):
        a, b = (world.simulate(seed).visitors("Old", group).cumsum() for group in (0, 1))
        alarms = [not ab_test.gap_interval(a[n - 1] / n, b[n - 1] / n, n).contains(0) for n in sizes]
        at_the_end.append(alarms[-1])
        along_the_way.append(any(alarms))
    assert 0.01 < np.mean(at_the_end) < 0.09
    assert np.mean(along_the_way) > 0.25
