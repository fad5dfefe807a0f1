"""Tidying the titles and the genres of items, which each data set writes in its own way."""

import re

NO_GENRE = ("", "-", "?", "Na", "N/A", "Nan", "None", "Null", "Unknown", "(No Genres Listed)")

_NAME_IN_A_RECORD = re.compile(r"""["']name["']: *["']([^"']*)""")  # finds Comedy in {'id': 35, 'name': 'Comedy'}
_ARTICLE_LAST = re.compile(r"^(?P<rest>[^(]+), (?P<article>The|An?)(?= \(|$)")  # before a bracket, or at the end


def genres_in(text: str) -> tuple[str, ...]:
    """Return the different genres in a cell, each with a capital letter.

    The cell may be "Comedy|Drama", "comedy, drama", a printed Python list, or a list of records as TMDB writes them.
    """
    names = _NAME_IN_A_RECORD.findall(text) or re.split("[|,;]", text)
    genres = []
    for name in names:
        genre = name.strip(" []'\"").title()
        genre = genre.replace("'S", "'s")  # title() writes "Children'S"
        if genre not in NO_GENRE:
            genres.append(genre)
    return tuple(dict.fromkeys(genres))  # without repeats, in the same order


def with_article_first(title: str) -> str:
    """Return "The Matrix (1999)" for "Matrix, The (1999)", which is how MovieLens writes it."""
    return _ARTICLE_LAST.sub(r"\g<article> \g<rest>", title)
