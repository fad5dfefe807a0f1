"""Building, presenting and doing a lecture, without a browser. The tests stand in for the browser's shelf."""

import json

import pytest

from pages.topics.lecture import opening
from recsys_core import limits
from recsys_core.lecture import file
from recsys_core.lecture.lecture import Lecture, LectureEntry, Option
from tests.driving import (
    act,
    address,
    answer_as_shelf,
    cells,
    choose,
    figures,
    go,
    noted,
    opened,
    parts,
    press,
    reloaded,
    said,
    shelf,
    type_in,
)

THREE = "# T\n## Errors\nWords\n/mae?predicted=4,2&actual=3,5\n## Own\n- [ ] a\n- [x] b\n\nSecret reason\n## End\n"


def stored(*texts):
    return json.dumps({"texts": texts, "current": 0})


def own(*texts):
    """Return the page Lecture, in a browser that has these lectures."""
    return answer_as_shelf(opened("lecture", {}), "lectures", stored(*texts))


def lectures(app):
    return [file.read(text) for text in json.loads(shelf(app, "lectures"))["texts"]]


def select(app, number):
    return act(app, {"part": "entries", "do": "choose", "place": number})


def writes(app, label, text):
    (box,) = (part for part in parts(app, "writing") if part["label"].startswith(label))
    return {"part": box["name"], "do": "write", "text": text}


def write(app, label, text):
    return act(app, writes(app, label, text))


def titles(app):
    return [entry.title for entry in lectures(app)[0].entries]


# Adding.


def test_a_page_is_added_as_it_stands_to_the_lecture_that_the_browser_has():
    app = opened("mae", {"predicted": "4,2", "actual": "3,5", "title": "Mine", "question": "Is 2*3*4 large?"})
    press(type_in(app, 1, "Predicted", "1"), "Add to my lecture")
    type_in(app, 1, "Predicted", "5")  # while the lectures are still on their way
    answer_as_shelf(app, "lectures", stored(THREE))
    assert titles(app) == ["Errors", "Own", "End", "Mine"]

    select(go(app, "lecture"), 4)
    assert "Is 2*3*4 large?" in said(app.markdown)
    choose(app, "Use it as", "1")
    assert "2.5000" in said(app.caption)  # the mean of |1 - 3| and |2 - 5|


def test_the_exercise_at_the_end_of_a_lesson_is_added_with_its_own_table():
    app = opened("ndcg", {})
    (table,) = (each.proto.body for each in app.get("html") if "The exercise" in each.proto.body)
    answer_as_shelf(press(app, "Add this question to my lecture"), "lectures")
    select(go(app, "lecture"), 1)
    assert [each for each in app.get("html") if table.partition("<table>")[2] in each.proto.body]


def test_a_multiple_choice_question_is_added_with_its_key():
    app = answer_as_shelf(press(opened("practice", {}), "Add this question to my lecture"), "lectures")
    (entry,) = lectures(app)[0].entries
    assert [option.words for option in entry.options if option.is_right] == ["MRR"]
    assert "[[" not in entry.explanation


@pytest.mark.parametrize(("page", "is_told"), [("ndcg", True), ("compare", True), ("mae", False), ("practice", False)])
def test_adding_says_when_the_lectures_conventions_change_the_numbers(page, is_told, monkeypatch):
    monkeypatch.setattr("pages.topics.compare.view.draw", lambda: None)  # which would train the models

    def toast(text):
        return said(answer_as_shelf(press(opened(page, {}), "Add to my lecture"), "lectures", stored(text)).toast)

    assert (toast("---\ndiscount: trec\n---\n# T") != toast("# T")) == is_told


def test_the_lecture_that_got_an_entry_is_the_one_that_is_shown():
    app = answer_as_shelf(opened("lecture", {"open": "metrics"}), "lectures", stored(THREE))
    go(press(go(app, "mae"), "Add to my lecture"), "lecture")
    assert len(parts(app, "choices")[0]["lines"]) == 1 + 4


def test_a_full_lecture_refuses_another_entry_and_keeps_its_own():
    full = file.write(Lecture(entries=(LectureEntry(),) * limits.LECTURE_ENTRIES))
    app = answer_as_shelf(press(opened("mae", {}), "Add to my lecture"), "lectures", stored(full))
    assert str(limits.LECTURE_ENTRIES) in said(app.toast)
    assert shelf(app, "lectures") == stored(full)


# Editing.


def test_entries_are_moved_removed_and_brought_back():
    app = select(own(THREE), 1)
    assert titles(press(press(app, "Move down"), "Move down")) == ["Own", "End", "Errors"]
    assert titles(press(app, "Move down")) == ["Own", "End", "Errors"]
    assert titles(press(app, "Remove")) == ["Own", "End"]
    press(select(app, 0), "Delete this lecture")
    assert lectures(app) == []
    for _ in range(4):
        press(app, "Undo")
    assert lectures(app) == [file.read(THREE)]


def test_typing_that_arrives_after_another_entry_was_selected_does_not_go_into_that_one():
    app = select(own(THREE), 1)
    choosing = {"part": "entries", "do": "choose", "place": 3}
    act(app, writes(app, "Title", "In time"), choosing, writes(app, "Title", "Late"))
    assert titles(app) == ["In time", "Own", "End"]


@pytest.mark.parametrize(
    ("typed", "right"), [("a\nB!", ["B!"]), ("b\na", ["b"]), ("new\na\nb", ["b"]), ("a", []), ("x\ny", [])]
)
def test_the_correct_choice_follows_its_words_or_must_be_chosen_again(typed, right):
    app = write(select(own(THREE), 2), "Choices", typed)
    assert [option.words for option in lectures(app)[0].entries[1].options if option.is_right] == right


