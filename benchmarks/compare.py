"""Measures how long a visitor waits on Compare and Training, beside another checkout of this project.

    uv run --group bench python -m benchmarks.compare OTHER_CHECKOUT [rows] [million] [fresh]

rows     The time to Compare's first and last row, on the sample.
million  The server's CPU time and memory for Compare on a million ratings.
fresh    The first lesson and the first training curve, on a server that has compiled nothing yet.
"""

import argparse
import os
import re
import tempfile
import time
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser

from harness import ROOT
from harness.browser import Visitor, chromium
from harness.links import link
from harness.server import LAUNCHER, Server, serving

FIRST_MODEL = "Popularity"
LAST_MODEL = "xCLiMF, repaired"
OLD_LINK_FORMAT = 2  # which an older checkout can read too
WARM_UP_SECONDS = 30  # that a new server gets to compile its kernels in the background
# Two conditions to wait for in the browser: a row with this model's name and a score, and a chart with a curve.
HAS_ROW = r"name => [...document.querySelectorAll('tr')].some(row => row.textContent.match(`^${name}\\D*0\\.\\d`))"
HAS_CURVE = "document.querySelector('.js-plotly-plot')?.data?.[0]?.y?.length"

Checkouts = dict[str, Path]  # "ours" and "other"


def serve(checkout: Path, **environment: str) -> AbstractContextManager[Server]:
    """Run the app of this checkout, with these further environment variables."""
    return serving(LAUNCHER, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)} | environment)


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


def report_rows(browser: Browser, checkouts: Checkouts) -> None:
    """Print the waits for Compare's rows. Each visit has a new seed, so nothing comes from the cache."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in checkouts}
    with serve(checkouts["ours"]) as (our_url, _), serve(checkouts["other"]) as (other_url, _):
        time.sleep(WARM_UP_SECONDS)
        for seed in range(6):
            path = link("mae", OLD_LINK_FORMAT, compare={"seed": seed})
            for name, url in (("ours", our_url), ("other", other_url)):
                visitor = Visitor(browser, f"{url}/{path}")
                times[name].append(open_compare(visitor))
                if visitor.page.get_by_label("Seed", exact=True).input_value() != str(seed):
                    raise RuntimeError(f"{checkouts[name]} could not read the link")
                visitor.page.context.close()
    for name, visits in times.items():
        first_visit = np.round(visits[0], 2)  # which also pays for the server's imports
        later_visits = np.median(visits[1:], axis=0).round(2)
        print(f"{name}: first and last row after {later_visits} s; first visit {first_visit} s")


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


def report_million(browser: Browser, checkouts: Checkouts, folder: Path) -> None:
    path = folder / "ratings.csv"
    for users, items in ((6_040, 3_700), (10_000, 20_000)):
        million_ratings(users, items).to_csv(path, index=False)
        for name, checkout in checkouts.items():
            with serve(checkout) as (url, server):
                visitor = Visitor(browser, f"{url}/data")
                visitor.upload("Ratings file", path)
                before = cpu_seconds(server.pid)
                open_compare(visitor)
                spent = cpu_seconds(server.pid) - before
                peak = peak_megabytes(server.pid)
                print(f"{name}, ({users}, {items}): {spent:.1f} CPU s, the server's peak {peak} MB")


def report_fresh(browser: Browser, checkouts: Checkouts, folder: Path) -> None:
    """Start with no kernel compiled. Time a lesson that is opened at once, and Train half a minute after the start."""
    for attempt in range(3):
        for name, checkout in checkouts.items():
            empty_cache = folder / f"{name}-{attempt}"
            started = time.perf_counter()
            with serve(checkout, NUMBA_CACHE_DIR=str(empty_cache)) as (url, _):
                visitor = Visitor(browser, f"{url}/ndcg")
                to_lesson = time.perf_counter() - started
                time.sleep(max(0, WARM_UP_SECONDS - to_lesson))
                visitor.go("Training")
                pressed = time.perf_counter()
                visitor.page.get_by_role("button", name="Train", exact=True).click()
                visitor.page.wait_for_function(HAS_CURVE)
                to_curve = time.perf_counter() - pressed
                print(f"{name}: first lesson {to_lesson:.1f} s after the start; Train draws in {to_curve:.1f} s")
                visitor.page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=Path)
    parser.add_argument("parts", nargs="*", default=["rows", "million", "fresh"])
    options = parser.parse_args()
    checkouts = {"ours": ROOT, "other": options.other.resolve()}
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        if "rows" in options.parts:
            report_rows(browser, checkouts)
        if "million" in options.parts:
            report_million(browser, checkouts, Path(folder))
        if "fresh" in options.parts:
            report_fresh(browser, checkouts, Path(folder))


if __name__ == "__main__":
    main()
