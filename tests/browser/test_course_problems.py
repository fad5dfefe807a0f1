"""The lesson on neighbours, and the ranking lessons' forms for a course's problem, as a reader uses them."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import CLIPPED, CUT_OFF, VIEWS, assert_accessible

WIDE_MATRIX = "&".join(
    f"row=Reader number {user}:{','.join('12345'[user * item % 5] for item in range(20))}" for user in range(1, 9)
)
LINKS = [
    "neighbours?case=items",
    "neighbours?case=alone",
    f"neighbours?{WIDE_MATRIX}&k=all&similarity=cosine",
    f"precision?list={'RNNRN' * 10}&relevant=30&recall=0.33",
    "precision?tp=9&fp=3&fn=15&tn=13",
    "precision?list=A/q1:RNR&list=A/q2:NNR&list=B/q1:NRR&list=B/q2:RNN",
    "auc?ranks=1,4,2,3",
]


def cell(me, user, item):
    return me.box(f"{user}'s rating of {item}")


@pytest.mark.parametrize("view", ["dark", "presenter", "phone"])
@pytest.mark.parametrize("path", LINKS, ids=lambda path: path[:30])
def test_nothing_is_clipped_and_axe_finds_nothing_serious(visit, path, view):
    query, context = VIEWS[view]
    me = visit(path + query.replace("?", "&"), **context)
    if view == "presenter":
        me.press("Show result")
    assert me.page.evaluate(CLIPPED) == []
    assert me.page.evaluate(CUT_OFF) == []
    assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert_accessible(me)


def test_a_click_predicts_a_cell_and_typing_in_it_goes_back_to_the_earlier_one(visit):
    me = visit("neighbours")
    cell(me, "Bob", "Elf").dblclick()
    expect(me.figure("Similarity of Bob and Dee")).to_be_visible()
    me.page.keyboard.press("Control+A")
    me.page.keyboard.type("3\n")  # the rating that it had
    expect(me.figure("Prediction")).to_have_text("4.8517")

    cell(me, "Ann", "Alien").focus()  # Enter had moved the focus to Cy's rating
    cell(me, "Cy", "Elf").click()
    me.page.keyboard.type("1")
    me.page.get_by_role("button", name="Similarity of Ann and Cy").click()  # straight after typing
    expect(me.figure("Similarity of Ann and Cy")).to_have_text("0.5000")  # (1, -1, 0, 0) and (1, 0, 1, 0)
    me.press("Undo")
    expect(me.figure("Prediction")).to_have_text("4.8517")


def test_the_first_click_on_a_neighbours_rating_only_selects_it_for_typing(visit):
    me = visit("neighbours")
    cell(me, "Bob", "Elf").click()
    me.settle()
    expect(me.figure("Prediction")).to_have_text("4.8517")
    me.page.keyboard.type("1\n")
    expect(me.figure("Prediction")).to_have_text("3.9375")


def test_the_keyboard_alone_predicts_a_cell_and_a_reload_keeps_it(visit):
    me = visit("neighbours")
    cell(me, "Ann", "Alien").focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        me.page.keyboard.press(key)
    me.settle()
    expect(cell(me, "Bob", "Brave")).to_have_value("1")
    predicted = me.figure("Prediction").inner_text()
    assert predicted != "4.8517"
    me.open(me.page.url)
    expect(me.figure("Prediction")).to_have_text(predicted)


def test_a_pasted_matrix_is_predicted_and_scored_with_one_click(visit):
    me = visit("neighbours")
    me.paste("Name of item 1", "\tUp\tBig\tElf\nAl\t4\t2\t?\nBo\t3\t1\t5\n")
    expect(me.figure("Prediction")).to_have_text("5.0000")  # 3 + (5 - 3)
    me.select("Similarity", "Cosine")
    me.page.get_by_role("button", name="Open in MAE").dblclick()
    expect(me.figure("MAE")).to_have_text("1.2500")


def test_a_strip_of_fifty_fits_the_first_screen_and_its_letters_change(visit):
    me = visit(f"precision?list={'RNNNN' * 10}")
    expect(me.page.get_by_title("rank 50 ")).to_be_in_viewport(ratio=1)
    me.page.get_by_title("rank 2 ").click()
    me.page.keyboard.press("ArrowRight")
    me.page.keyboard.press("Space")
    expect(me.figure("Precision")).to_have_text("0.2400")


def test_a_written_list_shows_no_predictions_and_can_still_be_ranked_again(visit):
    me = visit("mrr?list=NR")
    assert me.column("Predicted") == []
    me.box("Actual, row 2").press("Alt+ArrowUp")
    expect(me.figure("RR")).to_have_text("1.0000")


def test_a_confusion_matrix_is_found_under_more_and_edited(visit):
    me = visit("precision")
    me.page.get_by_role("button", name="More settings").click()
    me.select("The problem gives", "a confusion matrix")
    me.edit("True positives (TP)", "12")
    expect(me.figure("Precision")).to_have_text("0.7500")
    me.paste("False positives (FP)", "9\t3\n15\t13\n")
    expect(me.figure("Accuracy")).to_have_text("0.5500")
    me.select("The problem gives", "a ranked list")
    expect(me.figure("Precision@3")).to_have_text("0.6667")


@pytest.mark.parametrize("path", ["neighbours?present=1", "neighbours?present=1&means=shared&k=4&negatives=keep"])
def test_a_presenter_sees_each_step_as_it_comes(visit, path):
    me = visit(path)
    while me.figure("Prediction").inner_text() == "?":
        me.page.keyboard.press("PageDown")
        me.settle()
        expect(me.page.locator("[class*=st-key-working] ol > li").last).to_be_in_viewport(ratio=0.99)
