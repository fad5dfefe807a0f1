"""Measures the page Training as visitors meet it. All of it runs on 127.0.0.1.

    uv run --group bench python -m benchmarks.training BASELINE_APP [frames] [edit] [class] [fresh]

frames  How many pictures a second Chromium draws while a run plays, and how many different epochs.
edit    From Enter in the small matrix to the new run on screen, beside an edit of the baseline page.
class   A lesson's edits, while sixty visitors play runs, beside the same edits on a quiet server.
fresh   The first Train on a server that has compiled nothing yet, from each of the two commands that start the app.

classroom.py says what BASELINE_APP is.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ProcessPoolExecutor

import numpy as np
from playwright.sync_api import Browser

from benchmarks import edit
from benchmarks.classroom import CHART_DELAY, PAUSE, VISITORS, baseline_command
from benchmarks.client import Client
from harness.browser import Visitor, chromium
from harness.links import link, query
from harness.server import LAUNCHER, SERVER_ALONE, serving

PARTS = ["frames", "edit", "class", "fresh"]
ROUNDS = 3
ROUND_SECONDS = 20
EDITS_A_SECOND = 4  # by the one reader of the lesson

# Counts the browser's frames in which the run has moved on, and the different epochs that they show, until it ends.
COUNT_FRAMES = """() => new Promise(done => {
    const cursor = document.querySelector('.loss .cursor'), counter = document.querySelector('.counter b')
    const positions = new Set(), epochs = new Set(), began = performance.now()
    document.querySelector('[data-do=next-play]').click()
    function look() {
        positions.add(cursor.style.left)
        epochs.add(counter.textContent)
        const seconds = (performance.now() - began) / 1000
        if (document.querySelector('[data-playing]')) requestAnimationFrame(look)
        else done([positions.size / seconds, epochs.size / seconds])
    }
    requestAnimationFrame(look)
})"""
# Starts at the next key press, and stops at the first frame after the loss curve has changed.
STOPWATCH = """() => {
    const curve = () => document.querySelector('.loss .ahead').getAttribute('points')
    const before = curve()
    window.timed = new Promise(done => addEventListener('keydown', () => {
        const began = performance.now()
        const watcher = new MutationObserver(() => {
            if (curve() === before) return
            watcher.disconnect()
            requestAnimationFrame(() => done(performance.now() - began))
        })
        watcher.observe(document.querySelector('.loss'), {subtree: true, childList: true})
    }, {once: true, capture: true}))
}"""
HAS_MOVED = "parseInt(document.querySelector('.counter b')?.textContent) > 0"


def report_frames(browser: Browser, url: str) -> None:
    runs: dict[str, dict[str, object]] = {
        "small matrix": {},
        "1,000 epochs": {"epochs": 1_000},
        "sample": {"data": "sample"},
    }
    for name, settings in runs.items():
        visitor = Visitor(browser, f"{url}/{link('train', train=settings)}")
        pictures, epochs = np.median([visitor.page.evaluate(COUNT_FRAMES) for _ in range(ROUNDS)], axis=0)
        print(f"playback, {name}: {pictures:.0f} pictures a second, with {epochs:.0f} different epochs a second")
        visitor.page.context.close()


def time_edit(visitor: Visitor, rating: str) -> float:
    """Type a rating into the small matrix, and return the milliseconds from Enter until its run is drawn."""
    visitor.box("Ann's rating of Alien").fill(rating)
    visitor.page.wait_for_timeout(edit.REST_MS)
    visitor.page.evaluate(STOPWATCH)
    visitor.page.keyboard.press("Enter")
    milliseconds: float = visitor.page.evaluate("window.timed")
    visitor.settle()
    visitor.page.wait_for_timeout(edit.REST_MS)
    return milliseconds


def report_edit(browser: Browser, url: str, baseline_url: str) -> None:
    """Print the medians. The two pages take turns, so that a slow spell of the machine falls on both."""
    baseline = Visitor(browser, baseline_url)
    box = baseline.page.get_by_label(edit.BASELINE.box)
    trainer = Visitor(browser, f"{url}/{link('train', train={'epoch': 120})}")
    ours = []
    theirs = []
    for n in edit.EDIT_NUMBERS:
        theirs.append(edit.time_edit(baseline, box, edit.BASELINE.typed(n), edit.BASELINE.latex(n)))
        ours.append(time_edit(trainer, f"{1 + n / 10:g}"))
    median, baseline_median = np.median([ours[1:], theirs[1:]], axis=1)  # the first edit only warms up
    print(f"edit to new run: {median:.0f} ms, {median / baseline_median:.2f}x the baseline's {baseline_median:.0f} ms")


# A class of sixty.


async def play_to_end(client: Client) -> None:
    """Do what a browser does while it plays a whole run: fetch its epochs, and report the last one."""
    began = time.perf_counter()
    recording = await client.compute_run(is_playing=True)
    await asyncio.sleep(began + recording["last"] / recording["epochsASecond"] - time.perf_counter())
    await client.act("playback", do="look", epoch=recording["last"], has=client.view.parts["playback"]["key"])
    client.view.parts["playback"]["recording"] = recording  # which the browser keeps
    await asyncio.sleep(CHART_DELAY)
    await client.ask_for_chart()  # the tabs follow, as a lesson's chart does


async def play_sample(client: Client) -> None:
    """Switch to the MovieLens sample, unless it is chosen already, and play its run."""
    if "rated" not in client.view.parts["playback"]["recording"]:
        await client.act("settings", do="set", field="data", text="sample")
    await play_to_end(client)


async def edit_and_play(client: Client) -> None:
    await client.act("ratings", do="cell", row="0", column=1, text=f"{random.uniform(1, 5):.2f}")
    await play_to_end(client)


def lesson_edits(url: str) -> list[float]:
    """Edit a lesson for one round, and return the milliseconds that each edit took."""

    async def keep_editing() -> list[float]:
        waits = []
        async with Client(url, "ndcg") as reader:
            for _ in range(ROUND_SECONDS * EDITS_A_SECOND):
                waits.append(1_000 * await reader.type_rating(f"{random.randint(1, 499) / 100 + 0.001:.3f}"))
                await asyncio.sleep(1 / EDITS_A_SECOND)
        return waits

    return asyncio.run(keep_editing())


async def beside_class(url: str, reader: Executor, behaviour: Callable[[Client], Awaitable[None]]) -> list[float]:
    """Return a lesson's waits while sixty visitors behave so again and again. They have all opened the page before."""
    seed = random.randrange(10**6)  # so that the run is not in the server's cache
    clients = [await Client(url, "train", query(train={"seed": seed})).__aenter__() for _ in range(VISITORS)]

    async def repeat(client: Client) -> None:
        await asyncio.sleep(random.uniform(0, PAUSE))
        while True:
            await behaviour(client)

    visitors = [asyncio.create_task(repeat(client)) for client in clients]
    waits = await asyncio.wrap_future(reader.submit(lesson_edits, url))
    for visitor, client in zip(visitors, clients):
        if visitor.done():
            visitor.result()  # raises the error that ended it
        visitor.cancel()
        await client.__aexit__()
    return waits


