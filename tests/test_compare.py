"""The comparison: its candidates, its intervals and verdicts, and a model of one's own."""

import html
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.metrics import ndcg_score

from recsys_core import InputError, Ratings, compare, evaluate, recommenders, split
from recsys_core.evaluation import heldout
from recsys_core.evaluation.candidates import KINDS, Candidates
from recsys_core.evaluation.entries import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.intervals import Standing, resampled, size
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.scoreboard import OF_USERS, Row, Scoreboard
from recsys_core.messages import Level, finish
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Scores
from recsys_core.recommenders import EASE, Bias, Popularity, Random, entrants
from recsys_core.recommenders.xclimf.entrants import REPAIRED
from recsys_core.worked.export import to_csv
from tests.support import AWKWARD, CLASS, ratings_of, scored, triples

SMALL = split(CLASS, "given", given=3)


def entered(parts):
    held = HeldOut(parts.train, parts.test)
    return held, {each.name: finish(enter(held, each.make(0).fit(parts.train), 10, list(KINDS))) for each in entrants()}


def boards_for(ratings):
    parts = split(ratings)
    (held, entries), rules = entered(parts), conventions_for(ratings, parts.usual_k)
    rows = {kind: {name: Row(held, entry, rules, kind) for name, entry in entries.items()} for kind in KINDS}
    return {kind: Scoreboard(held, rows[kind], rules, kind) for kind in KINDS}


def top(parts, model, n=10):
    model.fit(parts.train)
    return pd.concat(model.recommend(user, n).assign(user=user) for user in parts.train.users)


def warnings(result):
    return " ".join(note for note in result.notes if note.level is Level.WARNING)


@pytest.fixture(scope="module")
def boards(sample):
    return boards_for(sample)


@pytest.fixture(scope="module")
def some(sample):
    """A split of real ratings that is quick to score."""
    return split(Ratings.from_frame(sample.of_users(np.arange(60)).to_frame()))


def test_held_out_ndcg_is_scikit_learns_on_the_unseen_items(monkeypatch):
    monkeypatch.setattr(heldout, "BLOCK_CELLS", 50)
    scores, gains, unseen = np.random.default_rng(0).random((12, 10)), np.zeros((12, 10)), np.ones((12, 10), bool)
    gains[SMALL.test.user_index, SMALL.test.item_index] = 2**SMALL.test.values - 1
    unseen[SMALL.train.user_index, SMALL.train.item_index] = False
    expected = ndcg_score(gains[unseen].reshape(12, 7), scores[unseen].reshape(12, 7), k=4)
    asked = []
    mine = SimpleNamespace(fit=id, scores=lambda ids: asked.append(len(ids)) or scores[CLASS.indices("user", ids)])
    result = compare(SMALL, {"mine": mine}, k=4, gain="exponential", discount="trec")
    assert (result.mean.loc["mine", "ndcg"], asked) == (pytest.approx(expected), [5, 5, 2])
    assert HeldOut(SMALL.train, SMALL.test).quality(mine, 4)["ndcg"] == pytest.approx(expected)


def test_candidates_never_hold_a_training_item(sample):
    parts, users = split(sample), np.arange(20)
    candidates = Candidates(parts.train, parts.test, 0)
    sizes = {
        "unseen": 9066 - parts.train.user_counts,
        "sampled": parts.test.user_counts + 100,
        "held-out": parts.test.user_counts,
    }
    for kind, count in sizes.items():
        allowed = candidates.allowed(users, kind)
        assert allowed.sum(axis=1).tolist() == count[users].tolist() == candidates.counts(users, kind).tolist()
        for user in users:
            assert not allowed[user, parts.train.rated_by(user)[0]].any()
            assert allowed[user, parts.test.rated_by(user)[0]].all()


def test_a_validation_rating_stays_a_candidate_even_if_it_was_trained_on():
    assert Candidates(CLASS, CLASS, 0).allowed(np.arange(12), "unseen").all()


def test_held_out_ratings_never_reach_a_model():
    altered = replace(SMALL, test=replace(SMALL.test, values=6 - SMALL.test.values))
    one, other = entered(SMALL)[1], entered(altered)[1]
    for name in one:
        np.testing.assert_equal(one[name].output.scores, other[name].output.scores)
    assert (one["Bias"].output.pairs.rating != other["Bias"].output.pairs.rating).any()


