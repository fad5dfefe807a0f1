"""Rooms: who may do what, what each is told, and their limits."""

import gc
import math
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pages.topics.room import pictures
from pages.topics.room.page import FILMS
from recsys_core import InputError, limits, read_ratings
from recsys_core.messages import finish
from recsys_core.metrics import METRICS
from recsys_core.practice import questions
from recsys_core.room import results
from recsys_core.room.rooms import Rooms
from recsys_core.room.survey import read_items
from recsys_core.worked import Row
from recsys_core.worked.export import to_csv
from tests.core.room.classroom import ANN, BOB, LECTURER, LISTING, QUESTION, Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def rooms(clock):
    return Rooms(clock)


@pytest.fixture
def room(rooms):
    return rooms.open(LECTURER)


def answered(room, *answers):
    room.ask(LECTURER, QUESTION)
    number = room.lecturer_view(LECTURER).activity.number
    for seat, text in enumerate(answers):
        room.answer(f"student {seat}", number, text)
    room.reveal(LECTURER)
    return room.lecturer_view(LECTURER).activity.tally


def rated(room, items, *rows):
    room.start_survey(LECTURER, items)
    number = room.lecturer_view(LECTURER).survey.number
    for seat, row in enumerate(rows):
        for item, stars in enumerate(row):
            room.rate(f"student {seat}", number, item, stars)
    return room.lecturer_view(LECTURER).survey


@pytest.mark.parametrize("badge", [ANN, "", "é", LECTURER[:-1]])
def test_only_the_lecturer_leads(rooms, room, badge):
    survey = rated(room, "a\nb", (1, 2))
    room.ask(LECTURER, QUESTION)
    room.join(badge)
    before = room.lecturer_view(LECTURER)
    for move in (
        lambda: room.lecturer_view(badge),
        lambda: room.ask(badge, QUESTION),
        lambda: room.reveal(badge),
        lambda: room.start_survey(badge, "c\nd"),
        lambda: room.back_to_survey(badge),
        lambda: room.set_survey_open(badge, False),
        lambda: room.publish(badge, survey, results.ClassResults({})),
        lambda: rooms.close(room, badge),
    ):
        with pytest.raises(InputError, match="Only the lecturer"):
            move()
    assert rooms.led_by(badge) is None
    assert rooms.find(room.code, LECTURER).lecturer_view(LECTURER) == before


def test_a_seat_holds_neither_the_result_nor_anothers_answer(room):
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "7.125")
    room.answer(BOB, 1, "1")
    seen = room.join(BOB)
    assert (seen.activity.own, seen.activity.count) == ("1", 2)
    assert [secret for secret in ("2.236", "7.125", ANN, LECTURER, "root") if secret in repr(seen)] == []
    rated(room, "a\nb", (5, 4))
    assert room.join(BOB).activity.own == (0, 0)


def test_a_second_answer_replaces_the_first_and_a_bad_or_late_one_does_not(room):
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "5")
    room.answer(ANN, 1, " 2,24")
    for text, words in (("two", "not a number"), (" ", "Type a number")):
        with pytest.raises(InputError, match=words):
            room.answer(ANN, 1, text)
    room.reveal(LECTURER)
    with pytest.raises(InputError, match="revealed"):
        room.answer(ANN, 1, "5")
    seen = room.join(ANN).activity
    assert (seen.own, seen.count, seen.verdict.is_right) == ("2,24", 1, True)
    room.ask(LECTURER, QUESTION)
    with pytest.raises(InputError, match="moved on"):
        room.answer(ANN, 1, "5")
    assert room.join(ANN).activity.count == 0


def test_asking_the_open_question_again_keeps_its_answers_and_another_starts_afresh(room):
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "5")
    room.ask(LECTURER, replace(QUESTION), "Once more")
    assert (room.join(ANN).activity.own, room.join(ANN).activity.caption) == ("5", "Once more")
    room.ask(LECTURER, questions.of_lists(METRICS["mae"], {"": LISTING}, [METRICS["mae"].work(LISTING)]))
    assert room.join(ANN).activity.own == ""


def test_wrong_answers_are_grouped_by_their_slip(room):
    tally = answered(room, "5", "2.24", "10/2", "1.58", "9", "5.0", "2.22")
    assert (tally.right, tally.unexplained) == (1, 1)
    assert tally.mistakes() == {
        "left out the square root": 3,
        "took the root before dividing by n": 1,
        "came close, as rounding on the way would": 1,
    }


