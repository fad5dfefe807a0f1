"""The middleware that serves static files, called as the web server calls it."""

import asyncio
import gzip
import threading

import pytest
from starlette.responses import Response

from pages.kit import streamlit_internals
from pages.kit.board.component import ADDRESS, WEB
from pages.kit.server import files

PASSED_ON = 418  # the status with which the app behind the middleware answers
MAIN = f"/{ADDRESS}/main.js"


@pytest.fixture
def server():
    return files.FileServer(Response(status_code=PASSED_ON))


async def fetch(server, path, encodings=b"gzip, deflate", method="GET"):
    """Return the status, the headers and the body of the answer."""
    messages = []

    async def send(message):
        messages.append(message)

    scope = {"type": "http", "method": method, "path": path, "headers": [(b"accept-encoding", encodings)]}
    await server(scope, asyncio.Event().wait, send)
    start, *pieces = messages
    assert [piece.get("more_body", False) for piece in pieces] == [True] * (len(pieces) - 1) + [False]
    return start["status"], dict(start["headers"]), b"".join(piece["body"] for piece in pieces)


def test_a_large_file_of_the_bundle_arrives_whole_and_compressed_and_may_be_kept(server):
    (plotly,) = streamlit_internals.bundle_folder().glob("static/js/PlotlyChart.*.js")
    status, headers, body = asyncio.run(fetch(server, f"/static/js/{plotly.name}"))
    assert (status, headers[b"content-encoding"]) == (200, b"gzip")
    assert gzip.decompress(body) == plotly.read_bytes()
    assert int(headers[b"content-length"]) == len(body) < plotly.stat().st_size / 3
    assert headers[b"content-type"].endswith(b"/javascript")
    assert b"immutable" in headers[b"cache-control"]


def test_a_client_that_takes_no_gzip_gets_the_file_as_it_is(server):
    _, headers, body = asyncio.run(fetch(server, MAIN, encodings=b"identity"))
    assert body == (WEB / "main.js").read_bytes()
    assert b"content-encoding" not in headers


def test_300_requests_together_cause_one_compression_which_is_not_on_the_loop(server, monkeypatch):
    threads = []
    compress = gzip.compress

    def noting_thread(*arguments, **options):
        threads.append(threading.current_thread())
        return compress(*arguments, **options)

    async def crowd():
        leaver, *others = [asyncio.create_task(fetch(server, MAIN)) for _ in range(301)]
        await asyncio.sleep(0)
        leaver.cancel()
        return [*await asyncio.gather(*others), await fetch(server, MAIN)]

    monkeypatch.setattr(gzip, "compress", noting_thread)
    assert {gzip.decompress(body) for _, _, body in asyncio.run(crowd())} == {(WEB / "main.js").read_bytes()}
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()


def test_a_file_that_could_not_be_read_is_tried_again(server, tmp_path):
    script = tmp_path / "a.js"
    script.write_text("1")
    path = f"/{files.serve_folder('trial', tmp_path)}/a.js"
    script.unlink()
    with pytest.raises(FileNotFoundError):
        asyncio.run(fetch(server, path))
    script.write_text("1")
    assert gzip.decompress(asyncio.run(fetch(server, path))[2]) == b"1"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/lab/0123456789/board/main.js", 404),
        ("GET", f"/{ADDRESS}/../component.py", 404),
        ("GET", "/_stcore/health", PASSED_ON),
        ("POST", MAIN, PASSED_ON),
    ],
)
def test_nothing_else_is_served(server, method, path, status):
    assert asyncio.run(fetch(server, path, method=method))[0] == status


def test_the_address_changes_with_a_script_in_any_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(files, "PAGES", tmp_path)
    monkeypatch.setattr(files, "_version", files._version.__wrapped__)
    addresses = []
    for source in ("1", "2", "1"):
        (tmp_path / "a.js").write_text(source)
        addresses.append(files.serve_folder("other", tmp_path / "other"))
    assert addresses[0] == addresses[2] != addresses[1]
