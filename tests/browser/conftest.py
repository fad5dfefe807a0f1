from urllib.parse import urlsplit

import pytest

from harness.browser import CHROMIUM, Visitor, chromium
from harness.server import serving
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


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. Afterwards, checks what must hold on every page."""
    visitors, errors = [], []

    def open_page(path, at=server, **context):
        visitors.append(Visitor(browser, f"{at}/{path}", **context))
        visitors[-1].page.on("pageerror", errors.append)
        return visitors[-1]

    yield open_page
    assert not errors
    for visitor in visitors:
        broken = visitor.page.locator(".katex-error, [data-testid=stException]").count()
        visitor.page.context.close()
        assert not broken
        assert {urlsplit(url).hostname for url in visitor.requests if url.startswith("http")} == {"127.0.0.1"}
        assert not [url for url in visitor.requests if url.endswith("p.png")]  # the image in an awkward label
