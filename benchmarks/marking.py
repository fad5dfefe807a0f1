"""Times the marking of a zip of hand-ins, beside a peer that only unzips the same files and parses their JSON.

    uv run python -m benchmarks.marking

The peer's time is linear in the number of hand-ins. So marking is linear too if the ratio does not grow with the class.
In the second table no two students type the same answer, so no mark can be used twice. That is the most work.
"""

import io
import json
import random
import statistics
import time
import tracemalloc
import zipfile
from collections.abc import Callable

from recsys_core import limits
from recsys_core.lecture import hand_in
from recsys_core.lecture.hand_in import GivenAnswer, HandIn
from recsys_core.lecture.marking import class_marks, collecting
from recsys_core.lecture.marking.class_marks import ClassMarks
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.practice.exercise import Exercise
from recsys_core.reading.files.archive import MEGABYTE, File

CLASS_SIZES = (30, 300, limits.MARKED_FILES)
QUESTIONS = 25
REPEATS = 5
QUESTION = Exercise(
    task="Calculate the share.",
    table={},
    answers={"Share": 0.75},
    mistakes={f"You made mistake {number}.": {"Share": number / 10} for number in range(1, 7)},
)
LECTURE = PreparedLecture(
    "Week 3",
    "",
    tuple(PreparedEntry(f"Question {n}", "", question=QUESTION, question_id=f"{n:08}") for n in range(QUESTIONS)),
)

Answering = Callable[[random.Random], GivenAnswer]


def usual_answer(rng: random.Random) -> GivenAnswer:
    """Half of the first answers are correct, and most of the last ones."""
    wrong = f"{rng.random():.2f}"
    return GivenAnswer(rng.choice(["0.75", wrong]), rng.choice(["0.75", "0.75", "3/4", wrong]))


def unique_answer(rng: random.Random) -> GivenAnswer:
    return GivenAnswer(f"{rng.uniform(1, 9):.8f}", f"{rng.uniform(1, 9):.8f}")


def class_zip(students: int, answering: Answering) -> bytes:
    """Return a zip with a folder for each student, as Moodle makes it."""
    rng = random.Random(0)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as zip_file:
        for number in range(students):
            answers = {entry.question_id: answering(rng) for entry in LECTURE.questions}
            work = HandIn(f"Student {number}", LECTURE.title, answers)
            zip_file.writestr(f"{work.student}_assignsubmission_file/{hand_in.file_name(work)}", hand_in.write(work))
    return data.getvalue()


def unzip_and_parse(data: bytes) -> list[object]:
    with zipfile.ZipFile(io.BytesIO(data)) as zip_file:
        return [json.loads(zip_file.read(entry)) for entry in zip_file.infolist()]


def mark(data: bytes) -> ClassMarks:
    return class_marks.mark(LECTURE, collecting.collect([File("class.zip", data)]))


def seconds(work: Callable[[bytes], object], data: bytes) -> float:
    """Return the median processor time of several runs."""
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        work(data)
        times.append(time.process_time() - began)
    return statistics.median(times)


def memory(data: bytes) -> tuple[int, int]:
    """Return the bytes that marking takes at its peak, and the bytes that the page claims for it."""
    files = collecting.collect([File("class.zip", data)])
    tracemalloc.start()
    class_marks.mark(LECTURE, files)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak, class_marks.bytes_needed(LECTURE, files)


def main() -> None:
    for title, answering in (("A usual class", usual_answer), ("All answers differ", unique_answer)):
        print(f"\n{title}, {QUESTIONS} questions\n")
        print("| Hand-ins | Marking | Peer | Ratio | Peak memory | Claimed |\n|---|---|---|---|---|---|")
        for students in CLASS_SIZES:
            data = class_zip(students, answering)
            ours = seconds(mark, data)
            peer = seconds(unzip_and_parse, data)
            peak, claimed = memory(data)
            times = f"{ours * 1e3:,.0f} ms | {peer * 1e3:,.1f} ms | {ours / peer:.1f}"
            print(f"| {students:,} | {times} | {peak / MEGABYTE:.1f} MB | {claimed / MEGABYTE:.1f} MB |", flush=True)


if __name__ == "__main__":
    main()
