"""What Your data and Compare ask about a file, and what they show of it."""

import pytest

from pages.kit import files
from pages.topics.data import predictions, ratings
from recsys_core import compare, evaluate, limits, read_ratings, split
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Needs
from recsys_core.reading.files.archive import File
from recsys_core.recommenders import EASE
from recsys_core.worked.export import to_csv
from tests.driving import (
    address,
    choose,
    formulas,
    go,
    open_tab,
    parts,
    press,
    reloaded,
    said,
    settings,
    table,
    understood,
    visit,
)
from tests.support import CASES, CLASS, EXAMPLES, scored, warnings

DEFAULTS = CASES / "defaults"
TITLES = File("movies.csv", b"movieId,title\n10,Alien\n20,Up\n")
NUMBERED = File("ratings.csv", b"userId,movieId,rating\n1,10,5\n1,20,3\n2,10,4\n")
NINES = File("nines.csv", b"Name,Alien,Dune,Up,Heat\nAnn,5,9,3,4\nBob,9,2,4,5\n")


@pytest.fixture
def send(monkeypatch):
    """AppTest cannot call an uploader's callback, so a file is handed over in its place."""
    on_its_way = {}

    def uploader(name, label, take, several=False):
        if name in on_its_way:
            take([on_its_way.pop(name)])

    def send(app, place, file):
        on_its_way[place] = file if isinstance(file, File) else File.at(file)
        assert not app.run().run().exception
        return app

    monkeypatch.setattr(files, "uploader", uploader)
    return send


def answer(app, words):
    return press(app, next(button.label for button in app.button if words in button.label))


def counts(app):
    return {each.label: each.value for each in app.metric}


def predictions_tab(present=False):
    return open_tab(visit("data", present), "Predictions")


def value_of(app, label):
    return next(
        widget.value for widget in (*app.selectbox, *app.number_input, *app.text_input) if widget.label == label
    )


def paste(app, table_text):
    app.text_area[0].set_value(table_text)
    return press(app, "Read the pasted table")


def test_ratings_are_not_used_until_the_question_is_answered(send):
    app = send(visit("data"), "ratings", NINES)
    assert "9" in said(app.warning)
    assert not counts(app)
    assert settings(go(app, "train"))["Ratings"]["text"] != "own"
    app = answer(go(app, "data"), "leave them out")
    assert not app.warning
    assert counts(app)["Ratings"] == "6"
    assert "9" in understood(app)["Not rated"]


def test_another_answer_can_be_given_after_an_undo(send):
    app = answer(send(visit("data"), "ratings", NINES), "leave them out")
    app = answer(press(app, "Undo my answers"), "0 to 10")
    assert counts(app)["Ratings"] == "8"
    assert " 8 " in understood(app)["Relevant"]


def test_a_question_that_is_dismissed_leaves_the_ratings_before_it(send):
    app = press(send(press(visit("data"), "Try an example survey"), "ratings", NINES), "Dismiss")
    assert not app.warning
    assert counts(app)["Users"] == "12"


def test_a_survey_of_three_stars_is_asked_about_at_once(send):
    app = send(visit("data"), "ratings", DEFAULTS / "three_stars.csv")
    assert not counts(app)
    assert " 3 " in understood(answer(app, "out of 3"))["Relevant"]


@pytest.mark.parametrize("name", ["survey.csv", "ratings.csv", "films-in-rows.csv", "reviews.jsonl"])
def test_one_click_swaps_users_and_items_and_another_swaps_them_back(send, name):
    app = send(visit("data"), "ratings", EXAMPLES / name)
    before, lines = counts(app), understood(app)
    swapped = counts(press(app, "Swap users and items"))
    assert [swapped[each] for each in ("Items", "Users", "Ratings")] == [
        before[e] for e in ("Users", "Items", "Ratings")
    ]
    assert understood(app)["Users"] != lines["Users"]
    assert understood(press(app, "Swap users and items"))["Users"] == lines["Users"]


