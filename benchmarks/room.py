"""Measures a full live room, and how much it slows down a reader who edits a lesson meanwhile.

    uv run --group bench python -m benchmarks.room [answer] [burst] [rate]

answer  300 students fetch /join for the first time, join over 7 seconds, and each answer within 2 more.
burst   The same, but all of them start in the same instant and answer at once.
rate    They fetch the page and join in the same way as for `answer`, rate 12 films each, and get their results.

All of it runs on 127.0.0.1, with no proxy. Each figure is the middle one of three runs.
"""

import argparse
import asyncio
import multiprocessing
import random
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from statistics import median
from urllib.parse import urlsplit

import numpy as np

from benchmarks.client import Client, ask_question
from harness.browser import PHONE, Student, chromium
from harness.phone import Phone
from harness.server import LAUNCHER, serving
from pages.kit.server.start import allow_many_connections
from pages.topics.room.turnout import REFRESH_SECONDS
from recsys_core import limits

STUDENTS = limits.ROOM_MEMBERS
RIGHT_STUDENTS = 75
RIGHT_ANSWER = "1.18"  # the RMSE of that lesson's default table
WRONG_ANSWER = "1.4"
FILMS = 12
CONNECTIONS = 6  # on which a browser fetches a page's scripts
EDITING_SECONDS = 9
SECONDS_BETWEEN_EDITS = 0.1
RUNS = 3


@dataclass(frozen=True)
class Lecture:
    url: str
    files: list[str]  # the path of the page, and then those of its scripts
    joining_seconds: float  # within which all of the students open the page
    thinking_seconds: float  # within which each then answers, or gives each rating


# The students.


def files_of_first_visit(url: str) -> list[str]:
    """Return the path of each file that Chromium fetches for /join."""
    with chromium() as browser:
        return [urlsplit(address).path for address in Student(browser, f"{url}/join", **PHONE).requests]


async def fetch(url: str, paths: list[str]) -> None:
    """Download the files, one after another on one new connection."""
    server = urlsplit(url)
    reader, writer = await asyncio.open_connection(server.hostname, server.port)
    for path in paths:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: {server.netloc}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path} was not served")
        length = head.partition(b"content-length: ")[2].split()[0]
        await reader.readexactly(int(length))
    writer.close()


async def arrive(stack: AsyncExitStack, lecture: Lecture, code: str) -> Phone:
    """At a random moment, fetch the page and its scripts with an empty cache, and join the room."""
    await asyncio.sleep(lecture.joining_seconds * random.random())
    page, *scripts = lecture.files
    await fetch(lecture.url, [page])
    await asyncio.gather(*(fetch(lecture.url, scripts[first::CONNECTIONS]) for first in range(CONNECTIONS)))
    return await stack.enter_async_context(Phone(lecture.url, code))


async def answer(stack: AsyncExitStack, lecture: Lecture, code: str, text: str) -> tuple[Phone, float]:
    """Join, think, and answer. Once the answer is confirmed, return the phone and when it sent the answer."""
    phone = await arrive(stack, lecture, code)
    await asyncio.sleep(lecture.thinking_seconds * random.random())
    sent_at = time.perf_counter()
    await phone.act(do="answer", activity=1, text=text)
    return phone, sent_at


async def rate(stack: AsyncExitStack, lecture: Lecture, code: str) -> tuple[Phone, list[float]]:
    """Join, and rate every film. Return the phone, and the seconds until each rating was confirmed."""
    phone = await arrive(stack, lecture, code)
    waits = []
    for film in range(FILMS):
        await asyncio.sleep(lecture.thinking_seconds * random.random())
        sent_at = time.perf_counter()
        await phone.act(do="rate", activity=1, item=film, stars=random.randint(1, 5))
        waits.append(time.perf_counter() - sent_at)
    return phone, waits


# The lecturer.


async def watch_projector(lecturer: Client, until: Callable[[], bool]) -> float:
    """Refresh the projector as often as a browser does. Return the time at which `until` has become true."""
    await asyncio.sleep(REFRESH_SECONDS * random.random())
    async with asyncio.timeout(120):  # or else an answer was lost
        while True:
            next_due = time.perf_counter() + REFRESH_SECONDS
            await lecturer.refresh("turnout")
            if until():
                return time.perf_counter()
            await asyncio.sleep(next_due - time.perf_counter())


async def press_and_wait(lecturer: Client, button: str, phones: list[Phone], part: str) -> float:
    """Press a button on the projector, and return the seconds until every phone shows the part of this name."""
    pressed_at = time.perf_counter()
    await asyncio.gather(lecturer.act("steps", do="press", button=button), *(phone.wait_for(part) for phone in phones))
    return time.perf_counter() - pressed_at


async def close_room(lecturer: Client) -> None:
    await lecturer.act("steps", do="press", button="close")
    await lecturer.act("steps", do="press", button="end")


