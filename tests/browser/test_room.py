"""A lecturer and three phones."""

import re
from urllib.parse import urlencode

import pandas as pd
from playwright.sync_api import expect

from harness.browser import PHONE, Student
from tests.browser.checks import assert_accessible
from tests.browser.rooms import MAIN, code_of, give_stars, joined, shows, tap
from tests.support import AWKWARD

WORDS = "<b>How</b> *far* $x$ ![p](p.png) :smile:?"
ITEMS = [*AWKWARD[1:7], "Toy Story (1995)"]
LONG_NAMES = [
    "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb (1964)",
    "Eternal Sunshine of the Spotless Mind (2004)",
    "The Shawshank Redemption (1994)",
    "Donaudampfschifffahrtsgesellschaft",
    "Koyaanisqatsi",
    "Toy Story (1995)",
    "Supercalifragilisticexpialidocious",
]
WITHOUT_NEWER_FUNCTIONS = """
    for (const name of ['at', 'findLast', 'findLastIndex', 'toSorted', 'toReversed', 'with']) {
        delete Array.prototype[name]
    }
    delete String.prototype.at; delete Object.hasOwn; delete Object.groupBy; delete Promise.withResolvers
    delete window.structuredClone; delete Crypto.prototype.randomUUID; delete HTMLFormElement.prototype.requestSubmit
"""
# The words in a table that are split over two lines, and the cells whose text is cut off.
BROKEN_WORDS = """() => [...document.querySelectorAll('th, td, .ballot span')].flatMap(cell => {
    if (cell.scrollWidth > cell.clientWidth + 1 && cell.clientWidth) return [cell.textContent]
    const texts = [...cell.childNodes].filter(node => node instanceof Text)
    return texts.flatMap(text => [...text.data.matchAll(/[\\p{L}\\d.]+/gu)].filter(word => {
        const range = new Range()
        range.setStart(text, word.index)
        range.setEnd(text, word.index + word[0].length)
        return range.getClientRects().length > 1
    }).map(word => word[0]))
})"""


def mark_against(lecturer, figure):
    lecturer.page.get_by_role("combobox", name="Number to ask for").select_option(label=figure)


def send(phone, text, name="RMSE"):
    phone.box(name).fill(text)
    tap(phone, "Send")
    shows(phone, f"Sent: {text}.")


