from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_core.worked import column, format_distinctly, percent


@given(st.lists(st.floats(0, 0.01).map(lambda value: round(value, 7)), min_size=1, max_size=6))
def test_values_that_are_told_apart_keep_their_order_and_their_ties(values):
    shown = list(map(float, format_distinctly(dict(enumerate(values)), 3).values()))
    assert shown == pytest.approx(values, abs=5.01e-4)
    assert [(a > b, a == b) for a in shown for b in shown] == [(a > b, a == b) for a in values for b in values]


def test_a_share_is_never_rounded_to_none_or_to_all():
    assert list(map(percent, (0, 0.004, 0.006, 0.5, 0.996, 1))) == ["0%", "<1%", "1%", "50%", ">99%", "100%"]


def test_a_power_of_ten_adds_no_decimals_to_the_rest_of_its_column():
    assert column([Fraction(3), Fraction(5, 2), 1.5e10])[:2] == ["3.0", "2.5"]
