import pytest
from playwright.sync_api import expect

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


@pytest.mark.exhaustive
def test_two_visitors_train_while_a_third_edits(visit):
    trainers, reader = [visit("train"), visit("train")], visit("mae")
    for visitor, preset in zip(trainers, ("No pair term", "Too long")):
        visitor.page.get_by_role("button", name=preset).click()
    reader.edit("Predicted, row 2", "4")
    expect(reader.figure("MAE")).to_have_text("0.6")
    for visitor, epochs in zip(trainers, (60, 300)):
        expect(visitor.text(f"stopped at the limit of {epochs}")).to_be_visible()


@pytest.mark.exhaustive
def test_rating_five_films_gives_a_top_ten_with_reasons(visit):
    me = visit("train")
    me.page.get_by_role("button", name="Repaired").click()
    expect(me.text("Out of epochs")).to_be_visible()
    me.tab("For you")
    films = ["Aladdin (1992)", "Lion King, The (1994)", "Toy Story (1995)", "Shrek (2001)", "Finding Nemo (2003)"]
    for rated, film in enumerate(films):
        expect(me.text(f"Rate {5 - rated} more")).to_be_visible()
        me.menu("Search for something to rate").fill(film[:-3])
        with me.rerun():
            me.page.get_by_role("option", name=film).click()
    rows = me.table("Your top ten").locator("tbody tr")
    expect(rows).to_have_count(10)
    _, title, reasons = rows.first.locator("td").all_inner_texts()
    assert title not in films
    assert set(reasons.split("; ")) <= set(films)
    me.page.get_by_role("button", name="No pair term").click()
    expect(me.text("stopped at the limit of 60")).to_be_visible()
    expect(rows).to_have_count(10)


@pytest.mark.exhaustive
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


def test_from_the_comparison_to_one_users_calculation(visit):
    me = visit("compare")
    expect(me.text("has the best RMSE, but")).to_be_visible()
    me.choose("Candidates", "Held-out items only")
    third = me.table("Users, worst first").locator("tbody tr").nth(2)
    expect(third.locator("td")).not_to_have_text("0.0")
    user, score = third.locator("th, td").all_inner_texts()
    third.click()
    expect(me.page.get_by_role("combobox", name="User")).to_have_value(user)
    expect(me.figure("NDCG@10")).to_have_text(score)
    expect(me.formula(rf"\approx {score}")).to_have_count(1)


@pytest.mark.exhaustive
def test_a_setting_is_shown_whole(visit):
    me = visit("train")
    me.press("Rate too small")
    box = me.page.get_by_label("Learning rate")
    expect(box).to_have_value("0.0005")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
