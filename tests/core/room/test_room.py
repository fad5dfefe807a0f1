"""One room: who may do what, and what each is told."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from recsys_core import InputError, limits
from recsys_core.room import results
from tests.core.room.classroom import ANN, BOB, LECTURER, QUESTION, rated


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


def test_answers_from_many_threads_are_all_kept(room):
    room.ask(LECTURER, QUESTION)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: room.answer(str(n), 1, str(n)), range(limits.ROOM_MEMBERS)))
    assert sorted(value for _, value in room.lecturer_view(LECTURER).activity.answers.values()) == [
        *range(limits.ROOM_MEMBERS)
    ]
    with pytest.raises(InputError, match=r"full.*300"):
        room.join(ANN)
    assert room.join("7").activity.own == "7"
