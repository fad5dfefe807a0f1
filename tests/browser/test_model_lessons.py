"""The lessons on matrix factorisation and on xCLiMF, as a reader uses them."""

import math

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, centre
from harness.links import link
from tests.browser.checks import CLIPPED, CUT_OFF, VIEWS, assert_accessible
from tests.lessons import STAGED_LESSONS

STILL = {"reduced_motion": "reduce"}  # nothing glides, so an arrow can be measured at once
TRAINING = link("xclimf", 4, xclimf={"stage": "updates"})


def arrow(me, name):
    return me.page.get_by_role("button", name=f"The vector of {name}")


def tips(me):
    return [centre(tip) for tip in me.page.locator(".arrows .handle").all()]


def update_box(me):
    return me.box("Update, as a number")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("page", STAGED_LESSONS)
def test_no_stage_is_clipped_and_its_slider_is_on_the_first_screen(visit, page, view):
    query, context = VIEWS[view]
    me = visit(page + query, **context)
    _, *later_stages = STAGED_LESSONS[page].kind.control("stage").options.values()
    for number, stage in enumerate(later_stages, 2):
        if view == "presenter":
            me.press(stage)
        else:
            me.go_to_step(number)
        if view != "phone":
            moved_by = ".player" if me.page.locator(".player").count() else "input[type=range]"
            expect(me.page.locator(f".board {moved_by}")).to_be_in_viewport(ratio=1)
        if me.page.locator(".player").count():
            me.press("Next update")
        if view == "presenter":
            me.press("Show result")
        elif view != "phone":
            expect(me.page.locator("[class*=st-key-working] ol > li").last).to_be_in_viewport(ratio=0.99)
        assert me.page.evaluate(CLIPPED) == []
        assert me.page.evaluate(CUT_OFF) == []
        assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
        assert not me.page.locator(".katex-error").count()
        assert_accessible(me)


def test_dragging_titanic_to_romance_halves_the_rmse_and_is_one_step_of_undo(visit):
    me = visit("factors")
    before = me.figure("RMSE").inner_text()
    x, y = centre(arrow(me, "Cy"))
    me.drag(arrow(me, "Titanic"), x - 20, y)
    expect(me.box("Factor 1 of Titanic")).to_have_value("0.1")
    expect(me.box("Factor 2 of Titanic")).to_have_value("2")
    expect(me.figure("Score")).to_have_text("4.0400")
    assert float(me.figure("RMSE").inner_text()) < float(before) / 2
    me.press("Undo")
    expect(me.figure("RMSE")).to_have_text(before)


def test_choosing_a_cell_lights_up_its_row_and_column_and_works_it_out(visit):
    me = visit("factors")
    me.press("Ann and Top Gun")
    lit = me.page.locator(".product input.chosen")
    assert lit.evaluate_all("boxes => boxes.map(box => box.value)") == ["2", "1.1", "1.7", "0.5"]
    expect(me.formula(r"1.7 \cdot 2 + 0.5 \cdot 1.1")).to_have_count(1)


def test_fast_typing_across_the_tables_loses_nothing_even_to_a_reload(visit):
    me = visit("factors")
    me.box("Factor 2 of Ann").click()
    for text, key in (("1,5", "ArrowRight"), ("5", "ArrowRight"), ("2", "ArrowDown"), ("1", "ArrowDown")):
        me.page.keyboard.type(text)
        me.page.keyboard.press(key)
    me.page.keyboard.type("4")
    me.go_to_step(2)
    me.page.reload()
    typed = {"Factor 2 of Ann": "1.5", "Ann's rating of Alien": "5", "Ann's rating of Top Gun": "2"}
    for label, value in (typed | {"Bob's rating of Top Gun": "1", "Cy's rating of Top Gun": "4"}).items():
        expect(me.box(label)).to_have_value(value)