async def report_class(url: str) -> None:
    """Print the ratios of p95, round by round. Quiet rounds and busy rounds take turns."""
    behaviours = {"play the small matrix": play_to_end, "play the sample": play_sample, "edit and play": edit_and_play}
    # The lesson's reader has a process of their own. Otherwise their clock would also count the class's own work.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as reader:
        for name, behaviour in behaviours.items():
            quiet = []
            busy = []
            for _ in range(ROUNDS):
                quiet.append(np.percentile(reader.submit(lesson_edits, url).result(), 95))
                busy.append(np.percentile(await beside_class(url, reader, behaviour), 95))
            ratios = np.sort(np.divide(busy, quiet)).round(2)
            print(f"{VISITORS} {name}: p95 {np.median(busy):.0f} ms, quiet {np.median(quiet):.0f} ms, ratios {ratios}")


def report_fresh(browser: Browser) -> None:
    """Open Training as soon as the server answers, and press Train as soon as it is there."""
    for name, command in {"recsys-lab": LAUNCHER, "streamlit run": SERVER_ALONE}.items():
        waits = []
        for _ in range(ROUNDS):
            with (
                tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty_cache,
                serving(command, env=os.environ | {"NUMBA_CACHE_DIR": empty_cache}) as (url, _),
                browser.new_context() as profile,
            ):
                page = profile.new_page()
                opened = time.perf_counter()
                page.goto(f"{url}/train")
                button = page.get_by_role("button", name="Train", exact=True)
                button.wait_for(timeout=120_000)
                pressed = time.perf_counter()
                button.click()
                page.wait_for_function(HAS_MOVED)
                waits.append((pressed - opened, time.perf_counter() - pressed))
        to_page, to_first_epoch = np.median(waits, axis=0)
        print(f"{name}: the page after {to_page:.1f} s, and the first epoch {to_first_epoch:.2f} s after Train")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline")
    parser.add_argument("parts", nargs="*", default=PARTS)
    options = parser.parse_args()
    with serving() as (url, _), serving(baseline_command(options.baseline)) as (baseline_url, _):
        with chromium() as browser:
            Visitor(browser, f"{url}/{link('train', train={'data': 'sample'})}").page.context.close()  # to warm up
            if "frames" in options.parts:
                report_frames(browser, url)
            if "edit" in options.parts:
                report_edit(browser, url, baseline_url)
            if "fresh" in options.parts:
                report_fresh(browser)
        if "class" in options.parts:
            asyncio.run(report_class(url))


if __name__ == "__main__":
    main()
