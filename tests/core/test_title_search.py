"""The search for titles, on the sample and on titles such as people upload."""

import pytest

from recsys_core.data.title_search import search_titles


def found(query, titles):
    return [titles[index] for index in search_titles(query, titles)]


@pytest.mark.parametrize(
    ("query", "start_of_title"),
    [
        ("leon", "Léon: The Professional"),
        ("LÉON", "Léon: The Professional"),
        ("professional leon", "Léon: The Professional"),
        ("Matrix, The", "The Matrix (1999)"),
        ("the matrix", "The Matrix (1999)"),
        ("reloaded matrix", "The Matrix Reloaded"),
        ("matr", "The Matrix (1999)"),
        ("amelie", "Amelie"),
        ("la cite des enfants", "The City of Lost Children"),
        ("schindlers list", "Schindler's List"),
        ("spiderman", "Spider-Man (2002)"),
        ("wall-e", "WALL·E"),
        ("mash", "M*A*S*H"),
        ("monsters inc", "Monsters, Inc."),
        ("dumb and dumber", "Dumb & Dumber"),
        ("up", "Up (2009)"),
        ("alien 3", "Alien³"),
        ("king kong 1933", "King Kong (1933)"),
    ],
)
def test_the_best_match_in_the_sample(sample, query, start_of_title):
    assert found(query, list(sample.by_title))[0].startswith(start_of_title)


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("léon", "Leon"),
        ("leon", "Le\N{COMBINING ACUTE ACCENT}on"),
        ("the matrix", "Matrix, The"),
        ("The Matrix", "Matrix"),
        ("l'avventura", "Avventura, L'"),
        ("ocean\N{RIGHT SINGLE QUOTATION MARK}s", "Oceans Eleven"),
        ("spider man", "Spiderman"),
        ("strasse", "Die Straße"),
        ("lodz smorrebrod", "Smørrebrød in Łódź"),
        ("солярис", "СОЛЯРИС"),
        ("神隠し", "千と千尋の神隠し"),
        ("item 7", "item_7"),
        ("the", "The The"),
        ("?", "???"),
    ],
)
def test_other_ways_to_write_a_title(query, title):
    assert found(query, ["Up", title]) == [title]


def test_better_matches_come_first_and_equal_ones_keep_their_order():
    titles = ["Batman", "Manhattan", "Rain Man", "Iron Man", "Man, The (2005)", "Heat"]
    assert search_titles("man", titles) == [4, 2, 3, 1, 0]


@pytest.mark.parametrize("query", ["leon", "battle heat", ".*", "("])
def test_a_title_needs_every_word_and_a_word_does_not_start_in_the_middle_of_another(query):
    assert found(query, ["Battle on Ice", "Heat", ""]) == []


@pytest.mark.parametrize("query", ["", "  "])
def test_an_empty_query_finds_every_title(query):
    assert search_titles(query, ["Up", "Heat"]) == [0, 1]
