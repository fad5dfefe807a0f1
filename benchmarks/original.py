"""Times an epoch of xCLiMF with its loss: our kernel beside libxclimf, an implementation in C++. Needs g++.

    uv run python -m benchmarks.original PATH/TO/xclimf.cpp [RATINGS] [--answers]

Both start from the same factors, on one thread. Without RATINGS, they train on the bundled sample.
With --answers, nothing is timed: libxclimf's result on a small problem is stored for the tests.
"""

import argparse
import json
import subprocess
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import speed
from benchmarks.speed import Factors
from harness import ROOT
from recsys_core import Ratings, load_sample, read_ratings

ANSWERS = ROOT / "tests" / "cases" / "libxclimf.json"
MAIN = Path(__file__).with_name("libxclimf_main.cpp")
HEADER = """#include <functional>
#include <vector>
namespace xclimf { double predict_score(const std::vector<double> &, const std::vector<double> &); }
"""
# libxclimf bounds one loop by a gradient's value, so it regularises only some of an item's factors.
FAULTY_LOOP = "j < items_features_prime[item_id][j];"
MENDED_LOOP = "j < items_features_prime[item_id].size();"


@dataclass(frozen=True)
class CppSettings:
    learning_rate: float
    regularization: float
    max_epochs: int


@dataclass(frozen=True)
class CppResult:
    objective: float  # before training
    seconds: float
    U: np.ndarray
    V: np.ndarray


def compile_cpp(source: Path, folder: Path) -> Path:
    """Compile libxclimf in this folder, with its loop mended and with our `main`. Return the program."""
    code = source.read_text(encoding="utf-8").replace(FAULTY_LOOP, MENDED_LOOP)
    if MENDED_LOOP not in code:
        raise SystemExit(f"{source} is not libxclimf's xclimf.cpp.")
    (folder / "xclimf.h").write_text(HEADER)
    (folder / "main.cpp").write_text(code + "\n" + MAIN.read_text(encoding="utf-8"), encoding="utf-8")
    subprocess.run(["g++", "-O3", "-march=native", "main.cpp", "-o", "main"], cwd=folder, check=True)
    return folder / "main"


def problem_as_text(ratings: Ratings, start: Factors, settings: CppSettings) -> str:
    """Return the numbers that the program reads, in its order."""
    U, V = start
    numbers: list[float] = [len(U), len(V), U.shape[1], settings.max_epochs, len(ratings)]
    numbers += [settings.learning_rate, settings.regularization]
    stars = ratings.scale.stars(ratings.values)
    for user, item, rating in zip(ratings.user_index.tolist(), ratings.item_index.tolist(), stars.tolist()):
        numbers += [user, item, rating]
    numbers += U.ravel().tolist()
    numbers += V.ravel().tolist()
    return " ".join(str(number) for number in numbers)


def train_cpp(source: Path, ratings: Ratings, start: Factors, settings: CppSettings) -> CppResult:
    with tempfile.TemporaryDirectory() as folder:
        program = compile_cpp(source, Path(folder))
        output = subprocess.check_output([program], input=problem_as_text(ratings, start, settings), text=True)
    objective, seconds, *cells = [float(number) for number in output.split()]
    users = len(ratings.users)
    rows = np.reshape(cells, (users + len(ratings.items), -1))
    return CppResult(objective, seconds, U=rows[:users], V=rows[users:])


def report(source: Path, ratings: Ratings) -> None:
    start = speed.starting_factors(ratings)
    cpp = train_cpp(source, ratings, start, CppSettings(speed.LEARNING_RATE, speed.REGULARIZATION, max_epochs=1))
    ours = speed.train_jitted(ratings, start, epochs=1)
    seconds = speed.time_jitted(ratings, start)
    difference = max(abs(cpp.U - ours.user_factors).max(), abs(cpp.V - ours.item_factors).max())
    print(
        f"{len(ratings):,} ratings: C++ {cpp.seconds:.1f} s, jitted {seconds * 1e3:.0f} ms, "
        f"{cpp.seconds / seconds:.0f}x"
    )
    print(f"The factors differ by {difference:.0e}.")


def store_answers(source: Path) -> None:
    """Train libxclimf on 10 users and 14 items, and write the problem and the result to ANSWERS."""
    rng = np.random.default_rng(0)
    is_rated = rng.random((10, 14)) < 0.5
    users, items = rng.permutation(np.argwhere(is_rated)).T
    frame = pd.DataFrame({"user": users, "item": items, "rating": rng.integers(0, 11, len(users)) / 2})
    ratings = Ratings.from_frame(frame)
    U = rng.normal(0, 0.8, (len(ratings.users), 3)).round(3)
    V = rng.normal(0, 0.8, (len(ratings.items), 3)).round(3)
    settings = CppSettings(learning_rate=0.05, regularization=0.02, max_epochs=5)
    cpp = train_cpp(source, ratings, (U, V), settings)
    answers = {
        "ratings": frame.to_numpy().tolist(),
        "settings": asdict(settings),
        "start": [U.tolist(), V.tolist()],
        "objective": cpp.objective,
        "end": [cpp.U.tolist(), cpp.V.tolist()],
    }
    ANSWERS.write_text(json.dumps(answers) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("ratings", nargs="?")
    parser.add_argument("--answers", action="store_true")
    options = parser.parse_args()
    threadpool_limits(1)
    if options.answers:
        store_answers(options.source)
    elif options.ratings:
        report(options.source, read_ratings(options.ratings))
    else:
        report(options.source, load_sample())


if __name__ == "__main__":
    main()