def test_a_class_guesses_and_rates_with_a_reload_on_each_side(visit):
    lecturer = visit("rmse?" + urlencode({"present": 1, "question": WORDS}))
    tap(lecturer, "Ask the room")
    mark_against(lecturer, "RMSE")
    tap(lecturer, "Send to the phones")
    shows(lecturer, "0 of 0 answered")
    code = lecturer.page.locator(".lab-code").inner_text()
    ann, bob, cy = phones = [
        visit(f"room?code={code.replace(' ', '')}", **PHONE),
        joined(visit, lecturer),
        visit("room", **PHONE),  # read off the projector's address bar
    ]
    cy.page.get_by_role("link", name="Type the room code").click()
    cy.box("Room code").fill("AAA AAA")
    tap(cy, "Join")
    shows(cy, "There is no room AAA AAA")
    cy.box("Room code").fill(code.lower())
    cy.page.keyboard.press("Enter")

    # The errors are 1, -2, 0, 1 and -1, so the mean square is 1.4 and its root 1.1832.
    for phone, text in ((ann, "3"), (ann, "1,18"), (bob, "7/5"), (cy, "1.400")):
        send(phone, text)
    received = []
    ann.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    for me in (ann, lecturer):
        me.page.reload()
        shows(me, WORDS)
    shows(ann, "Sent: 1,18.")
    shows(ann, "3 answers")
    ann.box("RMSE").fill("2")  # and not sent
    expect(ann.page.locator(".entry .urgent")).to_be_visible()
    shows(lecturer, "3 of 3 answered")
    assert "RMSE" in "".join(received)
    assert not re.search(r"1\.183|7/5|1\.400|left out the square root", "".join(received))
    expect(bob.page.get_by_role("button", name="Reveal")).to_have_count(0)
    assert_accessible(ann)

    bob.page.keyboard.press("PageDown")
    lecturer.page.keyboard.press("PageDown")
    shows(lecturer, "1 answered correctly")
    shows(lecturer, "2 left out the square root")
    expect(ann.text("Correct. You answered 1,18")).to_be_visible()
    for phone in (bob, cy):
        shows(phone, "You left out the square root.")
    bob.text("The question and its solution").click()
    expect(bob.page.locator("math msqrt").first).to_be_visible()
    assert_accessible(bob)
    answers = pd.read_csv(lecturer.download("Download all answers"), dtype={"typed": str})
    assert answers[["typed", "is_correct"]].to_numpy().tolist() == [["1,18", True], ["7/5", False], ["1.400", False]]
    assert_accessible(lecturer)

    tap(lecturer, "Rate films")
    lecturer.box("Items to rate, one on each line").fill("\n".join(ITEMS))
    tap(lecturer, "Start rating")
    given = [(1, 2, 3, 4, 5, 1, 5), (5, 4, 3, 2, 1, 0, 0), (2, 0, 0, 0, 0, 0, 0)]
    for phone, row in zip(phones, given):
        for item, stars in zip(ITEMS, row):
            give_stars(phone, item, 3)
            give_stars(phone, item, stars)
        shows(phone, f"You have rated {sum(map(bool, row))} item")
        phone.settle()
    for me in (bob, lecturer):
        me.page.reload()
        shows(me, ITEMS[3])
    expect(bob.page.locator(".ballot [aria-pressed=true]").first).to_have_accessible_name("5 of 5")
    expect(lecturer.page.locator(".matrix tbody tr").first).to_have_text(f"{ITEMS[0]}2.7152")
    assert_accessible(bob)
    assert_accessible(lecturer)
    assert pd.read_csv(lecturer.download("Download the ratings"))["rating"].tolist() == [*filter(None, sum(given, ()))]

    tap(lecturer, "Show results")
    shows(lecturer, "2 students. The test set, which was hidden from training, has 6 ratings")
    shows(ann, "Toy Story 2 (1999)")
    expect(bob.table("From the class").locator("tbody tr")).to_have_count(2)
    shows(cy, "at least 5 ratings")
    rows = [row.split("\t") for row in ann.table("Your test ratings").locator("tbody tr").all_inner_texts()]
    assert [float(row[2]) for row in rows] == [given[0][ITEMS.index(row[0])] for row in rows]
    error = sum(abs(float(predicted) - float(actual)) for _, predicted, actual in rows) / 3
    shows(ann, f"Your MAE is {error:.4f}")
    shows(ann, "Your NDCG is")
    ann.page.get_by_role("link", name="test set").tap()
    expect(ann.page.locator(".definition").first).to_contain_text("Test set")
    with ann.page.expect_popup() as lesson:
        ann.page.get_by_role("link", name="lesson on MAE").tap()
    expect(lesson.value.locator(MAIN)).to_contain_text(f"{error:.4f}")
    lesson.value.close()
    assert_accessible(ann)

    for button, value in (("Compare on these", "Your own"), ("Train on these", "own")):
        lecturer.page.get_by_role("button", name=button).click()
        expect(lecturer.page.get_by_role("combobox", name="Ratings").first).to_have_value(value)
        lecturer.settle()
        assert not lecturer.page.get_by_test_id("stAlertContentError").count()
        lecturer.page.go_back()
    tap(lecturer, "Close the room")
    shows(lecturer, "deletes its answers")
    lecturer.page.get_by_role("button", name="Close it and delete its data").press("Enter")
    shows(lecturer, "Are you teaching?")
    for phone in phones:
        shows(phone, f"The room {code} has been closed")


def test_a_typed_key_is_masked_outlasts_a_reload_and_is_what_is_marked(visit):
    lecturer = visit("rmse?present=1")
    tap(lecturer, "Ask the room")
    phone = joined(visit, lecturer)
    lecturer.box("Your own question").fill(WORDS)
    mark_against(lecturer, "Another number, which I will type")
    key = lecturer.box("The correct answer, to at least two decimal places")
    key.fill("7,25")
    key.press("Enter")
    lecturer.settle()
    lecturer.page.reload()
    expect(key).to_have_value("7,25")
    expect(key).to_have_css("-webkit-text-security", "disc")
    expect(lecturer.page.get_by_test_id("stMain")).not_to_contain_text("7.25")
    assert_accessible(lecturer)
    tap(lecturer, "Show the correct answer")
    shows(lecturer, "7.25")
    key.fill("8.5")  # and no Enter
    lecturer.page.get_by_role("button", name="Send to the phones").dblclick(delay=100)
    shows(phone, WORDS)
    send(phone, "8.50", "The answer")
    shows(lecturer, "1 of 1 answered")
    expect(lecturer.page.get_by_test_id("stMain")).not_to_contain_text("8.5")
    tap(lecturer, "Reveal")
    expect(phone.page.locator("[data-part=won]")).to_be_visible()


def rating_room(visit):
    lecturer = visit("room")
    for button in ("Open a room", "Rate films", "Start rating"):
        tap(lecturer, button)
    return lecturer, joined(visit, lecturer)


def test_a_refusal_for_want_of_ratings_goes_with_the_first_rating(visit):
    lecturer, phone = rating_room(visit)
    for button in ("Show results", "Train on these"):
        lecturer.page.get_by_role("button", name=button).click()
        expect(lecturer.page.get_by_role("alert")).to_have_count(1)
        phone.page.get_by_role("button", name="4 of 5").first.tap()
        shows(lecturer, "1 of 1 rated")
        expect(lecturer.page.get_by_role("alert")).to_have_count(0, timeout=10_000)
        phone.page.get_by_role("button", name="Skip").first.tap()
        shows(lecturer, "0 of 1 rated")
        lecturer.settle()


