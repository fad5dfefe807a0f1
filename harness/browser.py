"""A visitor who uses the app in Chromium, through Playwright.

    with chromium() as browser:
        me = Visitor(browser, f"{url}/rmse")
        me.edit("Actual, row 1", "5")

Each action returns only when the page has finished answering it, so the next line can look at the result.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Locator, Page, WebSocket, expect, sync_playwright
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = "--disable-quic --no-first-run --disable-background-networking --disable-component-update"
NO_GRAPHICS_CARD = "--disable-gpu --disable-software-rasterizer"  # and no imitation of one, which is slow to start
# Chromium reads only one list of features to turn off, so ours has to repeat those that Playwright relies on.
OFF_FOR_PLAYWRIGHT = (
    "AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades MediaRouter "
    "NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning"
)
# Each new window would draw the menus of an address bar that nobody sees, and start a process to spare.
OFF_FOR_SPEED = "AimEnabled WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup SpareRendererForSitePerProcess"
NO_LOOKUPS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"  # even when quiet, it looks up hosts of its own
ONE_PROCESS = "--process-per-site"  # the tabs of a profile share the scripts that it has already compiled
LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "user_agent": "Mozilla/5.0 (Linux; Android 14) Chrome/156 Mobile Safari/537.36",
    "has_touch": True,
    "is_mobile": True,
}
# What is on a page while its script runs, or while something has still to load or to follow an edit.
BUSY = (
    "[data-test-script-state=running], [data-test-script-state=rerunRequested], [data-testid=stSkeleton], "
    "[data-pending], [data-behind], [data-loading], [data-computing], .stBidiComponent:not(:has(.board, .unseen))"
)
# These labels are also part of longer ones, so they must match exactly.
SHORT_LABELS = ("Train", "Step", "Undo", "Reset", "Back", "AP", "AUC", "Mean")
TIMEOUT_MS = 60_000
ADDRESS_DELAY_MS = 400  # a little more than ADDRESS_EVERY_MS in pages/kit/board/web/tab.js

expect.set_options(timeout=TIMEOUT_MS)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Start a Chromium that can reach only 127.0.0.1."""
    features = ",".join(OFF_FOR_PLAYWRIGHT.split() + OFF_FOR_SPEED.split())
    flags = [*QUIET.split(), *NO_GRAPHICS_CARD.split(), NO_LOOKUPS, ONE_PROCESS, f"--disable-features={features}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=flags, ignore_default_args=["--hide-scrollbars"]
        )


def centre(locator: Locator) -> tuple[float, float]:
    """Return the x and y of the middle of an element."""
    box = locator.bounding_box()
    if box is None:
        raise LookupError(f"{locator} is not visible")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class RunWatcher:
    """Listens to a page's websocket, to know when the server begins and ends a run of the page's script."""

    def __init__(self, page: Page) -> None:
        self.finished = 0
        page.on("websocket", self._listen)

    def _listen(self, socket: WebSocket) -> None:
        self._socket = socket
        socket.on("framereceived", self._count)

    def _count(self, frame: Any) -> None:
        if isinstance(frame, str):  # from /join, which is not a page of Streamlit's
            return
        message = ForwardMsg.FromString(frame)
        if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            self.finished += 1

    @contextmanager
    def expect_end(self) -> Iterator[None]:
        """Wait, after the block, until one more run has ended than before it."""
        finished_before = self.finished
        yield
        while self.finished == finished_before:
            self._socket.wait_for_event("framereceived")

    def expect_start(self) -> AbstractContextManager[object]:
        """Wait, after the block, until a run has begun."""
        return self._socket.expect_event(
            "framereceived", lambda frame: ForwardMsg.FromString(frame).HasField("new_session")
        )


