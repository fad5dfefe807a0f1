"""Problems on splits, noise, sampling and logs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, pstdev, stdev
from typing import Any

from recsys_core.experiments import logs, noise, sampling, timeline, world
from recsys_core.experiments.timeline import Event, Role
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.marking import TOLERANCE, Dice
from recsys_core.practice.problems.draft import Draft, texts
from recsys_core.worked import Worked

ANYONES = "You counted from the first held-out day of anyone. Each user has their own."
LAST_HIDDEN = "You counted from each user's last held-out day instead of their first."
BEFORE = "You counted the training ratings before that day. The future comes after it."
OVER_ALL = "You divided by all of the ratings instead of the training ones."


def leak(dice: Dice, level: int) -> Draft:
    return _leak(dice, level, [4 if level == 1 else 5] * (3 if level == 3 else 2))


def revised_leak(dice: Dice, level: int) -> Draft:
    """Vary the number of ratings too, or the share could take only a few values."""
    lengths = (4, 5, 6) if level == 2 else (4, 5)
    return _leak(dice, level, [dice.pick(*lengths) for _ in range(3 if level == 3 else 2)])


def _leak(dice: Dice, level: int, lengths: Sequence[int]) -> Draft:
    """Give each user that many ratings. Level 1 has them in order."""
    events = []
    for user, length in zip("ABC", lengths):
        days = dice.shuffled(list(range(1, 13)))[:length]
        roles = dice.shuffled([Role.HELD_OUT] * 2 + [Role.TRAINING] * (len(days) - 2))
        events += [Event(user, "", day, 0, role) for day, role in zip(sorted(days) if level == 1 else days, roles)]
    return leak_of(events)


def leak_of(events: Sequence[Event]) -> Draft:
    training, hidden = ([each for each in events if each.role is role] for role in (Role.TRAINING, Role.HELD_OUT))

    def solve(mistake: str) -> Answers:
        count = 0
        for event in training:
            days = [each.day for each in hidden if each.user == event.user or mistake == ANYONES]
            start = (max if mistake == LAST_HIDDEN else min)(days, default=math.inf)
            count += event.day < start if mistake == BEFORE else event.day > start
        return {"Ratings from the future": count, "Leak": count / len(events if mistake == OVER_ALL else training)}

    table = {"User": [each.user for each in events], "Day": texts([each.day for each in events])}
    table["Used as"] = [each.role.value for each in events]
    task = "Work out the leak: the share of training ratings that come after a held-out rating of the same user."

    def work() -> Worked[Any]:
        worked = timeline.leak(events)
        return replace(worked, steps=worked.steps[:2], table=table | {"Used as": worked.table["Used as"]})

    return Draft(task, table, solve, (ANYONES, LAST_HIDDEN, BEFORE, OVER_ALL), work)


OVER_N = "You divided the squares by n instead of n - 1."
NO_ROOT_N = "You divided the mean gap by s alone, and left out the root of n."
UNPAIRED = "You took the spread of each model's own scores. A paired test takes that of the gaps."
BACKWARDS = "You took A less B."


def paired_t(dice: Dice, level: int) -> Draft | None:
    """The scores are counts of hits, which keeps the arithmetic short."""
    a = [dice.pick(*range(2, 8)) for _ in range((4, 5, 9)[level - 1])]
    b = [each + dice.pick(*range(-2, 5)) for each in a]
    if len({y - x for x, y in zip(a, b)}) < 2:
        return None

    def solve(mistake: str) -> Answers:
        gaps = [x - y if mistake == BACKWARDS else y - x for x, y in zip(a, b)]
        s = {OVER_N: pstdev(gaps), UNPAIRED: math.hypot(stdev(a), stdev(b))}.get(mistake, stdev(gaps))
        return {
            "Mean gap": fmean(gaps),
            "s": s,
            "t": fmean(gaps) / s * (1 if mistake == NO_ROOT_N else len(gaps) ** 0.5),
        }

    gap, s, t = solve("").values()
    if abs(round(round(gap, 2) / round(s, 2) * len(a) ** 0.5, 2) - t) > TOLERANCE:
        return None  # a student who goes on from two decimal places would be marked wrong
    table = {"User": texts(range(1, len(a) + 1)), "A": texts(a), "B": texts(b)}

    def work() -> Worked[Any]:
        rivals = noise.Rivals(a, b)
        mean, test = noise.bootstrap(rivals, table["User"], 0), noise.t_test(rivals.test)
        return replace(test, steps=[*mean.steps, *test.steps], table=mean.table)

    task = "These are two models' hits for each user. Work out t of the paired t-test, for B less A."
    return Draft(task, table, solve, (OVER_N, NO_ROOT_N, UNPAIRED, BACKWARDS), work, rounds=True)


OWN_PLACE = "You counted the relevant item among those that can beat it. p is (rank - 1) / (items - 1)."
FLIPPED = "You took the chance that a negative stands below the relevant item. p is that it stands above."
MEAN_RANK = "You took 1 over the expected rank. Take the expected value of 1 over the rank."
EXACT = "You gave the exact AP, among all of the items."
ONE_WAY = "You left out the number of ways to choose which negatives beat it."


def sampled(dice: Dice, level: int) -> Draft:
    """A level is also its number of negatives."""
    items = dice.pick(5, 6, 11, 21, 26)  # so that p has two decimal places
    rank = dice.pick(*range(2, items))

    def solve(mistake: str) -> Answers:
        p = {OWN_PLACE: rank / items, FLIPPED: (items - rank) / (items - 1)}.get(mistake, (rank - 1) / (items - 1))
        ways = [1 if mistake == ONE_WAY else math.comb(level, j) for j in range(level + 1)]
        value = sum(each * p**j * (1 - p) ** (level - j) / (j + 1) for j, each in enumerate(ways))
        return {"p": p, "Expected sampled AP": {MEAN_RANK: 1 / (1 + level * p), EXACT: 1 / rank}.get(mistake, value)}

    def work() -> Worked[Any]:
        worked = sampling.worked("map", {"": (rank,)}, "", items, level)
        return replace(worked, steps=worked.steps[1:3], table=table)

    table = {"Items": [str(items)], "Rank of the one relevant item": [str(rank)], "Negatives": [str(level)]}
    task = "Work out the chance p that one negative beats the relevant item, and the expected sampled AP."
    mistakes = OWN_PLACE, FLIPPED, MEAN_RANK, EXACT, ONE_WAY
    return Draft(f"{task} Negatives are drawn with replacement.", table, solve, mistakes, work, rounds=True)


UNWEIGHTED = "You counted the logged likes as they are."
MULTIPLIED = "You multiplied by the chance of being shown. Divide by it."
EVERY_FILM = "You added up every film instead of those in New's list."
NO_LENGTH = "You did not divide by the length of the list."


def weighted(dice: Dice, level: int) -> Draft:
    ranks = range(1, level + 4)
    chosen = dice.shuffled(list(ranks))[: 3 if level == 3 else 2]
    seen = [dice.pick(*range(2, 90 // rank)) for rank in ranks]

    def solve(mistake: str) -> Answers:
        weights = [{UNWEIGHTED: 1, MULTIPLIED: 1 / rank}.get(mistake, rank) for rank in ranks]
        likes = sum(seen[rank - 1] * weights[rank - 1] for rank in (ranks if mistake == EVERY_FILM else chosen))
        return {"Weighted likes": likes, "Precision": likes / logs.USERS / (1 if mistake == NO_LENGTH else len(chosen))}

    table = {
        "Film": [f"Film {rank}" for rank in ranks],
        "Chance of being shown": ["1", *(f"1/{rank}" for rank in ranks[1:])],
        "Logged likes": texts(seen),
        "In New's list": ["yes" if rank in chosen else "no" for rank in ranks],
    }

    def work() -> Worked[Any]:
        films = [logs.Film(f"Film {rank}", seen[rank - 1] * rank, rank in chosen) for rank in ranks]
        worked = logs.worked(logs.Log(films, 1), "weighted")
        return replace(worked, steps=worked.steps[1:2], table=table | {"Weighted": worked.table["Weighted"]})

    task = f"This log is of {logs.USERS} users. Work out New's precision, with each like weighted by 1 over its chance."
    return Draft(task, table, solve, (UNWEIGHTED, MULTIPLIED, EVERY_FILM, NO_LENGTH), work)


BOTH_GROUPS = "You divided by all of the visitors. n is the size of one group."
NO_Z = "You left out the factor 1.96."
NO_ROOT = "You left out the square root."
ONE_GROUP = "You took the luck of group B alone. Both groups have some."


def margin(dice: Dice, level: int) -> Draft:
    return _margin(dice, level, dice.pick(*((50, 100), (40, 80, 200), (60, 150, 250))[level - 1]))


def revised_margin(dice: Dice, level: int) -> Draft:
    """Choose among more sizes of group, since the size decides most of the margin."""
    sizes = (40, 50, 100, 200, 500), (30, 40, 80, 200, 400), (30, 60, 90, 150, 250)
    return _margin(dice, level, dice.pick(*sizes[level - 1]))


def _margin(dice: Dice, level: int, size: int) -> Draft:
    liked = [dice.pick(*range(size // 10, size * 7 // 10, size // 10 if level == 1 else 1)) for _ in "AB"]
    return margin_of(liked, size)


def margin_of(liked: Sequence[int], size: int) -> Draft:
    def solve(mistake: str) -> Answers:
        a, b = (each / size for each in liked)
        spread = b * (1 - b) + (0 if mistake == ONE_GROUP else a * (1 - a))
        variance = spread / (2 * size if mistake == BOTH_GROUPS else size)
        error = variance if mistake == NO_ROOT else math.sqrt(variance)
        return {"Gap": b - a, "Margin": error * (1 if mistake == NO_Z else world.Z)}

    table = {"Group": ["A", "B"], "Visitors": [str(size)] * 2, "Liked their film": texts(liked)}

    def work() -> Worked[Any]:
        worked = world.ab_test(liked[0], liked[1], size)
        return replace(worked, name="Margin", exact=worked.intermediates.high - worked.intermediates.mean, table=table)

    task = "Work out the gap between the shares who liked their film, B less A, and the margin of its 95% interval."
    return Draft(task, table, solve, (BOTH_GROUPS, NO_Z, NO_ROOT, ONE_GROUP), work, rounds=True)
