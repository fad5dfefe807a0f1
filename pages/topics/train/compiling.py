"""Compiling the training code in the background, so that the page can draw and say how far that has got.

numba takes some seconds to compile each objective, and then keeps the result on disk. So only the first visit after
installing has to wait. Later, these same steps only load that result, in a fraction of a second.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache

from recsys_core import warm
from recsys_core.messages import Progress

LOADING_SECONDS = 1  # long enough to load what is on disk, and short enough not to delay a page that has to compile

Step = tuple[Callable[[str], None], str]  # a function of `warm`, and the objective to give it


@cache
def _steps() -> dict[Step, Future[None]]:
    """Start every step, in one thread that takes them in order, and return them. This runs once for the server."""
    thread = ThreadPoolExecutor(1)
    steps: dict[Step, Future[None]] = {}
    for objective in warm.OBJECTIVES_IN_ORDER:
        for function in (warm.compile_objective, warm.compile_measuring):
            steps[function, objective] = thread.submit(function, objective)
    thread.shutdown(wait=False)  # the thread ends after the last step
    wait(steps.values(), timeout=LOADING_SECONDS)
    return steps


def progress(objective: str, is_drawn_whole: bool) -> Progress | None:
    """Return how far compiling has got with all that a run needs, or None once the run can start."""
    steps = _steps()
    last_needed = (warm.compile_objective if is_drawn_whole else warm.compile_measuring, objective)
    if steps[last_needed].done():
        return None
    needed = list(steps.values())[: list(steps).index(last_needed) + 1]
    done = sum(step.done() for step in needed)
    doing = (
        f"The training code is being compiled: step {done + 1} of {len(needed)}. "
        "This is needed only once after the app is installed."
    )
    return Progress(done / len(needed), doing)
