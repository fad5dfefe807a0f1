"""Every stored link and saved file still shows the numbers that it showed. A page may show more beside them."""

import json

import pytest

from tests.stored import shown
from tests.support import CASES

RELEASED = json.loads((CASES / "released.json").read_text())
LINKS = shown.stored_links()
# Each saved file, and the stored link that holds the same example.
SAVED_FILES = {
    "format-1/accuracy.json": "accuracy on rmse",
    "format-1/ranking.json": "ranking on ndcg",
    "format-1/update.json": "update on xclimf",
    "format-1/train.json": "train on train",
    "format-1/compare.json": "compare on compare",
    "format-1/practice.json": "practice on practice",
    "format-1/goal.json": "goal on practice",
    "format-2/practice.json": "format 2 on practice",
}
PAGES_THAT_TRAIN = ("train", "compare")


def case(name, link):
    """Return a test's parameter. The pages that train are slow, so they are left to the exhaustive run."""
    page, _ = LINKS[link]
    marks = [pytest.mark.exhaustive] if page in PAGES_THAT_TRAIN else []
    return pytest.param(name, marks=marks)


def holds_in_order(line, wanted):
    """Return whether the line has the wanted numbers in their order, with any others between them."""
    rest = iter(line)
    return all(number in rest for number in wanted)  # `in` uses up the iterator as far as the match


def missing_lines(released, lines, page):
    """Return the released lines of numbers that are in none of the lines now shown."""
    missing = []
    for wanted in released:
        if page in PAGES_THAT_TRAIN:  # the last digits of a trained model depend on the processor
            wanted = [pytest.approx(number, rel=2e-3, abs=0.0021) for number in wanted]
        if not any(holds_in_order(line, wanted) for line in lines):
            missing.append(wanted)
    return missing


@pytest.mark.parametrize("link", [case(link, link) for link in LINKS])
def test_a_stored_link_shows_the_released_numbers(link):
    page, parameters = LINKS[link]
    assert missing_lines(RELEASED["links"][link], shown.by_link(page, parameters), page) == []


@pytest.mark.parametrize("file", [case(file, link) for file, link in SAVED_FILES.items()])
def test_a_saved_file_shows_the_released_numbers(file):
    link = SAVED_FILES[file]
    page, _ = LINKS[link]
    assert missing_lines(RELEASED["links"][link], shown.by_file(page, file), page) == []


def test_every_saved_file_is_opened():
    saved = [path for path in CASES.glob("format-*/*.json") if "format" in json.loads(path.read_bytes())]
    assert {path.relative_to(CASES).as_posix() for path in saved} == set(SAVED_FILES)


def test_a_changed_or_swapped_number_is_missed():
    assert missing_lines([[1, 3]], [[1, 2, 3]], "ndcg") == []
    assert missing_lines([[1, 3], [2, 4]], [[3, 1], [2, 4.0001]], "ndcg") == [[1, 3], [2, 4]]