async def poll(lecture: Lecture) -> dict[str, float]:
    """Ask a question, collect the answers, reveal the result and close the room. Return the seconds of each stage."""
    async with AsyncExitStack() as stack:
        lecturer = await ask_question(stack, lecture.url)
        asked_at = time.perf_counter()
        watching = watch_projector(lecturer, until=lambda: lecturer.view.parts["turnout"]["done"] == STUDENTS)
        projector = asyncio.create_task(watching)
        texts = [RIGHT_ANSWER] * RIGHT_STUDENTS + [WRONG_ANSWER] * (STUDENTS - RIGHT_STUDENTS)
        students = await asyncio.gather(*(answer(stack, lecture, lecturer.view.room_code, text) for text in texts))
        confirmed_at = time.perf_counter()
        shown_at = await projector

        phones = [phone for phone, _ in students]
        telling = await press_and_wait(lecturer, "next-reveal", phones, "tally")
        for parts in (lecturer.view.parts, *(phone.parts for phone in phones)):
            if [count for _, count, _ in parts["tally"]["groups"]] != [RIGHT_STUDENTS, STUDENTS - RIGHT_STUDENTS]:
                raise RuntimeError("an answer was lost")
        await close_room(lecturer)
    return {
        "seconds until the last answer is confirmed": confirmed_at - asked_at,
        "seconds from sending it to the projector": shown_at - max(sent_at for _, sent_at in students),
        "seconds from Reveal to the last phone": telling,
    }


async def survey(lecture: Lecture) -> dict[str, float]:
    """Collect ratings, send the results and close the room. Return the seconds of each stage."""
    async with AsyncExitStack() as stack:
        lecturer = await stack.enter_async_context(Client(lecture.url, "room"))
        await lecturer.act("badge", do="hello", badge=secrets.token_hex(16))
        await lecturer.act("open", do="press", button="open")
        await lecturer.act("steps", do="press", button="pick")
        await lecturer.act("steps", do="press", button="next-start")

        def has_every_rating() -> bool:
            lines = lecturer.view.parts["matrix"]["lines"]
            return int(np.count_nonzero([line["stars"] for line in lines])) == STUDENTS * FILMS

        projector = asyncio.create_task(watch_projector(lecturer, until=has_every_rating))
        students = await asyncio.gather(*(rate(stack, lecture, lecturer.view.room_code) for _ in range(STUDENTS)))
        await projector
        telling = await press_and_wait(lecturer, "next-results", [phone for phone, _ in students], "scores")
        await close_room(lecturer)
    return {
        "seconds until a rating is confirmed, p95": float(np.percentile([waits for _, waits in students], 95)),
        "seconds from Show results to the last phone": telling,
    }


# The reader of a lesson.


def edit_lesson(url: str) -> float:
    """Edit a lesson for as long as a class takes to answer, and return the p95 of an edit in milliseconds."""

    async def edits() -> list[float]:
        times = []
        async with Client(url, "ndcg") as reader:
            end = time.perf_counter() + EDITING_SECONDS
            while time.perf_counter() < end:
                rating = random.randint(1, 4000) * 0.001 + 0.0001
                times.append(1_000 * await reader.type_rating(f"{rating:.4f}"))
                await asyncio.sleep(SECONDS_BETWEEN_EDITS)
        return times

    return float(np.percentile(asyncio.run(edits()), 95))


def report(name: str, activity: Callable[[Lecture], Awaitable[dict[str, float]]], lecture: Lecture) -> None:
    """Print the figures. Quiet spells and lectures take turns, so that a slow spell of the machine falls on both."""

    async def run_activity() -> dict[str, float]:
        return await activity(lecture)

    asyncio.run(run_activity())  # a first lecture pays for imports
    runs = []
    # The reader has a process of their own, so that the students' work here does not delay them.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(edit_lesson, [lecture.url])
        for _ in range(RUNS):
            quiet = pool.apply(edit_lesson, [lecture.url])
            editing = pool.apply_async(edit_lesson, [lecture.url])
            figures = asyncio.run(run_activity())
            runs.append(
                figures | {"a lesson's quiet p95 in ms": quiet, "times that, beside them": editing.get() / quiet}
            )

    print(f"{name}: {STUDENTS} students, {len(lecture.files)} files each, none lost")
    for label in runs[0]:
        values = [run[label] for run in runs]
        print(f"  {label}: {median(values):.2f}, of {np.round(values, 2)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["answer", "burst", "rate"])
    parts = parser.parse_args().parts
    allow_many_connections()
    with serving(LAUNCHER) as (url, _):
        files = files_of_first_visit(url)
        if "answer" in parts:
            report("answer", poll, Lecture(url, files, joining_seconds=7, thinking_seconds=2))
        if "burst" in parts:
            report("burst", poll, Lecture(url, files, joining_seconds=0, thinking_seconds=0))
        if "rate" in parts:
            report("rate", survey, Lecture(url, files, joining_seconds=7, thinking_seconds=4))


if __name__ == "__main__":
    main()
