"""Each worker starts one server and one Chromium, which all of its tests in this folder share.

A test that uses them needs no mark: tests/conftest.py leaves all but test_main_jobs.py to the exhaustive run.
"""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from harness.browser import CHROMIUM, LAPTOP, Student, Visitor, chromium
from harness.server import serving
from tests.browser.checks import BROKEN
from tests.browser.profiles import Profiles
from tests.support import missing


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        missing("Chromium is not on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with log.open("w") as errors, serving(stderr=errors) as (url, _):
        yield url
    assert "Traceback" not in log.read_text()


@pytest.fixture(scope="package")
def profiles(browser, server):
    return Profiles(browser, server)


@pytest.fixture
def visit(browser, server, profiles):
    """Return a function that opens a page as a new visitor. Afterwards, check what must hold on every page."""
    visitors = []
    errors = []
    with ExitStack() as cleanup:

        def open_page(path, at=server, **options):
            if at == server:
                profile = profiles.take(options)
                cleanup.callback(profiles.give_back, profile)
            else:
                profile = cleanup.enter_context(browser.new_context(**LAPTOP | options))
            kind = Student if path.startswith(("join", "room?code=")) else Visitor
            visitor = kind(profile, f"{at}/{path}")
            visitor.page.on("pageerror", errors.append)
            visitors.append(visitor)
            return visitor

        yield open_page
        assert not errors
        for visitor in visitors:
            assert not visitor.page.locator(BROKEN).count()
            assert {urlsplit(url).hostname for url in visitor.requests if url.startswith("http")} == {"127.0.0.1"}
            assert not [url for url in visitor.requests if url.endswith("p.png")]  # the image in an awkward label
