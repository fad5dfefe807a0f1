"""Tidying the titles and the genres of items, which each data set writes in its own way."""

import re

# What data sets write for an item that has no genre. NA means "not available", and NaN means "not a number".
_NO_GENRE_MARKS = ("", "-", "?", "NA", "N/A", "NaN", "None", "null", "unknown", "(no genres listed)")
NO_GENRE = {mark.title() for mark in _NO_GENRE_MARKS}  # with the same capitals that `genres_in` gives to a genre

# This finds Comedy in {'id': 35, 'name': 'Comedy'}.
_NAME_IN_A_RECORD = re.compile(
    r"""
    ["']name["']:    # the key, in either kind of quotes, and its colon
    [ ]* ["']        # any spaces, and the quote that opens the value
    ([^"']*)         # the value, up to the next quote. Only this part is returned
    """,
    re.VERBOSE,
)
# This finds "Matrix, The" in "Matrix, The (1999)".
_ARTICLE_LAST = re.compile(
    r"""
    ^(?P<rest>[^(]+)        # the start of the title, before any bracket
    ,[ ]                    # a comma and a space
    (?P<article>The|An?)    # The, A or An
    (?= [ ]\( | $ )         # which must stand before a bracket, or at the end
    """,
    re.VERBOSE,
)


def genres_in(text: str) -> tuple[str, ...]:
    """Return the different genres in a cell, each with a capital letter.

    The cell may be "Comedy|Drama", "comedy, drama", a printed Python list, or records from the film site TMDB.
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
    return _ARTICLE_LAST.sub(r"\g<article> \g<rest>", title)  # \g<name> stands for the part with that name
