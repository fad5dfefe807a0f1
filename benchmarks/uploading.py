"""A visitor without a browser who can also upload files, and who notes each wait and each refusal.

async with UploadingClient(url, "data") as client:
    seconds = await client.upload("Ratings file", ("ratings.csv", data))
"""

import asyncio
import http.client
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.client import Client, PageView
from benchmarks.large_files import NamedFile

TIMEOUT_SECONDS = 900
XSRF_COOKIE = "_streamlit_xsrf"


class OutcomeView(PageView):
    """A view that notes an error message, where the usual one takes it for a failure."""

    def __init__(self, query: str) -> None:
        super().__init__(query)
        self.session = ""
        self.refusal = ""  # of the last run
        self.headings: list[str] = []  # of the last run
        self.has_queued = False

    def read(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
            self.refusal = ""
            self.headings = []
        if element.HasField("heading"):
            self.headings.append(element.heading.body)
        if element.progress.text.startswith(("Waiting for free memory", "Waiting for its turn")):
            self.has_queued = True
        if element.HasField("alert") and element.alert.format == element.alert.ERROR:
            self.refusal = element.alert.body.replace("\\", "")  # without Markdown's escapes
        else:
            super().read(message)


class UploadingClient(Client):
    view: OutcomeView

    def __init__(self, url: str, page: str, query: str = "") -> None:
        super().__init__(url, page, query)
        self.view = OutcomeView(query)
        self._host = urlsplit(url).netloc

    @property
    def refusal(self) -> str:
        return self.view.refusal

    @property
    def has_ratings(self) -> bool:
        return any(heading.startswith("Ratings in use") for heading in self.view.headings)

    @property
    def has_comparison(self) -> bool:
        return "The calculation for one user" in self.view.headings

    def outcome(self, is_done: bool) -> str:
        """Return what became of the visitor's work, in words. Raise an error if it is neither done nor refused."""
        if not (is_done or self.refusal):
            raise RuntimeError(f"the page has no result and no refusal: {self.view.texts}")
        ending = f"refused: {self.refusal}" if self.refusal else "done"
        return f"queued, then {ending}" if self.view.has_queued else ending

    async def upload(self, label: str, *files: NamedFile) -> float:
        """Drop these files into the box with this label. Return the seconds until the page has been redrawn."""
        began = time.perf_counter()
        # A thread for each file, since the few threads of asyncio's own pool could all be waiting for the server.
        with ThreadPoolExecutor(len(files)) as threads:
            file_ids = await asyncio.gather(*(asyncio.wrap_future(threads.submit(self._put, file)) for file in files))
        uploaded = [{"file_id": file_id, "name": name} for file_id, (name, _) in zip(file_ids, files)]
        await self.set_widget(label, file_uploader_state_value={"uploaded_file_info": uploaded})
        return time.perf_counter() - began

    async def wait_for_run(self) -> None:
        """Read messages until a run has finished, which may take minutes in a queue."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                with suppress(TimeoutError):
                    return await super().wait_for_run()

    def _put(self, file: NamedFile) -> str:
        """Send one file as a browser does, and return its id."""
        name, data = file
        file_id = secrets.token_hex(16)
        with closing(http.client.HTTPConnection(self._host, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("GET", "/_stcore/health")
            response = connection.getresponse()
            response.read()
            token = SimpleCookie(response.headers["Set-Cookie"])[XSRF_COOKIE].value

            start = f'--{file_id}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
            pieces = [start.encode(), data, f"\r\n--{file_id}--\r\n".encode()]
            headers = {
                "Content-Type": f"multipart/form-data; boundary={file_id}",
                "Content-Length": str(sum(len(piece) for piece in pieces)),
                "Cookie": f"{XSRF_COOKIE}={token}",
                "X-Xsrftoken": token,
            }
            connection.request("PUT", f"/_stcore/upload_file/{self.view.session}/{file_id}", pieces, headers)
            status = connection.getresponse().status
        if status != HTTPStatus.NO_CONTENT:
            raise RuntimeError(f"the upload failed with the status {status}")
        return file_id
