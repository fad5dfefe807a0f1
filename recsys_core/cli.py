"""The command `recsys-lab`, which starts the app's web server.

    recsys-lab --port 9000 --no-browser

It turns its own few options into a `streamlit run` command, and then runs that.
"""

import argparse
import errno
import os
import socket
import subprocess
import sys
from pathlib import Path

from recsys_core import limits

PACKAGE = Path(__file__).resolve().parent
# Once installed by pip, the app is inside this package. In a copy of the repository, it is beside the package.
APP = PACKAGE / "_app" / "app.py" if (PACKAGE / "_app").exists() else PACKAGE.parent / "app.py"

# With -P, Python does not import from the current folder, where a file such as numpy.py would hide the real package.
PYTHON = (sys.executable, "-P")
EVERY_ADDRESS = ("0.0.0.0", "::")  # in IPv4 and in IPv6
HIGHEST_PORT = 65535
LOWEST_PRIORITY = 19  # on Linux and macOS
SECONDS_BEFORE_COMPILING = 5  # for the server to start and show its first page
MEMORY_VARIABLE = "RECSYS_LAB_MEMORY_MB"  # the environment variable that sets the server's budget of memory
COMPILER_VARIABLE = "RECSYS_LAB_COMPILER"  # tells the server the id of that process, to end it if memory runs short


def main() -> None:
    """Start the server, and beside it a process that compiles the models' fast code."""
    command_line = command()
    if memory_budget() >= limits.DEFAULT_MEMORY_MB * 2**20:  # a smaller budget has no room for both
        os.environ[COMPILER_VARIABLE] = str(compile_in_background().pid)
    if os.name == "posix":  # Linux or macOS
        os.execv(command_line[0], command_line)  # this process becomes the server, so the call never returns
    sys.exit(subprocess.call(command_line))  # Windows cannot do that, so start the server and wait for it


def command(arguments: list[str] | None = None) -> list[str]:
    """Return the command that starts Streamlit. Exit with a message if an option is wrong or the port is taken."""
    parser = argparse.ArgumentParser(prog="recsys-lab", description="Start the web server of RecSys Lab.")
    host_help = "the address to listen on. Use 0.0.0.0 to let other computers open the app (default: %(default)s)"
    parser.add_argument("--host", default="127.0.0.1", help=host_help)
    parser.add_argument(
        "--port", type=_parse_port, help="the port to listen on (default: the first free port from 8501)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the app in a browser")
    options = parser.parse_args(arguments)
    if options.port and _is_taken(options.host, options.port):
        fix = "Choose another port with --port, or leave out --port to get a free port."
        parser.exit(1, f"Port {options.port} is in use by another program. {fix}\n")

    flags = [f"--server.address={options.host}"]
    if options.port:
        flags.append(f"--server.port={options.port}")
    if options.no_browser:
        flags.append("--server.headless=true")
    # Without this flag, Streamlit asks an outside service for the machine's address.
    address_for_browser = "localhost" if options.host in EVERY_ADDRESS else options.host
    flags.append(f"--browser.serverAddress={address_for_browser}")
    return [*PYTHON, "-m", "streamlit", "run", str(APP), *flags]


def memory_budget() -> int:
    """Return the server's budget of memory in bytes. Exit with a message if its setting cannot be used."""
    setting = os.environ.get(MEMORY_VARIABLE, "").strip() or str(limits.DEFAULT_MEMORY_MB)
    if not setting.isdecimal() or int(setting) < limits.LEAST_MEMORY_MB:
        sys.exit(
            f"{MEMORY_VARIABLE} is set to {setting!r}, which cannot be used. Set it to a whole number of megabytes "
            f"that is at least {limits.LEAST_MEMORY_MB}, such as 2048. Or remove it, to get {limits.DEFAULT_MEMORY_MB}."
        )
    return int(setting) * 2**20


def compile_in_background() -> subprocess.Popen[bytes]:
    """Start a process, at the lowest priority, that compiles the models' fast code before a visitor needs it."""
    code = (
        f"import time; time.sleep({SECONDS_BEFORE_COMPILING}); "
        "from recsys_core.warm import compile_kernels; compile_kernels()"
    )
    process = subprocess.Popen(
        [*PYTHON, "-c", code],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # which only Windows has
    )
    if os.name == "posix":
        os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
    return process


def _is_taken(host: str, port: int) -> bool:
    """Return whether another program listens on the port, by trying to listen on it for a moment."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET  # only an IPv6 address has colons
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return error.errno == errno.EADDRINUSE  # "address in use"
    return False


def _parse_port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number. Use a whole number from 1 to {HIGHEST_PORT}.")
    return int(text)
