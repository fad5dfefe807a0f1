"""The command `recsys-lab`."""

import argparse
import errno
import os
import socket
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the app inside this package. In a checkout it lies beside it.
APP = PACKAGE / "_app" / "app.py" if (PACKAGE / "_app").exists() else PACKAGE.parent / "app.py"


def command(arguments: list[str] | None = None) -> list[str]:
    parser = argparse.ArgumentParser(prog="recsys-lab", description="Serve RecSys Lab.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: %(default)s)")
    parser.add_argument("--port", type=_port, help="default: the first free port from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)
    if options.port and _is_taken(options.host, options.port):
        parser.exit(1, f"Port {options.port} is in use. Choose another with --port, or leave it out for a free one.\n")
    flags = {
        "server.address": options.host,
        "server.port": options.port,
        "server.headless": "true" if options.no_browser else None,
        # Without this, Streamlit asks an outside service for the machine's address.
        "browser.serverAddress": "localhost" if options.host in ("0.0.0.0", "::") else options.host,
    }
    given = [f"--{name}={value}" for name, value in flags.items() if value is not None]
    # -P keeps files in the current folder from shadowing installed packages.
    return [sys.executable, "-P", "-m", "streamlit", "run", str(APP), *given]


def main() -> None:
    line = command()
    compile_in_background()
    if os.name == "posix":
        os.execv(line[0], line)
    sys.exit(subprocess.call(line))


def compile_in_background() -> subprocess.Popen[bytes]:
    """In a process of its own and at the lowest priority, once the server has had time to start and show a page."""
    code = "import time; time.sleep(5); from recsys_core.warm import compile_kernels; compile_kernels()"
    line, silent = [sys.executable, "-P", "-c", code], subprocess.DEVNULL
    idle = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # on Windows
    process = subprocess.Popen(line, stdin=silent, stdout=silent, stderr=silent, creationflags=idle)
    if os.name == "posix":
        os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process


def _is_taken(host: str, port: int) -> bool:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        return error.errno == errno.EADDRINUSE
    return False


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Use a number from 1 to 65535.")
    return int(text)
