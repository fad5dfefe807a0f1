"""Data and helpers that several test files use. The tests of the core use them too, so nothing here imports pages."""

import json
import os
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
import sympy
from hypothesis import strategies as st

from recsys_core import Ratings, read_ratings, split
from recsys_core.data import Scale
from recsys_core.messages import Level

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
AWKWARD = ["user_1", "Tom & Jerry", "100% Wolf", "$$x$$", "<b>C#</b>", "=1+1", "![p](p.png)", "[a]\\{~^|", "Zoë 東京"]

EXAMPLES = ROOT / "pages" / "topics" / "data" / "examples"
CLASS = read_ratings(EXAMPLES / "survey.csv")
SMALL = split(CLASS, "given", given=3)


TEXTBOOK = json.loads((CASES / "textbook.json").read_text(encoding="utf-8"))

stars = st.integers(0, 10).map(lambda half: half / 2)
# Few distinct scores, so that ties are common.
pairs = st.lists(st.tuples(stars, st.integers(-2, 3).map(float)), min_size=1, max_size=6)


def _two_camps():
    """Return the ratings of five users who like science fiction and five who like romance. A dash is no rating."""
    films = "Alien", "Avatar", "Dune", "Arrival", "Amélie", "Titanic", "Casablanca", "Carol"
    science_fiction = "55451---", "4554--2-", "5445-1--", "5354---2", "4555-3--"
    romance = "-1--5455", "2---4554", "--1-5545", "---35454", "-2--3545"
    records = []
    for number, row in enumerate(science_fiction + romance, 1):
        records += [(f"User {number}", film, float(rating)) for film, rating in zip(films, row) if rating != "-"]
    users, items, values = zip(*records)
    return Ratings.of(users, items, values, Scale())


# What the Training page offers too. pages/topics/test_offered_data.py checks that they agree.
MATRIX = _two_camps()
CARTOONS = "1", "588", "364", "4306", "6377"  # ids in the sample
HORROR = "1258", "1997", "1982", "1347", "1407"


def ratings_of(*rows):
    return Ratings.from_frame(pd.DataFrame(rows, columns=["user", "item", "rating"]))


def timed(*rows):
    return Ratings.from_frame(pd.DataFrame(rows, columns=["user", "item", "rating", "time"]))


def scored(parts, model, pairs=None):
    """A frame of its scores for these pairs, or for all."""
    scores = pd.DataFrame(model.fit(parts.train).scores(parts.train.users), parts.train.users, parts.train.items)
    every = scores.stack().rename_axis(["user", "item"]).rename("score").reset_index()
    return every if pairs is None else every.merge(pairs[["user", "item"]])


def top(parts, model, n=10):
    model.fit(parts.train)
    return pd.concat(model.recommend(user, n).assign(user=user) for user in parts.train.users)


def warnings(result):
    return " ".join(note for note in result.notes if note.level is Level.WARNING)


def triples(ratings):
    return sorted(ratings.to_frame().itertuples(index=False, name=None))


def redo(latex):
    """The value that a reader gets from one printed side of an equation, or None if it has a symbol or dots."""
    text = re.sub(r"\\\\|\\qquad", "", latex).replace(r"{\times}", "*").replace(r"\cdots", "?").replace(r"\cdot", "*")
    text = re.sub(r"\\lvert(.*?)\\rvert", r"Abs(\1)", text)
    text = re.sub(r"\\log_2 (\d+)", r"log(\1, 2)", text)
    text = re.sub(r"\\log_2 (\\frac\{\d+\}\{\d+\})", r"log(\1, 2)", text).replace("} (", "} * (")
    text = text.replace(r"\frac{", "({").replace("}{", "}/{").replace(r"\sqrt", "sqrt")
    text = re.sub(r"(\d) sqrt", r"\1*sqrt", text)
    # Each \frac opened one more bracket than it has closed.
    text = re.sub(r"/\{((?:[^{}]|\{[^{}]*\})*)\}", r"/{\1})", text).replace("{", "(").replace("}", ")")
    if re.search(r"[A-Za-z?]", re.sub(r"Abs|log|sqrt", "", text)):
        return None
    text = re.sub(r"\d+\.\d+", lambda number: f"({Fraction(number[0])})", text)
    return sympy.sympify(text.replace("^", "**"))


def missing(reason):
    """Skips the test, except in CI, where that is a failure."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def require(program):
    return shutil.which(program) or missing(f"{program} is not on PATH")


def compiles(source, folder, may_overflow=False):
    (folder / "example.tex").write_text(source, encoding="ascii")
    command = [require("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "example.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stdout[-1500:]
    assert may_overflow or "Overfull \\hbox" not in run.stdout, run.stdout[-1500:]
    return (folder / "example.pdf").stat().st_size > 0
