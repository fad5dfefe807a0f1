"""Measures how long a visitor waits on Compare, and for a server that has just been installed.

    uv run --group bench python -m benchmarks.compare BASELINE_APP [rows] [million] [fresh]

rows     The time to Compare's first and last row, on the sample.
million  The server's CPU time for Compare on a million ratings, and its memory.
fresh    The first lesson, on a server that has compiled nothing yet.

The peer of a comparison is one model of the library `implicit`: its ALS, which trains and makes each user's top ten.
The peer of a start is BASELINE_APP, a bare Streamlit page.
"""

import argparse
import os
import re
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser
from threadpoolctl import threadpool_limits

from benchmarks.classroom import baseline_command
from benchmarks.quality import ImplicitALS
from harness.browser import Visitor, chromium
from harness.links import link
from harness.server import LAUNCHER, serving
from recsys_core import Ratings, load_sample, read_ratings, split

FIRST_MODEL = "Popularity"
LAST_MODEL = "xCLiMF, repaired"
WARM_UP_SECONDS = 30  # that a new server gets to compile its kernels in the background
# A condition to wait for in the browser: a row with this model's name and a score.
HAS_ROW = r"""name => [...document.querySelectorAll('tr')]
    .some(row => row.textContent.startsWith(name) && /0\.\d/.test(row.textContent))"""


def seconds_for_als(ratings: Ratings, seed: int) -> float:
    """Return the CPU time that implicit's ALS takes on one core, to train on Compare's split and recommend for all."""
    train = split(ratings, seed=seed).train
    began = time.process_time()
    with threadpool_limits(1):
        model = ImplicitALS(seed)
        model.fit(train)
        model.als.recommend(np.arange(len(train.users)), train.to_matrix(train.values).astype(np.float32), N=10)
    return time.process_time() - began


def open_compare(visitor: Visitor) -> tuple[float, float]:
    """Click on Compare in the menu. Return the seconds until its first row shows, and until its last does."""
    menu_entry = visitor.page.get_by_role("link", name="Compare", exact=True).first
    visitor.page.set_default_timeout(600_000)
    began = time.perf_counter()
    menu_entry.click()
    visitor.page.wait_for_function(HAS_ROW, arg=FIRST_MODEL)
    to_first_row = time.perf_counter() - began
    visitor.page.wait_for_function(HAS_ROW, arg=LAST_MODEL)
    to_last_row = time.perf_counter() - began
    visitor.settle()
    return to_first_row, to_last_row


def report_rows(browser: Browser) -> None:
    """Print the waits for Compare's rows. Each visit has a new seed, so nothing comes from the cache."""
    sample = load_sample()
    visits = []
    peers = []
    with serving(LAUNCHER) as (url, _):
        time.sleep(WARM_UP_SECONDS)
        for seed in range(6):
            visitor = Visitor(browser, f"{url}/{link('mae', compare={'seed': seed})}")
            visits.append(open_compare(visitor))
            visitor.page.context.close()
            peers.append(seconds_for_als(sample, seed))
    peer = np.median(peers)
    first_visit = visits[0][0]  # which also pays for the server's imports
    first_row, last_row = np.median(visits[1:], axis=0)
    print(f"ALS: {peer:.2f} s")
    for name, seconds in (("First row", first_row), ("Last row", last_row), ("A first visit's first row", first_visit)):
        print(f"{name}: {seconds:.1f} s, {seconds / peer:.1f}x")


def million_ratings(users: int, items: int) -> pd.DataFrame:
    """Return a million random ratings, with a few popular items and a long tail."""
    rng = np.random.default_rng(0)
    popularity = 1 / (np.arange(items) + 50)
    chances = popularity / popularity.sum()
    per_user = 1_000_000 // users
    rated = np.concatenate([rng.choice(items, per_user, replace=False, p=chances) for _ in range(users)])
    raters = np.repeat(np.arange(users), per_user)
    return pd.DataFrame({"user": raters, "item": rated, "rating": rng.integers(1, 6, len(rated))})


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return float(times.user + times.system)


def peak_megabytes(pid: int) -> int:
    """Return the most memory that a process has ever held, as Linux reports it."""
    status = Path(f"/proc/{pid}/status").read_text()
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", status)
    return int(kilobytes) // 1024


def report_million(browser: Browser, folder: Path) -> None:
    path = folder / "ratings.csv"
    for users, items in ((6_040, 3_700), (10_000, 20_000)):
        million_ratings(users, items).to_csv(path, index=False)
        peer = seconds_for_als(read_ratings(path), seed=0)
        with serving(LAUNCHER) as (url, server):
            visitor = Visitor(browser, f"{url}/data")
            visitor.upload("Ratings file", path)
            before = cpu_seconds(server.pid)
            open_compare(visitor)
            spent = cpu_seconds(server.pid) - before
            peak = peak_megabytes(server.pid)
        print(f"{users} by {items}: {spent:.1f} CPU s, {spent / peer:.1f}x ALS's {peer:.1f} s. The peak is {peak} MB")


def report_fresh(browser: Browser, baseline: str, folder: Path) -> None:
    """Start with no kernel compiled. Time a lesson that is opened at once."""
    for attempt in range(3):
        started = time.perf_counter()
        with serving(baseline_command(baseline)) as (url, _):
            Visitor(browser, url).page.context.close()
            to_baseline = time.perf_counter() - started

        empty_cache = folder / f"numba-{attempt}"
        started = time.perf_counter()
        with serving(LAUNCHER, env=os.environ | {"NUMBA_CACHE_DIR": str(empty_cache)}) as (url, _):
            visitor = Visitor(browser, f"{url}/ndcg")
            to_lesson = time.perf_counter() - started
            visitor.page.context.close()
        print(
            f"The first lesson {to_lesson:.1f} s after the start, {to_lesson / to_baseline:.1f}x the baseline's "
            f"{to_baseline:.1f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline")
    parser.add_argument("parts", nargs="*", default=["rows", "million", "fresh"])
    options = parser.parse_args()
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        if "rows" in options.parts:
            report_rows(browser)
        if "million" in options.parts:
            report_million(browser, Path(folder))
        if "fresh" in options.parts:
            report_fresh(browser, options.baseline, Path(folder))


if __name__ == "__main__":
    main()
