"""Reading a typed number."""

import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_core import InputError
from recsys_core.practice.answers import parse


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.75", 0.75),
        (" 0,75 ", 0.75),
        ("3 / 4", 0.75),
        (".5", 0.5),
        ("−1", -1),
        ("75%", 0.75),
        ("½", 0.5),
        ("1,5/3", 0.5),
    ],
)
def test_ways_to_write_a_number(text, value):
    assert parse(text).value == value


@pytest.mark.parametrize(
    "text", ["", "1/0", "2**9**9", "__import__('os')", "nan", "1e999", "1.2.3", "9" * 400, "1½", "2²"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


@given(st.text("0123456789.,/% -+e½²−٣") | st.text(st.characters(), max_size=5))
def test_any_text_gives_a_finite_number_or_an_input_error(text):
    with suppress(InputError):
        assert math.isfinite(parse(text).value)
