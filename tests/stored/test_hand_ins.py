"""A hand-in that an earlier version wrote opens whole."""

from recsys_core.lecture import hand_in
from tests.support import ROOT


def test_a_file_of_version_1_opens_whole():
    work = hand_in.read((ROOT / "tests/cases/hand-ins/version-1.txt").read_bytes())
    assert (work.student, work.lecture) == ("Zoë Çelik 李", "Week 3")
    assert [(question, given.first, given.last) for question, given in work.answers.items()] == [
        ("mean", "6", "3"),
        ("share", "", "¾"),
        ("choice", "3", "1"),
        ("skipped", "", ""),
    ]
