"""A server on loopback and a visitor in Chromium. The tests, the benchmarks and the screenshots all use these."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

CHROMIUM = "chromium|chromium-browser|google-chrome"
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
LAUNCHER = [sys.executable, "-c", "from recsys_core.cli import main; main()", "--no-browser", "--port"]
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "user_agent": "Mozilla/5.0 (Linux; Android 14) Chrome/156 Mobile Safari/537.36",
    "has_touch": True,
    "is_mobile": True,
}
expect.set_options(timeout=60_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command=LAUNCHER, port=None, **options):
    """Runs `command` with a port as its last argument. Yields the address and the process."""
    port = port or free_port()
    process, url = (
        subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL, **options),
        f"http://127.0.0.1:{port}",
    )
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            with suppress(OSError), direct.open(f"{url}/_stcore/health", timeout=5):
                break
            time.sleep(0.1)
        else:
            raise RuntimeError("the server did not start")
        yield url, process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


class Visitor:
    def __init__(self, browser, url, **context):
        self.page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | context).new_page()
        self.page.set_default_timeout(60_000)
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.page.locator("[data-testid=stMain] [data-testid=stElementContainer]").nth(1).wait_for(state="attached")
        self.settle()

    def settle(self):
        """Waits until the script has stopped and nothing is still loading."""
        busy = self.page.locator(
            "[data-test-script-state=running], [data-test-script-state=rerunRequested], [data-testid=stSkeleton]"
        )
        for _ in range(2):
            self.page.wait_for_timeout(250)
            expect(busy).to_have_count(0)

    def connection(self, is_up):
        state = expect(self.page.locator("[data-test-connection-state=CONNECTED]"))
        state.to_have_count(int(is_up))

    def press(self, name, index=0):
        self.page.get_by_role("button", name=name, exact=name in ("Train", "Undo", "Reset", "Back")).nth(index).click()
        self.settle()

    def go(self, label):
        self.page.get_by_test_id("stSidebar").get_by_role("link", name=label, exact=True).click()
        self.settle()

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label, exact=True).first
        self.settle()
        menu.evaluate("menu => menu.scrollIntoView({block: 'center'})")
        self.page.wait_for_timeout(300)  # a menu closes when the page scrolls
        menu.click()
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.settle()

    def upload(self, label, path):
        self.page.get_by_test_id("stFileUploader").filter(has_text=label).first.locator("input").set_input_files(path)
        self.page.wait_for_timeout(500)
        self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return started.value.path()

    def type_in_cell(self, row, across, text):
        """Opens a cell of the first grid and types, without committing. `across` is a share of the grid's width."""
        grid = self.page.get_by_test_id("stDataFrame").first
        grid.scroll_into_view_if_needed()
        box = grid.bounding_box()
        self.page.mouse.dblclick(box["x"] + across * box["width"], box["y"] + 35 * row + 17, delay=40)
        self.page.locator(".gdg-input").fill(text)
        self.page.wait_for_timeout(60)

    def edit(self, row, across, text):
        self.type_in_cell(row, across, text)
        self.page.keyboard.press("Enter")

    def figure(self, label):
        metric = self.page.get_by_test_id("stMetric").filter(has=self.page.get_by_text(label, exact=True))
        return metric.first.get_by_test_id("stMetricValue")

    def formula(self, latex):
        return self.page.locator("annotation", has_text=latex)

    def text(self, words):
        return self.page.get_by_text(words).first

    def table(self, name):
        return self.page.get_by_role("region", name=name)

    def curve(self, chart=0):
        """The y values of a chart's first trace."""
        return self.page.evaluate("i => document.querySelectorAll('.js-plotly-plot')[i]?.data?.[0]?.y ?? null", chart)