def test_the_dot_on_the_staircase_can_be_dragged_and_the_list_follows(visit):
    me = visit("xclimf")
    dot = me.page.locator(".slider .dot")
    me.drag(dot, x=centre(dot)[0] + 170)
    expect(me.figure("Reciprocal rank")).to_have_text("1.0000")
    assert me.column("Film") == ["Alien", "Coco", "Brave", "Dune"]


@pytest.mark.parametrize("context", [STILL, STILL | PHONE], ids=["laptop", "phone"])
def test_every_update_moves_one_arrow_by_20_pixels_or_more(visit, context):
    me = visit(TRAINING, **context)
    for _ in range(18):
        before = tips(me)
        me.press("Next update")
        *others, moved = sorted(math.dist(*pair) for pair in zip(before, tips(me)))
        assert (moved >= 20, max(others) < 1) == (True, True), (moved, others)


@pytest.mark.parametrize("context", [{}, STILL], ids=["gliding", "reduced motion"])
def test_play_steps_by_itself_until_it_is_paused(visit, context):
    me = visit(TRAINING, **context)
    anns_films = me.page.get_by_role("list", name="Ann’s list").get_by_role("listitem")
    expect(anns_films.first).to_contain_text("Coco")
    me.page.get_by_role("button", name="Play").dblclick()
    expect(update_box(me)).to_have_value("3")
    expect(anns_films.first).not_to_contain_text("Coco")
    me.page.get_by_role("button", name="Pause").click()
    me.settle()
    paused_at = update_box(me).input_value()
    me.page.wait_for_timeout(2000)
    expect(update_box(me)).to_have_value(paused_at)


def test_play_stops_at_the_end_starts_again_and_gives_way_to_another_control(visit):
    me = visit(link("xclimf", 4, xclimf={"stage": "updates", "opened": 16}))
    play = me.page.locator("[data-do=play]")
    me.unfold()
    play.click()
    expect(update_box(me)).to_have_value("18")
    expect(play).to_have_text("Play")
    play.click()
    expect(update_box(me)).to_have_value("1")
    me.box("Epochs").click()
    expect(play).to_have_text("Play")


@pytest.mark.parametrize("context", [{}, PHONE], ids=["laptop", "phone"])
def test_the_flaw_appears_as_the_scores_grow_and_the_appendices_unfold(visit, context):
    me = visit(link("xclimf", 4, xclimf={"stage": "flaw"}), **context)
    figure = me.page.locator("[class*=st-key-working] ul strong").first
    expect(figure).to_have_text("+1.14")
    for _ in range(8):
        me.page.get_by_role("slider").press("ArrowRight")
    expect(figure).to_have_text("-0.80")
    me.settle()
    expect(me.page.locator(".js-plotly-plot .scatterlayer .trace")).to_have_count(2)  # the original, and our repair
    for summary in me.page.locator(".lab-more summary").all():
        summary.click()
    expect(me.formula(r"\frac{\partial F}{\partial f_i}")).to_have_count(1)
    assert me.page.evaluate(CLIPPED) == []


@pytest.mark.parametrize(
    ("path", "number", "lit"),
    [
        ("neighbours", "3.8", ["Cy", "4", "3", "4", "3", "5"]),
        ("neighbours?case=items", "0.4331", ["4", "3", "3", "5", "2"]),
        ("factors", "0.6", ["0.3", "2"]),
        (link("factors", 4, factors={"stage": "regularisation"}), "4.0222", ["5"]),
        (link("xclimf", 4, xclimf={"stage": "pairs"}), "2.5789", ["Coco", "1.5"]),
    ],
)
def test_pointing_at_a_term_lights_up_the_numbers_that_it_comes_from(visit, path, number, lit):
    me = visit(path)
    me.page.locator("[class*=st-key-working] ol .katex-html").get_by_text(number, exact=True).last.hover()
    boxes = me.page.locator(".board :is(input[data-lit], [data-lit]:not(.film) input)")
    assert boxes.evaluate_all("boxes => boxes.map(box => box.value)") == lit
