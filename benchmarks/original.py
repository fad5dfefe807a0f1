"""An epoch with its loss: our kernel beside libxclimf, from the same starting factors, one thread each. Needs g++.

uv run python benchmarks/original.py PATH/TO/xclimf.cpp [RATINGS] [--answers]

Without RATINGS it runs on the bundled sample. --answers instead stores the C++'s result on a small set, for the tests.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from recsys_core import Ratings, XCLiMF, load_sample, read_ratings

ANSWERS = Path(__file__).parents[1] / "tests" / "cases" / "libxclimf.json"
# libxclimf bounds one loop by a gradient's value, so it regularises only some of an item's factors.
FAULT, MENDED = "j < items_features_prime[item_id][j];", "j < items_features_prime[item_id].size();"
HEADER = """#include <functional>
#include <vector>
namespace xclimf { double predict_score(const std::vector<double> &, const std::vector<double> &); }
"""
# Reads the problem as numbers. Prints the objective before training, the seconds that training took, and the factors.
MAIN = """
#include <chrono>
#include <iostream>
int main() {
    size_t users, items, width, epochs, count;
    double rate, penalty;
    std::cin >> users >> items >> width >> epochs >> count >> rate >> penalty;
    vector<vector<pair<int, double>>> rated(users);
    while (count--) {
        int user, item;
        double stars;
        std::cin >> user >> item >> stars;
        rated[user].push_back({item, stars});
    }
    vector<vector<double>> U(users, vector<double>(width)), V(items, vector<double>(width));
    for (auto *side : {&U, &V}) for (auto &row : *side) for (double &cell : row) std::cin >> cell;
    auto relevance = xclimf::default_relevance_probability_function;
    std::cout.precision(17);
    std::cout << compute_loss(U, V, rated, 0, width, relevance) << ' ';
    auto began = std::chrono::steady_clock::now();
    xclimf::train(rated, U, V, width, rate, penalty, -INFINITY, epochs, false, relevance);
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    for (auto *side : {&U, &V}) for (auto &row : *side) for (double cell : row) std::cout << ' ' << cell;
}
"""


def run_cpp(source: Path, ratings: Ratings, start: list[np.ndarray], settings: dict) -> tuple[float, float, list]:
    code, (U, V) = source.read_text(encoding="utf-8"), start
    if code.count(FAULT) + code.count(MENDED) == 0:
        raise SystemExit(f"{source} is not libxclimf's xclimf.cpp.")
    sizes = len(U), len(V), U.shape[1], settings["max_epochs"], len(ratings)
    rows = zip(ratings.user_index.tolist(), ratings.item_index.tolist(), ratings.scale.stars(ratings.values).tolist())
    numbers = *sizes, settings["learning_rate"], settings["regularization"], *(x for row in rows for x in row)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "xclimf.h").write_text(HEADER)
        Path(folder, "main.cpp").write_text(code.replace(FAULT, MENDED) + MAIN, encoding="utf-8")
        subprocess.run(["g++", "-O3", "-march=native", "main.cpp", "-o", "main"], cwd=folder, check=True)
        problem = " ".join(map(str, [*numbers, *np.vstack(start).ravel().tolist()]))
        output = subprocess.check_output([Path(folder, "main")], input=problem, text=True)
    objective, seconds, *factors = map(float, output.split())
    return objective, seconds, np.split(np.reshape(factors, (-1, U.shape[1])), [len(U)])


def race(source: Path, ratings: Ratings) -> None:
    rng, settings = np.random.default_rng(0), {"learning_rate": 1e-4, "regularization": 0.01, "max_epochs": 1}
    start = [rng.uniform(0, 0.3, (len(ids), 10)) for ids in (ratings.users, ratings.items)]
    _, theirs, (U, V) = run_cpp(source, ratings, start, settings)
    model, times = XCLiMF(tolerance=None, **settings).fit(ratings, init=start), []
    for _ in range(5):
        began = time.perf_counter()
        XCLiMF(tolerance=None, **settings | {"max_epochs": 10}).fit(ratings, init=start)
        times.append((time.perf_counter() - began) / 10)
    ours, gap = statistics.median(times), max(abs(U - model.user_factors).max(), abs(V - model.item_factors).max())
    print(f"{len(ratings):,} ratings: C++ {theirs:.1f} s, jitted {ours * 1e3:.0f} ms, {theirs / ours:.0f}x")
    print(f"The factors differ by {gap:.0e}.")


def store_answers(source: Path) -> None:
    rng, settings = np.random.default_rng(0), {"learning_rate": 0.05, "regularization": 0.02, "max_epochs": 5}
    user, item = rng.permutation(np.argwhere(rng.random((10, 14)) < 0.5)).T
    frame = pd.DataFrame({"user": user, "item": item, "rating": rng.integers(0, 11, len(user)) / 2})
    ratings = Ratings.from_frame(frame)
    start = [rng.normal(0, 0.8, (len(ids), 3)).round(3) for ids in (ratings.users, ratings.items)]
    objective, _, end = run_cpp(source, ratings, start, settings)
    found = {"ratings": frame.to_numpy(), "settings": settings, "start": start, "objective": objective, "end": end}
    ANSWERS.write_text(json.dumps(found, default=np.ndarray.tolist) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("ratings", nargs="?")
    parser.add_argument("--answers", action="store_true")
    options = parser.parse_args()
    threadpool_limits(1)
    if options.answers:
        store_answers(options.source)
    else:
        race(options.source, read_ratings(options.ratings) if options.ratings else load_sample())
