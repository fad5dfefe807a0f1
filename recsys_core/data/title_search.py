"""Finding items by the words of their titles. Every search for a film in the app uses `search_titles`.

>>> search_titles("the matrix", ["Léon (1994)", "Matrix Reloaded, The (2003)", "Matrix, The (1999)"])
[2, 1]
"""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum

# A title need not have these words of a query. Data sets often leave out an article, or write "&" for "and".
OPTIONAL_WORDS = frozenset(("the", "a", "an", "and"))

# Unicode does not treat these as a plain letter with an accent, but people type them as one.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
_WORD = re.compile(r"[^\W_]+")  # letters and digits, in any alphabet


class TitleMatch(IntEnum):
    """How well a title matches a query, from the best to the worst."""

    WHOLE_TITLE = 0  # "alien" and "Alien (1979)"
    WHOLE_WORD = 1  # "alien" and "Alien Nation"
    START_OF_WORD = 2  # "alien" and "Aliens", or "spiderman" and "Spider-Man"
    INSIDE_WORD = 3  # "man" and "Batman"
    NONE = 4


def search_titles(query: str, titles: Sequence[str]) -> list[int]:
    """Return the indices of the titles that contain every word of the query, with the best matches first.

    Case, accents, punctuation, the order of the words and the place of an article make no difference. Titles that match
    equally well stay in their order, so an empty query returns every index in order.
    """
    wanted = _without_optional(_words(query))
    if not wanted:  # the query is empty, or is only punctuation
        return [index for index, title in enumerate(titles) if query.strip() in title]
    matches = [_match_of_title(wanted, title) for title in titles]
    found = [index for index, match in enumerate(matches) if match != TitleMatch.NONE]
    return sorted(found, key=lambda index: matches[index])


def _words(text: str) -> list[str]:
    """Return the words of a text in lower case, without accents or punctuation."""
    if text.isascii():  # most titles are, and this is much quicker
        return _WORD.findall(text.lower())
    decomposed = unicodedata.normalize("NFKD", text).casefold()  # é becomes an e and an accent
    letters = "".join(character for character in decomposed if not unicodedata.combining(character))
    return _WORD.findall(letters.translate(_PLAIN_LETTERS))


def _without_optional(words: list[str]) -> list[str]:
    """Return the words that are not optional, or all of them if there are no others."""
    return [word for word in words if word not in OPTIONAL_WORDS] or words


def _match_of_title(wanted: list[str], title: str) -> TitleMatch:
    """Return how well a title matches the words of a query. The word that matches worst decides."""
    words = _words(title)
    joined = "".join(words)
    if not all(word in joined for word in wanted):  # a quick test, which most titles fail
        return TitleMatch.NONE
    name, _, _ = title.partition(" (")  # without the year, and without other titles in brackets
    words_of_name = _without_optional(_words(name))
    if sorted(wanted) == sorted(words_of_name) or "".join(wanted) == "".join(words_of_name):
        return TitleMatch.WHOLE_TITLE
    return max(_match_of_word(word, words) for word in wanted)


def _match_of_word(wanted: str, words: list[str]) -> TitleMatch:
    """Return how well the words of a title match one word of a query."""
    if wanted in words:
        return TitleMatch.WHOLE_WORD
    if any("".join(words[first:]).startswith(wanted) for first in range(len(words))):
        return TitleMatch.START_OF_WORD
    if any(wanted in word for word in words):
        return TitleMatch.INSIDE_WORD
    return TitleMatch.NONE