def test_the_claims_of_the_page_hold_on_the_sample(boards):
    ndcg, rmse = (boards["unseen"].standings[key] for key in ("ndcg", "rmse"))
    assert set(ndcg.leaders) == {"EASE", REPAIRED.name}
    assert ndcg.estimates[REPAIRED.name].mean == pytest.approx(2 * ndcg.estimates["Popularity"].mean, rel=0.05)
    assert ndcg.ranked[2:4] == ["Item-kNN for lists", "Popularity"]
    assert rmse.ranked == ["Matrix factorisation", "Item-kNN for ratings", "Bias"]
    assert boards["held-out"].standings["ndcg"].best in rmse.ranked
    assert boards["unseen"].overall["coverage"]["Random"] == pytest.approx(1 - np.exp(-6710 / 9066), abs=0.02)


def test_an_interval_and_a_paired_gap_agree_with_scipys_t_interval(boards):
    board = boards["unseen"]
    ease, knn = (board.rows[name].scores["ndcg"].per_user for name in ("EASE", "Item-kNN for lists"))
    standing = board.standings["ndcg"]
    for ours, values in (
        (standing.estimates["EASE"], ease),
        (standing.difference("EASE", "Item-kNN for lists"), ease - knn),
    ):
        assert ours.mean == pytest.approx(values.mean())
        theirs = stats.ttest_1samp(values, 0).confidence_interval()
        assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.1 * (theirs.high - theirs.low))


def test_noise_is_judged_on_paired_differences():
    rng = np.random.default_rng(0)
    luck = rng.normal(0, 1, 1001)
    means = {
        "best": luck,
        "always a little worse": luck - 0.01,
        "unrelated": np.r_[luck[0] - 0.1, rng.normal(0, 1, 1000)],
    }
    assert Standing(means, False, 50).leaders == ["best", "unrelated"]


@pytest.mark.parametrize(
    ("levels", "lower_is_better", "sentence"),
    [
        ({"A": 0.2, "B": 0.5}, False, "On M B wins: its lead of 0.300 over A is more than noise."),
        ({"A": 0.2, "B": 0.5}, True, "On M A wins: its lead of 0.300 over B is more than noise."),
        ({"A": 0.5, "B": 0.5002}, False, "On M B wins: its lead of 0.0002 over A is more than noise."),
        (
            {"A": 0.5, "B": 0.5, "C": 0},
            False,
            "On M it is a draw between A and B: the gap between them is within noise.",
        ),
        (
            {"A": 0, "B": 0, "C": 0},
            False,
            "On M it is a draw between all 3 models: their gaps to the top score are within noise.",
        ),
        ({"A": 0.1, "B": 0.2, "cheat": 1}, False, "On M B wins: its lead of 0.100 over A is more than noise."),
        (
            {"A": 1, "B": 1, "C": 1, "D": 0},
            False,
            "On M it is a draw between 3 of the 4 models: their gaps to the top score are within noise.",
        ),
        ({"A": 0.1, "cheat": 1}, False, "There are not two models to compare fairly on M."),
    ],
)
def test_the_verdict(levels, lower_is_better, sentence):
    means = {name: np.full(1001, level, float) for name, level in levels.items()}
    assert Standing(means, lower_is_better, 50, ["cheat"]).verdict("M") == sentence


def test_a_gap_is_never_rounded_to_nothing():
    assert list(map(size, (0, -0.0312, 0.00004))) == ["0.000", "0.031", "0.00004"]


def test_a_threshold_above_every_rating_is_warned_of():
    for result in (compare(SMALL, {"a": Bias()}, threshold=6), evaluate(SMALL.test, top(SMALL, Bias()), threshold=6)):
        assert "threshold of 6, so nothing is relevant. The highest is 5" in warnings(result)


def test_a_users_worked_calculation_has_the_number_behind_the_mean(boards):
    for board in boards.values():
        for key, standing in board.standings.items():
            for name in standing.estimates:
                worked = [board.worked(METRICS[key], name, user).value for user in range(0, 671, 230)]
                assert worked == pytest.approx(board.rows[name].scores[key].per_user[::230], nan_ok=True)


def test_compare_and_evaluate_score_the_same_lists_alike():
    lists = top(SMALL, Bias())
    assert not lists.duplicated(["user", "score"]).any()
    ours, theirs = compare(SMALL, {"bias": Bias()}, k=3), evaluate(SMALL.test, lists, k=3)
    assert list(ours.mean) == list(theirs.mean)
    assert ours.mean.loc["bias"].to_dict() == pytest.approx(theirs.mean)
    pd.testing.assert_frame_equal(ours.per_user.loc["bias"], theirs.per_user)


