"""Your data does what the visitor meant, and shows it where they are looking."""

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE
from tests.browser.checks import assert_accessible
from tests.saving import FORMS
from tests.support import CASES, EXAMPLES

OUTSIDE = CASES / "outside"


@pytest.fixture
def scoring(visit):
    me = visit("data")
    me.tab("Predictions")
    me.upload("Test ratings", EXAMPLES / "held-out.csv")
    return me


def test_predictions_with_a_rating_column_leave_the_held_out_file_alone(scoring, write):
    scoring.upload("Predictions", write("user,item,rating,score\nu1,b,5,4.5\nu1,a,3,4\n", "mine.csv"))
    expect(scoring.text("Results for held-out.csv and mine.csv")).to_be_visible()
    expect(scoring.figure("Recall@10")).to_have_text("0.0833")  # one of u1's three, and none for three more users
    scoring.press("Remove the test ratings")
    expect(scoring.figure("Recall@10")).to_have_text("1.0000")


def test_a_second_model_is_scored_under_the_same_conventions(scoring):
    scoring.upload("Predictions", EXAMPLES / "predictions.csv")
    with scoring.rerun():
        scoring.page.get_by_label("Cut-off k", exact=True).fill("2")
        scoring.page.keyboard.press("Enter")
    scoring.choose("Discount", "log2(rank + 1)")
    scoring.upload("Predictions", EXAMPLES / "two-models.csv")
    expect(scoring.text("several models")).to_be_visible()
    scoring.press("item mean")
    expect(scoring.text("two-models.csv (item mean)")).to_be_visible()
    scoring.choose("Model", "personal")
    expect(scoring.figure("Precision@2")).to_have_text("0.3000")  # a hit in two for u1, u2 and u4, of five users
    assert "log2(rank + 1)" in scoring.menu("Discount").input_value()


def test_what_is_removed_stays_removed_and_takes_nothing_else_along(visit):
    me = visit("data")
    me.tab("Predictions")
    me.upload("Predictions", EXAMPLES / "both.csv")
    me.upload("Predictions", EXAMPLES / "lists.csv")
    me.text("Change how the table of predictions").click()
    me.choose("items", "Not used")
    expect(me.text("no column of items")).to_be_visible()
    me.press("Remove the predictions")
    expect(me.page.get_by_role("button", name="Remove the test ratings")).to_be_visible()
    me.upload("Predictions", OUTSIDE / "id_and_score.csv")
    me.press("Remove the test ratings")
    me.press("Dismiss")
    expect(me.page.get_by_role("button", name="Remove the")).to_have_count(0)


def test_dismissing_a_bad_file_keeps_a_good_one_that_came_after_it(visit):
    me = visit("data")
    me.tab("Predictions")
    me.upload("Predictions", OUTSIDE / "id_and_score.csv")
    me.upload("Test ratings", EXAMPLES / "held-out.csv")
    me.press("Dismiss")
    me.upload("Predictions", EXAMPLES / "ranks.csv")
    expect(me.text("Results for held-out.csv and ranks.csv")).to_be_visible()


def test_one_users_number_from_scikit_learn_is_traced(scoring):
    scoring.upload("Predictions", EXAMPLES / "predictions.csv")
    with (
        scoring.rerun()
    ):  # (3 + 5 / log2 3 + 5 / 2 + 4 / log2 5 + 3 / log2 6) / (5 + 5 / log2 3 + 2 + 3 / log2 5 + 3 / log2 6)
        scoring.page.get_by_role("textbox", name="The number that you got").fill("0.9152")
        scoring.page.keyboard.press("Enter")
    cells = scoring.table("Conventions that fit").locator("tbody tr").first.locator("td").all_inner_texts()
    assert cells[1:] == ["User u1", "the discount 1 / log2(rank + 1)"]


def test_scores_from_0_to_1_get_no_errors_and_a_reason(scoring, write):
    scoring.upload("Predictions", write("user,item,score\nu1,a,0.9\nu1,b,0.8\nu2,d,0.7\nu3,c,0.6\n"))
    expect(scoring.text("The scores run from 0.6 to 0.9 and their ratings from 1 to 5")).to_be_visible()
    expect(scoring.figure("MAE")).to_have_count(0)