def test_a_rating_that_comes_while_other_items_are_typed_is_kept_from_the_clicker(visit):
    lecturer, phone = rating_room(visit)
    tap(lecturer, "Rate other items")
    lecturer.box("Items to rate, one on each line").fill("Tea\nCoffee")
    expect(lecturer.page.locator("[data-do^=next]")).to_have_count(1)
    phone.page.get_by_role("button", name="4 of 5").first.tap()
    expect(lecturer.page.locator("[data-do^=next]")).to_have_count(0, timeout=10_000)
    expect(lecturer.page.get_by_role("alert")).to_have_count(1)
    expect(lecturer.box("Items to rate, one on each line")).to_have_value("Tea\nCoffee")


def assert_whole_words(*visitors):
    for me in visitors:
        me.settle()
        assert me.page.evaluate(BROKEN_WORDS) == []
        assert me.page.locator(MAIN).evaluate("main => main.scrollWidth <= main.clientWidth")


def test_no_word_breaks_in_the_table_of_a_question(visit):
    rows = ["Maximiliane:5,3,4,4,2,?", "Bartholomew:3,1,2,3,3,4", "Wolfeschlegelstein:4,3,4,3,1,5"]
    items = "Casablanca,Ratatouille,Koyaanisqatsi,Interstellar,Trainspotting,Frankenstein"
    lecturer = visit("neighbours?" + urlencode({"row": rows, "items": items, "present": 1}, doseq=True))
    tap(lecturer, "Ask the room")
    phone = joined(visit, lecturer)
    assert_whole_words(lecturer)
    tap(lecturer, "Send to the phones")
    shows(phone, "Koyaanisqatsi")
    assert_whole_words(lecturer, phone)
    assert lecturer.table("The question's table").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert_accessible(phone)
    tap(lecturer, "Reveal")
    phone.text("The question and its solution").click()
    expect(phone.table("The question's table")).to_be_visible()
    assert_whole_words(phone)


def test_no_word_breaks_in_the_tables_of_ratings_and_results(visit):
    lecturer = visit("room")
    for button in ("Open a room", "Rate films"):
        tap(lecturer, button)
    lecturer.box("Items to rate, one on each line").fill("\n".join(LONG_NAMES))
    tap(lecturer, "Start rating")
    phones = [joined(visit, lecturer), joined(visit, lecturer)]
    for phone, row in zip(phones, [(5, 4, 5, 2, 1, 5, 0), (4, 2, 5, 1, 3, 4, 2)]):
        for item, stars in zip(LONG_NAMES, row):
            give_stars(phone, item, stars)
        phone.settle()
    shows(lecturer, "2 of 2 rated")
    assert_whole_words(lecturer, *phones)
    tap(lecturer, "Show results")
    for phone in phones:
        expect(phone.table("Your scores")).to_be_visible()
    assert_whole_words(lecturer, *phones)


def test_a_student_who_once_opened_a_room_can_join_another_and_a_lecturer_lands_in_their_own(visit):
    lecturer, student = visit("room"), visit("room", **PHONE)
    for me in (lecturer, student):
        tap(me, "Open a room")
    student.page.get_by_role("link", name="Type the room code").click()
    student.box("Room code").fill(code_of(lecturer))
    tap(student, "Join")
    shows(lecturer, "1 joined")

    student.page.get_by_role("link", name="Leave").click()
    expect(student.box("Room code")).to_have_value("")
    code = code_of(lecturer)
    lecturer.page.goto(lecturer.page.url.replace("/room", f"/room?code={code}"))
    shows(lecturer, "1 joined")
    assert code_of(lecturer) == code


def test_the_page_is_light_and_needs_nothing_that_ios_15_lacks(visit, browser, server):
    """A simulation: Chromium, without the functions that came after iOS 15.0 or that need https."""
    lecturer = visit("rmse?present=1")
    for button in ("Ask the room", "Send to the phones"):
        tap(lecturer, button)
    with browser.new_context(**PHONE) as profile:
        profile.add_init_script(WITHOUT_NEWER_FUNCTIONS)
        finished = []
        profile.on("requestfinished", lambda request: finished.append(request))
        phone = Student(profile, f"{server}/join?code={code_of(lecturer)}")
        send(phone, "1.18")
        tap(lecturer, "Reveal")
        expect(phone.page.locator("[data-part=won]")).to_be_visible()
        sizes = [request.sizes() for request in finished]
        assert 10_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 200_000
        sources = "".join(request.response().text() for request in finished if request.url.endswith(".js"))
    assert not re.findall(r"\(\?<[=!]|static \{|^await ", sources, re.MULTILINE)  # syntax that it lacks
