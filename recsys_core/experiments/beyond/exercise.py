"""The exercises beyond accuracy: calculate the coverage, Gini index, novelty or diversity of a small shop.

A shop is a catalogue of films, with a list of recommended films for each of a few users, who are named by letters.
Each measure has two functions. One makes its exercise from a given shop, and the other makes a random shop for it.
In each exercise, `solve(mistake)` gives the answers of a student who makes that mistake. `try_solving` makes none.
"""

from functools import partial

from recsys_core.experiments.beyond import mistakes, spread, variety
from recsys_core.experiments.beyond.shop import USERS, Film, Shop
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked.export import Table

GENRES = ["Action", "Comedy", "Drama", "Horror", "Romance"]
# By level: the number of films in the catalogue, and in each user's list.
FILMS = {1: 5, 2: 6, 3: 7}
LIST_LENGTH = {1: 3, 2: 3, 3: 4}
# How many of the shop's 100 users may have rated a film.
EASY_RATERS = (100, 50, 25)  # for level 1. These give a novelty of exactly 0, 1 or 2 bits
RATERS = (80, 50, 40, 25, 20, 10, 5)


def coverage_exercise(shop: Shop) -> Exercise:
    solve = partial(mistakes.coverage_answers, shop)
    return Exercise(
        task="The table shows the whole catalogue. Count the films that are recommended, and calculate the coverage.",
        table=_table(shop, more_columns={}),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, mistakes.IN_COVERAGE),
        work_out=lambda: [spread.worked_coverage(shop)],
        symbols=spread.COVERAGE_SYMBOLS,
    )


def gini_exercise(shop: Shop) -> Exercise:
    solve = partial(mistakes.gini_answers, shop)
    return Exercise(
        task=(
            "These n films are the whole catalogue. Calculate the Gini index. Sort the films' counts from smallest to "
            "largest, and give count i the weight 2i - n - 1. Divide the weighted sum by n times the sum of the counts."
        ),
        table=_table(shop, more_columns={}),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, mistakes.IN_GINI),
        work_out=lambda: [spread.worked_gini(shop)],
        symbols=spread.GINI_SYMBOLS,
    )


def novelty_exercise(shop: Shop) -> Exercise:
    solve = partial(mistakes.novelty_answers, shop)
    return Exercise(
        task=f"Raters is how many of the {USERS} users rated a film. Calculate the novelty of the lists, in bits.",
        table=_table(shop, more_columns={"Raters": number_cells([film.raters for film in shop.films])}),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, mistakes.IN_NOVELTY),
        work_out=lambda: [variety.worked_novelty(shop)],
        symbols=variety.NOVELTY_SYMBOLS,
        has_rounded_steps=True,
    )


def diversity_exercise(shop: Shop) -> Exercise:
    solve = partial(mistakes.diversity_answers, shop)
    return Exercise(
        task=(
            "Calculate the diversity of the lists. "
            "The distance between two films is 1 minus the cosine similarity of their genres."
        ),
        table=_table(shop, more_columns={"Genres": [", ".join(sorted(film.genres)) for film in shop.films]}),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, mistakes.IN_DIVERSITY),
        work_out=lambda: [variety.worked_diversity(shop)],
        symbols=variety.DIVERSITY_SYMBOLS,
        has_rounded_steps=True,
    )


def _table(shop: Shop, more_columns: Table) -> Table:
    """Return a row for each film: its title, these columns, and the users who are recommended it."""
    return {
        "Film": [film.title for film in shop.films],
        **more_columns,
        "Recommended to": [", ".join(shop.users_given(film)) or "nobody" for film in shop.films],
    }


def draw_coverage(dice: Dice, options: DrawOptions) -> Exercise | None:
    """Return the exercise on a random shop, or None if every film in it is recommended."""
    users = "AB" if options.level == 1 else "ABC"
    extra_films = dice.pick(range(6))
    # The second edition makes some lists a film longer, so that the number of films shown varies too.
    extra_length = dice.pick([0, 1]) if options.is_revised else 0
    shop = _draw_shop(dice, options.level, users, extra_films, extra_length)
    if len(shop.recommended) == len(shop.films):
        return None
    return coverage_exercise(shop)


def draw_gini(dice: Dice, options: DrawOptions) -> Exercise:
    extra_films = dice.pick([0, 1, 2])
    return gini_exercise(_draw_shop(dice, options.level, users="ABC", extra_films=extra_films))


def draw_novelty(dice: Dice, options: DrawOptions) -> Exercise:
    users = "A" if options.level == 1 else "AB"
    return novelty_exercise(_draw_shop(dice, options.level, users))


def draw_diversity(dice: Dice, options: DrawOptions) -> Exercise:
    users = "AB" if options.level == 2 else "A"
    # The second edition makes some lists a film longer. Three films of two genres each have only four diversities.
    extra_length = dice.pick([0, 1]) if options.is_revised else 0
    return diversity_exercise(_draw_shop(dice, options.level, users, extra_length=extra_length))


def _draw_shop(dice: Dice, level: int, users: str, extra_films: int = 0, extra_length: int = 0) -> Shop:
    """Return a random shop, with a list for each letter of `users`."""
    film_count = FILMS[level] + extra_films
    films = [_draw_film(dice, level, f"Film {number}") for number in range(1, film_count + 1)]
    lists = {}
    for user in users:
        chosen = dice.shuffled(films)[: LIST_LENGTH[level] + extra_length]
        lists[user] = [film for film in films if film in chosen]  # in the order of the catalogue
    return Shop(films, lists)


def _draw_film(dice: Dice, level: int, title: str) -> Film:
    """Return a random film. At level 1 it has two genres, so that the cosine divides by sqrt(2 x 2) = 2."""
    genres = dice.shuffled(GENRES)
    if level == 1:
        return Film(title, frozenset(genres[:2]), dice.pick(EASY_RATERS))
    genre_count = dice.pick([1, 2, 3])
    return Film(title, frozenset(genres[:genre_count]), dice.pick(RATERS))


KINDS = [
    ExerciseKind("coverage", "Coverage", draw_coverage, revised_levels=(1,)),
    ExerciseKind("gini", "Gini index", draw_gini, revised_levels=(1, 2, 3)),
    ExerciseKind("novelty", "Novelty", draw_novelty, revised_levels=(1,)),
    ExerciseKind("diversity", "Diversity", draw_diversity, revised_levels=(1,)),
]
