"""A server on loopback and a visitor in Chromium. The tests, the benchmarks and the screenshots all use these."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, nullcontext, suppress
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from recsys_core.cli import APP
from tests.support import parameters

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
NO_LOOKUPS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"  # even when quiet, it looks up hosts of its own
LAUNCHER = [sys.executable, "-c", "from recsys_core.cli import main; main()", "--no-browser", "--port"]
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "user_agent": "Mozilla/5.0 (Linux; Android 14) Chrome/156 Mobile Safari/537.36",
    "has_touch": True,
    "is_mobile": True,
}
# What is on a page while its script runs, or while something has still to load or to follow an edit.
BUSY = (
    "[data-test-script-state=running], [data-test-script-state=rerunRequested], [data-testid=stSkeleton], "
    "[data-pending], [data-behind], .stBidiComponent:not(:has(.board, .follower))"
)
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


def serving_after(code, folder, *flags):
    """The app, run in `folder` by a process that has first run `code`."""
    command = [sys.executable, "-c", f"{code}\nfrom streamlit.web.cli import main; main()", "run", str(APP), *flags]
    command += ["--server.address=127.0.0.1", "--server.headless=true", "--server.port"]
    return serving(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(APP.parent)})


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*QUIET.split(), NO_LOOKUPS], ignore_default_args=["--hide-scrollbars"]
        )


def link(page, **examples):
    """A path that opens these kinds of example, each from its fields."""
    return f"{page}?{urlencode(parameters(**examples))}"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    def __init__(self, browser, url, **context):
        self.page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | context).new_page()
        self.page.set_default_timeout(60_000)
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._finished = 0
        self.page.on("websocket", self._listen)
        with self.page.expect_websocket():
            self.page.goto(url)
        self._wait_for_run(0)

    def _listen(self, socket):
        def count(frame):
            message = ForwardMsg.FromString(frame)
            ended = message.WhichOneof("type") == "script_finished"
            self._finished += ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN

        self._socket = socket
        socket.on("framereceived", count)

    def _wait_for_run(self, before):
        while self._finished == before:
            self._socket.wait_for_event("framereceived")
        self.settle()

    @contextmanager
    def rerun(self):
        """Waits, after the block, for the run of the script that it caused."""
        before = self._finished
        yield
        self._wait_for_run(before)

    def new_run(self):
        """Waits, after the block, until a run of the script has begun."""
        return self._socket.expect_event(
            "framereceived", lambda frame: ForwardMsg.FromString(frame).HasField("new_session")
        )

    @contextmanager
    def reconnection(self):
        """Waits, after the block, for a new connection and for the run that follows it."""
        expect(self.page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
        with self.rerun(), self.page.expect_websocket():
            yield

    def settle(self):
        """Waits until the script has stopped and nothing is still loading."""
        self.paint()
        self.page.wait_for_function("busy => !document.querySelector(busy)", arg=BUSY)
        self.paint()

    def paint(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def press(self, name, index=0):
        exact = name in ("Train", "Undo", "Reset", "Back", "AP", "AUC", "Mean")
        with self.rerun():
            self.page.get_by_role("button", name=name, exact=exact).nth(index).click()

    def go(self, label):
        self.page.get_by_test_id("stSidebar").get_by_role("link", name=label, exact=True).click()
        expect(self.page).to_have_title(f"{label} · RecSys Lab")
        self.settle()

    def menu(self, label):
        """Brought into view first, since an open menu closes when the page scrolls."""
        menu = self.page.get_by_role("combobox", name=label, exact=True).first
        self.settle()
        self.page.wait_for_function("document.getAnimations().every(each => each.playState !== 'running')")
        menu.evaluate("menu => menu.scrollIntoView({block: 'center'})")
        self.paint()
        return menu

    def choose(self, label, option):
        menu = self.menu(label)
        menu.click()
        with self.rerun() if option not in menu.input_value() else nullcontext():
            self.page.get_by_role("option", name=option).first.click()

    def tab(self, name):
        with self.rerun():
            self.page.get_by_role("tab", name=name).click()

    def uploader(self, label):
        return self.page.get_by_test_id("stFileUploader").filter(has_text=label).first.locator("input")

    def upload(self, label, path):
        with self.rerun():
            self.uploader(label).set_input_files(path)

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return started.value.path()

    def box(self, label):
        """A box on a board, such as "Actual, row 1" or "k"."""
        return self.page.get_by_role("textbox", name=label, exact=True).first

    def edit(self, label, text):
        self.box(label).fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def column(self, name):
        boxes = self.page.get_by_role("textbox", name=re.compile(rf"^{name}, row"))
        return boxes.evaluate_all("boxes => boxes.map(box => box.value)")

    def drag(self, handle, x=None, y=None):
        """To a point of the page, with the mouse."""
        start = centre(handle)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(x or start[0], y or start[1], steps=8)
        self.page.mouse.up()
        self.settle()

    def paste(self, label, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.box(label).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        self.settle()

    def copied(self, button):
        """What a copy button puts on the clipboard."""
        self.page.context.grant_permissions(["clipboard-read"])
        self.page.get_by_role("button", name=button).click()
        expect(self.text("Copied")).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def paste_list(self, text):
        self.page.get_by_role("button", name="Paste a list").click()
        self.box("The list, in rank order").fill(text)
        self.press("Use this list")

    def figure(self, label):
        """In a working, or one of Streamlit's own."""
        metric = self.page.get_by_test_id("stMetric").filter(has=self.page.get_by_text(label, exact=True))
        listed = self.page.locator(
            "[class*=st-key-working] ul > li", has_text=re.compile(rf"^{re.escape(label)} [-\d?u]")
        )
        return listed.locator("strong").or_(metric.get_by_test_id("stMetricValue")).first

    def formula(self, latex):
        return self.page.locator("annotation", has_text=latex)

    def text(self, words):
        return self.page.get_by_text(words).first

    def table(self, name):
        return self.page.get_by_role("region", name=name)

    def curve(self, chart=0):
        """The y values of a chart's first trace."""
        return self.page.evaluate("i => document.querySelectorAll('.js-plotly-plot')[i]?.data?.[0]?.y ?? null", chart)
