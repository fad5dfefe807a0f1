"""Measures a live room with a hundred students, and how much they slow down a reader who edits a lesson meanwhile.

    uv run --group bench python -m benchmarks.room [answer] [files] [memory] [--port PORT]

answer  The students join, answer a question, and are told the result.
files   The same, but their phones also download the app's static files.
memory  Whether the server frees the rooms that nobody closes.

All of it runs on 127.0.0.1.
"""

import argparse
import asyncio
import multiprocessing
import random
import secrets
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np
import psutil

from benchmarks.client import Client
from harness.browser import PHONE, Visitor, chromium
from harness.server import LAUNCHER, WITHOUT_PROXY, serving, serving_after

STUDENTS = 100
RIGHT_STUDENTS = 25
RIGHT_ANSWER = "1.18"  # the RMSE of that lesson's default table
WRONG_ANSWER = "1.4"
JOINING_SECONDS = 8  # within which all of the students join
THINKING_SECONDS = 2  # within which each then answers
SECONDS_BETWEEN_EDITS = 0.25
ROUNDS = 5

# Where memory is measured, rooms and visits last about a minute instead of hours.
ROOM_SECONDS = 45
VISIT_SECONDS = 60
EXPIRY_SECONDS = 80  # by when both have gone
# A room is too small to show in the server's size. So the server makes a file for each, and removes it when Python
# frees the room.
SHORT_LIVED_ROOMS = f"""
import pathlib, weakref
from recsys_core import limits
from recsys_core.room import rooms

class TrackedRoom(rooms.Room):
    def __init__(self, code, *others):
        super().__init__(code, *others)
        file = pathlib.Path(code + ".room")
        file.touch()
        weakref.finalize(self, file.unlink)

limits.ROOM_HOURS = {ROOM_SECONDS} / 3600
rooms.Room = TrackedRoom
"""


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.perf_counter())


async def ask_question(stack: AsyncExitStack, url: str) -> tuple[Client, str]:
    """Open a room, and send it the question of the lesson on RMSE. Return the lecturer and the room's code."""
    lecturer = await stack.enter_async_context(Client(url, "rmse", "present=1"))
    await lecturer.act("steps", do="press", button="ask")
    await lecturer.act("badge", do="hello", badge=secrets.token_hex(16))
    await lecturer.act("steps", do="press", button="next-send")
    return lecturer, parse_qs(lecturer.view.query)["code"][0]


async def student_answers(stack: AsyncExitStack, url: str, code: str, answer: str) -> tuple[Client, float]:
    """Join at a random moment, think, and answer. Return the student's phone and when they pressed Send."""
    badge = secrets.token_hex(16)
    joins_at = time.perf_counter() + JOINING_SECONDS * random.random()
    await sleep_until(joins_at)
    phone = await stack.enter_async_context(Client(url, "room", f"code={code}"))
    await phone.act("badge", do="hello", badge=badge)
    await sleep_until(joins_at + THINKING_SECONDS * random.random())
    sent_at = time.perf_counter()
    await phone.act("answer-1", do="answer", badge=badge, activity=1, text=answer)
    return phone, sent_at


async def class_answers(stack: AsyncExitStack, url: str, code: str) -> tuple[list[Client], float]:
    """Let every student answer. Return their phones, and when the last answer was sent."""
    answers = [RIGHT_ANSWER] * RIGHT_STUDENTS + [WRONG_ANSWER] * (STUDENTS - RIGHT_STUDENTS)
    students = await asyncio.gather(*(student_answers(stack, url, code, answer) for answer in answers))
    return [phone for phone, _ in students], max(sent_at for _, sent_at in students)


async def watch_projector(lecturer: Client) -> float:
    """Refresh the projector once a second, as a browser does. Return when it shows that everyone has answered."""
    await asyncio.sleep(random.random())
    for _ in range(60):
        next_due = time.perf_counter() + 1
        turnout = await lecturer.refresh("turnout")
        if turnout["done"] == STUDENTS:
            return time.perf_counter()
        await sleep_until(next_due)
    raise RuntimeError("an answer was lost")


async def lecture(url: str) -> dict[str, float]:
    """Ask a question, collect the answers, reveal the result and close the room. Return the seconds of each stage."""
    async with AsyncExitStack() as stack:
        lecturer, code = await ask_question(stack, url)
        asked_at = time.perf_counter()
        projector = asyncio.create_task(watch_projector(lecturer))
        phones, last_sent_at = await class_answers(stack, url, code)
        all_shown_at = await projector

        revealed_at = time.perf_counter()
        await asyncio.gather(
            lecturer.act("steps", do="press", button="next-reveal"), *(phone.wait_for_run() for phone in phones)
        )
        all_told_at = time.perf_counter()
        for client in (lecturer, *phones):
            counts = [count for _, count, _ in client.view.parts["tally"]["groups"]]
            if counts != [RIGHT_STUDENTS, STUDENTS - RIGHT_STUDENTS]:
                raise RuntimeError("an answer was lost")
        await lecturer.act("steps", do="press", button="close")
        await lecturer.act("steps", do="press", button="end")
    return {
        "last answer sent": last_sent_at - asked_at,
        "then on the projector": all_shown_at - last_sent_at,
        "last verdict": all_told_at - revealed_at,
    }


