"""The app beside the cheapest possible lesson page, on loopback: one edit, and a class editing, opening and training.

uv run --group bench python -m benchmarks.classroom BASELINE_APP [edit] [load] [open] [train] [turns] [memory]

BASELINE_APP is a Streamlit script with a number input "Value" and a formula that ends in 1001 times that value.
"""

import argparse
import asyncio
import random
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack

import numpy as np
import psutil

from benchmarks.client import Client
from harness import links
from harness.browser import Visitor, chromium
from harness.server import serving

VISITORS, PAUSE = 60, 4
FOLLOW = 0.35  # as in pages/kit/board/web/main.js
FOLLOWED: list[float] = []
BARE = "--server.address=127.0.0.1 --server.headless=true --browser.gatherUsageStats=false --runner.postScriptGC=false"
# Times the page from the key that commits an edit to the frame after the new formula is in place.
STOPWATCH = """wanted => { window.timed = new Promise((done, fail) => addEventListener('keydown', () => {
    const shown = () => [...document.querySelectorAll('annotation')].some(a => a.textContent.includes(wanted))
    if (shown()) fail(Error(`a formula held ${wanted} before the edit`))
    setTimeout(() => fail(Error(`no formula holds ${wanted}`)), 20000)
    const start = performance.now(), watcher = new MutationObserver(() => {
        if (!shown()) return
        watcher.disconnect()
        requestAnimationFrame(() => done(performance.now() - start))
    })
    watcher.observe(document.body, {subtree: true, childList: true, characterData: true})
}, {once: true, capture: true})) }"""


# For each lesson: its address, a box, and for edit n what is typed there and what the formula then holds.
EDITS: dict[str, tuple[str, str, Callable[[int], tuple[str, str]]]] = {
    "NDCG": ("ndcg", "Actual, row 1", lambda n: (f"{1.001 + n / 100:.3f}",) * 2),
    "Splits": ("splits", "Day, row 2", lambda n: (f"{4 - n % 2}", f"h_u = {4 - n % 2},")),
    "Noise": ("noise?case=more", "B, row 1", lambda n: (f"{0.451 + n / 100:.3f}", f"{8 * (0.401 + n / 100):.3f}")),
    "Sampling": ("sampling", "User 1, row 1", lambda n: (f"{100 + n}", f"{100 + n} - 1")),
    "Beyond": ("beyond?case=niche", "Raters, row 6", lambda n: (f"{50 + n}", f"{{{50 + n}}}{{100}}")),
    "Online": ("online", "Likes, row 4", lambda n: (f"{60 + n}", rf"h_{{4}} = {60 + n} \cdot")),
}


def edit(ours: str, baseline: str) -> None:
    with chromium() as browser:
        bare = Visitor(browser, baseline)
        turns = {"baseline": (bare, bare.page.get_by_label("Value"), lambda n: (str(n), f"= {n * 1001}"))}
        for name, (path, label, texts) in EDITS.items():
            lesson = Visitor(browser, f"{ours}/{path}")
            turns[name] = lesson, lesson.box(label), texts
        times = {name: [] for name in turns}
        for n in range(2, 33):
            for name, (visitor, box, texts) in turns.items():
                text, wanted = texts(n)
                box.fill(text)
                visitor.page.wait_for_timeout(300)
                visitor.page.evaluate(STOPWATCH, wanted)
                visitor.page.keyboard.press("Enter")
                times[name].append(visitor.page.evaluate("window.timed"))
                visitor.settle()
                visitor.page.wait_for_timeout(300)
    for name, samples in times.items():
        median = np.median(samples[1:])
        print(f"edit to formula, {name}: median {median:.0f} ms, {median / np.median(times['baseline'][1:]):.2f}x")


async def editor(url: str, page: str, seconds: float, seed: int) -> list[float]:
    rng, times = random.Random(seed), []
    await asyncio.sleep(rng.uniform(0, PAUSE))
    async with Client(url, page) as client:
        await asyncio.sleep(PAUSE)
        for n in range(int(seconds / PAUSE)):
            due = time.perf_counter() + PAUSE
            if page:
                times.append(await client.type(f"{rng.randint(1, 499) / 100 + 0.001:.3f}"))
                await asyncio.sleep(FOLLOW)
                FOLLOWED.append(await client.follow() * 1e3)
            else:
                times.append(await client.set("Value", double_value=n + 2))
            await asyncio.sleep(due - time.perf_counter())
    return times


async def opener(url: str, page: str, seconds: float, seed: int) -> list[float]:
    """A new visit every time, timed from connecting until the whole page has been sent."""
    times = []
    await asyncio.sleep(random.Random(seed).uniform(0, PAUSE))
    for _ in range(int(seconds / PAUSE)):
        began = time.perf_counter()
        async with Client(url, page):
            times.append(time.perf_counter() - began)
        await asyncio.sleep(began + PAUSE - time.perf_counter())
    return times


def query(kind: str, **settings: object) -> str:
    return links.query(**{kind: settings})