@pytest.mark.parametrize(
    ("answers", "far"),
    [((), 0), (("2.24",), 0), (("2.24", "5", "5", "-1"), 0), (("2", "2.5", "999999"), 1), (("9999",), 1)],
)
def test_the_histogram_has_every_answer_in_its_place_or_says_that_it_is_far_off(room, answers, far):
    drawn = pictures.tally(answered(room, *answers)).data
    low, high, bars = drawn["axis"]["low"], drawn["axis"]["high"], drawn["bars"]
    assert low < 5**0.5 < high
    assert 10 <= len(bars) <= 30
    places = [int((float(each) - low) / (high - low) * len(bars)) for each in answers[: len(answers) - far]]
    assert [sum(count for _, count in bar) for bar in bars] == [places.count(place) for place in range(len(bars))]
    assert drawn["far"] == f"{far} too far off to draw" * far
    assert sum(count for _, count, _ in drawn["groups"]) == len(answers)


def test_two_rooms_stay_apart(rooms, room):
    other = rooms.open(BOB)
    assert (rooms.open(LECTURER), len(rooms)) == (room, 2)
    room.ask(LECTURER, QUESTION)
    other.ask(BOB, QUESTION)
    room.answer(ANN, 1, "3")
    room.reveal(LECTURER)
    seen = other.join(ANN).activity
    assert (seen.own, seen.count, seen.tally) == ("", 0, None)
    with pytest.raises(InputError, match="Only the lecturer"):
        other.reveal(LECTURER)
    rooms.close(room, LECTURER)
    assert rooms.find(other.code, ANN) is other


def test_answers_from_many_threads_are_all_kept(room):
    room.ask(LECTURER, QUESTION)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: room.answer(str(n), 1, str(n)), range(limits.ROOM_MEMBERS)))
    assert sorted(value for _, value in room.lecturer_view(LECTURER).activity.answers.values()) == [
        *range(limits.ROOM_MEMBERS)
    ]
    with pytest.raises(InputError, match="full: it takes 300"):
        room.join(ANN)
    assert room.join("7").activity.own == "7"


def test_a_code_may_be_typed_loosely_and_each_way_to_fail_has_its_sentence(rooms, room, clock):
    assert rooms.find(f" {room.code[:3].lower()}-{room.code[3:]} ", ANN) is room
    closed = rooms.open(BOB)
    rooms.close(closed, BOB)
    for typed, words in (("AAAAAA", "no room AAA AAA.*restarted"), ("12", "not a code"), (closed.code, "been closed")):
        with pytest.raises(InputError, match=words):
            rooms.find(typed, ANN)
    clock.now = limits.ROOM_HOURS * 3600 + 1
    with pytest.raises(InputError, match="expired"):
        rooms.find(room.code, ANN)


def test_a_room_lasts_from_the_lecturers_last_move_and_is_then_freed(rooms, clock):
    held = weakref.ref(rooms.open(LECTURER))
    clock.now = 3600
    held().ask(LECTURER, QUESTION)
    clock.now += limits.ROOM_HOURS * 3600
    held().answer(ANN, 1, "1")
    assert rooms.sweep() == 0
    clock.now += 1
    assert rooms.sweep() == 1
    gc.collect()
    assert held() is None


def test_the_number_of_rooms_is_bounded_and_empty_ones_make_way(rooms):
    used, spare, *others = (rooms.open(str(n)) for n in range(limits.ROOMS))
    used.join(ANN)
    others.append(rooms.open(BOB))
    assert (len(rooms), rooms.led_by("0"), rooms.led_by("1")) == (limits.ROOMS, used, None)
    with pytest.raises(InputError, match="expired"):
        rooms.find(spare.code, ANN)
    for each in others:
        each.join(ANN)
    with pytest.raises(InputError, match="limit of 40"):
        rooms.open(LECTURER)


def test_tries_are_bounded_for_a_browser_and_for_an_address_but_members_still_get_in(rooms, room, clock):
    def wrong(badge, address):
        with pytest.raises(InputError, match="no room"):
            rooms.find("AAAAAA", badge, address)

    room.join(BOB)
    for _ in range(limits.CODE_TRIES):
        wrong(ANN, "home")
    for n in range(limits.CODE_TRIES_AN_ADDRESS):
        wrong(str(n), "campus")
    for badge, address in ((ANN, "elsewhere"), ("new", "campus")):
        with pytest.raises(InputError, match="Too many"):
            rooms.find(room.code, badge, address)
    assert rooms.find(room.code, BOB, "campus") is rooms.find(room.code, "new", "home") is room
    clock.now = 61
    assert rooms.find(room.code, ANN, "campus") is room


