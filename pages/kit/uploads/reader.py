"""Reading uploads outside the server's own process, within the budget of memory.

    request = ReadRequest(contents.predictions_of, [upload])
    answer = request.wait(show_progress)

There are two queues, so that a large file never holds up a small one.

- The **quick reader** is one process that stays ready. It takes the small files, and gives each a moment and a little
  memory. A file that needs more moves to the other queue.
- Each **large file** gets a new process, one at a time. Its claim on the budget grows with that process, up to a cap.
"""

import io
import time
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from pages.kit.memory import budget
from pages.kit.memory.budget import BUDGET, LAPSE_SECONDS, MB, OWN_COPY, RETRY_SECONDS, MemoryRefusal
from pages.kit.uploads.child import ReadAnswer, ReaderProcess, ReadTask
from pages.kit.uploads.upload import Upload
from recsys_core import limits

QUICK_GROWTH_BYTES = 60 * MB  # that the quick reader may add to its idle size
QUICK_SECONDS = 2  # of processor time
FIRST_CLAIM_BYTES = 120 * MB  # for a large file. An idle reader takes about 70 MB
CLAIM_AHEAD_BYTES = 32 * MB  # a reader's claim stays this far ahead of what it holds
CAP_BYTES = budget.share(limits.READER_PERCENT)

SMALLER_FILE = "Save only the users, the items and the ratings, as a CSV file with one row for each rating."
TOO_LARGE = (
    f"Reading this file needs more than {CAP_BYTES // MB:,} MB of memory, which is the limit on this server. "
    f"{SMALLER_FILE} Or keep fewer users. {OWN_COPY}"
)
TOO_SLOW = f"Reading this file takes more than {limits.READING_SECONDS} seconds, which is the limit. {SMALLER_FILE}"
STOPPED = f"Reading this file stopped unexpectedly, probably for lack of memory. {SMALLER_FILE} {OWN_COPY}"

_QUICK_QUEUE = ThreadPoolExecutor(1)  # each has one thread, which takes the requests in order
_LARGE_QUEUE = ThreadPoolExecutor(1)
_quick_reader: ReaderProcess | None = None  # only the thread of _QUICK_QUEUE uses it


def warm_up() -> None:
    """Start the quick reader in the background, unless it is running, so that the first upload need not wait for it."""
    _QUICK_QUEUE.submit(_running_quick_reader)


def _running_quick_reader() -> ReaderProcess:
    global _quick_reader
    if _quick_reader is None or not _quick_reader.is_running():
        _quick_reader = ReaderProcess()
    return _quick_reader