def test_a_scale_below_zero_is_shifted_in_the_open():
    board = boards_for(ratings_of(*((u, i, 5 * r - 15) for u, i, r in triples(CLASS))))["unseen"]
    assert "relevant from 16" in board.worked(METRICS["mrr"], "Bias", 0).convention
    assert "top rating 20" in board.worked(METRICS["err"], "Bias", 0).convention
    assert "shifted up by 10" in " ".join(board.grading_notes)


@pytest.mark.parametrize("candidates", KINDS)
@pytest.mark.parametrize("name", ["Popularity", "EASE", "Bias"])
def test_a_row_is_the_same_from_a_recommender_a_frame_and_a_file(some, write, name, candidates):
    """Popularity's scores are full of ties."""
    frame = scored(some, getattr(recommenders, name)())
    models = {"object": getattr(recommenders, name)(), "frame": frame[::-1], "file": write(to_csv(frame))}
    result = compare(some, models, candidates=candidates)
    assert not warnings(result)
    rows = [result.intervals.xs(each, level="model") for each in models]
    for row in rows[1:]:
        pd.testing.assert_frame_equal(row, rows[0])
    assert result.differences["draw"].all()
    assert "draw between all 3" in result.notes[1]


def test_a_top_list_with_the_held_out_pairs_gets_the_whole_row_and_no_warning(some):
    both = pd.concat([top(some, Bias(), 200), scored(some, Bias(), some.test.to_frame())])
    models = {"object": Bias(), "file": both.drop_duplicates(["user", "item"])}
    result = compare(some, models)
    assert not warnings(result)
    assert result.mean.loc["file"].tolist() == pytest.approx(result.mean.loc["object"].tolist())
    assert "few of the sampled ones" in warnings(compare(some, models, candidates="sampled"))


def with_negatives(parts, model):
    others = scored(parts, model).groupby("user").sample(100, random_state=0)
    return pd.concat([others, scored(parts, model, parts.test.to_frame())]).drop_duplicates(["user", "item"])


def best(frame, n):
    return frame.sort_values("score").groupby("user").tail(n)


UNFAIR = {
    "does not leave out what each user rated": lambda p: best(scored(p, Popularity()), 10),
    "nothing for 1 of the 60 users": lambda p: top(p, EASE())[10:],
    "held-out items alone": lambda p: scored(p, EASE(), p.test.to_frame()),
    "a sample of others": lambda p: with_negatives(p, Bias()),
    "seems to score the held-out items": lambda p: best(with_negatives(p, Popularity()), 50),
    "It scores held-out items": lambda p: best(scored(p, EASE(), p.test.to_frame()), 10),
    "lists of 60 users are shorter than 10": lambda p: top(p, EASE(), 5),
    "not the answers": lambda p: p.test.to_frame().rename(columns={"rating": "score"}),
}


@pytest.mark.parametrize("words", UNFAIR)
def test_predictions_that_answer_another_question_are_warned_of_and_cannot_win(some, words):
    result = compare(some, {"mine": UNFAIR[words](some), "random": Random(), "popular": Popularity()})
    assert words in warnings(result)
    assert result.intervals.loc["ndcg", "comparable"].to_dict() == {"popular": True, "random": True, "mine": False}
    assert "popular wins" in result.notes[1]
    assert "mine ⚠" in repr(result)


def test_lists_of_one_candidate_are_warned_of(sample):
    assert "nothing to rank" in warnings(compare(split(sample, "last"), {"a": Random()}, candidates="held-out"))


def test_long_lists_from_another_seed_are_warned_of(sample):
    assert "made for another split" in warnings(
        compare(split(sample), {"mine": top(split(sample, seed=1), EASE(), 50)})
    )


@pytest.mark.parametrize("method", ["share", "given", "last", "date"])
def test_honest_lists_of_any_length_raise_no_alarm(sample, method):
    parts = split(sample, method)
    lists = top(parts, EASE(), 2_000)
    assert not warnings(compare(parts, {str(n): lists[lists.index < n] for n in (10, 50, 290, 2_000)}))


@pytest.mark.parametrize("users", [3, 6, 12])
def test_luck_is_seldom_called_a_win_however_few_the_users(users):
    rng = np.random.default_rng(0)
    trials = (resampled({name: Scores(rng.normal(size=users)) for name in "ab"}, users) for _ in range(400))
    assert (
        np.mean([len(Standing(means, False, users).leaders) == 1 for means in trials]) < 0.1
    )  # unwidened, 3 users give 0.25