def test_one_click_leaves_a_column_out(send):
    app = send(visit("data"), "ratings", File("a.csv", b"Name,Alien,Dune,Sleep\nAnn,5,3,4\nBob,1,2,5\nCy,4,4,3\n"))
    app.button_group[0].set_value([1, 2]).run()
    assert understood(app)["Items"] == "Alien · Dune"
    assert counts(app)["Ratings"] == "6"


@pytest.mark.parametrize("order", [1, -1], ids=["titles first", "ratings first"])
def test_titles_reach_new_ratings_while_others_are_loaded(send, order):
    app = press(visit("data"), "Try an example survey")
    for file in [TITLES, NUMBERED][::order]:
        send(app, "ratings", file)
    assert understood(app)["Items"] == "Alien · Up"


def test_titles_do_not_name_the_items_of_unrelated_ratings(send):
    app = send(send(visit("data"), "ratings", TITLES), "ratings", NUMBERED)
    send(app, "ratings", File("books.csv", b"user,item,rating\n1,10,5\n1,11,3\n2,12,4\n2,13,1\n"))
    assert "Alien" not in understood(app)["Items"]


def test_predictions_wait_for_their_order_and_then_show_the_top_of_a_list(send):
    truth = File("truth.csv", b"user,item,rating\na,x,5\na,y,1\na,z,2\nb,x,1\nb,y,5\nb,z,2\n")
    ranks = File("mine.csv", b"user,item,score\na,x,1\na,z,2\na,y,3\nb,y,1\nb,x,2\nb,z,3\n")
    app = send(send(predictions_tab(), "truth", truth), "scores", ranks)
    assert not counts(app)
    answer(app, "lowest value")
    assert counts(app)["MRR@10"] == "1.0000"
    assert "MAE" not in counts(app)
    assert understood(app, 1)["Top of a list"].endswith("x · z · y")


def test_two_files_in_each_others_places_are_not_taken_for_likes(send):
    app = send(predictions_tab(), "truth", File("mine.csv", b"user,item,prediction\na,x,3.7\na,y,2.1\n"))
    assert "file of predictions" in said(app.error)


def test_a_row_can_be_left_out(send):
    app = send(visit("data"), "ratings", File("a.csv", b"Name,Alien,Dune,Up\nAnn,5,3,4\nBob,1,2,5\nPromedio,3,3,5\n"))
    app.multiselect[0].set_value(["Promedio"]).run()
    assert understood(app)["Users"] == "Ann · Bob"


def test_top_lists_get_no_auc_and_a_reason(send):
    app = send(send(predictions_tab(), "truth", EXAMPLES / "held-out.csv"), "scores", EXAMPLES / "lists.csv")
    assert "Hit rate@10" in counts(app)
    assert "AUC" not in counts(app)
    assert "AUC" in said(app.info)


def test_compare_takes_a_ready_made_split_and_agrees_with_python(send, write):
    given = split(CLASS)
    train, test = (
        write(to_csv(each.to_frame()), name) for each, name in ((given.train, "a.csv"), (given.test, "b.csv"))
    )
    app = send(visit("compare", compare={"data": "files", "k": 2, "metric": "auc"}), "training", train)
    assert not [each for each in app.get("html") if 'lab-verdict">' in each.proto.body]
    send(app, "held-out", test)
    expected = compare((read_ratings(train), read_ratings(test)), {"EASE": EASE()}, k=2).mean.loc["EASE", "auc"]
    assert float(table(app, "The models by")["EASE"][0]) == pytest.approx(expected, abs=0.0005)
    send(app, "compared", File("mine.csv", to_csv(scored(given, EASE()))))
    assert "mine.csv" in table(choose(app, "Seed", 1), "The models by")
    assert "seen the answers" in said(send(app, "held-out", train).error)


def test_compare_asks_before_a_file_of_predictions_enters(send):
    app = go(press(visit("data"), "Try an example survey"), "compare")
    rows = [f"{user},{item},{rank}" for user in CLASS.users for rank, item in enumerate(CLASS.items, 1)]
    send(app, "compared", File("mine.csv", "\n".join(["user,item,score", *rows]).encode()))
    assert "mine.csv" not in table(app, "The models by")
    answer(app, "lowest value")
    assert "mine.csv" in table(app, "The models by")
    assert understood(app)["Top of a list"].endswith(" · ".join(CLASS.items[:4]))


