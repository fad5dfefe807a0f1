"""The app's main jobs, each tried once. Every other test that needs a browser is left to the exhaustive run."""

from playwright.sync_api import expect

from harness.browser import PHONE
from tests.support import EXAMPLES

STEPS = "[class*=st-key-working] ol > li"


def test_a_lesson_is_edited_and_its_link_opens_on_a_phone(visit, server):
    me = visit("mae")
    me.edit("Predicted, row 2", "4")
    expect(me.formula("1 + 0 + 0 + 1 + 1")).to_have_count(1)
    expect(me.figure("MAE")).to_have_text("0.6000")

    me.press("Share")
    you = visit(me.copied("Copy the link").removeprefix(f"{server}/"), **PHONE)
    expect(you.figure("MAE")).to_have_text("0.6000")
    assert you.column("Predicted") == ["4", "4", "3", "5", "2"]


def test_a_lesson_is_presented_and_a_phone_answers_its_question(visit):
    lecturer = visit("rmse?present=1")
    lecturer.page.keyboard.press("PageDown")
    expect(lecturer.page.locator(STEPS)).to_have_count(1)
    expect(lecturer.figure("RMSE")).to_have_text("?")

    lecturer.page.get_by_role("button", name="Ask the room").click()
    lecturer.page.get_by_role("button", name="Send to the phones").click()
    code = lecturer.page.locator(".lab-code").inner_text().replace(" ", "")
    phone = visit(f"join?code={code}", **PHONE)
    phone.box("RMSE").fill("1,18")  # the errors are 1, -2, 0, 1 and -1, so the mean square is 1.4
    phone.page.get_by_role("button", name="Send", exact=True).tap()
    expect(lecturer.text("1 of 1 answered")).to_be_visible()
    lecturer.page.get_by_role("button", name="Reveal").click()
    expect(phone.page.locator("[data-part=won]")).to_be_visible()


def test_ratings_are_uploaded_and_trained_on(visit):
    me = visit("data")
    me.upload("Ratings file", EXAMPLES / "survey.csv")
    expect(me.figure("Users")).to_have_text("12")

    me.press("Train on these")
    expect(me.listed("top ten").first).to_be_visible()
    films = (EXAMPLES / "survey.csv").read_text(encoding="utf-8").splitlines()[0].split(",")
    assert me.listed("top ten").first.inner_text() in films
