"""A process of its own that reads uploads. If a file takes too much memory, that process can be ended without harm.

The server uses the class `ReaderProcess`, and the child process runs `serve`. They send each other pickles:

1. The child says its process id, once it is ready.
2. The server sends a `ReadTask`.
3. The child says how many bytes its answer takes, and then sends that `ReadAnswer`. It goes on with step 2.

Nothing that the child imports may import Streamlit, which would cost it time and memory.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil

from pages.kit.memory import process
from pages.kit.sizes import sizes
from pages.kit.uploads.upload import Upload
from recsys_core import InputError
from recsys_core.cli import APP, PYTHON
from recsys_core.reading.files.archive import File

WATCH_SECONDS = 0.01  # between two looks at the child's memory
LEAST_SHARE_OF_PROCESSOR = 0.1  # a child counts as having used this much, so that one that hangs is stopped too
SHARED_CODE_BYTES = 40 * 2**20  # of libraries such as pandas. The system holds one copy, and counts it for each process
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)  # only Windows has that name

# Is given the bytes that the child holds, and the seconds of processor time that the task has taken so far.
MayGoOn = Callable[[int, float], bool]


@dataclass(frozen=True)
class ReadTask:
    read: Callable[..., Any]  # a function of contents.py. It is given the uploads, in order
    uploads: Sequence[Upload]

    @property
    def files(self) -> list[File]:
        return [file for upload in self.uploads for file in upload.files]


@dataclass(frozen=True)
class ReadAnswer:
    uploads: Sequence[Upload]  # as the function has left them, each with its preview and any problem
    is_read: bool = False  # False if the function raised InputError
    contents: Any = None  # what the function returned
    fault: str = ""  # the traceback of any other exception, which is a bug


class ReaderProcess:
    """The server's handle on one child. Only one thread may use it at a time."""

    def __init__(self) -> None:
        """Start the child, and wait until it is ready."""
        import_paths = [str(APP.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        variables = {
            "PYTHONPATH": os.pathsep.join(import_paths),
            "OPENBLAS_NUM_THREADS": "1",
            "ARROW_DEFAULT_MEMORY_POOL": "system",  # pyarrow's own pool holds on to memory that was freed
        }
        self._popen = subprocess.Popen(
            [*PYTHON, "-c", f"import pages.kit.uploads.contents, {__name__} as child; child.serve({os.getpid()})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | variables,
        )
        assert self._popen.stdin and self._popen.stdout
        self._to_child = self._popen.stdin
        self._from_child = self._popen.stdout
        self._talker = ThreadPoolExecutor(1)  # waits on the pipes, while the caller watches the child
        self._process = psutil.Process(pickle.load(self._from_child))  # on Windows, Popen may know only a launcher
        self.idle_bytes = self.held_bytes()

    def held_bytes(self) -> int:
        """Return the memory that the child takes in addition to the server's."""
        return int(self._process.memory_info().rss) - SHARED_CODE_BYTES

    def is_running(self) -> bool:
        return self._popen.poll() is None

    def lower_priority(self) -> None:
        self._process.nice(LOW_PRIORITY)

    def work_on(self, task: ReadTask, may_go_on: MayGoOn) -> int | None:
        """Have the child do the task, and return the size of its answer in bytes.

        Return None as soon as `may_go_on` says no, or if the child has died. The caller must then call `close`.
        """
        try:
            seconds_before = self._seconds_worked()
            began = time.monotonic()
            size: Future[int] = self._talker.submit(self._send, task)
            while not wait([size], WATCH_SECONDS).done:
                least_seconds = LEAST_SHARE_OF_PROCESSOR * (time.monotonic() - began)
                if not may_go_on(self.held_bytes(), max(self._seconds_worked() - seconds_before, least_seconds)):
                    return None
            return size.result()
        except (EOFError, OSError, psutil.NoSuchProcess):
            return None

    def answer(self, task: ReadTask) -> ReadAnswer:
        """Receive the answer whose size `work_on` has just returned."""
        answer: ReadAnswer = _AnswerUnpickler(self._from_child, task.files).load()
        return answer

    def close(self) -> None:
        """End the child, whatever it is doing."""
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        self._popen.wait()
        self._talker.shutdown()
        self._from_child.close()
        with suppress(OSError):  # raised if a part of the task was still to be sent
            self._to_child.close()

    def _send(self, task: ReadTask) -> int:
        pickle.dump(task, self._to_child)
        self._to_child.flush()
        return int(pickle.load(self._from_child))

    def _seconds_worked(self) -> float:
        times = self._process.cpu_times()
        return float(times.user + times.system)


class _AnswerPickler(pickle.Pickler):
    """Writes each of the task's files as its number, since the server has those bytes already."""

    def __init__(self, pipe: IO[bytes], files: list[File]) -> None:
        super().__init__(pipe)
        self._numbers = {id(file): number for number, file in enumerate(files)}

    def persistent_id(self, value: object) -> int | None:
        return self._numbers.get(id(value))


class _AnswerUnpickler(pickle.Unpickler):
    """Puts the server's own files in place of their numbers."""

    def __init__(self, pipe: IO[bytes], files: list[File]) -> None:
        super().__init__(pipe)
        self._files = files

    def persistent_load(self, number: int) -> File:
        return self._files[number]


# What the child runs.


def serve(server_id: int) -> None:
    """Do each task that the server sends, until the server ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    if sys.platform == "linux":  # if the machine runs out of memory, Linux is to end this process first
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
    to_server = sys.stdout.buffer
    sys.stdout = sys.stderr  # so that nothing that is printed gets into the pipe
    threading.Thread(target=_end_with_server, args=(server_id,), daemon=True).start()
    pickle.dump(os.getpid(), to_server)
    with suppress(EOFError, BrokenPipeError):  # the server has ended, which closes the pipes
        while True:
            to_server.flush()
            process.return_freed_memory()
            _do_task(pickle.load(sys.stdin.buffer), to_server)


def _end_with_server(server_id: int) -> None:
    """Wait until the server has ended or has been killed, and then end this process, even in the middle of a task."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server_id).wait()
    psutil.Process().kill()  # `sys.exit` would end only this thread


def _do_task(task: ReadTask, to_server: IO[bytes]) -> None:
    files = task.files  # before the function moves any of them
    try:
        answer = ReadAnswer(task.uploads, is_read=True, contents=task.read(*task.uploads))
    except InputError:  # the upload at fault has stored it as its `problem`
        answer = ReadAnswer(task.uploads)
    except Exception:
        answer = ReadAnswer(task.uploads, fault=traceback.format_exc())
    process.return_freed_memory()
    size = sum(sizes(answer).values()) - sum(sizes(files).values())
    pickle.dump(max(size, 0), to_server)
    _AnswerPickler(to_server, files).dump(answer)
