"""Data and helpers that several test files use. The tests of the core use them too, so nothing here imports pages."""

import importlib.util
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

import recsys_core
from recsys_core import Ratings, read_ratings
from recsys_core.data import Scale
from recsys_core.messages import Level

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
AWKWARD = ["user_1", "Tom & Jerry", "100% Wolf", "$$x$$", "<b>C#</b>", "=1+1", "![p](p.png)", "[a]\\{~^|", "Zoë 東京"]

EXAMPLES = ROOT / "pages" / "topics" / "data" / "examples"
CLASS = read_ratings(EXAMPLES / "survey.csv")
SMALL = recsys_core.split(CLASS, "given", given=3)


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


MATRIX = _two_camps()
# What the Training page offers too. pages/topics/test_offered_data.py checks that they agree.
CARTOONS = "1", "588", "364", "4306", "6377"  # ids in the sample
HORROR = "1258", "1997", "1982", "1347", "1407"


def ratings_of(*rows):
    """Return ratings from rows of a user, an item and a rating."""
    return Ratings.from_frame(pd.DataFrame(rows, columns=["user", "item", "rating"]))


def timed(*rows):
    """Return ratings from rows of a user, an item, a rating and a time."""
    return Ratings.from_frame(pd.DataFrame(rows, columns=["user", "item", "rating", "time"]))


def scored(split, model, pairs=None):
    """Train the model, and return a frame of its scores for these pairs of a user and an item, or for all."""
    scores = pd.DataFrame(model.fit(split.train).scores(split.train.users), split.train.users, split.train.items)
    every = scores.stack().rename_axis(["user", "item"]).rename("score").reset_index()
    return every if pairs is None else every.merge(pairs[["user", "item"]])


def top(split, model, n=10):
    """Train the model, and return a frame of each user's top n."""
    model.fit(split.train)
    return pd.concat(model.recommend(user, n).assign(user=user) for user in split.train.users)


def warnings(result):
    """Return the warnings among a result's notes, as one text."""
    return " ".join(note for note in result.notes if note.level is Level.WARNING)


def triples(ratings):
    """Return the ratings as a sorted list of rows."""
    return sorted(ratings.to_frame().itertuples(index=False, name=None))


def redo(latex):
    """Return the value that a reader gets from one printed side of an equation, or None if it has a symbol or dots."""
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
    """Skip the test for want of a tool. In CI, fail it instead."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def peer(name):
    """Return a library that a test checks our numbers against."""
    if not importlib.util.find_spec(name):
        missing(f"{name} is not installed. `uv sync --group peers` installs it")
    return importlib.import_module(name)


def require(program):
    """Return the path of a program that the test needs."""
    return shutil.which(program) or missing(f"{program} is not on PATH")


def compiles(source, folder, may_overflow=False):
    """Return whether pdflatex makes a PDF of this source. A line that is too wide for the paper is an error."""
    (folder / "example.tex").write_text(source, encoding="ascii")
    command = [require("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "example.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stdout[-1500:]
    assert may_overflow or "Overfull \\hbox" not in run.stdout, run.stdout[-1500:]
    return (folder / "example.pdf").stat().st_size > 0


def pdf_text(folder):
    """Return the text of the PDF that `compiles` made in this folder. A form feed ends each page."""
    return subprocess.check_output([require("pdftotext"), "-layout", "example.pdf", "-"], cwd=folder, text=True)
