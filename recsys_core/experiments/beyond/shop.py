"""A small shop: a catalogue of films, and the list of them that each of a few users is recommended."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from recsys_core.worked import Value, root

USERS = 100  # in the whole shop. A film's raters are some of them


@dataclass(frozen=True, eq=False)  # two films stay two, even with the same title, genres and raters
class Film:
    title: str
    genres: frozenset[str]
    raters: int

    @property
    def bits(self) -> Value:
        """How little known the film is: -log2 of the fraction of users who rated it. With 0 raters, 1 is used."""
        bits = math.log2(USERS / max(self.raters, 1))
        return Fraction(bits) if bits.is_integer() else bits  # a Fraction is printed as exact, and a float as rounded

    def distance(self, other: "Film") -> Value:
        """Return 1 minus the cosine of the two films' genres: 0 for the same genres, and 1 if they share none."""
        return _distance(len(self.genres & other.genres), len(self.genres) * len(other.genres))


@lru_cache  # this remembers the results, since exact roots are slow and the same few are needed again and again
def _distance(shared_genres: int, product_of_genre_counts: int) -> Value:
    return 1 - shared_genres / root(Fraction(product_of_genre_counts))


@dataclass(frozen=True)
class Shop:
    films: Sequence[Film]  # the whole catalogue
    lists: Mapping[str, Sequence[Film]]  # by user. No list is empty

    def users_given(self, film: Film) -> list[str]:
        """Return the users whose list holds this film."""
        return [user for user, films in self.lists.items() if film in films]

    @cached_property
    def counts(self) -> list[int]:
        """For each film in the catalogue, the number of lists that hold it."""
        return [len(self.users_given(film)) for film in self.films]

    @property
    def recommended(self) -> list[Film]:
        """The films that are in anyone's list, in the order of the catalogue."""
        return [film for film, count in zip(self.films, self.counts) if count > 0]