@pytest.mark.parametrize("text", ["\ufeffA b\r\n\r\n C \r\n", "A  b\tC", "A\u00a0b\rC"])
def test_items_as_they_are_pasted(text):
    assert read_items(text) == ("A b", "C")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a, b", "one to a line"),
        ("\n".join(map(str, range(21))), "2 to 20"),
        ("Up\nup", "twice"),
        ("a\n" + "b" * 101, "100"),
    ],
)
def test_a_bad_list_is_refused_and_the_ratings_stay(room, text, words):
    before = rated(room, "a\nb", (1, 2))
    with pytest.raises(InputError, match=words):
        room.start_survey(LECTURER, text)
    assert room.lecturer_view(LECTURER).survey is before


def test_ratings_replace_wait_through_a_question_and_download_as_a_file_that_opens(room, write):
    rated(room, '=1+1\nB, "b"\nunseen', (1, 2), (0, 0), (0, 5))
    room.rate("student 0", 1, 0, 4)
    for item, stars in ((3, 1), (0, 6), (-1, 1)):
        with pytest.raises(InputError, match="1 to 5 stars"):
            room.rate("student 0", 1, item, stars)
    room.ask(LECTURER, QUESTION)
    room.back_to_survey(LECTURER)
    frame = read_ratings(write(to_csv(room.lecturer_view(LECTURER).activity.ratings().to_frame()))).to_frame()
    assert frame.to_numpy().tolist() == [
        ["Student 1", "'=1+1", 4],
        ["Student 1", 'B, "b"', 2],
        ["Student 3", 'B, "b"', 5],
    ]
    room.set_survey_open(LECTURER, False)
    with pytest.raises(InputError, match="ended"):
        room.rate("student 0", 1, 0, 1)


CAMPS = [(5, 5, 5, 5, 1, 1, 1, 1), (1, 1, 1, 1, 5, 5, 5, 5)] * 10


def test_each_student_gets_their_own_tastes_and_a_test_on_ratings_that_the_model_never_saw(room, sample):
    def outcomes(*first):
        return finish(results.work_out(rated(room, "\n".join("abcdefgh"), *first, *CAMPS).ratings(), sample))

    found = outcomes((5, 5, 0, 5, 1, 0, 1, 1), (1, 0, 0, 0, 5, 0, 0, 0))
    first, second, *rest = found.students.values()
    assert (list(first.class_suggestions), len(first.hidden), first.movielens_suggestions) == (["c", "f"], 3, {})
    assert (set(list(second.class_suggestions)[:3]), second.hidden) == ({"f", "g", "h"}, [])
    scores = results.mean_scores(rest)
    assert scores[results.MODEL][0] < 1 < scores[results.RIVAL][0]

    # Other values for the hidden ratings leave their predictions as they were.
    hidden = {row.label for row in first.hidden}
    changed = tuple(3 if item in hidden else stars for item, stars in zip("abcdefgh", (5, 5, 0, 5, 1, 0, 1, 1)))
    again = next(iter(outcomes(changed, (1, 0, 0, 0, 5, 0, 0, 0)).students.values()))
    assert [(row.predicted, row.actual) for row in again.hidden] == [(row.predicted, 3) for row in first.hidden]


def test_scores_by_hand():
    rows = [Row("a", 4, 1), Row("b", 3, 5), Row("c", 2, 4)]
    ideal, third = 9 + 1 / math.log2(3), 1 / math.log2(3)
    assert results.mean_scores([results.StudentResult(rows, rows[:1], {}, {})]) == {
        results.MODEL: (pytest.approx(7 / 3), pytest.approx((6 + 4 * third) / ideal)),
        results.RIVAL: (3, 1),
        "A random order": (None, pytest.approx(10 / 3 * (2 + third) / ideal)),
    }


@pytest.mark.parametrize("rows", [[(5,)], [(5,) * 12], [(3,) * 12, (3,) * 5]])
def test_the_smallest_classes_and_our_dozen(room, sample, rows):
    assert set(FILMS.splitlines()) <= set(sample.by_title)
    found = finish(results.work_out(rated(room, FILMS, *rows).ratings(), sample))
    mine = found.students["Student 1"]
    assert all(1 <= row.predicted <= 5 for row in mine.hidden)
    assert len(mine.movielens_suggestions) == (5 if rows[0][0] == 5 else 0)
    assert not set(mine.movielens_suggestions) & set(FILMS.splitlines()[: len(rows[0])])
