"""A student follows a lesson: its guide, its terms, the rows of a sum, its exercise and its tick."""

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, centre
from pages.kit import glossary
from pages.kit.course import ending
from pages.topics import TOPICS
from tests.browser.checks import assert_accessible

SUMS = "[class*=st-key-working] ol > li"
# Notes each place in which the title is seen, from the first frame on.
WATCH_TITLE = """window.places = new Set()
    requestAnimationFrame(function look() {
        const box = document.querySelector('h1')?.getBoundingClientRect()
        if (box && box.top < innerHeight) places.add(`${box.left} ${box.top}`)
        requestAnimationFrame(look)
    })"""


def lit_terms(me):
    return "".join(me.page.locator(".katex [data-lit]").all_inner_texts()).replace("\u200b", "").split()


def solve_exercise(me, lesson):
    for label, value in ending.exercise_of(TOPICS[lesson].exercise, 1).answers.items():
        me.box(label).fill(f"{value:.4f}")
    me.page.keyboard.press("Enter")
    expect(me.text("All correct")).to_be_visible()


def test_the_guide_goes_on_one_step_for_a_double_click_and_ends_at_the_exercise(visit):
    me = visit("mae")
    step = me.page.get_by_role("combobox", name="Step of the lesson")
    slider = me.page.get_by_role("slider", name="One prediction")
    me.page.get_by_role("button", name="Continue").dblclick()
    me.settle()
    assert step.input_value().startswith("Step 2")
    expect(slider).to_have_count(0)
    me.press("Continue")
    expect(slider).to_be_visible()
    me.press("Continue")
    me.page.get_by_role("button", name="Go to the exercise").click()
    expect(me.box("MAE")).to_be_in_viewport()


def test_swapping_the_top_two_is_explained_on_the_first_screen(visit):
    me = visit("ndcg")
    grips = me.page.locator("button.grip")
    me.drag(grips.nth(0), y=centre(grips.nth(1))[1] + 8)
    expect(me.page.locator(".board .note.info")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("name", ["gain", "rank"], ids=["on the board", "in Markdown"])
@pytest.mark.parametrize("how", ["hover", "focus", "tap"])
def test_a_term_shows_its_definition_where_it_stands(visit, name, how):
    me = visit("ndcg", **(PHONE if how == "tap" else {}))
    address = me.page.url
    definition = me.page.get_by_role("tooltip")
    getattr(me.page.get_by_role("link", name=name, exact=True).first, how)()
    expect(definition).to_contain_text(glossary.by_name()[name].means)
    expect(definition).to_be_in_viewport(ratio=1)
    assert me.page.url == address
    assert_accessible(me)
    if how == "tap":
        me.page.locator("h1").tap()
    else:
        me.page.keyboard.press("Escape")
    expect(definition).to_have_count(0)


def test_a_term_of_a_sum_and_its_row_light_each_other_up(visit):
    me = visit("ndcg")
    lit_row = me.page.locator(".board [data-lit]")
    me.page.locator(SUMS).nth(0).locator(".mfrac").nth(3).hover()
    expect(lit_row.get_by_label("Item, row 4")).to_have_count(1)
    me.page.locator(SUMS).nth(1).locator(".mfrac").nth(3).hover()
    expect(lit_row).to_contain_text("4. Item 1")
    me.box("Item, row 3").hover()
    assert "2.8392" in "".join(lit_terms(me))
    me.page.locator("h1").hover()
    expect(me.page.locator("[data-lit]")).to_have_count(0)


@pytest.mark.parametrize(
    ("page", "box", "term"),
    [
        ("mae", "User, row 2", "∣2−4∣2"),
        ("rmse", "User, row 2", "(2−4)24"),
        ("precision", "Item, row 2", "11"),
        ("err", "Item, row 2", "0.6759"),
        ("auc", "Item, row 2", "1"),
    ],
)
def test_so_they_do_on_the_other_lessons_and_for_the_keyboard(visit, page, box, term):
    me = visit(page)
    me.box(box).focus()
    assert term in "".join(lit_terms(me))


def test_a_solved_exercise_ticks_its_lesson_in_this_browser_only_until_the_ticks_are_cleared(visit):
    me = visit("mae")
    ticked = me.page.get_by_role("link", name="MAE, solved").or_(me.page.get_by_role("link", name="MAE , solved"))
    expect(ticked).to_have_count(0)
    solve_exercise(me, "mae")
    expect(ticked).to_have_count(1)
    expect(visit("mae").page.get_by_role("link", name="solved")).to_have_count(0)

    me.page.locator(".lab-menu a").first.click()
    me.page.get_by_role("button", name="Clear the ticks").wait_for()
    me.page.reload()
    expect(ticked).to_have_count(2)  # in the menu and on the route
    me.page.get_by_role("button", name="Clear the ticks").click()
    expect(ticked).to_have_count(0)
    me.go("MAE")
    expect(me.text("All correct")).to_be_visible()
    expect(ticked).to_have_count(0)


def test_on_a_phone_an_example_explains_itself_beside_its_table(visit):
    me = visit("splits", **PHONE)
    me.unfold("Examples")
    with me.rerun():
        me.page.locator("[data-look=cases] button").first.tap()
    expect(me.page.locator("[data-part=claim]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("path", ["", "ndcg", "ndcg?present=1"])
def test_a_page_appears_in_its_place_and_does_not_jump(visit, server, path):
    me = visit("glossary")
    me.page.add_init_script(WATCH_TITLE)
    me.open(f"{server}/{path}")
    assert me.page.evaluate("places.size") == 1


def test_the_glossary_is_searched_and_leads_to_a_lesson(visit):
    me = visit("glossary")
    me.box("Find a term").fill("overfitting")
    expect(me.page.locator(".lab-glossary dt").first).to_have_text("Overfitting")
    me.page.locator(".lab-glossary a").first.click()
    expect(me.page).to_have_title("Matrix factorisation · RecSys Lab")


def test_work_survives_a_change_of_page_before_a_reloaded_page_has_got_its_scripts(visit):
    me = visit("mae")
    solve_exercise(me, "mae")
    me.go("RMSE")
    held = []
    me.page.route("**/tab-storage.js", lambda request: held.append(request))
    with me.page.expect_request("**/tab-storage.js"):
        me.page.reload()
    me.page.get_by_role("heading", name="Exercise").wait_for()
    me.page.locator('.lab-menu a[href="./mae"]').click()
    expect(me.page).to_have_title("MAE · RecSys Lab")

    (request,) = held
    request.continue_()
    expect(me.text("All correct")).to_be_visible(timeout=10_000)
    me.page.unroute("**/tab-storage.js")


def test_examples_that_unfold_at_the_bottom_of_the_screen_come_into_view(visit):
    me = visit("ndcg")
    fold = me.page.get_by_role("button", name="Examples", exact=True)
    fold.evaluate("fold => fold.scrollIntoView({block: 'end'})")
    fold.click()
    expect(me.page.locator(".cases [data-look=cases] button").last).to_be_in_viewport(ratio=0.9, timeout=5_000)
