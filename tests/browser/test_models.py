import re

import pandas as pd
from pages.topics.train.cases import CASES
from playwright.sync_api import expect

from harness.links import link

CURVE_PAST = "n => (document.querySelector('.js-plotly-plot')?.data?.[0]?.y?.length ?? 0) > n"


def test_the_loss_curve_grows_stops_when_paused_and_goes_on(visit):
    me = visit("train")
    me.page.get_by_role("button", name="Train", exact=True).click()
    me.page.wait_for_function(CURVE_PAST, arg=2)
    me.page.wait_for_function(CURVE_PAST, arg=len(me.curve() or "..."))
    me.press("Pause")
    expect(me.text("Paused: epoch")).to_be_visible()
    paused = me.curve()
    me.choose("Objective", "Repaired")  # which redraws the page
    assert me.curve() == paused
    me.press("One epoch")
    me.page.wait_for_function(CURVE_PAST, arg=len(paused))
    assert me.curve()[:-1] == paused
    me.page.get_by_role("button", name="Resume").click()
    expect(me.text("the held-out ranking got worse")).to_be_visible()
    expect(me.text("Out of epochs")).to_be_visible()
    expect(me.table("The user's top ten").locator("tbody tr")).to_have_count(10)
    assert len(me.curve()) == 61


def test_two_visitors_train_while_a_third_edits(visit):
    trainers, reader = [visit("train"), visit("train")], visit("mae")
    for visitor, preset in zip(trainers, ("No pair term", "Too long")):
        visitor.page.get_by_role("button", name=preset).click()
    reader.edit("Predicted, row 2", "4")
    expect(reader.figure("MAE")).to_have_text("0.6")
    for visitor, epochs in zip(trainers, (60, 300)):
        expect(visitor.text(f"stopped at the limit of {epochs}")).to_be_visible()


def test_five_cartoons_give_family_films_until_they_are_disliked(visit):
    me = visit("train")
    me.page.get_by_role("button", name="Repaired").click()
    expect(me.text("Out of epochs")).to_be_visible()
    me.tab("For you")
    films = ["Aladdin (1992)", "Lion King, The (1994)", "Toy Story (1995)", "Shrek (2001)", "Finding Nemo (2003)"]
    for film in films:
        film = film.replace("Lion King, The", "The Lion King")
        me.menu("Search for something to rate").fill(film[:-3])
        with me.rerun():
            me.page.get_by_role("option", name=film).click()
    rows = me.table("Your top ten").locator("tbody tr")
    expect(rows).to_have_count(10)
    assert rows.filter(has_text=re.compile("Children|Animation")).count() >= 7
    reasons = rows.first.locator("td").last.inner_text().split("; ")
    assert {reason.rpartition(":")[0] for reason in reasons} <= set(films)
    expect(me.text("Run 1 for contrast")).to_be_visible()
    for slider in me.page.get_by_role("tabpanel").get_by_role("slider").all():
        with me.rerun():
            slider.press("Home")
    expect(me.text("You have not liked anything")).to_be_visible()
    expect(rows).to_have_count(10)
    expect(rows.filter(has_text=re.compile("Children|Animation"))).to_have_count(0)


def test_all_the_presets_share_one_legend_and_leave_the_plots_their_room(visit):
    me = visit(link("train", train={"data": "matrix"}))
    for number, case in enumerate(CASES, 1):
        me.page.get_by_role("button", name=case).click()
        expect(me.page.locator(".lab-legend [aria-current]")).to_contain_text(f"{number}: ")
        me.page.wait_for_function(CURVE_PAST, arg=0)
    assert me.page.get_by_role("list", name="Runs").get_by_role("listitem").all_inner_texts() == [
        "1: original, rate 0.05, 200 epochs",
        "2: original, rate 0.0005",
        "3: original, rate 10",
        "4: original, 1,000 epochs",
        "5: original without the pair term",
        "6: repaired (our variant)",
    ]
    expect(me.text("Out of epochs")).to_be_visible()
    me.settle()
    for plot in me.page.locator(".js-plotly-plot .nsewdrag").all()[:2]:
        box = plot.bounding_box()
        assert box["height"] > 220
        assert box["y"] + box["height"] < 768


def test_an_edit_of_the_matrix_is_called_a_change_of_ratings(visit):
    me = visit(link("train", train={"data": "matrix", "epochs": 2}))
    me.press("Train")
    expect(me.text("Out of epochs")).to_be_visible()
    expect(me.text("down 0.00%")).to_have_count(0)
    me.text("The matrix: ratings").click()
    me.edit("Alien, row 1", "2")
    expect(me.text("The ratings have changed")).to_be_visible()
    me.press("Train")
    expect(me.text("1: not drawn, since the ratings changed")).to_be_visible()
    expect(me.text("Out of epochs")).to_be_visible()
    me.tab("Downloads")
    curves = pd.read_csv(me.download("Curves"))
    assert curves.loc[0, ["split", "objective", "max_epochs", "discount"]].tolist() == [
        "Given 3 (given)",
        "original",
        2,
        "trec",
    ]


def test_share_stays_open_when_a_run_ends_and_closed_once_it_is_closed(visit):
    me = visit(link("train", train={"data": "matrix", "epochs": 4}))
    me.press("Train")
    me.page.get_by_role("button", name="Share").click()
    dialog = me.page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    expect(me.text("Their top ten")).to_be_attached()
    me.settle()
    expect(dialog).to_be_visible()
    with me.rerun():
        me.page.keyboard.press("Escape")
    me.press("Reset")
    expect(dialog).to_have_count(0)


def test_stepping_through_an_update_and_back(visit):
    me = visit("xclimf")
    expect(me.formula(r"\mathbf{u}_1' ")).to_have_count(1)
    me.press("Next update")
    expect(me.text("update 2 of 11: the vector of item A moves")).to_be_visible()
    expect(me.formula(r"\mathbf{v}_A' ")).to_have_count(1)
    me.press("Back")
    expect(me.formula(r"\mathbf{u}_1' ")).to_have_count(1)
    expect(me.text("-0.80: the wrong order")).to_be_visible()
    for _ in range(8):
        me.page.get_by_role("slider", name="Their mean score").press("ArrowLeft")
    expect(me.text("+1.14: the right order")).to_be_visible()


def test_a_setting_is_shown_whole(visit):
    me = visit("train")
    me.press("Rate too small")
    box = me.page.get_by_label("Learning rate")
    expect(box).to_have_value("0.0005")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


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
    me.tab("For a user")
    expect(me.text("This needs a run")).to_be_visible()
