"""A lecture from its first example to its marks."""

import csv
import io
import re
import zipfile

from playwright.sync_api import expect

from harness.browser import PHONE, Visitor
from harness.server import free_port, serving
from tests.browser.checks import CLIPPED, assert_accessible
from tests.browser.rooms import joined, shows


def reload(me):
    with me.rerun(), me.page.expect_websocket():
        me.page.reload()


def add_page(me, number):
    me.press("Add to my lecture")
    expect(me.page.get_by_test_id("stToast").filter(has_text=f"entry {number}")).to_be_visible()
    me.settle()


def entries(me):
    return me.table("The lecture's entries").get_by_role("button")


def is_at(me, title):
    expect(me.page.locator("h1")).to_have_text(title)
    me.settle()


def click(me, key="PageDown"):
    with me.rerun():
        me.page.keyboard.press(key)


def ask_the_room(me, phone, title):
    """Press the clicker twice by accident. The question must go to the room, and stay open."""
    me.page.keyboard.press("PageDown")
    me.page.keyboard.press("PageDown")
    shows(phone, title)
    me.page.wait_for_timeout(2000)  # after which the clicker works again
    expect(me.page.get_by_role("button", name="Reveal")).to_be_visible()


def click_until_result(me, label, value):
    """Press the clicker through every step. The result must stay hidden until the last."""
    expect(me.figure(label)).to_have_text("?")
    for _ in range(6):
        if me.figure(label).inner_text() == "?":
            click(me)
    expect(me.figure(label)).to_have_text(value)


def answer(student, typed):
    student.box("Your answer").fill(typed)
    student.press("Check")


def choose(student, option):
    with student.rerun():
        student.page.get_by_test_id("stRadio").get_by_text(option).tap()
    student.press("Check")


def hand_in(student, name):
    student.press("Hand in")
    student.edit("Your name", name)
    return student.download("Download my answers").read_bytes()


