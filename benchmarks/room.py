"""A hundred students join a room and answer, beside a reader who edits a lesson. All on loopback.

uv run --group bench python -m benchmarks.room [answer] [files] [memory] [--port PORT]
"""

import argparse
import asyncio
import itertools
import multiprocessing
import random
import secrets
import tempfile
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np
import psutil

from benchmarks.client import Client
from harness.browser import PHONE, Visitor, chromium
from harness.server import serving, serving_after

STUDENTS, JOINING, THINKING, ROUNDS = 100, 8, 2, 5  # they join within 8 s, and each answers within 2 s more
EDIT_EVERY = 0.25
LIFETIME = 45  # of a room, in seconds, where memory is measured
# A room is too small to show in the server's size. So each has a file, which goes when Python frees the room.
SHORT_LIVED = f"""
import pathlib, weakref
from recsys_core import limits
from recsys_core.room import rooms
limits.ROOM_HOURS = {LIFETIME} / 3600
class Room(rooms.Room):
    def __init__(self, code, *others):
        super().__init__(code, *others)
        (file := pathlib.Path(code + ".room")).touch()
        weakref.finalize(self, file.unlink)
rooms.Room = Room
"""


async def ask(stack: AsyncExitStack, url: str) -> tuple[Client, str]:
    lecturer = await stack.enter_async_context(Client(url, "rmse", "present=1"))
    await lecturer.act("steps", do="ask")
    await lecturer.act("badge", do="hello", row=secrets.token_hex(16))
    return lecturer, parse_qs(lecturer.query)["code"][0]


async def student(stack: AsyncExitStack, url: str, code: str, number: int, began: float) -> tuple[Client, float]:
    """Returns when they pressed Send."""
    badge, joins = secrets.token_hex(16), began + JOINING * random.random()
    await asyncio.sleep(joins - time.perf_counter())
    phone = await stack.enter_async_context(Client(url, "room", f"code={code}"))
    await phone.act("badge", do="hello", row=badge)
    await asyncio.sleep(joins + THINKING * random.random() - time.perf_counter())
    sent = time.perf_counter()
    await phone.act("answer-1", do="answer", row=badge, column=1, text="1.4" if number % 4 else "1.18")
    return phone, sent


async def watch(lecturer: Client) -> float:
    """When the projector, which asks once a second, shows the last answer."""
    await asyncio.sleep(random.random())
    for _ in range(60):
        due = time.perf_counter() + 1
        if (await lecturer.refresh("turnout"))["done"] == STUDENTS:
            return time.perf_counter()
        await asyncio.sleep(due - time.perf_counter())
    raise RuntimeError("an answer was lost")