class Visitor:
    """One person's tab. It finds things on the app's pages by their labels, and acts on them."""

    def __init__(self, browser: Browser | BrowserContext, url: str, **options: Any) -> None:
        """Open the address in a new tab of a profile, which Playwright calls a context.

        Given a whole browser, it makes a profile with no cookies or storage. The options go to `new_context`.
        """
        profile = browser.new_context(**LAPTOP | options) if isinstance(browser, Browser) else browser
        self.page = profile.new_page()
        self.page.set_default_timeout(TIMEOUT_MS)
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.runs = RunWatcher(self.page)
        self.open(url)

    def open(self, url: str) -> None:
        """Load an address in this tab, and wait until its page has been drawn."""
        with self.rerun(), self.page.expect_websocket():
            self.page.goto(url)

    @contextmanager
    def rerun(self) -> Iterator[None]:
        """Wait, after the block, for the run of the script that the block caused."""
        with self.runs.expect_end():
            yield
        self.settle()

    @contextmanager
    def reconnection(self) -> Iterator[None]:
        """Wait, after the block, for a new connection and for the run that follows it."""
        expect(self.page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
        with self.rerun(), self.page.expect_websocket():
            yield

    def settle(self) -> None:
        """Wait until the script has stopped and nothing is still loading."""
        self.paint()
        self.page.wait_for_function("busy => !document.querySelector(busy)", arg=BUSY)
        self.paint()

    def paint(self) -> None:
        """Wait until the browser has drawn its next frame."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def address(self) -> str:
        """Return the path and the query in the address bar, once they have followed the last edit."""
        self.page.evaluate("delay => new Promise(done => setTimeout(done, delay))", ADDRESS_DELAY_MS)
        return str(self.page.evaluate("location.pathname.slice(1) + location.search"))

    def unfold(self, name: str = "More settings") -> None:
        """Open the fold of this name on each board, if it is not open yet."""
        closed = self.page.locator(".board").get_by_role("button", name=name, exact=True, expanded=False)
        while closed.count():
            closed.first.press("Enter")  # a click might be taken for the first half of a double click

    def _unfold_setting(self, label: str) -> None:
        """Open More settings if the setting with this label is under it."""
        if self.page.locator(".fields:not(.open) > .folded").get_by_label(label, exact=True).count():
            self.unfold()

    def press(self, name: str, index: int = 0) -> None:
        """Press a button. If it is one of a lesson's examples, those are unfolded first."""
        if self.page.locator(".cases:not(.open) [data-look=cases] button", has_text=name).count():
            self.unfold("Examples")
        with self.rerun():
            self.page.get_by_role("button", name=name, exact=name in SHORT_LABELS).nth(index).click()

    def go_to_step(self, number: int) -> None:
        """Choose a step of the lesson's guide, counted from 1."""
        self.page.get_by_role("combobox", name="Step of the lesson").select_option(index=number - 1)
        self.settle()

    def go(self, label: str) -> None:
        """Go to another page by the sidebar."""
        sidebar = self.page.get_by_test_id("stSidebar")
        link = sidebar.get_by_role("link", name=label, exact=True)
        if not link.count():
            sidebar.locator("summary").click()  # it is one of the advanced lessons
        link.click()
        expect(self.page).to_have_title(f"{label} · RecSys Lab")
        self.settle()

    def menu(self, label: str) -> Locator:
        """Return a drop-down menu. It is brought into view first, since an open menu closes when the page scrolls."""
        menu = self.page.get_by_role("combobox", name=label, exact=True).first
        self.settle()
        self.page.wait_for_function("document.getAnimations().every(each => each.playState !== 'running')")
        menu.evaluate("menu => menu.scrollIntoView({block: 'center'})")
        self.paint()
        return menu

    def choose(self, label: str, option: str) -> None:
        """Choose an option from a drop-down menu."""
        menu = self.menu(label)
        menu.click()
        entry = self.page.get_by_role("option", name=option).first
        if option in menu.input_value():  # it is already chosen, so no run follows
            entry.click()
        else:
            with self.rerun():
                entry.click()

    def tab(self, name: str) -> None:
        with self.rerun():
            self.page.get_by_role("tab", name=name).click()

    def uploader(self, label: str) -> Locator:
        return self.page.get_by_test_id("stFileUploader").filter(has_text=label).first.locator("input")

    def upload(self, label: str, path: Path | list[Path]) -> None:
        with self.rerun():
            self.uploader(label).set_input_files(path)

    def download(self, name: str) -> Path:
        """Press a download button, and return where the file was saved."""
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return started.value.path()

    def box(self, label: str) -> Locator:
        """Return a text box, such as "Actual, row 1" or "k"."""
        return self.page.get_by_role("textbox", name=label, exact=True).first

    def edit(self, label: str, text: str) -> None:
        """Type into a box, and press Enter."""
        self._unfold_setting(label)
        self.box(label).fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def column(self, name: str) -> list[str]:
        """Return the text in each cell of a column of the editable table."""
        boxes = self.page.get_by_role("textbox", name=re.compile(rf"^{name}, row"))
        return list(boxes.evaluate_all("boxes => boxes.map(box => box.value)"))

    def drag(self, handle: Locator, x: float | None = None, y: float | None = None) -> None:
        """Drag an element to a point of the page, with the mouse. A coordinate that is not given stays as it is."""
        start_x, start_y = centre(handle)
        self.page.mouse.move(start_x, start_y)
        self.page.mouse.down()
        self.page.mouse.move(x or start_x, y or start_y, steps=8)
        self.page.mouse.up()
        self.settle()

    def paste(self, label: str, text: str) -> None:
        """Paste text into a box, from the clipboard."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.box(label).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        self.settle()

    def copied(self, button: str) -> str:
        """Press a copy button, and return what it has put on the clipboard."""
        self.page.context.grant_permissions(["clipboard-read"])
        self.page.get_by_role("button", name=button).click()
        expect(self.text("Copied")).to_be_visible()
        return str(self.page.evaluate("navigator.clipboard.readText()"))

    def paste_list(self, text: str) -> None:
        self.page.get_by_role("button", name="Paste a list").click()
        self.box("The list, in rank order").fill(text)
        self.press("Use this list")

    def figure(self, label: str) -> Locator:
        """Return the number that has this label, above a worked calculation or in one of Streamlit's metrics."""
        metric = self.page.get_by_test_id("stMetric").filter(has=self.page.get_by_text(label, exact=True))
        label_then_value = re.compile(rf"^{re.escape(label)} [-\d?u]")  # a number, "?" or "undefined"
        listed = self.page.locator("[class*=st-key-working] ul > li", has_text=label_then_value)
        return listed.locator("strong").or_(metric.get_by_test_id("stMetricValue")).first

    def formula(self, latex: str) -> Locator:
        return self.page.locator("annotation", has_text=latex)

    def text(self, words: str) -> Locator:
        return self.page.get_by_text(words).first

    def table(self, name: str) -> Locator:
        return self.page.get_by_role("region", name=name)

    def listed(self, name: str) -> Locator:
        """Return the titles in one of Training's lists. They are in rank order while the run is paused."""
        return self.page.get_by_role("list", name=name).locator(".name")

    def select(self, label: str, option: str) -> None:
        """Choose an option from a menu on a board."""
        self._unfold_setting(label)
        self.page.get_by_role("combobox", name=label, exact=True).first.select_option(label=option)
        self.settle()

    def watch(self, button: str = "Train") -> None:
        """Press a button that plays a training run, and wait until the run has ended."""
        self.page.get_by_role("button", name=button, exact=True).click()
        self.page.locator("[data-playing]").wait_for(state="attached")
        self.page.get_by_role("button", name="Replay").wait_for()
        self.settle()


class Student(Visitor):
    """A visitor on the page /join, where no script of Streamlit's runs."""

    def open(self, url: str) -> None:
        """Load an address in this tab, and wait for the box for a code or for the room."""
        self.page.goto(url)
        self.page.locator("#door:visible, #leave:visible").first.wait_for()
