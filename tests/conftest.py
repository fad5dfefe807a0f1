"""How the tests are shared between two workers, and the fixtures that tests in any folder use."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

TESTS = Path(__file__).parent
MAIN_JOBS = "browser/test_main_jobs.py"
# A worker takes one whole file at a time. These go first, so that no worker is left with a long one at the end.
# Those of the browser stay together, since a worker stops its server and its browser when it leaves that folder.
SLOWEST_FIRST = (
    "pages/topics/test_sample_claims.py",
    "browser/test_layout.py",
    "browser/test_reconnecting.py",
    "browser/test_webkit.py",
    "browser/",
    "core/reading/test_limits.py",
    "core/test_cli.py",
    "core/",
)

# The tests start many interpreters. Each would otherwise compile the libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The workers keep every core busy, so further threads for NumPy would only spin while they wait for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A worker is one process with the memory of all its tests, which no server's budget is meant for.
os.environ.setdefault("RECSYS_LAB_MEMORY_MB", "8192")

EXAMPLES = 150 if os.environ.get("CI") == "true" else 50
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def file_of(item):
    return item.path.relative_to(TESTS).as_posix()


def place_in_queue(item):
    for place, start in enumerate(SLOWEST_FIRST):
        if file_of(item).startswith(start):
            return place
    return len(SLOWEST_FIRST)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Leave the browser to the exhaustive run, but for the main jobs, and put the slowest files first."""
    for item in items:
        needs_browser = file_of(item).startswith("browser/") and "server" in item.fixturenames
        if needs_browser and file_of(item) != MAIN_JOBS:
            item.add_marker(pytest.mark.exhaustive)
    yield  # here pytest drops the tests that were not asked for, and orders the rest by their fixtures
    items.sort(key=place_in_queue)


@pytest.fixture(scope="session")
def sample():
    from recsys_core import load_sample  # only now, since NumPy reads its number of threads when it is imported

    return load_sample()


@pytest.fixture
def shared():
    """Public data sets that lie beside the checkout, where there are any."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the public data sets are not beside this checkout")
    return folder


@pytest.fixture
def write(tmp_path):
    """Return a function that writes text or bytes to a temporary file, and returns its path."""

    def write(content, name="ratings.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
