"""Links that a teacher writes by hand, such as /precision?list=RNR&k=2."""

import math

import pytest

from recsys_core.worked import result
from tests.driving import figures, opened, said

L3 = math.log2(3)


@pytest.mark.parametrize(
    ("page", "query", "words", "result"),
    [
        ("precision", {"list": "R X"}, "'X' is not R", {"Precision@3": "0.6667"}),
        ("precision", {"list": " - "}, "+ stands for a space", {"Precision@3": "0.6667"}),
        ("precision", {"list": "A: - \nB:RN"}, "+ stands for a space", {"Precision@3": "0.6667"}),
        ("precision", {"list": "R" * 201}, "limit of 200", {"Precision@3": "0.6667"}),
        ("ndcg", {"list": "3 120"}, "above 100", {"NDCG": "0.9522"}),
        ("precision", {"list": "RN", "k": "two"}, "k is 'two'", {"Precision": "0.5000"}),
        ("ndcg", {"list": "1 2", "gain": "cubic"}, "'linear', 'exponential'", {"NDCG": "1.0000"}),
        ("auc", {"list": "NR", "k": "1"}, "does not use", {"AUC": "0.0000"}),
        ("mae", {"list": "1 2"}, "cannot show a list", {"MAE": "1.0000"}),
    ],
)
def test_what_a_written_link_gets_wrong_is_named(page, query, words, result):
    app = opened(page, query)
    assert words in said(app.warning).replace("\N{WORD JOINER}", "")
    assert figures(app).items() >= result.items()


def test_a_written_link_takes_the_conventions():
    assert figures(opened("precision", {"list": "3 1 2", "threshold": "2"}))["Precision"] == "0.6667"
    assert figures(opened("err", {"list": "3 0", "max_rating": "3"}))["ERR"] == "0.8750"
    assert figures(opened("ndcg", {"list": "1 2", "gain": "exponential", "discount": "trec"}))["NDCG"] == result(
        (1 + 3 / L3) / (3 + 1 / L3)
    )
