"""The items that a room rates, and its ratings."""

import pytest

from recsys_core import InputError, read_ratings
from recsys_core.room.survey import read_items
from recsys_core.worked.export import to_csv
from tests.core.room.classroom import LECTURER, QUESTION, rated


@pytest.mark.parametrize("text", ["\ufeffA b\r\n\r\n C \r\n", "A  b\tC", "A\u00a0b\rC"])
def test_items_as_they_are_pasted(text):
    assert read_items(text) == ("A b", "C")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a, b", "one on each line"),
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
    with pytest.raises(InputError, match="not counted"):
        room.rate("student 0", 1, 0, 1)
