import json
import random
import re
from contextlib import suppress

import pytest

from recsys_core import limits
from recsys_core.lecture.hand_in import GivenAnswer, HandIn, file_name, read, write
from recsys_core.messages import InputError

CHARACTERS = "abZ019 .,/%-=\"'\\<>{}[]:*?|\n\r\t\0\x1aéÇŁß李Иن\u0301\u202e\ufeff\u2028😀"
ANN = HandIn("Ann Lee", "Week 3", {"b": GivenAnswer("0.5", "3/4"), "a": GivenAnswer()})


def random_hand_in(seed):
    rng = random.Random(seed)

    def text(longest):
        return "".join(rng.choices(CHARACTERS, k=rng.randint(0, longest)))

    answers = {text(12): GivenAnswer(text(40), text(40)) for _ in range(rng.randint(0, 30))}
    return HandIn("x" + text(limits.STUDENT_NAME_CHARACTERS - 1), text(100), answers)


def changed(**fields):
    return json.dumps(json.loads(write(ANN)) | fields).encode()


def test_the_file_is_json_with_the_answers_in_order_and_no_marks():
    assert json.loads(write(ANN)) == {
        "format": "RecSys Lab hand-in",
        "version": 1,
        "student": "Ann Lee",
        "lecture": "Week 3",
        "answers": [{"question": "b", "first": "0.5", "last": "3/4"}, {"question": "a", "first": "", "last": ""}],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_hand_in_reads_the_same_however_an_editor_saves_it(encoding, line_end):
    for seed in range(25):
        hand_in = random_hand_in(seed)
        again = read(write(hand_in).decode().replace("\n", line_end).encode(encoding))
        assert again == hand_in
        assert list(again.answers) == list(hand_in.answers)


def test_the_largest_hand_in_still_fits_as_utf_16():
    answer = "😀" * limits.ANSWER_CHARACTERS
    answers = {f"{number:064}": GivenAnswer(answer, answer) for number in range(limits.LECTURE_ENTRIES)}
    largest = HandIn("😀" * limits.STUDENT_NAME_CHARACTERS, "😀" * limits.TITLE_CHARACTERS, answers)
    assert read(write(largest).decode().replace("\n", "\r\n").encode("utf-16")) == largest


def test_a_file_that_is_cut_short_anywhere_is_refused():
    data = write(ANN).rstrip()
    for length in range(len(data)):
        with pytest.raises(InputError):
            read(data[:length])


def test_random_damage_is_refused_or_gives_a_hand_in_that_can_be_written():
    rng = random.Random(0)
    accepted = []
    for seed in range(400):
        data = bytearray(write(random_hand_in(seed)))
        data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(InputError):
            accepted.append(read(bytes(data)))
    assert 0 < len(accepted) < 400
    assert [read(write(hand_in)) for hand_in in accepted] == accepted


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.7",
        b'["RecSys Lab hand-in"]',
        b'["RecSys Lab hand-in", ' + b"[" * 100_000,
        b'["RecSys Lab hand-in", ' + b"9" * 100_000 + b"]",
        write(ANN) + b" " * limits.HAND_IN_BYTES,
        changed(version=2),
        changed(version=0),
        changed(version=True),
        changed(format="Not a RecSys Lab hand-in"),
        changed(student=" "),
        changed(student=7),
        changed(student="x" * 101),
        changed(answers={}),
        changed(answers=[None]),
        changed(answers=[{"question": "a", "first": "", "last": 0.75}]),
        changed(answers=[{"question": "a", "first": "1" * 41, "last": ""}]),
        changed(answers=[{"question": "a", "first": "", "last": ""}] * 2),
        changed(answers=[{"question": str(number), "first": "", "last": ""} for number in range(101)]),
    ],
    ids=lambda data: str(len(data)),
)
def test_a_bad_file_is_refused(data):
    with pytest.raises(InputError):
        read(data)


def test_a_file_that_could_not_be_read_is_not_written():
    with pytest.raises(InputError):
        write(HandIn("", "Week 3", {}))


def test_half_of_a_character_becomes_text_that_can_be_shown():
    assert read(changed(student="Ann \ud83d")).student == "Ann ?"


def test_a_files_name_has_the_students_name_and_suits_every_system():
    assert file_name(HandIn("Zoe\u0308 O'Neil 李", "../CON: 3?", {})) == "hand-in_Zoë-O-Neil-李_CON-3.txt"
    for seed in range(200):
        name = file_name(random_hand_in(seed))
        assert re.fullmatch(r"hand-in_x[\w\u0301-]*\.txt", name)
        assert len(name.encode()) < 140