def test_a_lecture_is_built_saved_presented_asked_done_as_homework_and_marked(visit, server, tmp_path):
    # Built from three pages, each opened by a link of its own, and a question of the lecturer's own.
    me = visit("rmse?predicted=4,2&actual=3,5&title=Errors")
    me.edit("Predicted, row 1", "2")  # the errors are 1 and 3, so the RMSE is the root of 5
    add_page(me, 1)
    me.open(f"{server}/precision?list=RNRNR&title=AP+by+hand")
    add_page(me, 2)
    me.open(f"{server}/practice?exercise=mae&number=1&title=Exercise")
    rows = [row.split() for row in me.table("The exercise").locator("tbody tr").all_inner_texts()]
    mae = sum(abs(float(row[-2]) - float(row[-1])) for row in rows) / len(rows)
    add_page(me, 3)

    me.go("Lecture")
    me.edit("Title of the lecture", "Week 3")
    me.press("2. AP by hand")
    me.select("Use it as", "a question that asks for AP")
    me.press("Add a question")
    me.edit("Title", "Larger")
    me.box("Question").fill("Which is **larger** for the errors $1$ and $3$?")
    me.select("The answer is", "one of several choices")
    me.box("Choices, one on each line").fill("The MAE\nThe RMSE")
    expect(me.page.get_by_role("option", name="B. The RMSE")).to_be_attached()
    me.select("Correct choice", "B. The RMSE")
    me.press("Move down")
    titles = ["Week 3", "1. Errors", "2. AP by hand", "3. Exercise", "4. Larger"]
    expect(entries(me)).to_have_text(titles)

    # Reloaded, saved, and opened again in a browser that has never seen it.
    reload(me)
    expect(entries(me)).to_have_text(titles)
    saved = tmp_path / "week.md"
    saved.write_bytes(me.download("Save as a file").read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    me = visit("lecture")
    me.upload("Open a lecture file", saved)
    expect(entries(me)).to_have_text(titles)

    # Presented with the clicker alone, to a room that is open.
    me.go("Live room")
    me.press("Open a room")
    phone = joined(visit, me)
    me.go("Lecture")
    me.press("Present")
    is_at(me, "Week 3")
    click(me)
    is_at(me, "Errors")
    click_until_result(me, "RMSE", "2.2361")
    click(me)
    is_at(me, "AP by hand")
    click(me, "PageUp")
    is_at(me, "Errors")
    click_until_result(me, "RMSE", "2.2361")

    click(me)
    is_at(me, "AP by hand")
    ask_the_room(me, phone, "AP by hand")
    phone.edit("AP", "34/45")  # (1/1 + 2/3 + 3/5) / 3
    shows(me, "of 1")
    click(me)  # reveals
    shows(phone, "Correct.")
    click(me)
    is_at(me, "AP by hand")
    click_until_result(me, "AP", "0.7556")

    click(me)
    is_at(me, "Exercise")
    ask_the_room(me, phone, "Exercise")
    click(me, "PageUp")  # goes back without revealing
    is_at(me, "Exercise")
    click_until_result(me, "MAE", f"{mae:.4f}")
    click(me)
    is_at(me, "Larger")
    ask_the_room(me, phone, "Larger")
    phone.page.get_by_role("button", name="The MAE").tap()
    phone.settle()
    click(me)
    shows(phone, "Not correct.")
    click(me)
    is_at(me, "Larger")
    me.press("End")
    is_at(me, "Lecture")

    # Two students do it as homework.
    me.tab("Homework")
    link = me.copied("Copy the homework link").removeprefix(f"{server}/")
    ann = visit(link, **PHONE)
    answer(ann, "0.7556")
    ann.press("Next question")
    answer(ann, f"{mae:.2f}")
    ann = Visitor(ann.page.context, f"{server}/{link}")  # she comes back another day, in another tab
    shows(ann, "Question 3")
    choose(ann, "The RMSE")
    bob = visit(link, **PHONE)
    answer(bob, "0.4533")  # he divides by the five items
    mistake = bob.page.get_by_role("alert").get_by_role("listitem").inner_text()
    answer(bob, "0,76")
    bob.press("Next question")
    bob.press("Next question")
    choose(bob, "The MAE")

    collected = tmp_path / "class.zip"
    with zipfile.ZipFile(collected, "w") as archive:
        archive.writestr("ann/a.txt", hand_in(ann, "Ann"))
        archive.writestr("bob/b.txt", hand_in(bob, "=Bob"))
    me.tab("Marks")
    me.upload("Hand-ins", collected)
    shows(me, mistake.split(".")[0].removeprefix("You "))
    expect(me.page.locator("table tbody tr")).to_have_text(
        [re.compile("=Bob.*1 of 3.*\\(✓\\).*–.*✗"), re.compile("Ann.*3 of 3.*✓.*✓.*✓")]
    )
    marks = csv.DictReader(io.StringIO(me.download("Download the marks").read_text(encoding="utf-8-sig")))
    columns = ("student", "correct", "correct_at_first_try", "q1_first_answer", "q2_last_answer", "q3_last_answer")
    assert [[row[column].removeprefix("'") for column in columns] for row in marks] == [
        ["=Bob", "1", "0", "0.4533", "", "A"],
        ["Ann", "3", "3", "0.7556", f"{mae:.2f}", "B"],
    ]


def test_two_tabs_share_one_draft_and_neither_loses_the_others_work(visit, server):
    editor = visit("lecture")
    editor.press("Add words")
    editor.edit("Title", "First")
    lesson = Visitor(editor.page.context, f"{server}/mae?title=Second")
    add_page(lesson, 2)
    expect(entries(editor)).to_have_text(["My lecture", "1. First", "2. Second"])
    editor.settle()
    editor.edit("Title", "Changed")
    lesson.settle()
    add_page(lesson, 3)
    reload(editor)
    expect(entries(editor)).to_have_text(["My lecture", "1. Changed", "2. Second", "3. Second"])


def test_a_draft_and_words_typed_while_the_server_is_down_survive_a_restart(visit):
    port = free_port()
    with serving(port=port) as (url, _):
        me = visit("lecture", at=url)
        me.press("Add words")
        me.edit("Title", "Kept")
    me.box("Words").fill("Typed in the dark")
    with serving(port=port):
        expect(me.page.locator(".st-key-lecture-preview")).to_contain_text("Typed in the dark")
        me.settle()
        me.open(f"{url}/lecture")
        me.press("1. Kept")
        expect(me.box("Words")).to_have_value("Typed in the dark")


def test_words_typed_just_before_a_reload_are_kept(visit):
    me = visit("lecture")
    me.press("Add words")
    me.box("Words").fill("At the last moment")
    reload(me)
    expect(me.page.locator(".st-key-lecture-preview")).to_contain_text("At the last moment")


def test_the_clicker_scrolls_through_a_long_slide_before_it_goes_on(visit, tmp_path):
    path = tmp_path / "long.md"
    path.write_text("# T\n" + "Line\n\n" * 15 + "The last line\n## Second")
    me = visit("lecture")
    me.upload("Open a lecture file", path)
    me.press("Present")
    expect(me.text("The last line")).not_to_be_in_viewport()
    me.page.keyboard.press("PageDown")
    expect(me.text("The last line")).to_be_in_viewport()
    click(me)
    is_at(me, "Second")
    expect(me.page.locator("h1")).to_be_in_viewport()


def test_a_browser_that_cannot_store_says_so_and_the_draft_lasts_for_the_visit(visit):
    me = visit("lecture")
    me.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full'); }; }")
    me.press("Add words")
    me.press("Add a question")
    expect(me.page.locator(".lab-not-stored")).to_be_visible()
    expect(entries(me)).to_have_count(3)


def test_a_strangers_lecture_fetches_and_runs_nothing(visit, tmp_path):
    hostile = (
        "![a](http://127.0.0.1/p.png) <img src=p.png onerror=alert(1)> [b](javascript:alert(1)) :red[x] "
        r"$\href{javascript:alert(1)}{c}$ $\includegraphics{p.png}$"
    )
    path = tmp_path / "hostile.md"
    path.write_text(f"# <b>T</b>\n{hostile}\n## <img src=p.png>\n{hostile}\n- [x] {hostile}\n- [ ] b\n\n{hostile}\n")
    me = visit("lecture")
    me.upload("Open a lecture file", path)
    me.press("Present")
    click(me)
    click(me)
    shows(me, "<img src=p.png onerror=alert(1)>")
    me.press("End")
    me.press("Do as homework")
    shows(me, "<img src=p.png onerror=alert(1)>")
    expect(me.page.locator("[data-testid=stMain] :is(img, a[href^=javascript])")).to_have_count(0)


def test_each_screen_of_a_lecture_is_accessible_and_homework_fits_a_phone(visit):
    me = visit("lecture?open=metrics", color_scheme="dark")
    me.press("Make my own copy")
    me.press("4. ")
    assert_accessible(me)
    me.tab("Homework")
    assert_accessible(me)
    me.press("Present")
    with me.rerun():
        me.page.get_by_role("combobox", name="Entry", exact=True).select_option("7")
    me.press("Show result")
    assert_accessible(me)

    student = visit("lecture?open=metrics&homework=1", **PHONE)
    student.press("Next question")
    answer(student, "1")
    student.press("Worked solution")
    assert_accessible(student)
    assert not student.page.evaluate(CLIPPED)
    student.press("Hand in")
    assert_accessible(student)
    assert student.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
