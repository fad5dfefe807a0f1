"""One user's films with their scores. The reader moves the score of the first film, and the others stay still."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Scale
from recsys_core.experiments.factors import latex
from recsys_core.experiments.factors.tables import TypedTable, read_rating
from recsys_core.messages import InputError
from recsys_core.metrics.base import Conventions
from recsys_core.metrics.err import definition as err_of
from recsys_core.worked.export import Table

LARGEST_SCORE = 4  # a score must be from -4 to 4


@dataclass(frozen=True)
class ScoredFilms:
    films: Sequence[str]  # each begins with another letter, which stands for it in formulas
    scores: Floats
    ratings: Floats  # NaN for a film that the user has not rated

    @property
    def letters(self) -> list[str]:
        return [film[0] for film in self.films]

    @property
    def order(self) -> list[int]:
        """The indices of the films, from the highest score to the lowest. Tied films keep the order of the table."""
        return sorted(range(len(self.films)), key=lambda film: -self.scores[film])

    @property
    def ranks(self) -> list[int]:
        """Each film's rank, which is 1 plus the number of films with a higher score. Tied films share a rank."""
        return [1 + int(np.sum(self.scores > score)) for score in self.scores]

    @property
    def rated(self) -> list[int]:
        """The indices of the films that the user has rated."""
        return [film for film, rating in enumerate(self.ratings) if not np.isnan(rating)]

    @property
    def relevances(self) -> Floats:
        """The relevance of each rated film."""
        return Scale().relevance(self.ratings[self.rated])

    def err(self) -> float:
        """Return the ERR of the films in their order. A film with no rating satisfies nobody."""
        ratings = np.nan_to_num(self.ratings[self.order]).tolist()
        return err_of(ratings, ratings, Conventions(max_rating=Scale().high))

    def with_first_score(self, score: float) -> Self:
        return replace(self, scores=np.array([score, *self.scores[1:]]))

    def table(self) -> Table:
        """Return the list in its order, with a column of ratings if there are any."""
        table = {
            "Rank": [str(self.ranks[film]) for film in self.order],
            "Film": [self.films[film] for film in self.order],
            "Score": latex.column(self.scores[self.order]),
        }
        if self.rated:
            table["Rating"] = [latex.text(self.ratings[film]) if film in self.rated else "none" for film in self.order]
        return table


def is_score(cell: object) -> bool:
    return isinstance(cell, int | float) and abs(cell) <= LARGEST_SCORE


def read_list(table: TypedTable) -> ScoredFilms:
    """Return the typed list, or raise InputError. A row has a film, its score, and perhaps its rating."""
    ratings = []
    for film, score, *rest in table:
        if not is_score(score):
            raise InputError(
                f"The score of {film} must be a number from -{LARGEST_SCORE} to {LARGEST_SCORE}. Type one such as 0.5."
            )
        ratings.append(read_rating(rest[0] if rest else None, film))
    films = [row[0] for row in table]
    scores = [row[1] for row in table]
    return ScoredFilms(films, np.array(scores, dtype=float), np.array(ratings))