async def trainer(url: str, **settings: object) -> float:
    async with Client(url, "train", query("train", **settings)) as client:
        return await client.train()


async def keep_training(url: str) -> None:
    while True:  # a new seed each time, so that no run comes from the cache
        await trainer(url, objective="repaired", split="share", seed=random.randrange(10**6))


async def classroom(url: str, page: str, trainings: int, seconds: float, visitor: Callable = editor) -> list[float]:
    """The milliseconds that each edit or opening took. Any failure raises."""
    background = [asyncio.create_task(keep_training(url)) for _ in range(trainings)]
    times = await asyncio.gather(*(visitor(url, page, seconds, seed) for seed in range(VISITORS)))
    for task in background:
        if task.done():
            task.result()
        task.cancel()
    return (np.concatenate(times) * 1e3).tolist()


async def load(ours: str, baseline: str, visitor: Callable) -> None:
    """Takes turns, so that a slow spell of the machine does not fall on one side only."""
    sides = {"baseline": (baseline, "", 0), "NDCG": (ours, "ndcg", 0), "NDCG with 2 trainings": (ours, "ndcg", 2)}
    for url, page in ((baseline, ""), (ours, "ndcg")):  # a first visit pays for imports
        await editor(url, page, PAUSE, 0)
    rounds = [{name: await classroom(*side, 20, visitor) for name, side in sides.items()} for _ in range(3)]
    noun = "edits" if visitor is editor else "openings"
    pooled = {name: np.concatenate([each[name] for each in rounds]) for name in sides}
    for name, times in pooled.items():
        p95, by_round = np.percentile(times, 95), [round(np.percentile(each[name], 95)) for each in rounds]
        print(
            f"{VISITORS} visitors, {name}: {len(times)} {noun}, none failed, median {np.median(times):.0f} ms, "
            f"p95 {p95:.0f} ms {by_round}, {p95 / np.percentile(pooled['baseline'], 95):.2f}x"
        )
    if visitor is editor:
        print(
            f"the chart, once asked for: median {np.median(FOLLOWED):.0f} ms, p95 {np.percentile(FOLLOWED, 95):.0f} ms"
        )


async def train(ours: str) -> None:
    alone = await trainer(ours, seed=2)
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(ours, "train")) for _ in range(VISITORS)]
        slowest = max(await asyncio.gather(*(client.train() for client in clients)))
    print(f"Train: one visitor {alone:.1f} s, the slowest of {VISITORS} {slowest:.1f} s, {slowest / alone:.2f}x")

    async def compare(seed: int) -> float:
        began = time.perf_counter()
        async with Client(ours, "compare", query("compare", seed=seed)):
            return time.perf_counter() - began

    alone, slowest = await compare(2), max(await asyncio.gather(*(compare(0) for _ in range(VISITORS))))
    print(f"Compare: one visitor {alone:.1f} s, the slowest of {VISITORS} {slowest:.1f} s, {slowest / alone:.2f}x")


async def turns(ours: str) -> None:
    """A default run beside two of 128 factors and 1,000 epochs. Every seed is new, so nothing comes from the cache."""
    for objective, split in (("original", "given"), ("original", "share"), ("repaired", "share")):
        seeds = random.sample(range(100, 10**6), 4)
        alone, long = await trainer(ours, seed=seeds.pop()), {"factors": 128, "epochs": 1_000, "split": split}
        others = [asyncio.create_task(trainer(ours, objective=objective, seed=seeds.pop(), **long)) for _ in range(2)]
        await asyncio.sleep(2)
        beside = await trainer(ours, seed=seeds.pop())
        if not all(task.cancel() for task in others):
            raise RuntimeError("a long run ended first")
        print(f"Train alone {alone:.1f} s; beside two ({objective}, {split}) {beside:.1f} s, {beside / alone:.2f}x")
        await asyncio.sleep(5)


async def memory(ours: str, process: psutil.Process) -> None:
    """A new class of visitors each minute, with two trainings always running."""
    for minute in range(1, 11):
        await classroom(ours, "ndcg", 2, 52)
        print(f"minute {minute}: {process.memory_info().rss >> 20} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline")
    parser.add_argument("parts", nargs="*", default=["edit", "load", "open", "train", "turns", "memory"])
    options = parser.parse_args()
    bare = [sys.executable, "-m", "streamlit", "run", options.baseline, *BARE.split(), "--server.port"]
    with serving() as (ours, process), serving(bare) as (baseline, _):
        asyncio.run(trainer(ours, seed=1))  # compiles the kernels
        if "edit" in options.parts:
            edit(ours, baseline)
        if "load" in options.parts:
            asyncio.run(load(ours, baseline, editor))
        if "open" in options.parts:
            asyncio.run(load(ours, baseline, opener))
        if "train" in options.parts:
            asyncio.run(train(ours))
        if "turns" in options.parts:
            asyncio.run(turns(ours))
        if "memory" in options.parts:
            asyncio.run(memory(ours, psutil.Process(process.pid)))
