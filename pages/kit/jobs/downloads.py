"""Buttons for downloads that can be large. Each file is made when its button is pressed, within the memory budget."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from pages.kit import text
from pages.kit.memory import estimates
from pages.kit.memory.budget import BUDGET, RETRY_SECONDS, MemoryRefusal
from pages.kit.session import visit
from recsys_core.worked.export import to_csv


def table(
    label: str, name: str, frame: Callable[[], pd.DataFrame], protocol: Mapping[str, object], shape: tuple[int, int]
) -> None:
    """Show the same button as `text.download`. `shape` is how many rows and columns the frame has, at most."""
    rows, columns = shape
    memory = estimates.download(rows * (columns + len(protocol)))
    file(label, f"{name}.csv", lambda: to_csv(frame().assign(**protocol)), memory, mime="text/csv", key=f"csv-{name}")


def file(label: str, name: str, make: Callable[[], bytes], memory: int, **options: Any) -> None:
    """Show the same button as `text.save`, for a file that takes so many bytes to make."""
    problems = visit.current().problems

    def make_within_budget() -> bytes:
        claim_name = object()
        try:
            while not BUDGET.claim(claim_name, memory):
                time.sleep(RETRY_SECONDS)
            return make()
        except MemoryRefusal as refusal:
            # No page is being drawn now. So Streamlit says only that the download failed, and the next page says why.
            problems.append(f"The file {name} was not made. {refusal}")
            raise
        finally:
            BUDGET.release(claim_name)

    text.save(label, name, make_within_budget, **options)