def edit_lesson(url: str) -> list[float]:
    """Edit a lesson for as long as a class takes to answer, and return the milliseconds that each edit takes."""

    async def edits() -> list[float]:
        times = []
        async with Client(url, "ndcg") as reader:
            end = time.perf_counter() + JOINING_SECONDS + THINKING_SECONDS
            while time.perf_counter() < end:
                rating = random.randint(1, 4000) * 0.001 + 0.0001
                times.append(1_000 * await reader.type_rating(f"{rating:.4f}"))
                await asyncio.sleep(SECONDS_BETWEEN_EDITS)
        return times

    return asyncio.run(edits())


def static_files(url: str) -> list[str]:
    """Return the address of each file that a phone downloads on its first visit."""
    with chromium() as browser:
        phone = Visitor(browser, f"{url}/room", **PHONE)
        phone.box("Room code").wait_for()
        return [address for address in phone.requests if "/static/" in address or "/component/" in address]


def download_for_every_phone(files: list[str]) -> None:
    """Download the files once for each student, spread over the time in which the students join."""
    began = time.perf_counter()

    def download(student: int) -> int:
        joins_at = began + JOINING_SECONDS * student / STUDENTS
        time.sleep(max(0, joins_at - time.perf_counter()))
        size = 0
        for address in files:
            request = urllib.request.Request(address, headers={"Accept-Encoding": "gzip"})
            size += len(WITHOUT_PROXY.open(request, timeout=120).read())
        return size

    with ThreadPoolExecutor(STUDENTS) as pool:
        sizes = list(pool.map(download, range(STUDENTS)))
    print(f"  {len(files)} files and {sizes[0] / 1e6:.1f} MB a phone, in {time.perf_counter() - began:.1f} s")


def report_lectures(url: str, with_files: bool) -> None:
    """Print the waits. Quiet spells and lectures take turns, so that a slow spell of the machine falls on both."""
    print(f"{STUDENTS} students, who also download the page:" if with_files else f"{STUDENTS} students:")
    files = static_files(url) if with_files else []
    asyncio.run(lecture(url))  # a first visit pays for imports
    lectures = []
    quiet_edits = []
    busy_edits = []
    # The reader and the downloads have a process each, so that the students' work here does not delay them.
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.map(edit_lesson, [url, url])  # warms both up
        for _ in range(ROUNDS):
            quiet_edits.append(pool.apply(edit_lesson, [url]))
            editing = pool.apply_async(edit_lesson, [url])
            downloading = pool.apply_async(download_for_every_phone, [files]) if with_files else None
            lectures.append(asyncio.run(lecture(url)))
            busy_edits.append(editing.get())
            if downloading:
                downloading.get()

    for stage in lectures[0]:
        seconds = [stages[stage] for stages in lectures]
        print(f"{stage}: median {np.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    quiet_p95 = np.percentile(np.concatenate(quiet_edits), 95)
    busy_p95 = np.percentile(np.concatenate(busy_edits), 95)
    ratios = [np.percentile(busy, 95) / np.percentile(quiet, 95) for quiet, busy in zip(quiet_edits, busy_edits)]
    print(f"none lost. A lesson's p95: quiet {quiet_p95:.0f} ms, beside them {busy_p95:.0f} ms")
    print(f"{busy_p95 / quiet_p95:.2f}x, by round {np.round(ratios, 1)}")


def memory_in_use(server: psutil.Process, folder: Path) -> str:
    rooms = len(list(folder.glob("*.room")))
    return f"{server.memory_info().rss // 2**20} MB with {rooms} rooms in memory"


async def abandon_rooms(url: str, server: psutil.Process, folder: Path) -> None:
    """Fill three rooms, print the memory, and disconnect without closing them."""
    async with AsyncExitStack() as stack:
        for _ in range(3):
            _, code = await ask_question(stack, url)
            await class_answers(stack, url, code)
        print(f"in use: {memory_in_use(server, folder)}")


def report_memory(folder: Path) -> None:
    with serving_after(SHORT_LIVED_ROOMS, folder, f"--server.disconnectedSessionTTL={VISIT_SECONDS}") as (url, process):
        server = psutil.Process(process.pid)
        asyncio.run(lecture(url))  # a first visit pays for imports
        time.sleep(EXPIRY_SECONDS)
        print(f"before: {memory_in_use(server, folder)}")
        for _ in range(ROUNDS):
            asyncio.run(abandon_rooms(url, server, folder))
            time.sleep(EXPIRY_SECONDS)
            print(f"expired: {memory_in_use(server, folder)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["answer", "files", "memory"])
    parser.add_argument("--port", type=int, help="of a copy or a proxy that already listens on 127.0.0.1")
    options = parser.parse_args()
    for part in ("answer", "files"):
        if part not in options.parts:
            continue
        with_files = part == "files"
        if options.port:
            report_lectures(f"http://127.0.0.1:{options.port}", with_files)
        else:
            with serving(LAUNCHER) as (url, _):
                report_lectures(url, with_files)
    if "memory" in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            report_memory(Path(folder))


if __name__ == "__main__":
    main()