class ReadRequest:
    """One reading of some uploads. It works on copies, so the visitor may change the uploads meanwhile."""

    def __init__(self, read: Callable[..., Any], uploads: Sequence[Upload]) -> None:
        self._task = ReadTask(read, [replace(upload, last_good=None) for upload in uploads])
        distinct_files = {id(file): file for file in self._task.files}.values()
        self._is_small = sum(unpacked_size(file.data) for file in distinct_files) <= limits.SMALL_UPLOAD_BYTES
        self._future: Future[ReadAnswer | str | None] | None = None  # an answer, a refusal, or None to try again
        self._doing = ""
        self._last_wanted = 0.0
        self._claimed_bytes = FIRST_CLAIM_BYTES
        self._refusal = ""

    def wait(self, show_progress: Callable[[float, str], object]) -> ReadAnswer:
        """Return the answer, and show progress until it comes. Raise MemoryRefusal if the files are too much.

        Streamlit may interrupt this call, when it shows progress. Calling it again goes on with the same reading.
        """
        while True:
            self._last_wanted = time.monotonic()
            if self._future is None:
                self._future = self._join_queue()
            show_progress(0, self._doing)
            if not wait([self._future], RETRY_SECONDS).done:
                continue
            outcome = self._future.result()
            if outcome is None:
                self._future = None
            elif isinstance(outcome, str):
                raise MemoryRefusal(outcome)
            elif outcome.fault:
                raise RuntimeError(f"The file reader failed.\n{outcome.fault}")
            else:
                return outcome

    def _join_queue(self) -> Future[ReadAnswer | str | None]:
        if self._is_small:
            self._doing = "Reading."
            return _QUICK_QUEUE.submit(self._read_small)
        self._doing = "Waiting for its turn. The server reads one large file at a time."
        return _LARGE_QUEUE.submit(self._read_large)

    def _is_wanted(self) -> bool:
        """Return whether the visitor still waits. If not, they have left, or have uploaded something else."""
        return time.monotonic() - self._last_wanted < LAPSE_SECONDS

    def _read_small(self) -> ReadAnswer | str | None:
        """Read with the quick reader. If the files turn out not to be small, return None."""
        reader = _running_quick_reader()
        most_bytes = reader.idle_bytes + QUICK_GROWTH_BYTES
        size = reader.work_on(self._task, lambda held, seconds: held <= most_bytes and seconds <= QUICK_SECONDS)
        if size is None:
            self._is_small = False
            reader.close()
            warm_up()
            return None
        answer = reader.answer(self._task)
        try:
            self._is_small = BUDGET.claim(id(self), size)  # this queue must not wait for memory, but the other may
        except MemoryRefusal as refusal:
            return str(refusal)
        BUDGET.release(id(self))
        return answer if self._is_small else None

    def _read_large(self) -> ReadAnswer | str | None:
        """Read in a new process. Return None if the visitor has stopped waiting."""
        try:
            answer = None
            while answer is None and self._wait_for_memory(self._claimed_bytes):
                answer = self._try_in_new_process()
            return answer
        except MemoryRefusal as refusal:
            return str(refusal)
        finally:
            BUDGET.release(id(self))

    def _try_in_new_process(self) -> ReadAnswer | None:
        """Return the answer, or None if the reading has to start again when more memory is free."""
        self._doing = "Reading."
        with closing(ReaderProcess()) as reader:
            reader.lower_priority()
            self._refusal = STOPPED  # which holds if the process dies by itself
            size = reader.work_on(self._task, self._may_go_on)
            if size is not None and self._wait_for_memory(reader.held_bytes() + size):
                return reader.answer(self._task)
        BUDGET.release(id(self))
        if size is None and self._refusal:
            raise MemoryRefusal(self._refusal)
        return None

    def _may_go_on(self, held_bytes: int, seconds: float) -> bool:
        """Keep the claim ahead of the reading process, and return whether that process may go on."""
        if held_bytes > CAP_BYTES:
            raise MemoryRefusal(TOO_LARGE)
        if seconds > limits.READING_SECONDS:
            raise MemoryRefusal(TOO_SLOW)
        wanted_bytes = min(held_bytes + CLAIM_AHEAD_BYTES, CAP_BYTES)
        with suppress(MemoryRefusal):  # what it has claimed already may yet be enough
            if wanted_bytes > self._claimed_bytes and BUDGET.claim(id(self), wanted_bytes):
                self._claimed_bytes = wanted_bytes
        if held_bytes <= self._claimed_bytes and self._is_wanted():
            return True
        self._claimed_bytes = max(wanted_bytes, self._claimed_bytes)  # the next try waits for this much
        self._refusal = ""
        return False

    def _wait_for_memory(self, size: int) -> bool:
        """Wait until this claim is granted. Return False if the visitor stops waiting first."""
        while self._is_wanted():
            if BUDGET.claim(id(self), size):
                return True
            self._doing = budget.WAITING
            time.sleep(RETRY_SECONDS)
        return False


def unpacked_size(data: bytes) -> float:
    """Return the size that a file says it has when it is unpacked, or infinity if it does not say.

    This only chooses the queue. A file that says too little is stopped by the quick reader's limits.
    """
    if len(data) > limits.SMALL_UPLOAD_BYTES:  # large in any case, so the server need not look inside
        return len(data)
    if data.startswith(b"\x1f\x8b"):  # gzip, which ends with the size
        return int.from_bytes(data[-4:], "little")
    if data.startswith((b"BZh", b"\xfd7zXZ")):  # bzip2 and xz
        return float("inf")
    if data.startswith(b"PK"):  # a zip file, which a workbook is too
        try:
            return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):  # the reader will say what is wrong with it
            return len(data)
    return len(data)
