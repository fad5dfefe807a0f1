"""The glossary, and the terms that the pages mark."""

from collections import Counter

import pytest

from pages.kit import glossary, prose
from pages.topics import TOPICS
from pages.topics.glossary.page import search
from tests.support import ROOT

FILES_WITH_MARKS = [*ROOT.glob("pages/topics/*/prose.md"), *ROOT.glob("pages/topics/*/questions.toml")]


def unknown_marks(text):
    known = glossary.by_name()
    in_words = "\n".join(line for line in text.splitlines() if not line.startswith("[[question"))  # which is TOML
    return [mark[0] for mark in glossary.MARK.finditer(in_words) if not glossary.marked_term(mark, known)]


@pytest.mark.parametrize("path", FILES_WITH_MARKS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_marked_term_is_in_the_glossary(path):
    assert unknown_marks(path.read_text(encoding="utf-8")) == []


def test_a_mark_that_names_no_term_is_found_and_is_shown_as_plain_words():
    text = "A [[gizmo]] [[overfits|overfitting]] for many [[Epochs]] on the [[test\nset]]."
    assert unknown_marks(text) == ["[[gizmo]]"]
    assert glossary.link_terms(text) == (
        "A gizmo [overfits](#term-overfitting) for many [Epochs](#term-epoch) on the [test\nset](#term-test-set)."
    )


def test_each_name_has_one_definition_and_each_lesson_exists():
    names = Counter(name.lower() for term in glossary.terms() for name in term.all_names)
    assert [name for name, count in names.items() if count > 1] == []
    assert len({term.anchor for term in glossary.terms()}) == len(glossary.terms())
    assert {term.lesson for term in glossary.terms()} - {""} <= set(TOPICS)


@pytest.mark.parametrize("name", TOPICS)
def test_no_term_is_marked_in_a_title_or_on_the_route(name):
    for section, words in prose.read(TOPICS[name]).items():
        titles = [line for line in words.splitlines() if line.startswith("#")]
        assert "(#term-" not in (words if section == "route" else " ".join(titles)), section


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ndcg", "Normalised discounted"),
        ("cut off", "Cut-off"),
        ("regularization", "Regularisation"),
        ("HELD OUT", "Test set"),
    ],
)
def test_the_search_finds_a_term_by_any_of_its_names(typed, first):
    assert search(typed)[0].name.startswith(first)
    assert search("no such words") == []


@pytest.mark.parametrize("name", TOPICS)
def test_no_line_break_turns_half_of_a_formula_into_a_list(name):
    is_in_formula = False
    for line in TOPICS[name].read("prose.md").splitlines():
        assert not (is_in_formula and line.lstrip().startswith(("- ", "+ ", "* ", "> ", "#"))), line
        if line.replace("$$", "").count("$") % 2:
            is_in_formula = not is_in_formula
