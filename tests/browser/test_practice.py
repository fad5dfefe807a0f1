"""The page Practice in a browser: typing answers, downloading a sheet with its key, and reloading."""

from zipfile import ZipFile

from playwright.sync_api import expect

from harness.links import link
from recsys_core.exercise_bank import exercise
from recsys_core.sheets import markdown
from recsys_core.sheets.sheet import Sheet


def download_zip(me, label):
    """Press the button of a format, and return the text of each file in the zip, by its name."""
    with ZipFile(me.download(f"Sheet and key: {label}")) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def number_box(me, label):
    return me.page.get_by_role("spinbutton", name=label)


def test_a_sheet_with_its_key_and_typed_answers_survive_a_reload(visit):
    me = visit(link("practice", practice={"metric": "rmse"}))
    me.text("For teachers:").click()
    number = int(number_box(me, "Sheet number").input_value())
    number_box(me, "Variants").fill("3")
    before = download_zip(me, "Markdown")
    me.press("Hint")
    with me.rerun():
        me.box("RMSE").fill("3/4")  # and the cursor stays in the box

    me.page.reload()
    expect(me.box("RMSE")).to_have_value("3/4")
    expect(me.text("Square each error")).to_be_visible()
    me.settle()
    me.text("For teachers:").click()
    after = download_zip(me, "Markdown")

    sheet = Sheet(("rmse",), level=1, seed=number, count=3)
    questions = after[f"sheet-{sheet.mark}.md"]
    key = after[f"key-{sheet.mark}.md"]
    assert after == before
    assert questions == markdown.questions(sheet)
    assert key == markdown.key(sheet)
    assert str(number) in key
    assert str(number) not in questions + me.address()
    assert "sheet" not in me.address()


def test_enter_checks_an_answer_at_once_and_after_a_pause(visit):
    me = visit(link("practice", practice={"metric": "rmse"}))
    for name, value in exercise("rmse", 1, 1).answers.items():
        me.box(name).fill(f"{value:.2f}")
    me.page.keyboard.press("Enter")
    expect(me.text("All correct.")).to_be_visible()

    me.box("RMSE").fill("99")
    expect(me.text("All correct.")).to_be_hidden()
    me.settle()
    me.page.keyboard.press("Enter")
    expect(me.text("Not correct yet: RMSE")).to_be_visible()


def test_a_sheet_has_the_number_of_variants_just_typed(visit):
    me = visit("practice")
    me.text("For teachers:").click()
    for count in (20, 3, 100, 20):
        number_box(me, "Variants").fill(str(count))
        (questions,) = (text for name, text in download_zip(me, "LaTeX").items() if name.startswith("sheet"))
        assert questions.count("Name: ") == count
    number_box(me, "Variants").fill("500")
    me.page.get_by_role("button", name="Sheet and key: LaTeX").click()
    expect(me.text("Use a whole number from 1 to 100")).to_be_visible()
