"""Measures how many bytes a first and a second visit to a page fetch, and how soon a slow phone can use a lesson.

    uv run python -m benchmarks.first_visit [page ...]

The browser reaches the server through a relay, which counts every byte that the server sends: headers, files and the
websocket. A visit lasts until the page is drawn and nothing more arrives. The second visit is a new tab of the same
browser. For the times, Chromium limits its own connection to 4 Mbit/s, with a delay of 100 ms.
"""

import socket
import socketserver
import sys
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Browser, BrowserContext

from harness.browser import LAPTOP, Student, Visitor, chromium
from harness.server import serving

PAGES = ["join", "ndcg", "rmse"]  # the last has a chart, so it fetches plotly
QUIET_MS = 2000
SLOW_CONNECTION = {"offline": False, "latency": 100, "downloadThroughput": 500_000, "uploadThroughput": 500_000}


class CountingRelay(socketserver.ThreadingTCPServer):
    """Passes connections on to the server, and notes the size of all that comes back."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_url: str) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.server_port = urlsplit(server_url).port
        self.sizes: list[int] = []

    def finish_request(self, request: object, client_address: object) -> None:
        assert isinstance(request, socket.socket)
        with socket.create_connection(("127.0.0.1", self.server_port)) as server:
            threading.Thread(target=pass_on, args=(request, server, []), daemon=True).start()
            pass_on(server, request, self.sizes)


def pass_on(source: socket.socket, target: socket.socket, sizes: list[int]) -> None:
    with suppress(OSError):
        while piece := source.recv(65536):
            sizes.append(len(piece))
            target.sendall(piece)
        target.shutdown(socket.SHUT_WR)


def bytes_of_visit(profile: BrowserContext, relay: CountingRelay, page: str) -> int:
    relay.sizes.clear()
    kind = Student if page == "join" else Visitor
    tab = kind(profile, f"{relay.url}/{page}").page
    total = -1
    while total != sum(relay.sizes):
        total = sum(relay.sizes)
        tab.wait_for_timeout(QUIET_MS)
    tab.close()
    return total


def seconds_until_usable(browser: Browser, url: str) -> float:
    """Return how long a first visit on a slow connection waits for the box for a code, or a lesson's formulas."""
    with browser.new_context(**LAPTOP) as profile:
        tab = profile.new_page()
        tools = profile.new_cdp_session(tab)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_CONNECTION)
        start = time.perf_counter()
        tab.goto(url)
        selectors = [".board"] if url.endswith("/join") else [".board", ".katex"]
        for selector in selectors:
            tab.locator(selector).first.wait_for(timeout=120_000)
        return time.perf_counter() - start


def main() -> None:
    print("| Page | First visit | Second visit | Usable on a slow connection |\n|---|---|---|---|")
    with serving() as (url, _), CountingRelay(url) as relay, chromium() as browser:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        for page in sys.argv[1:] or PAGES:
            with browser.new_context(**LAPTOP) as profile:
                first = bytes_of_visit(profile, relay, page)
                second = bytes_of_visit(profile, relay, page)
            seconds = seconds_until_usable(browser, f"{url}/{page}")
            print(f"| /{page} | {first / 1000:,.0f} KB | {second / 1000:,.0f} KB | {seconds:.1f} s |", flush=True)
        relay.shutdown()


if __name__ == "__main__":
    main()
