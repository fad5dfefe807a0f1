"""Collecting the files that a lecturer drops: loose hand-ins, and zips as a course site or a computer makes them.

Only the bytes of hand-ins are kept. Of any other file, such as a student's PDF, only the name is kept. A file that is
too large to be a hand-in is never unpacked, so a small zip of an enormous file costs nothing.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from recsys_core import limits
from recsys_core.lecture import hand_in
from recsys_core.messages import InputError
from recsys_core.reading.files.archive import MEGABYTE, File

ZIP_LAYERS = 2  # a student may zip their file, and the course site then zips the class
ENTRY_SIGNATURE = b"PK\x01\x02"  # starts each entry in a zip's table of contents
ENCRYPTED_FLAG = 0x1
USUAL_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others with no bound on size
SYSTEM_FILES = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")  # which macOS and Windows add to folders

_DAMAGE_ERRORS = (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, ValueError, OverflowError)
_DAMAGED_ZIP = "The zip is damaged. Download it again."
_LOCKED_ZIP = "The zip has a password or an unusual compression. Extract its files, and add those."


@dataclass(frozen=True)
class CollectedFile:
    name: str  # with its zip and its folders, such as "class.zip/Ann Lee/hand-in.txt"
    data: bytes = b""  # empty unless it is a hand-in, whole or damaged
    problem: str = ""  # why it could not be unpacked


def collect(dropped: Sequence[File], earlier: Sequence[CollectedFile] = ()) -> list[CollectedFile]:
    """Return the earlier files and the dropped ones, with each zip opened. Raise InputError if they pass a limit."""
    collected = list(earlier)
    kept_bytes = sum(len(file.data) for file in earlier)
    opener = _ZipOpener()
    for dropped_file in dropped:
        for file in opener.files_in(dropped_file.name, dropped_file.data, ZIP_LAYERS):
            collected.append(file)
            kept_bytes += len(file.data)
            if len(collected) > limits.MARKED_FILES or kept_bytes > limits.MARKED_BYTES:
                limit = f"{limits.MARKED_FILES:,} files, with {limits.MARKED_BYTES // MEGABYTE} MB of hand-ins,"
                raise InputError(f"At most {limit} can be marked at once. Mark the class in groups.")
    return collected


def is_zip(name: str) -> bool:
    """Return whether a file is to be opened. Its name decides, since a Word document is also a zip inside."""
    return name.lower().endswith(".zip")


class _ZipOpener:
    """Opens all the zips of one drop, with one allowance of entries and bytes for them all."""

    def __init__(self) -> None:
        self._entries_left = limits.MARKED_ZIP_ENTRIES
        self._bytes_left = limits.UNPACKED_BYTES

    def files_in(self, name: str, data: bytes, layers: int) -> Iterator[CollectedFile]:
        """Yield the files in a zip, or the file itself if it is not a zip."""
        if is_zip(name) and layers > 0:
            yield from self._members(name, data, layers)
        elif len(data) <= limits.HAND_IN_BYTES and hand_in.names_the_format(data):
            yield CollectedFile(name, data)
        else:
            yield CollectedFile(name)

    def _members(self, name: str, data: bytes, layers: int) -> Iterator[CollectedFile]:
        # The entries are counted before zipfile lists them, since a list of a million would fill the memory.
        self._spend(entries=data.count(ENTRY_SIGNATURE))
        try:
            zip_file = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE_ERRORS:
            yield CollectedFile(name, problem=_DAMAGED_ZIP)
            return

        entries = [entry for entry in zip_file.infolist() if _is_someones_file(entry)]
        if not entries:
            yield CollectedFile(name, problem="The zip has no files in it. Check that it is the right zip.")
        self._spend(size=sum(_size(entry) for entry in entries if _size(entry) <= limits.HAND_IN_BYTES))
        for entry in entries:
            yield from self._member(zip_file, entry, f"{name}/{_path(entry)}", layers)

    def _member(
        self, zip_file: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, layers: int
    ) -> Iterator[CollectedFile]:
        if _size(entry) > limits.HAND_IN_BYTES:
            problem = "This zip is inside another zip. Extract it, and add it by itself." if is_zip(name) else ""
            yield CollectedFile(name, problem=problem)
            return
        if entry.flag_bits & ENCRYPTED_FLAG or entry.compress_type not in USUAL_COMPRESSIONS:
            yield CollectedFile(name, problem=_LOCKED_ZIP)
            return
        try:
            with zip_file.open(entry) as stream:
                data = stream.read(entry.file_size + 1)  # so an entry that lies about its size unpacks no further
        except _DAMAGE_ERRORS:
            yield CollectedFile(name, problem=_DAMAGED_ZIP)
            return
        yield from self.files_in(name, data, layers - 1)

    def _spend(self, entries: int = 0, size: int = 0) -> None:
        """Take from the allowance, and raise InputError if too little was left."""
        self._entries_left -= entries
        self._bytes_left -= size
        if self._entries_left < 0 or self._bytes_left < 0:
            limit = f"{limits.MARKED_ZIP_ENTRIES:,} entries, or {limits.UNPACKED_BYTES // MEGABYTE} MB when unpacked"
            raise InputError(f"The zips hold more than the limit of {limit}. Make a zip of the hand-ins alone.")


def _size(entry: zipfile.ZipInfo) -> int:
    """Return how many bytes must be handled to unpack an entry."""
    return max(entry.file_size, entry.compress_size)


def _path(entry: zipfile.ZipInfo) -> str:
    return entry.filename.replace("\\", "/")  # Windows PowerShell writes backslashes


def _is_someones_file(entry: zipfile.ZipInfo) -> bool:
    """Return False for a folder, and for a file that the operating system added."""
    path = PurePosixPath(_path(entry))
    is_folder = _path(entry).endswith("/")
    is_system_file = path.name.startswith("._") or any(part in SYSTEM_FILES for part in path.parts)
    return not is_folder and not is_system_file