def test_an_unfinished_question_is_kept_but_cannot_be_presented():
    app = write(press(own(THREE), "Add a question"), "Question", "## How many?\nAnswer: guess")
    assert lectures(app)[0].entries[3] == LectureEntry(words="## How many?\nAnswer: guess", answer="")
    assert next(button for button in app.button if button.label == "Present").disabled
    write(app, "Correct answer", "7")
    assert not next(button for button in app.button if button.label == "Present").disabled


def test_words_past_their_limit_are_refused_with_the_limit():
    app = write(select(own(THREE), 1), "Words", "x" * (limits.ENTRY_CHARACTERS + 1))
    assert f"{limits.ENTRY_CHARACTERS:,}" in noted(app)
    assert lectures(app) == [file.read(THREE)]


def test_an_example_is_changed_on_its_page_and_the_lecturers_own_table_comes_back():
    app = go(type_in(go(own(THREE), "mae"), 1, "Predicted", "0"), "lecture")
    press(select(app, 1), "Change the example")
    go(app, "mae")  # as the browser has
    go(type_in(app, 2, "Predicted", "5"), "lecture")  # by the menu, and back again
    go(press(app, "Back to the example"), "mae")
    press(app, "Keep the change")
    choose(go(app, "lecture"), "Use it as", "1")
    assert "0.5000" in said(app.caption)
    assert titles(app) == ["Errors", "Own", "End"]
    assert cells(go(app, "mae"))[0][1] == "0"


# Someone else's lecture.


def received(text, **more):
    return opened("lecture", opening.parameters("own", text, is_homework=False) | more)


def test_a_link_never_replaces_the_lecturers_own_lecture_and_shows_no_key():
    app = answer_as_shelf(received(THREE), "lectures", stored("# Mine\n## A"))
    assert "Secret" not in said(select(app, 2).markdown)
    assert not parts(app, "writing")
    press(app, "Make my own copy to edit")
    assert lectures(app) == [file.read("# Mine\n## A"), file.read(THREE)]
    assert address(app) == {}


def test_a_mistake_in_a_received_lecture_is_named_with_its_line():
    app = answer_as_shelf(received("# T\n\n## A\n\n/ndgc\n"), "lectures")
    assert "Line 5" in said(app.error)
    assert "Line 3" in said(received("# T\n## A\n# B").warning)
    assert opened("lecture", {"lecture": "eNqr"}).warning
    assert opened("lecture", {"open": "none"}).warning


def test_a_lecture_that_a_later_release_stored_is_kept_and_does_not_block_the_others():
    later = "---\nlecture-format: 9\n---\n# Later"
    app = own(later, THREE)
    assert app.error
    choose(app, "Lecture", "1")
    press(select(app, 3), "Remove")
    assert json.loads(shelf(app, "lectures"))["texts"][0] == later


# Presenting.


def test_presenting_shows_each_entry_with_its_result_hidden_and_gives_back_the_lecturers_own_table():
    app = go(type_in(go(own(THREE), "mae"), 1, "Predicted", "0"), "lecture")
    go(press(press(app, "Present"), "Next entry"), "mae")
    assert (app.title[0].value, figures(app)) == ("Errors", {"MAE": "?"})
    assert figures(press(app, "Show result"))["MAE"] == "2.0000"

    app = reloaded(app, "mae")
    go(press(app, "Next entry"), "lecture")
    assert "Secret" not in said(app.markdown)
    assert "Secret" in said(press(app, "Show the answer").markdown)
    assert figures(go(press(app, "←"), "mae")) == {"MAE": "?"}

    go(press(app, "End"), "mae")
    assert cells(app)[0][1] == "0"
    assert "present" not in address(app)


# Homework.


def homework(text, progress=""):
    return answer_as_shelf(received(text, homework="1"), "homework", progress)


def test_homework_keeps_the_first_and_the_last_answer_and_goes_on_where_the_student_was():
    text = "# T\n## A\n/mae?predicted=4,2&actual=3,5&ask=1\n## B\nAnswer: 12\n\nSecret reason"
    app = homework(text)
    assert "Worked solution" not in [button.label for button in app.button]
    for typed in ("many", "4", "2"):
        press(choose(app, "Your answer", typed), "Check")
    (attempt,) = json.loads(shelf(app, "homework"))["attempts"]["T"].values()
    assert (attempt["first_checked"], attempt["typed"]) == ({"answer": "4"}, {"answer": "2"})

    app = homework(text, shelf(app, "homework"))
    assert app.subheader[0].value.startswith("Question 2")
    assert "Secret" not in said(press(choose(app, "Your answer", "11"), "Check").markdown)
    assert "Secret" in said(press(choose(app, "Your answer", "12"), "Check").markdown)


def test_names_and_words_stay_text_on_every_screen():
    hostile = '<img src="http://x/p.png"> ![a](http://x/p.png) <script>alert(1)</script>'
    entry = LectureEntry(hostile, hostile, options=(Option(hostile), Option("b", True)), explanation=hostile)
    text = file.write(Lecture(hostile, hostile, entries=(entry,)))
    for app in (homework(text), select(own(text), 1), press(press(own(text), "Present"), "Next entry")):
        shown = [each.value for each in (*app.markdown, *app.title, *app.subheader)]
        shown += [option for radio in app.radio for option in radio.options]
        assert any("script" in each for each in shown)
        unescaped = " ".join(shown).replace("\\<", "").replace("\\!", "")
        assert "<" not in unescaped
        assert "![" not in unescaped
