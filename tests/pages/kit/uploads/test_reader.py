"""Reading uploads in child processes: what comes back, what is stopped, and who waits for whom."""

import gzip
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from pages.kit.memory.budget import MB, Budget, MemoryRefusal
from pages.kit.uploads import contents, reader
from pages.kit.uploads.reader import ReadRequest
from pages.kit.uploads.upload import Upload
from recsys_core import limits
from recsys_core.reading.files.archive import File
from tests.pages.kit.uploads import readings
from tests.support import ROOT

SMALL = File("ratings.csv", b"user,item,rating\nAnn,Up,5\nAnn,Heat,2\nBob,Up,4\n")
LARGE = File("large.csv", bytes(limits.SMALL_UPLOAD_BYTES + 1))


def read(function, *files):
    return ReadRequest(function, [Upload([file] if file else []) for file in files]).wait(lambda *_: None)


def small_ratings():
    return read(contents.ratings_of, None, SMALL).contents.values.tolist()


def test_the_contents_come_back_without_a_second_copy_of_the_file():
    answer = read(contents.ratings_of, None, SMALL)
    assert (answer.contents.users, answer.contents.values.tolist()) == (["Ann", "Bob"], [5, 2, 4])
    assert answer.uploads[1].preview.headings == ["user", "item", "rating"]
    assert answer.uploads[1].files[0] is SMALL


def test_small_files_share_a_process_that_has_no_streamlit():
    first, second = (read(readings.describe_process, SMALL).contents for _ in range(2))
    assert first == second
    assert first["pid"] != psutil.Process().pid
    assert "streamlit" not in first["modules"]


def test_a_file_is_small_only_if_it_is_small_when_unpacked():
    assert reader.unpacked_size(gzip.compress(LARGE.data)) == len(LARGE.data)
    assert reader.unpacked_size(b"PK is not a zip file") == 20


def test_a_small_file_that_needs_more_memory_moves_to_the_other_queue_and_is_stopped_at_the_cap(monkeypatch):
    monkeypatch.setattr(reader, "CAP_BYTES", 400 * MB)
    assert read(partial(readings.hold_memory, megabytes=120), SMALL).contents == 120
    with pytest.raises(MemoryRefusal):
        read(partial(readings.hold_memory, megabytes=600), SMALL)
    assert small_ratings() == [5, 2, 4]


@pytest.mark.exhaustive
@pytest.mark.parametrize("function", [readings.die, readings.work_for_ever])
def test_a_reading_that_dies_or_never_ends_is_refused(function, monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0.2)
    with pytest.raises(MemoryRefusal):
        read(function, SMALL)
    assert small_ratings() == [5, 2, 4]


def test_a_small_file_is_read_while_a_large_one_is(tmp_path):
    gate = tmp_path / "gate"
    with ThreadPoolExecutor(1) as other_visitor:
        large = other_visitor.submit(read, partial(readings.wait_at, gate=gate), LARGE)
        while not gate.exists() and not large.done():
            time.sleep(0.02)
        try:
            assert small_ratings() == [5, 2, 4]
            assert not large.done()
        finally:
            gate.unlink()
        assert large.result().is_read


@pytest.mark.exhaustive
def test_a_reading_that_outgrows_the_free_memory_starts_again_when_other_work_has_ended(monkeypatch):
    budget = Budget(1000 * MB, measure=lambda: 400 * MB)
    monkeypatch.setattr(reader, "BUDGET", budget)
    assert budget.claim("other work", 380 * MB)
    has_waited = threading.Event()

    def show_progress(share, words):
        if words == reader.budget.WAITING:
            has_waited.set()
            budget.release("other work")

    request = ReadRequest(partial(readings.hold_memory, megabytes=200), [Upload([LARGE])])
    assert (request.wait(show_progress).contents, has_waited.is_set()) == (200, True)
    assert budget.claim("all that is free", 568 * MB)


@pytest.mark.exhaustive
def test_a_reading_whose_visitor_has_left_gives_way(monkeypatch):
    monkeypatch.setattr(reader, "LAPSE_SECONDS", 1)
    with pytest.raises(SystemExit):  # as when Streamlit interrupts the page
        ReadRequest(readings.sleep_for_ever, [Upload([LARGE])]).wait(lambda *_: sys.exit())
    assert read(readings.describe_process, LARGE).is_read


@pytest.mark.exhaustive
def test_a_busy_child_ends_when_its_server_is_killed(tmp_path):
    gate = tmp_path / "gate"
    code = (
        "import functools, pathlib, sys; from pages.kit.uploads.child import ReaderProcess, ReadTask;"
        "from tests.pages.kit.uploads.readings import wait_at;"
        "task = ReadTask(functools.partial(wait_at, gate=pathlib.Path(sys.argv[1])), []);"
        "ReaderProcess().work_on(task, lambda *_: True)"
    )
    server = psutil.Process(subprocess.Popen([sys.executable, "-c", code, gate], cwd=ROOT).pid)
    while not gate.exists() and server.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.02)
    children = server.children(recursive=True)
    server.kill()
    server.wait()
    _, alive = psutil.wait_procs(children, timeout=10)
    assert children and [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
