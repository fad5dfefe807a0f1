"""Measures how the app bears a class of sixty, beside the cheapest possible lesson page. All of it runs on 127.0.0.1.

    uv run --group bench python -m benchmarks.classroom BASELINE_APP [edit] [load] [open] [train] [turns] [memory]

BASELINE_APP is a Streamlit script with a number input "Value" and a formula that ends in 1001 times that value.

edit    One visitor edits each lesson in Chromium.
load    The class edits a lesson.
open    The class opens a lesson, again and again.
train   The class opens Training on MovieLens at once, and then opens Compare at once.
turns   A short training shares the server with two long ones.
memory  The server's memory, over ten minutes of classes.
"""

import argparse
import asyncio
import random
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import numpy as np
import psutil

from benchmarks.client import Client
from benchmarks.edit import report_edits
from harness.links import query
from harness.server import LAUNCHER, serving

PARTS = ["edit", "load", "open", "train", "turns", "memory"]
VISITORS = 60
PAUSE = 4  # seconds from one of a visitor's requests to the next
CHART_DELAY = 0.35  # seconds after an edit, as the board's JavaScript waits
ROUNDS = 3
ROUND_SECONDS = 20
BASELINE_FLAGS = (
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--browser.gatherUsageStats=false",
    "--runner.postScriptGC=false",
)


@dataclass(frozen=True)
class Target:
    """The page that a class uses."""

    url: str
    page: str = ""  # the baseline has only one
    trainings: int = 0  # how many run on the same server meanwhile


@dataclass
class Waits:
    """The milliseconds that a class has waited."""

    requests: list[float] = field(default_factory=list)  # for each edit or opening
    charts: list[float] = field(default_factory=list)


# What one visitor does, given the target, for how many seconds, their seed, and where to record their waits.
Behaviour = Callable[[Target, float, int, Waits], Awaitable[None]]


async def keep_editing(target: Target, seconds: float, seed: int, waits: Waits) -> None:
    rng = random.Random(seed)
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with Client(target.url, target.page) as client:
        await asyncio.sleep(PAUSE)
        for number in range(int(seconds / PAUSE)):
            next_due = time.perf_counter() + PAUSE
            if target.page:
                rating = rng.randint(1, 499) / 100 + 0.001
                waits.requests.append(1_000 * await client.type_rating(f"{rating:.3f}"))
                await asyncio.sleep(CHART_DELAY)
                waits.charts.append(1_000 * await client.ask_for_chart())
            else:
                waits.requests.append(1_000 * await client.set_widget("Value", double_value=number + 2))
            await asyncio.sleep(next_due - time.perf_counter())


async def keep_opening(target: Target, seconds: float, seed: int, waits: Waits) -> None:
    await asyncio.sleep(random.Random(seed).uniform(0, PAUSE))
    for _ in range(int(seconds / PAUSE)):
        next_due = time.perf_counter() + PAUSE
        waits.requests.append(1_000 * await open_once(target.url, target.page))
        await asyncio.sleep(next_due - time.perf_counter())


async def open_once(url: str, page: str, query_string: str = "") -> float:
    """Start a new visit, and return the seconds from connecting until the whole page has been sent."""
    began = time.perf_counter()
    async with Client(url, page, query_string):
        return time.perf_counter() - began


async def train_once(url: str, **settings: object) -> float:
    """Open Training on the MovieLens sample, and return the seconds until its whole run has been computed and sent."""
    began = time.perf_counter()
    async with Client(url, "train", query(train={"data": "sample"} | settings)) as client:
        await client.compute_run()
    return time.perf_counter() - began


async def keep_training(url: str) -> None:
    while True:  # a new seed each time, so that no run comes from the cache
        await train_once(url, objective="repaired", factors=128, split="share", seed=random.randrange(10**6))


async def run_class(target: Target, behaviour: Behaviour, seconds: float) -> Waits:
    """Let the whole class behave so for this long, and return its waits. Any failure raises."""
    waits = Waits()
    trainings = [asyncio.create_task(keep_training(target.url)) for _ in range(target.trainings)]
    await asyncio.gather(*(behaviour(target, seconds, seed, waits) for seed in range(VISITORS)))
    for training in trainings:
        if training.done():
            training.result()  # raises the error that ended it
        training.cancel()
    return waits