async def lecture(url: str) -> dict[str, float]:
    async with AsyncExitStack() as stack:
        (lecturer, code), began = await ask(stack, url), time.perf_counter()
        shown, *joined = await asyncio.gather(
            watch(lecturer), *(student(stack, url, code, number, began) for number in range(STUDENTS))
        )
        last, revealed = max(sent for _, sent in joined), time.perf_counter()
        await asyncio.gather(lecturer.act("steps", do="next-reveal"), *(phone.woken() for phone, _ in joined))
        told = time.perf_counter() - revealed
        for each in (lecturer, *(phone for phone, _ in joined)):
            if [count for _, count, _ in each.boards["tally"][2]["groups"]] != [STUDENTS // 4, STUDENTS * 3 // 4]:
                raise RuntimeError("an answer was lost")
        await lecturer.act("steps", do="close")
        await lecturer.act("steps", do="end")
    return {"last answer sent": last - began, "then on the projector": shown - last, "last verdict": told}


def read(url: str) -> list[float]:
    """The milliseconds that each edit takes, for as long as a class takes to answer. It has a process of its own."""

    async def edits() -> list[float]:
        times = []
        async with Client(url, "ndcg") as reader:
            end = time.perf_counter() + JOINING + THINKING
            while time.perf_counter() < end:
                times.append(await reader.type(f"{random.randint(1, 4000) * 0.001 + 0.0001:.4f}") * 1e3)
                await asyncio.sleep(EDIT_EVERY)
        return times

    return asyncio.run(edits())


def fetch(files: list[str]) -> int:
    """What a hundred phones download if none has seen the app before."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def one_phone(number: int) -> int:
        time.sleep(max(0, began + JOINING * number / STUDENTS - time.perf_counter()))
        requests = (urllib.request.Request(file, headers={"Accept-Encoding": "gzip"}) for file in files)
        return sum(len(direct.open(request, timeout=120).read()) for request in requests)

    began = time.perf_counter()
    with ThreadPoolExecutor(STUDENTS) as pool:
        sizes = list(pool.map(one_phone, range(STUDENTS)))
    print(f"  {len(files)} files and {sizes[0] / 1e6:.1f} MB a phone, in {time.perf_counter() - began:.1f} s")
    return sum(sizes)


def first_visit(url: str) -> list[str]:
    with chromium() as browser:
        phone = Visitor(browser, f"{url}/room", **PHONE)
        phone.box("Room code").wait_for()
        return [each for each in phone.requests if "/static/" in each or "/component/" in each]


def answer(url: str, files: list[str]) -> None:
    """Quiet and busy take turns, so that a slow spell of the machine does not fall on one side only."""
    quiet, busy, runs = [], [], []
    asyncio.run(lecture(url))  # a first visit pays for imports
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.map(read, [url] * 2)
        for _ in range(ROUNDS):
            quiet.append(pool.apply(read, [url]))
            reading, fetching = pool.apply_async(read, [url]), pool.apply_async(fetch, [files]) if files else None
            runs.append(asyncio.run(lecture(url)))
            busy.append(reading.get())
            if fetching:
                fetching.get()
    for name in runs[0]:
        print(
            f"{name}: median {np.median([run[name] for run in runs]):.2f} s, worst {max(r[name] for r in runs):.2f} s"
        )
    p95s = [np.percentile(list(itertools.chain(*each)), 95) for each in (quiet, busy)]
    by_round = [f"{np.percentile(b, 95) / np.percentile(q, 95):.1f}" for q, b in zip(quiet, busy)]
    print(f"none lost. A lesson's p95: quiet {p95s[0]:.0f} ms, beside them {p95s[1]:.0f} ms")
    print(f"{p95s[1] / p95s[0]:.2f}x, by round {by_round}")


async def abandon(url: str, measure: Callable[[], str]) -> str:
    """Three classes answer, are measured, and leave. Nobody closes their rooms."""
    async with AsyncExitStack() as stack:
        for _ in range(3):
            (_, code), began = await ask(stack, url), time.perf_counter()
            await asyncio.gather(*(student(stack, url, code, number, began) for number in range(STUDENTS)))
        return measure()


def memory() -> None:
    """With rooms and visits that last under a minute, instead of hours."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving_after(SHORT_LIVED, folder, "--server.disconnectedSessionTTL=60") as (url, process),
    ):

        def measure() -> str:
            rooms = len(list(Path(folder).glob("*.room")))
            return f"{psutil.Process(process.pid).memory_info().rss >> 20} MB with {rooms} rooms in memory"

        asyncio.run(lecture(url))  # a first visit pays for imports
        for _ in range(ROUNDS):
            time.sleep(LIFETIME + 35)
            print(f"expired: {measure()}. In use: {asyncio.run(abandon(url, measure))}")
        time.sleep(LIFETIME + 35)
        print(f"expired: {measure()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["answer", "files", "memory"])
    parser.add_argument("--port", type=int, help="of a copy or a proxy that already listens on 127.0.0.1")
    options = parser.parse_args()
    wanted = options.parts
    for part in (each for each in ("answer", "files") if each in wanted):
        with nullcontext((f"http://127.0.0.1:{options.port}", None)) if options.port else serving() as (url, _):
            print(f"{STUDENTS} students{', who also download the page' * (part == 'files')}:")
            answer(url, first_visit(url) if part == "files" else [])
    if "memory" in wanted:
        memory()
