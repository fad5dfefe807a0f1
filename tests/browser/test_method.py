"""The main move of each lesson on method."""

from playwright.sync_api import expect

from harness.browser import PHONE, centre


def slide(me, label, key, times=1, index=0):
    for _ in range(times):
        me.page.get_by_role("slider", name=label, exact=True).nth(index).press(key)
    me.settle()


def test_choosing_a_split_and_dragging_a_rating_in_time(visit):
    me = visit("splits")
    expect(me.page.locator(".handle.own")).to_have_count(6)
    me.select("Split", "Temporal, per user")
    expect(me.figure("Leakage")).to_have_text("0.0000")
    expect(me.figure("Leakage across users")).to_have_text("0.4444")
    me.drag(me.page.get_by_label("Bob's rating of Alien"), centre(me.page.get_by_label("Ann's rating of Jaws"))[0])
    expect(me.page.get_by_label("Bob's rating of Alien, 3★, on day 5: training")).to_be_visible()
    expect(me.figure("Leakage across users")).to_have_text("0.3333")
    me.press("Undo")
    expect(me.figure("Leakage across users")).to_have_text("0.4444")


def test_a_term_of_the_leakage_and_its_users_ratings_light_up_together(visit):
    me = visit("splits")
    me.page.get_by_label("Cy's rating of Up").hover()
    expect(me.page.locator(".handle[data-lit]")).to_have_count(5)
    expect(me.page.locator(".katex .mord[data-lit]")).to_have_text(["14", "2"])


def test_on_a_phone_an_example_is_explained_on_the_screen_that_has_its_button(visit):
    me = visit("splits", **PHONE)
    me.press("No leakage")
    expect(me.page.locator(".board [data-part=claim]")).to_be_in_viewport(ratio=1)


def test_resampling_the_users_once_and_a_thousand_times(visit):
    me = visit("noise")
    me.press("Resample once")
    assert "".join(me.page.locator(".row:not(.head) .words").all_inner_texts()).count("●") == 8
    expect(me.page.locator(".pile b")).to_have_count(0)
    me.press("Resample 1,000 times")
    expect(me.page.locator(".pile b")).to_be_visible()
    expect(me.text("is not statistically significant")).to_be_visible()
    me.go_to_step(3)
    me.edit("Users per row", "8")
    expect(me.text("B is ahead")).to_be_visible()
    me.page.reload()
    expect(me.text("B is ahead")).to_be_visible()


def test_sliding_the_negatives_changes_the_winner(visit):
    me = visit("sampling")
    expect(me.text("puts C last")).to_be_visible()
    slide(me, "Negatives", "Home")
    expect(me.figure("Sampled AP of A")).to_have_text("0.9950")
    slide(me, "Negatives", "End")
    expect(me.page.locator("[data-part=sides] tbody tr").last).to_contain_text("#1: 0.1014#1")


def test_ticking_a_film_moves_the_measures(visit):
    me = visit("beyond")
    for row in (6, 7):  # with no wait between them
        me.page.get_by_role("checkbox", name=f"Cy, row {row}").check()
    expect(me.figure("Coverage")).to_have_text("0.8750")
    me.press("Undo")
    expect(me.figure("Coverage")).to_have_text("0.7500")
    expect(me.page.get_by_role("checkbox", name="Cy, row 7")).not_to_be_checked()


def test_skew_flips_the_verdict_and_visitors_narrow_the_interval(visit):
    me = visit("online")
    expect(me.text("Old has the higher logged precision, but")).to_be_visible()
    slide(me, "Skew", "ArrowLeft", 5)
    expect(me.text("New has the higher logged precision, and")).to_be_visible()
    slide(me, "Skew", "End")
    me.page.get_by_role("combobox", name="Calculate").select_option("weighted")
    expect(me.figure("Weighted precision of New")).to_have_text("0.6500")
    slide(me, "Visitors", "End")
    expect(me.text("confidence interval is 0.04")).to_be_visible()


def test_re_ranking_changes_the_films_and_moves_the_point(visit):
    me = visit("beyond")
    me.press("Train the models")
    point, new = me.page.locator("[data-part=trade-novelty] .dot.now"), me.page.get_by_text("Added: ")
    expect(point).to_be_visible()
    expect(new).to_have_count(0)
    before = point.get_attribute("style")
    slide(me, "Popularity penalty", "End")
    expect(new.first).to_be_visible()
    expect(point).not_to_have_attribute("style", before)


def test_typing_a_user_and_returning_to_a_world(visit):
    me = visit("beyond")
    me.press("Train the models")
    me.edit("User ID", "123")
    expect(me.page.get_by_role("table", name="user 123")).to_be_visible()
    me.go("Online tests")
    first = me.figure("True difference").inner_text()
    me.press("Next world")
    expect(me.figure("True difference")).not_to_have_text(first)
    me.edit("Seed of the world", "0")
    expect(me.figure("True difference")).to_have_text(first)


def test_a_wrong_choice_links_to_the_case_that_shows_why(visit):
    me = visit("practice")
    me.press("Precision@10")
    with me.page.context.expect_page() as opened:
        me.page.get_by_role("link", name="See the example").click()
    expect(opened.value).to_have_title("Precision and MAP · RecSys Lab")
    expect(opened.value.locator("[data-look=cases] [aria-pressed=true]")).to_have_count(1)
