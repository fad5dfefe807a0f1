"""Predictions as courses and libraries write them, in files and in frames."""

import io

import pandas as pd
import pytest

from recsys_core import InputError, Ratings, compare, evaluate, read_ratings
from tests.core.reading.predictions.samples import FILES, FORMS, LISTS, RATED, ROWS, TRUTH, lists, long
from tests.saving import zipped
from tests.support import SMALL


@pytest.mark.parametrize("form", FORMS | FILES)
def test_each_form_gives_the_same_lists(write, form):
    assert evaluate(TRUTH, write((FORMS | FILES)[form])).mean["mrr"] == 0.75


@pytest.mark.parametrize("form", [name for name, text in FORMS.items() if not text[0].isdigit()])
def test_a_frame_is_read_as_its_file_is(write, form):
    frame = pd.read_csv(io.StringIO(FORMS[form]))
    assert evaluate(TRUTH, frame).mean == pytest.approx(evaluate(TRUTH, write(FORMS[form])).mean, nan_ok=True)


def test_frames_as_pandas_leaves_them():
    matrix = pd.DataFrame(LISTS).T
    stacked = matrix.stack().rename_axis(["user", "item"]).to_frame("score")
    listed = pd.DataFrame({"user": LISTS.keys(), "items": map(list, LISTS.values())})
    assert [evaluate(TRUTH, each).mean["mrr"] for each in (matrix, stacked, listed)] == [0.75] * 3
    assert Ratings.from_frame(TRUTH.set_axis(["userID", "itemID", "rating"], axis=1)).items == ["15", "17", "12", "11"]


def test_our_own_headings_win_in_a_frame_and_in_a_file(write):
    truth, scores = TRUTH.assign(user_id=0, item_id=range(4)), write(FORMS["Microsoft"], "scores.csv")
    assert [evaluate(each, scores).mean["mrr"] for each in (truth, write(truth.to_csv()))] == [0.75, 0.75]


TWO_MODELS = long("user,item,score,made by", "{u},{i},{s},a") + long("", "{u},{i},{r}.5,b")
ASKED = [
    (TWO_MODELS, "'made by': 'a', 'b'", {"model": "a"}),
    (long("user,item,svd,knn", "{u},{i},{s},{r}.5"), "'svd', 'knn'", {"score": "svd"}),
    (long("user,item,pred_a,pred_b", "{u},{i},{r}.5,{s}"), "'pred_a', 'pred_b'", {"score": "pred_b"}),
    (long("", "{u},{i},{r}", [ROWS[n] for n in (1, 0, 2, 5, 3, 4)]), "may be ranks", {"order": "lowest-first"}),
    (long("", "{u},{i},{r}0"), "may be ranks", {"order": "lowest-first"}),
    (long("user,item,score", "{u},{i},{z}"), "may be ranks", {"order": "lowest-first"}),
    (long("user,item,score,rank", "{u},{i},{r}.5,{r}"), "different orders", {"order": "ranks"}),
    (long("user,item,score,position", "{u},{i},{s},-{r}"), "different orders", {"order": "highest-first"}),
    (long("user,item,score,prediction", "{u},{i},{s}1,{r}.1"), "'score', 'prediction'", {"score": "score"}),
    (long("user_id,raw_user,item,score", "{v},{u},{i},{s}"), "'raw_user'", {"user": "raw_user"}),
    (long("user,item,score", "{v},{i},{s}"), "from 0", {"positions": ["user"]}),
    (lists("user,first,second,third", lambda u, row: ",".join(map(str, (u, *row)))), "layout", {"layout": "lists"}),
    (lists("user,als,bpr", lambda u, row: f'{u},"[17, 11]","{[*row]}"'), "'als', 'bpr'", {"item": "bpr"}),
    (lists("user,model,recs", lambda u, row: f'{u},a,"{[*row]}"') + '1,b,"[17, 11]"', "column 'model'", {"model": "a"}),
    (long("user,item,true_score", "{u},{i},{r}.5"), "no score column", {"order": "rows"}),
    (long("user,item,score", "{u},{i},{s}") + "1,16,cold\n", "'cold'", {"unseen": ["cold"]}),
]


@pytest.mark.parametrize(("text", "words", "switches"), ASKED, ids=[words for _, words, _ in ASKED])
def test_a_refusal_recommends_the_switch_that_settles_it(write, text, words, switches):
    with pytest.raises(InputError, match=rf"(?s){words}.*\b{next(iter(switches))}\b"):
        evaluate(TRUTH, write(text, "mine.csv"))
    assert evaluate(TRUTH, write(text), **switches).mean["mrr"] == 0.75


def test_the_member_of_an_archive_is_chosen_by_its_name_or_asked_for(write):
    train, test, good = "user,item,rating\n" + "9,9,1\n" * 9, TRUTH.to_csv(), FORMS["Microsoft"]
    everything = write(zipped(**{"train.csv": train, "test.csv": test, "predictions.csv": good}), "all.zip")
    assert evaluate(everything, everything).mean["mrr"] == 0.75
    with pytest.raises(InputError, match=r"member='train\.csv'"):
        read_ratings(everything)
    two = write(zipped(**{"svd.csv": good, "knn.csv": FORMS["Kaggle"]}))
    with pytest.raises(InputError, match=r"(?s)member='svd\.csv'.*member='knn\.csv'"):
        evaluate(TRUTH, two)
    assert evaluate(TRUTH, two, member="knn.csv").mean["mrr"] == 0.75


def test_each_caller_hears_only_of_its_own_switches(write):
    turned, scores = write(",1,2\n15,5,\n17,1,\n12,,4\n11,,2\n", "turned.csv"), write(FORMS["Microsoft"])
    assert evaluate(turned, scores, truth_layout="items-in-rows").mean["mrr"] == 0.75
    numbered = write("1,2,3\n5,,1\n,4,2\n5,4,\n", "numbered.csv")
    with pytest.raises(InputError, match="truth_header=True"):
        evaluate(numbered, scores)
    unnamed = write(TRUTH.to_csv(index=False, header=False), "unnamed.csv")
    with pytest.raises(InputError, match=r"(?s)several models.*model='a'"):
        compare(SMALL, {"mine": write(TWO_MODELS)})
    with pytest.raises(InputError, match="no keyword argument 'model'"):
        read_ratings(unnamed, model="a")
    with pytest.raises(InputError, match="Give likes to read_ratings"):
        evaluate(read_ratings(unnamed), scores, likes=True)


def test_a_list_that_was_cut_short_for_printing_is_refused(write):
    with pytest.raises(InputError, match=r"Line 2.*whole list"):
        evaluate(TRUTH, write("user,recs\n1,[14 15 ... 17]\n"))


def test_minus_one_among_predicted_ratings_is_asked_about():
    listed = RATED[["user", "item"]].assign(score=[4.5, 3.5, -1, 1.5, 1.5, -1, 3.5, 4.5])
    with pytest.raises(InputError, match="unseen="):
        evaluate(RATED, listed)
    assert evaluate(RATED, listed, unseen=[-1]).mean["mae"] == 0.5


def test_the_top_of_each_users_rated_items_gets_no_auc():
    listed = RATED[["user", "item"]].assign(score=[0.9, 0.7, 0.8, 0.1, 0.1, 0.8, 0.7, 0.9])
    assert evaluate(RATED, listed).mean["auc"] == 0.75
    assert pd.isna(evaluate(RATED, listed.query("score > 0.75")).mean["auc"])
