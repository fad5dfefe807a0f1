import json
import re

import pytest

from tests.stored import observe
from tests.support import CASES

RELEASED = json.loads((CASES / "released.json").read_text())
LINKS = [
    pytest.param(name, page, query, id=name, marks=[pytest.mark.exhaustive] * (page == "compare"))
    for name, page, query in observe.stored_links()
]


def near(value, tolerance):
    if isinstance(value, dict):
        return {name: near(each, tolerance) for name, each in value.items()}
    if isinstance(value, list):
        return [near(each, tolerance) for each in value]
    return pytest.approx(value, rel=tolerance, abs=1e-14, nan_ok=True) if isinstance(value, float) else value


def figures(texts):
    return [float(number) for number in re.findall(r"\d+\.\d+(?!%)", re.sub(r"[\\,]", "", " ".join(texts)))]


def scores(tables):
    """The figures of Compare's tables of metrics, by model and metric."""
    found = {}
    for table in (each for each in tables if "|Coverage|" in each or "|RMSE|" in each):
        cells = table.strip("|").split("|")
        width = next(place for place, cell in enumerate(cells) if re.match(r"-?\d", cell)) - 1  # headings have none
        for first in range(width, len(cells), width):
            found |= {(cells[first], cells[at]): figures([cells[first + at]]) for at in range(1, width)}
    return found


@pytest.mark.parametrize("part", ["one_list", "exercises"])
def test_results_are_as_released(part):
    assert observe.PARTS[part]() == near(RELEASED[part], 1e-12)


def test_the_scores_of_many_users_are_as_released():
    for name, found in observe.many_users().items():
        assert found == near({part: RELEASED["many_users"][name][part] for part in ("mean", "users")}, 1e-12)


def test_files_give_the_released_ratings():
    for name, found in observe.files().items():
        assert found["digest"] == RELEASED["files"][name]["digest"]


def test_a_seed_gives_the_released_factors():
    for name, found in observe.factors().items():
        # The repaired objective sums in single precision, in an order that depends on the processor.
        assert found == near(RELEASED["factors"][name], 1e-3 if "repaired" in name else 1e-9)


@pytest.mark.parametrize(("name", "page", "query"), LINKS)
def test_a_stored_link_shows_the_released_result(name, page, query):
    found, released = observe.shown(page, query), RELEASED["links"][name]
    if page == "train":  # the last digits of a trained model depend on the processor
        assert figures(found["curves"]) == pytest.approx(figures(released["curves"]), rel=1e-3, abs=0.0021)
    elif page == "compare":
        now, was = scores(found["tables"]), scores(released["tables"])
        assert len(was) == 6 * 9
        for (model, metric), cell in was.items():
            assert now[model.replace("kNN", "kNN for ratings"), metric] == pytest.approx(cell, abs=0.0021)
    elif page == "xclimf":  # its symbols have changed, and it has a step more
        assert set(figures(found["formulas"])) >= set(figures(released["formulas"]))
    else:
        now = {re.sub("^.* as a share", "As a share", label): value for label, value in found["figures"].items()}
        assert now.items() >= dict(released["figures"]).items()
        # The general formula of a mean, and its table of users, have given way to the list of lists.
        assert set(found["formulas"]) >= {each.strip("$\n") for each in released["formulas"] if "u \\in U" not in each}
        for table, was in zip(found["tables"] or [""], released["tables"]):  # equal ratings may swap in an ideal list
            assert sorted(table.split("|")) == sorted(was.split("|"))
