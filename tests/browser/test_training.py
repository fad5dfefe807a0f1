"""The page Training, in Chromium."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from harness.browser import PHONE
from harness.links import link
from tests.browser.checks import assert_accessible

PANELS = ".grid, .vectors, .scores, .list, .loss, .quality, .st-key-dot-product"


def epoch(me):
    return int(me.page.locator(".counter b").inner_text().split()[0])


def wait_past(me, number):
    me.page.wait_for_function("n => parseInt(document.querySelector('.counter b').textContent) > n", arg=number)


def click(me, name):
    """Press a button that the browser answers by itself."""
    me.page.get_by_role("button", name=name, exact=True).click()


def on_screen(me):
    """Return every number that the pictures show."""
    return me.page.locator(".scores .cell, .reading, .list [role=listitem]").all_inner_texts()


@pytest.mark.parametrize("query", ["", "?present=1"])
def test_the_first_screen_has_every_panel_filled_before_train_is_pressed(visit, query):
    me = visit(f"train{query}")
    panels = me.page.locator(f".st-key-dashboard :is({PANELS})")
    expect(panels).to_have_count(7)
    for panel in panels.all():
        expect(panel).to_be_in_viewport(ratio=1)
    expect(me.page.locator(".scores .cell")).to_have_text([re.compile(r"\d")] * 80)
    expect(me.page.locator(".vectors .shaft")).to_have_count(18)
    assert len(me.page.locator(".loss .ahead").get_attribute("points").split()) == 121
    assert sorted(me.listed("Ann").all_inner_texts()) == ["Amélie", "Ghost", "Grease", "Tron"]


def test_a_run_is_played_paused_stepped_and_dragged_and_its_address_brings_it_back(visit):
    me = visit("train")
    click(me, "Train")
    wait_past(me, 10)
    me.press("Pause")
    paused = epoch(me)
    me.page.get_by_role("button", name="Step").dblclick()
    me.settle()
    assert epoch(me) == paused + 2
    expect(me.text(f"after epoch {paused + 2} is")).to_be_visible()

    curve = me.page.get_by_role("slider", name="Loss")
    box = curve.bounding_box()
    me.drag(curve, x=box["x"] + box["width"] * 0.75)
    assert epoch(me) == 90
    assert me.listed("Ann").first.inner_text() == "Tron"
    cell = me.page.get_by_role("button", name="Eva's score for Titanic")
    cell.click()
    me.settle()
    product = me.formula(r"\text{score}").text_content()
    assert float(product.split()[-1]) == pytest.approx(float(cell.inner_text()), abs=0.05)
    assert me.listed("Eva").first.inner_text() == "Titanic"

    other = visit(me.address())
    assert (epoch(other), on_screen(other)) == (90, on_screen(me))


def test_a_new_rate_and_an_edit_take_effect_while_the_run_goes_on(visit):
    me = visit("train")
    click(me, "Train")
    wait_past(me, 10)
    me.select("Learning rate", "0.1")
    expect(me.page.locator(".loss .rate-change")).to_have_text("learning rate 0.1")
    me.edit("Ann's rating of Titanic", "5")
    me.page.get_by_role("button", name="Replay").wait_for()
    me.settle()
    expect(me.page.locator(".loss .earlier")).to_have_count(1)
    legend = me.page.get_by_role("list", name="Runs")
    expect(legend).to_contain_text("Ann's rating of Titanic")
    expect(legend).to_be_in_viewport(ratio=1)

    before = on_screen(me)
    me.page.reload()
    expect(me.page.locator(".loss .rate-change")).to_have_text("learning rate 0.1")
    me.settle()
    assert on_screen(me) == before
    me.press("Rewind")
    expect(me.menu("Learning rate")).to_have_value("0.05")


def test_the_first_run_learns_and_the_invitations_lead_to_the_flaw(visit):
    me = visit("train")
    ndcg = me.page.locator(".quality .reading")
    me.watch("Train")
    expect(ndcg).to_have_text("1.0000")
    me.watch("Train longer")
    assert float(ndcg.inner_text()) < 0.8
    assert min(map(float, me.page.locator(".scores .cell").all_inner_texts())) > 0
    assert_accessible(me)
    me.press("Undo")
    me.watch("Use real ratings")
    expect(me.page.locator(".story[data-mood=bad]")).to_be_visible()
    expect(me.listed("top ten")).to_have_count(10)
    me.select("Film", "Toy Story (1995)")
    me.edit("Search for a film", "matrix, the")
    expect(me.menu("Film").locator("option:checked")).to_have_text("The Matrix (1999)")
    me.select("User", "15")
    expect(me.listed("neighbours")).to_have_count(10)
    assert epoch(me) == 60
    assert_accessible(me)


def test_users_and_films_are_added_renamed_and_removed(visit):
    me = visit("train")
    me.press("Add a film")
    me.press("Add a user")
    me.edit("Name of film 11", "<b>Up</b>")
    me.edit("Name of user 9", "Ivo")
    me.box("Ivo's rating of Alien").click()
    me.page.keyboard.type("5")
    me.page.keyboard.press("Tab")
    me.page.keyboard.type("4")
    me.page.get_by_label("Test rating", exact=True).click()  # straight after typing
    me.settle()
    expect(me.box("Ivo's rating of Dune, test rating")).to_have_value("4")
    expect(me.page.get_by_role("button", name="Ivo's score for <b>Up</b>")).to_be_visible()

    me.box("Name of film 1").click()
    me.page.get_by_role("button", name="Remove Alien").dblclick()
    me.settle()
    expect(me.page.locator(".scores .cell")).to_have_count(9 * 10)
    me.press("Undo")
    expect(me.box("Ivo's rating of Alien")).to_have_value("5")
    me.paste("Ann's rating of Alien", "1\t2\n3\t4")
    expect(me.box("Bob's rating of Dune")).to_have_value("4")


def test_a_clicker_plays_and_pauses_and_the_download_is_of_the_epoch_on_screen(visit):
    me = visit("train?present=1")
    me.tab("Downloads")
    me.page.get_by_role("heading", level=1).click()
    me.page.keyboard.press("PageDown")
    wait_past(me, 5)
    me.page.keyboard.press("PageDown")
    vectors = pd.read_csv(me.download("User factors"))
    assert 5 < epoch(me) < 120
    assert vectors.loc[0, ["user", "epoch", "objective", "start"]].tolist() == ["Ann", epoch(me), "original", "spread"]


def test_with_reduced_motion_a_run_is_a_few_still_pictures(visit):
    me = visit("train", reduced_motion="reduce")
    me.page.evaluate("""() => {
        window.moves = 0
        new MutationObserver(() => { window.moves += 1 }).observe(document.querySelector('.shaft'), {attributes: true})
    }""")
    me.watch("Train")
    assert 0 < me.page.evaluate("window.moves") <= 12


def test_on_a_phone_the_scores_are_in_view_with_train_and_a_tap_picks_an_epoch(visit):
    me = visit("train", **PHONE)
    me.page.locator(".scores .foot").scroll_into_view_if_needed()
    expect(me.page.get_by_role("button", name="Train", exact=True)).to_be_in_viewport(ratio=1)
    me.page.get_by_role("slider", name="Loss").tap()
    me.settle()
    assert epoch(me) == pytest.approx(60, abs=1)


def test_leaving_the_page_stops_the_run_and_another_visitor_edits_meanwhile(visit):
    me, reader = visit(link("train", train={"data": "sample"})), visit("mae")
    me.unfold("Examples")
    click(me, "Many epochs")
    reader.edit("Predicted, row 2", "4")
    expect(reader.figure("MAE")).to_have_text("0.6000")
    wait_past(me, 3)
    me.go("MAE")
    me.go("Training")
    expect(me.page.locator(".counter b")).to_have_text("0 of 300")
    expect(me.page.locator("[data-playing]")).to_have_count(0)


def test_share_stays_open_when_a_run_ends(visit):
    me = visit(link("train", train={"epochs": 20}))
    click(me, "Train")
    me.page.get_by_role("button", name="Share").click()
    expect(me.page.locator(".counter b")).to_have_text("20 of 20")
    me.settle()
    expect(me.page.get_by_role("dialog")).to_be_visible()


def test_five_cartoons_give_family_films_until_they_are_disliked(visit):
    me = visit(link("train", train={"data": "sample", "objective": "repaired", "epoch": 60}))
    me.tab("For you")
    films = ["Aladdin (1992)", "Lion King, The (1994)", "Toy Story (1995)", "Shrek (2001)", "Finding Nemo (2003)"]
    for film in films:
        with me.rerun():
            me.box("Search for an item to rate").fill(film[:-3])
        me.press(film.replace("Lion King, The", "The Lion King"))
    rows = me.table("Your top ten").locator("tbody tr")
    expect(rows).to_have_count(10)
    assert rows.filter(has_text=re.compile("Children|Animation")).count() >= 7
    reasons = rows.first.locator("td").last.inner_text().split("; ")
    assert {reason.rpartition(":")[0] for reason in reasons} <= set(films)
    expect(me.text("Compare with Our repair of xCLiMF after epoch 60")).to_be_visible()
    for slider in me.page.get_by_role("tabpanel").get_by_role("slider").all():
        with me.rerun():
            slider.press("Home")
    expect(me.text("You have not liked anything")).to_be_visible()
    expect(rows).to_have_count(10)
    expect(rows.filter(has_text=re.compile("Children|Animation"))).to_have_count(0)


def test_a_reload_keeps_the_readers_ratings_and_the_open_tab(visit):
    me = visit("train")
    me.tab("For you")
    me.press("Five cartoons")
    rows = me.table("Your top ten").locator("tbody tr")
    expect(rows).to_have_count(10)
    me.settle()
    before = rows.all_inner_texts()
    me.page.reload()
    expect(me.page.get_by_role("tab", name="For you")).to_have_attribute("aria-selected", "true")
    expect(rows).to_have_text(before, use_inner_text=True)