def test_the_fit_of_a_subclass_is_the_one_that_is_called():
    class Mine(recommenders.MatrixFactorization):
        def fit(self, ratings):
            raise InputError("Called.")

    with pytest.raises(InputError, match="Called"):
        compare(SMALL, {"mine": Mine()})


def test_an_apostrophe_never_makes_one_item_count_twice():
    truth = pd.DataFrame({"user": "a", "item": ["71", "=x"], "rating": 5})
    lists = pd.DataFrame({"user": "a", "item": ["'71", "'=x", "=x"], "score": [3, 2, 1]})
    assert evaluate(truth, lists).mean["recall"] == 0.5


def test_scores_for_the_held_out_items_are_fair_where_those_are_the_candidates(some):
    models = {"file": scored(some, Bias(), some.test.to_frame()), "object": Bias()}
    result = compare(some, models, candidates="held-out")
    assert not warnings(result)
    assert result.mean.loc["file"].tolist() == result.mean.loc["object"].tolist()
    assert compare(some, models).intervals.loc[("rmse", "file"), "comparable"]


def test_scores_that_only_rank_get_no_rmse():
    assert compare(SMALL, {"mine": scored(SMALL, Random())}).mean[["mae", "rmse"]].isna().all(axis=None)


def test_ids_that_a_download_made_inert_are_known_again(write):
    parts = split(ratings_of(*((user, item, 1 + len(user + item) % 5) for user in AWKWARD for item in AWKWARD)))
    mean = compare(parts, {"object": Bias(), "file": write(to_csv(scored(parts, Bias())))}).mean
    assert mean.loc["file"].tolist() == pytest.approx(mean.loc["object"].tolist())


def returning(scores, **more):
    return SimpleNamespace(fit=id, scores=lambda users: scores, **more)


def spoiled(value):
    scores = np.ones((12, 10))
    scores[1, 2] = value
    return scores


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (returning(np.ones((10, 12))), r"shape \(10, 12\). It must be \(12, 10\)"),
        (returning(np.ones(10)), r"shape \(10,\)"),
        (returning(spoiled(np.nan)), f"NaN for user 'Student 2' and item '{CLASS.items[2]}'"),
        (returning(spoiled(np.inf)), "returned inf"),
        (returning(spoiled(-np.inf), predicts_ratings=True), "Predict every rating"),
        (returning(None), "returned None"),
        (returning([[1], [1, 2]]), "array of numbers"),
        (returning(pd.DataFrame(np.ones((12, 10)), CLASS.users, sorted(CLASS.items))), "not ratings.items, in order"),
        (EASE, r"EASE\(\)"),
        (np.ones((12, 10)), "no method fit"),
        (pd.DataFrame({"user": [1], "item": [1], "score": [1]}), "no user in common"),
    ],
)
def test_a_broken_model_is_named_with_its_fault(model, words):
    with pytest.raises(InputError, match=f"The model 'mine': .*{words}"):
        compare(SMALL, {"fine": Bias(), "mine": model})


@pytest.mark.parametrize("form", [np.ndarray.tolist, sparse.csr_array, pd.DataFrame, lambda scores: scores.astype(int)])
def test_scores_may_come_in_any_usual_form(form):
    scores = np.random.default_rng(0).permutation(120).reshape(12, 10) * 1.0
    mean = compare(SMALL, {"array": returning(scores), "other": returning(form(scores))}, k=2).mean.dropna(axis=1)
    assert mean.loc["array"].tolist() == mean.loc["other"].tolist()


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        ((CLASS, {"a": Bias()}), {}, r"split\(ratings\)"),
        ((SMALL, [Bias()]), {}, "a name for each"),
        ((SMALL, {"a": Bias()}), {"k": 0}, "k is 0"),
        ((SMALL, {"a": Bias()}), {"candidates": "all"}, "'unseen'"),
    ],
)
def test_a_wrong_argument_is_named(arguments, settings, words):
    with pytest.raises(InputError, match=words):
        compare(*arguments, **settings)


def test_results_print_as_tables_in_which_names_stay_text():
    result = compare(SMALL, {"<b>mine</b>": Bias(), "other": Random()}, k=3)
    assert repr(result).split()[: len(OF_USERS)] == OF_USERS
    assert f"{result.mean.loc['other', 'ndcg']:.3f}" in repr(result)
    assert "Given 3, seed 0, 12 users, top 3" in repr(result)
    assert html.escape("<b>mine</b>") in result._repr_html_()
    assert "<b>" not in result._repr_html_()
    assert "<table" in evaluate(SMALL.test, top(SMALL, Bias()))._repr_html_()