async def report_load(url: str, baseline_url: str, behaviour: Behaviour, noun: str) -> None:
    """Print a class's waits. The targets take turns, so that a slow spell of the machine falls on all of them."""
    targets = {
        "baseline": Target(baseline_url),
        "NDCG": Target(url, "ndcg"),
        "NDCG with 2 trainings": Target(url, "ndcg", trainings=2),
    }
    for name in ("baseline", "NDCG"):  # a first visit pays for imports
        await keep_editing(targets[name], PAUSE, 0, Waits())

    rounds: dict[str, list[list[float]]] = {name: [] for name in targets}
    charts: list[float] = []
    for _ in range(ROUNDS):
        for name, target in targets.items():
            waits = await run_class(target, behaviour, ROUND_SECONDS)
            rounds[name].append(waits.requests)
            charts += waits.charts

    baseline_p95 = np.percentile(np.concatenate(rounds["baseline"]), 95)
    for name in targets:
        times = np.concatenate(rounds[name])
        p95 = np.percentile(times, 95)
        p95_by_round = [round(np.percentile(one_round, 95)) for one_round in rounds[name]]
        print(
            f"{VISITORS} visitors, {name}: {len(times)} {noun}, none failed, median {np.median(times):.0f} ms, "
            f"p95 {p95:.0f} ms {p95_by_round}, {p95 / baseline_p95:.2f}x"
        )
    if charts:
        print(f"the chart, once asked for: median {np.median(charts):.0f} ms, p95 {np.percentile(charts, 95):.0f} ms")


async def report_all_at_once(url: str) -> None:
    """Print how long the slowest of a class waits, beside one visitor alone. Another seed keeps the cache out of it."""
    alone = await train_once(url, seed=2)
    slowest = max(await asyncio.gather(*(train_once(url, seed=0) for _ in range(VISITORS))))
    print(f"Train: one visitor {alone:.1f} s, the slowest of {VISITORS} {slowest:.1f} s, {slowest / alone:.2f}x")

    alone = await open_once(url, "compare", query(compare={"seed": 2}))
    openings = [open_once(url, "compare", query(compare={"seed": 0})) for _ in range(VISITORS)]
    slowest = max(await asyncio.gather(*openings))
    print(f"Compare: one visitor {alone:.1f} s, the slowest of {VISITORS} {slowest:.1f} s, {slowest / alone:.2f}x")


async def report_turns(url: str) -> None:
    """Print how much two long runs delay a default one. Every seed is new, so nothing comes from the cache."""
    for objective, split in (("original", "given"), ("original", "share"), ("repaired", "share")):
        seeds = random.sample(range(100, 10**6), 4)
        alone = await train_once(url, seed=seeds.pop())
        long_settings = {"objective": objective, "split": split, "factors": 128, "epochs": 1_000}
        long_runs = [asyncio.create_task(train_once(url, seed=seeds.pop(), **long_settings)) for _ in range(2)]
        await asyncio.sleep(2)  # until they are under way
        beside = await train_once(url, seed=seeds.pop())
        for run in long_runs:
            if run.done():
                raise RuntimeError("a long run ended first")
            run.cancel()
        print(f"Train alone {alone:.1f} s; beside two ({objective}, {split}) {beside:.1f} s, {beside / alone:.2f}x")
        await asyncio.sleep(5)  # until the server is idle again


async def report_memory(url: str, server: psutil.Process) -> None:
    """Print the server's memory. A new class comes each minute, and two trainings are always running."""
    for minute in range(1, 11):
        await run_class(Target(url, "ndcg", trainings=2), keep_editing, 60 - 2 * PAUSE)  # it takes two pauses to start
        print(f"minute {minute}: {server.memory_info().rss // 2**20} MB")


def baseline_command(script: str) -> list[str]:
    """Return the command that serves the baseline, for `serving` to add a port to."""
    return [sys.executable, "-m", "streamlit", "run", script, *BASELINE_FLAGS, "--server.port"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline")
    parser.add_argument("parts", nargs="*", default=PARTS)
    options = parser.parse_args()
    with serving(LAUNCHER) as (url, process), serving(baseline_command(options.baseline)) as (baseline_url, _):
        asyncio.run(train_once(url, seed=1))  # compiles the kernels
        if "edit" in options.parts:
            report_edits(url, baseline_url)
        if "load" in options.parts:
            asyncio.run(report_load(url, baseline_url, keep_editing, "edits"))
        if "open" in options.parts:
            asyncio.run(report_load(url, baseline_url, keep_opening, "openings"))
        if "train" in options.parts:
            asyncio.run(report_all_at_once(url))
        if "turns" in options.parts:
            asyncio.run(report_turns(url))
        if "memory" in options.parts:
            asyncio.run(report_memory(url, psutil.Process(process.pid)))


if __name__ == "__main__":
    main()
