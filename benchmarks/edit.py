"""Times one edit of each lesson in Chromium, from the Enter key until the new formula is on screen.

classroom.py runs this as its part `edit`, and says what the baseline is.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from playwright.sync_api import Locator

from harness.browser import Visitor, chromium

EDIT_NUMBERS = range(2, 33)
REST_MS = 300  # before and after each edit, so that none waits for the one before
# Starts at the next key press, and stops at the first frame after a formula holds the wanted LaTeX.
STOPWATCH = """wanted => {
    const isShown = () => [...document.querySelectorAll('annotation')].some(tex => tex.textContent.includes(wanted))
    window.timed = new Promise((done, fail) => {
        function start() {
            if (isShown()) fail(Error(`a formula held ${wanted} before the edit`))
            setTimeout(() => fail(Error(`no formula holds ${wanted}`)), 20000)
            const began = performance.now()
            const watcher = new MutationObserver(() => {
                if (!isShown()) return
                watcher.disconnect()
                requestAnimationFrame(() => done(performance.now() - began))
            })
            watcher.observe(document.body, {subtree: true, childList: true, characterData: true})
        }
        addEventListener('keydown', start, {once: true, capture: true})
    })
}"""


@dataclass(frozen=True)
class TimedEdit:
    """A cell to edit again and again. Each edit has a number, n, and must differ from the one before."""

    path: str
    box: str  # its label
    typed: Callable[[int], str]
    latex: Callable[[int], str]  # what a formula holds after that edit


BASELINE = TimedEdit("", "Value", typed=str, latex=lambda n: f"= {n * 1001}")
LESSONS = {
    "NDCG": TimedEdit(
        "ndcg",
        "Actual, row 1",
        typed=lambda n: f"{1.001 + n / 100:.3f}",
        latex=lambda n: f"{1.001 + n / 100:.3f}",
    ),
    "Neighbours": TimedEdit(
        "neighbours",
        "Bob's rating of Elf",
        typed=lambda n: f"{3.001 + n / 100:.3f}",
        latex=lambda n: f"({3.001 + n / 100:.3f} -",
    ),
    "Splits": TimedEdit(
        "splits",
        "Day, row 2",
        typed=lambda n: f"{4 - n % 2}",
        latex=lambda n: f"h_u = {4 - n % 2},",
    ),
    "Significance": TimedEdit(
        "noise?case=more",
        "B, row 1",
        typed=lambda n: f"{0.451 + n / 100:.3f}",
        latex=lambda n: f"{8 * (0.401 + n / 100):.3f}",
    ),
    "Sampling": TimedEdit(
        "sampling",
        "User 1, row 1",
        typed=lambda n: f"{100 + n}",
        latex=lambda n: f"{100 + n} - 1",
    ),
    "Beyond": TimedEdit(
        "beyond?case=niche",
        "Raters, row 6",
        typed=lambda n: f"{50 + n}",
        latex=lambda n: f"{{{50 + n}}}{{100}}",
    ),
    "Online": TimedEdit(
        "online",
        "Likes, row 4",
        typed=lambda n: f"{60 + n}",
        latex=lambda n: rf"h_{{4}} = {60 + n} \cdot",
    ),
}


def time_edit(visitor: Visitor, box: Locator, text: str, latex: str) -> float:
    """Type the text, press Enter, and return the milliseconds until a formula holds the LaTeX."""
    box.fill(text)
    visitor.page.wait_for_timeout(REST_MS)
    visitor.page.evaluate(STOPWATCH, latex)
    visitor.page.keyboard.press("Enter")
    milliseconds: float = visitor.page.evaluate("window.timed")
    visitor.settle()
    visitor.page.wait_for_timeout(REST_MS)
    return milliseconds


def report_edits(url: str, baseline_url: str) -> None:
    """Print each page's median. The pages take turns, so that a slow spell of the machine falls on all of them."""
    edits = {"baseline": BASELINE, **LESSONS}
    times: dict[str, list[float]] = {name: [] for name in edits}
    with chromium() as browser:
        visitors = {"baseline": Visitor(browser, baseline_url)}
        boxes = {"baseline": visitors["baseline"].page.get_by_label(BASELINE.box)}
        for name, edit in LESSONS.items():
            visitors[name] = Visitor(browser, f"{url}/{edit.path}")
            boxes[name] = visitors[name].box(edit.box)
        for n in EDIT_NUMBERS:
            for name, edit in edits.items():
                times[name].append(time_edit(visitors[name], boxes[name], edit.typed(n), edit.latex(n)))

    medians = {name: np.median(samples[1:]) for name, samples in times.items()}  # the first edit only warms up
    for name, median in medians.items():
        print(f"edit to formula, {name}: median {median:.0f} ms, {median / medians['baseline']:.2f}x")
