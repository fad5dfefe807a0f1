from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from pages.kit.session import crossing


def phone():
    with crossing.drawing(gives_way=True), crossing.drawing(gives_way=True):  # its page, and the fragment in it
        return "drawn"


def test_phones_wait_for_a_lesson_even_one_that_fails_and_lessons_wait_for_nobody(monkeypatch):
    monkeypatch.setattr(crossing, "LONGEST_WAIT_SECONDS", 120)
    with ThreadPoolExecutor(4) as pool:
        with pytest.raises(ZeroDivisionError), crossing.drawing():
            phones = [pool.submit(phone) for _ in range(3)]
            assert pool.submit(crossing.drawing()(lambda: "edited")).result(60) == "edited"
            assert not wait(phones, 0.2).done
            raise ZeroDivisionError
        assert [each.result(60) for each in phones] == ["drawn"] * 3


def test_a_lesson_that_never_ends_does_not_shut_a_phone_out():
    with ThreadPoolExecutor(1) as pool, crossing.drawing():
        assert pool.submit(phone).result(60) == "drawn"
