import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from recsys_core import load_sample

# The tests start many interpreters. Each would otherwise compile the libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server, a cache or a fixture stay with one worker."""
    for item in items:
        group = {"browser": "browser", "stored": "test_pages"}.get(item.path.parent.name, item.path.stem)
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def sample():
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
    def write(content, name="ratings.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
