"""The numbers that a seed determines: a model's factors, and the tables and answers of the exercises."""

import hashlib
import json
import re

from recsys_core import XCLiMF
from recsys_core.exercise_bank import exercise
from recsys_core.sheets.sheet import Sheet

SEEDS = range(20)
SHEET_NUMBER = 7
SHEET_VARIANTS = 5
NUMBER = re.compile(r"-?\d+(\.\d+)?")


def factors(sample, objective, seed):
    """Train for three epochs, and return the losses, a few of the factors and one user's top three."""
    model = XCLiMF(objective=objective, seed=seed, factors=4, max_epochs=3, tolerance=None).fit(sample)
    return {
        "losses": model.losses,
        "users": model.user_factors[::300].ravel().tolist(),
        "items": model.item_factors[::4000].ravel().tolist(),
        "top": model.recommend("1", 3)["item"].tolist(),
    }


def exercise_digests(kind, level, edition):
    """Return a digest of the first exercises of this kind and level, and one of a printed sheet's variants."""
    numbered = [exercise(kind, level, seed, edition=edition) for seed in SEEDS]
    sheet = Sheet((kind,), level, SHEET_NUMBER, SHEET_VARIANTS, edition=edition)
    return {"exercises": _digest(numbered), "sheet": _digest(sheet.exercises[kind])}


def _digest(exercises):
    """Hash the numbers in each exercise's table and its answers, without any heading or name."""
    numbers = []
    for task in exercises:
        for column in task.table.values():
            numbers += [float(cell) for cell in column if NUMBER.fullmatch(cell)]
        numbers += [round(float(answer), 9) + 0.0 for answer in task.answers.values()]  # adding 0.0 makes -0.0 0.0
    return hashlib.sha256(json.dumps(numbers).encode()).hexdigest()[:16]
