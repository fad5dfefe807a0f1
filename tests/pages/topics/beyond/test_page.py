"""The lesson on what lies beyond accuracy."""

from tests.lessons import answer


def test_films_without_genres_are_named():
    found = answer("beyond", table=[["x", None, 5, 1, 1, None], ["y", "Drama", 5, 1, None, None]])
    assert found.figures["Diversity"] == "undefined"
    assert "without genres: x" in " ".join(found.notes)
