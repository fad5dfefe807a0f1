"""How long a visitor waits on Compare and Training, and what a million ratings cost, beside another checkout.

uv run --group bench python -m benchmarks.compare OTHER_CHECKOUT [rows] [million] [fresh]
"""

import argparse
import json
import os
import tempfile
import time
import zlib
from base64 import urlsafe_b64encode
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser

from harness import ROOT
from harness.browser import Visitor, chromium
from harness.server import LAUNCHER, serving

FIRST_ROW, LAST_ROW = "Popularity", "xCLiMF, repaired"
HAS_ROW = r"name => [...document.querySelectorAll('tr')].some(row => row.textContent.match(`^${name}\\D*0\\.\\d`))"
CURVE = "document.querySelector('.js-plotly-plot')?.data?.[0]?.y?.length"


def served(checkout: Path, **variables: str) -> AbstractContextManager:
    return serving(LAUNCHER, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)} | variables)


def open_compare(me: Visitor) -> tuple[float, float]:
    """Seconds from the click in the menu to the first row, and to the last."""
    entry, times = me.page.get_by_role("link", name="Compare", exact=True).first, []
    me.page.set_default_timeout(600_000)
    began = time.perf_counter()
    entry.click()
    for row in (FIRST_ROW, LAST_ROW):
        me.page.wait_for_function(HAS_ROW, arg=row)
        times.append(time.perf_counter() - began)
    me.settle()
    return times[0], times[1]


def rows(browser: Browser, checkouts: dict[str, Path]) -> None:
    """Each visit has a new seed, so nothing comes from the cache. The first also pays for the server's imports."""
    with served(checkouts["ours"]) as (ours, _), served(checkouts["other"]) as (other, _):
        time.sleep(30)
        times = {"ours": [], "other": []}
        for seed in range(6):
            for name, url in zip(times, (ours, other)):
                only_seed = urlsafe_b64encode(zlib.compress(json.dumps({"seed": seed}).encode())).decode().rstrip("=")
                me = Visitor(browser, f"{url}/mae?v=2&compare={only_seed}")  # a link that both checkouts can read
                times[name].append(open_compare(me))
                assert me.page.get_by_label("Seed", exact=True).input_value() == str(seed)
                me.page.context.close()
    for name, (first, *rest) in times.items():
        print(
            f"{name}: first and last row after {np.median(rest, axis=0).round(2)} s; first visit {np.round(first, 2)} s"
        )


def generate(users: int, items: int) -> pd.DataFrame:
    """A million ratings, with a long tail of items."""
    rng, chances = np.random.default_rng(0), 1 / (np.arange(items) + 50)
    each = 1_000_000 // users
    item = np.concatenate([rng.choice(items, each, False, chances / chances.sum()) for _ in range(users)])
    return pd.DataFrame(
        {"user": np.repeat(np.arange(users), each), "item": item, "rating": rng.integers(1, 6, len(item))}
    )


def million(browser: Browser, checkouts: dict[str, Path], folder: Path) -> None:
    for shape in ((6_040, 3_700), (10_000, 20_000)):
        generate(*shape).to_csv(folder / "ratings.csv", index=False)
        for name, checkout in checkouts.items():
            with served(checkout) as (url, process):
                me, server = Visitor(browser, f"{url}/data"), psutil.Process(process.pid)
                me.upload("Ratings file", folder / "ratings.csv")
                before = sum(server.cpu_times()[:2])
                open_compare(me)
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = int(status.split("VmHWM:")[1].split()[0]) >> 10
                print(f"{name}, {shape}: {sum(server.cpu_times()[:2]) - before:.1f} CPU s, the server's peak {peak} MB")


def fresh(browser: Browser, checkouts: dict[str, Path], folder: Path) -> None:
    """With no kernel compiled: a lesson at once, and Train half a minute after the start."""
    for attempt in range(3):
        for name, checkout in checkouts.items():
            started = time.perf_counter()
            with served(checkout, NUMBA_CACHE_DIR=str(folder / f"{name}-{attempt}")) as (url, _):
                me = Visitor(browser, f"{url}/ndcg")
                lesson = time.perf_counter() - started
                time.sleep(max(0, 30 - lesson))
                me.go("Training")
                began = time.perf_counter()
                me.page.get_by_role("button", name="Train", exact=True).click()
                me.page.wait_for_function(CURVE)
                drawn = time.perf_counter() - began
                print(f"{name}: first lesson {lesson:.1f} s after the start; Train draws in {drawn:.1f} s")
                me.page.context.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("parts", nargs="*", default=["rows", "million", "fresh"])
    options = parser.parse_args()
    both = {"ours": ROOT, "other": options.other.resolve()}
    with chromium() as launched, tempfile.TemporaryDirectory() as temporary:
        if "rows" in options.parts:
            rows(launched, both)
        for part in (million, fresh):
            if part.__name__ in options.parts:
                part(launched, both, Path(temporary))