@pytest.mark.parametrize(("page", "button"), [("Training", "Train on these"), ("Compare", "Compare on these")])
def test_the_way_on_takes_the_upload_along(visit, page, button):
    me = visit("data")
    me.upload("Ratings file", EXAMPLES / "survey.csv")
    me.go(page)
    choose = me.select if page == "Training" else me.choose
    choose("Ratings", "MovieLens sample")
    me.go("Your data")
    me.press(button)
    expect(me.page).to_have_title(f"{page} · RecSys Lab")
    expect(me.menu("Ratings")).to_have_value("own" if page == "Training" else "Your own")


def test_a_survey_loses_one_column_and_an_error_comes_into_view(visit):
    me = visit("data")
    me.upload("Ratings file", CASES / "files" / "form_survey.csv")
    me.text("Change how").click()
    me.choose("Brazil", "Not used")
    expect(me.figure("Items")).to_have_text("3")
    expect(me.menu("Timestamp")).to_have_value("Not used")
    me.page.get_by_label("Rating scale", exact=True).evaluate("box => box.scrollIntoView({block: 'start'})")
    me.page.get_by_label("Rating scale", exact=True).fill("1 to 4")
    me.page.keyboard.press("Enter")
    expect(me.text("form_survey.csv: Line 2 has the rating 5")).to_be_in_viewport()


def test_columns_are_named_by_hand(visit, write):
    me = visit("data")
    me.upload("Ratings file", write("".join(f"{n // 9},{n + 200},{n % 17},{n % 5 + 1},{n % 2}\n" for n in range(90))))
    me.text("Change how").click()
    me.choose("Column 4", "Rating")
    expect(me.figure("Users")).to_have_text("10")
    me.choose("Column 2", "User")
    expect(me.figure("Users")).to_have_text("90")
    expect(me.menu("Column 1")).to_have_value("Item")


@pytest.mark.parametrize("order", [1, -1], ids=["ratings first", "titles first"])
def test_a_file_of_titles_names_the_items(visit, write, order):
    me = visit("data")
    for path in [
        CASES / "files" / "header.csv",
        write("movieId,title,genres\n10,Alien,Horror\n20,Up,\n", "movies.csv"),
    ][::order]:
        me.upload("Ratings file", path)
    expect(me.table("The first ratings")).to_contain_text("Alien")
    me.upload("Ratings file", OUTSIDE / "saved_page.xlsx")
    expect(me.text("saved_page.xlsx: This is a web page")).to_be_visible()
    me.press("Dismiss")
    expect(me.page.get_by_test_id("stAlert")).to_have_count(0)
    expect(me.page.get_by_test_id("stProgress")).to_have_count(0)
    expect(me.text("in use: header.csv")).to_be_visible()


def test_a_forms_export_without_names_on_a_phone(visit, write):
    me = visit("data", **PHONE)
    me.upload("Ratings file", write(FORMS))
    expect(me.figure("Items")).to_have_text("3")
    expect(me.figure("Items")).to_be_in_viewport()
    me.text("Change how").click()
    expect(me.text("'Name' is empty")).to_be_visible()
    me.tab("Predictions")
    me.upload("Predictions", EXAMPLES / "both.csv")
    expect(me.figure("MAE")).to_be_in_viewport()


def test_compare_offers_each_model_of_a_file(visit, write):
    me = visit("data")
    me.upload("Ratings file", EXAMPLES / "held-out.csv")
    me.press("Compare on these")
    me.upload("Predictions for", EXAMPLES / "two-models.csv")
    for model in ("personal", "item mean"):
        me.page.get_by_role("button", name=model, exact=True).click()
        expect(me.page.get_by_role("button", name=f"Remove two-models.csv ({model})")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_question_and_what_was_understood_are_accessible(visit, scheme):
    me = visit("data", color_scheme=scheme)
    me.upload("Ratings file", CASES / "defaults" / "nine_for_unseen.csv")
    assert_accessible(me)
    me.press("leave them out")
    expect(me.table("What was understood")).to_contain_text("9")
    assert_accessible(me)
