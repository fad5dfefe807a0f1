"""Runs the app in a process of its own, which listens on 127.0.0.1 and ends with the block.

with serving() as (url, process):
    ...
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from recsys_core.cli import APP

ON_THIS_COMPUTER = (
    "--server.address=127.0.0.1",
    "--browser.serverAddress=127.0.0.1",
    "--server.headless=true",
    "--server.port",  # whose number follows
)
# Two commands that serve the app. The launcher is what users run, and also starts a process that compiles the models.
SERVER_ALONE = (sys.executable, "-P", "-m", "streamlit", "run", str(APP), *ON_THIS_COMPUTER)
LAUNCHER = (sys.executable, "-c", "from recsys_core.cli import main; main()", "--no-browser", "--port")
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))
HEALTH_CHECKS = 600
SECONDS_BETWEEN_CHECKS = 0.1

Server = tuple[str, subprocess.Popen[bytes]]  # its address, and its process


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
    return port


@contextmanager
def serving(
    command: Sequence[str] = SERVER_ALONE,
    port: int | None = None,
    data: Path | None = None,
    base_path: str = "",
    **options: Any,
) -> Iterator[Server]:
    """Run `command` with a port as its last argument, and yield once it answers. The options go to Popen.

    The server stores its rooms in the folder `data`, or else in a temporary one. It is killed, as if it had crashed.
    """
    port = port or free_port()
    url = f"http://127.0.0.1:{port}{base_path}"
    with tempfile.TemporaryDirectory() as temporary:
        environment = options.pop("env", os.environ) | {"RECSYS_LAB_DATA": str(data or temporary)}
        process = subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL, env=environment, **options)
        try:
            _wait_until_healthy(url)
            yield url, process
        finally:
            process.kill()
            process.wait()


def serving_after(code: str, folder: str | Path, *flags: str) -> AbstractContextManager[Server]:
    """Run the app in `folder`, in a process that first runs `code`. That code may change a limit, for instance."""
    program = f"{code}\nfrom streamlit.web.cli import main; main()"
    command = [sys.executable, "-c", program, "run", str(APP), *flags, *ON_THIS_COMPUTER]
    return serving(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(APP.parent)})


def _wait_until_healthy(url: str) -> None:
    for _ in range(HEALTH_CHECKS):
        try:
            WITHOUT_PROXY.open(f"{url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(SECONDS_BETWEEN_CHECKS)
    raise RuntimeError("the server did not start")
