import zipfile

import pandas as pd
from playwright.sync_api import expect

from harness.links import link
from recsys_core.recommenders import registry
from tests.browser.checks import assert_accessible

TABLES = "All the metrics: tables"


def row(me, table, model):
    return me.table(table).locator("tbody tr").filter(has=me.page.get_by_text(model, exact=True))


def test_it_opens_on_the_verdict_and_the_highlighted_user_is_the_one_worked_out(visit):
    me = visit("compare")
    expect(me.text("no clear winner between")).to_be_in_viewport()
    expect(me.table("The models by NDCG@10")).to_be_in_viewport(ratio=1)
    expect(me.text("Then choose RMSE")).to_be_in_viewport()
    me.text(TABLES).click()
    expect(me.table("metrics of the top k")).to_be_visible()
    assert me.table("metrics of the top k").evaluate("table => table.scrollWidth <= table.clientWidth")
    me.choose("Candidates", "Test items only")
    users = me.table("Users, worst first")
    third = users.locator("tbody tr").nth(2)
    expect(third.locator("td")).not_to_have_text("0.0")
    user = third.locator("th").inner_text()
    with me.rerun():
        third.click()
    for model in ("Random", "Popularity"):
        me.choose("Model", model)
        chosen = users.locator("tr:has([aria-pressed=true])")
        expect(chosen.locator("th")).to_have_text(user)
        expect(me.page.get_by_role("combobox", name="User")).to_have_value(user)
        expect(me.figure("NDCG@10")).to_have_text(chosen.locator("td").inner_text())
        frame, line = users.bounding_box(), chosen.bounding_box()
        assert frame["y"] <= line["y"] <= frame["y"] + frame["height"] - line["height"] + 1


def test_a_student_downloads_the_split_and_uploads_a_fair_and_an_unfair_model(visit, tmp_path):
    me = visit("compare")
    zipfile.ZipFile(me.download("Download this split")).extractall(tmp_path)
    train, test = (pd.read_csv(tmp_path / name) for name in ("train.csv", "held-out.csv"))
    counts = train["item"].value_counts().rename("score").reset_index()
    every = train[["user"]].drop_duplicates().merge(counts[:1_000], how="cross")
    every = every.merge(train, how="left").query("rating.isna()")[["user", "item", "score"]]
    every.to_csv(tmp_path / "<b>mine.csv", index=False)
    test[["user", "item"]].assign(score=3.5).to_csv(tmp_path / "peek.csv", index=False)
    me.upload("Predictions for 80/20, seed 0", [tmp_path / "<b>mine.csv", tmp_path / "peek.csv"])

    expect(me.text("scores only the test items")).to_be_visible()
    expect(me.text("0.1616, with a 95% confidence interval of 0.1470 to 0.1765")).to_be_visible()
    expect(row(me, "The models by", "peek.csv")).to_contain_text("not comparable")
    expect(me.text("no clear winner between “EASE” and")).to_be_visible()
    me.text(TABLES).click()
    expect(me.table("metrics of the top k")).to_be_visible()
    mine, popular = (
        row(me, "metrics of the top k", name).locator("td").all_inner_texts() for name in ("<b>mine.csv", "Popularity")
    )
    assert mine[1:] == popular[1:]
    me.choose("Model", "<b>mine.csv")
    expect(me.table("rank by rank").locator("tbody tr")).to_have_count(10)
    assert_accessible(me)

    results = pd.read_csv(me.download("Results")).set_index(["model", "metric"])
    assert results.loc[("peek.csv", "ndcg")].tolist()[3:] == [
        False, "100004 by 671 users of 9066 items", "80/20 (share)", 0, "unseen", 10, 4, "linear", "jarvelin"
    ]  # fmt: skip
    me.press("Remove peek.csv")
    expect(me.text("peek.csv")).to_have_count(0)
    me.page.reload()
    expect(me.text("predictions that you added to Compare are gone")).to_be_visible()


def test_a_threshold_above_the_scale_is_warned_of_and_nobody_gets_a_star(visit):
    me = visit(link("compare", compare={"metric": "mrr", "threshold": 6.0}))
    expect(me.text(f"a tie: all {len(registry.KEYS)} models")).to_be_visible()
    expect(me.text("nothing is relevant")).to_be_in_viewport()
    expect(me.table("The models by MRR@10")).not_to_contain_text("★")


def test_a_change_of_split_ends_the_wait_for_the_last_one(visit):
    me = visit("compare")
    me.text("More settings").click()
    me.page.get_by_label("Seed", exact=True).fill("41")
    me.page.keyboard.press("Enter")
    expect(me.text("Models finished")).to_be_visible()
    me.page.get_by_role("combobox", name="Split", exact=True).click()
    me.page.get_by_role("option", name="Leave last out").click()
    expect(me.text("Leave last out, seed 41")).to_be_visible()
    me.choose("Another split", "Temporal, one date")
    expect(me.table("the two splits")).to_contain_text("23 users")