def test_a_pasted_table_is_in_its_box_after_a_reload_and_in_no_link():
    pasted = "user,item,rating\nAnn,Alien,5\nAnn,Up,3\nBob,Up,4"
    app = paste(visit("data"), pasted)
    assert "pasted-table" not in address(app)
    app = reloaded(app, "data")
    assert app.text_area[0].value == pasted
    assert "files are gone" in said(app.warning)
    assert counts(press(app, "Read the pasted table"))["Ratings"] == "3"


@pytest.mark.parametrize("earlier", [None, "user,item,rating\nAnn,Alien,5"])
def test_a_very_long_paste_is_read_but_not_kept(earlier):
    pasted = "user,item,rating\n" + "".join(f"user{n},item{n % 7},{n % 5 + 1}\n" for n in range(2000))
    assert len(pasted) > limits.PASTED_CHARACTERS
    app = visit("data")
    if earlier:
        paste(app, earlier)
    paste(app, pasted)
    assert counts(app)["Ratings"] == "2,000"
    assert app.text_area[0].value == ""
    assert reloaded(app, "data").text_area[0].value == ""


def test_what_was_chosen_about_predictions_is_there_when_they_are_uploaded_after_a_reload():
    chosen = {"Relevance threshold": 3, "Metric to examine": "f1", "The number that you got": "0.5"}
    app = press(predictions_tab(), "Try the example")
    for label, value in chosen.items():
        choose(app, label, value)
    assert not address(app)
    app = press(reloaded(app, "data"), "Try the example")
    assert {label: value_of(app, label) for label in chosen} == chosen


def test_a_threshold_does_not_carry_over_to_another_scale(send):
    app = choose(press(predictions_tab(), "Try the example"), "Relevance threshold", 3)
    out_of_ten = b"user,item,rating,prediction\na,x,10,9.5\na,y,2,3.5\na,z,7,6.1\nb,x,6,5.5\nb,y,8,7.5\n"
    assert value_of(send(app, "truth", File("both.csv", out_of_ten)), "Relevance threshold") == 8


@pytest.mark.exhaustive
def test_your_data_shows_and_works_out_every_metric_of_one_users_list():
    app = press(predictions_tab(), "Try the example")
    for key, metric in METRICS.items():
        if metric.needs is not Needs.CATALOGUE and key != "auc":  # the example's lists leave out some candidates
            assert metric.at(10) in counts(app)
            assert formulas(choose(app, "Metric to examine", key))


def test_the_settings_change_which_metrics_are_shown():
    app = press(predictions_tab(), "Try the example")
    assert {"NDCG@10", "MAE"} <= set(counts(app))
    assert formulas(app)
    assert "NDCG" in counts(choose(app, "Cut-off k", None))
    assert "MAE" not in counts(choose(app, "Scores are predicted ratings", False))


def test_a_users_score_is_not_beside_its_question_mark():
    app = press(predictions_tab(present=True), "Try the example")
    before = str(parts(app, "choices")) + said(app.markdown) + said(app.caption)
    score = dict(parts(press(app, "Show result"), "choices")[0]["lines"])["u4"]  # the typical user
    assert score in said(app.markdown)
    assert score not in before


@pytest.mark.parametrize("name", ratings.EXAMPLES.values())
def test_each_example_of_ratings_is_read(name):
    example = read_ratings(EXAMPLES / name, likes=name == "likes.txt")
    assert len(example.users) == (1 if name == "my-films.csv" else 6)
    assert len(example.items) >= 5
    assert not warnings(example)


@pytest.mark.parametrize(("truth", "scores"), predictions.EXAMPLES.values())
def test_each_example_of_predictions_holds_the_same_lists(truth, scores):
    model = {"model": "personal"} if scores == "two-models.csv" else {}
    means = evaluate(EXAMPLES / truth, EXAMPLES / scores, threshold=4, ties="input", **model).mean
    # The first hit is second for u1 and u2, and first for u4. u3 has nothing relevant, and u5 no list.
    assert means["mrr"] == (1 / 2 + 1 / 2 + 1) / 5
