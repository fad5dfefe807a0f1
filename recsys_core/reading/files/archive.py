"""Unpacking a file as it was downloaded, such as a zip or a workbook, into the plain files and sheets inside it.

A small archive can unpack to an enormous size. So everything is counted against the limits while it is unpacked. The
kind of a file is recognised by its first bytes, called its signature, and not by its name.
"""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Self

from recsys_core import limits
from recsys_core.messages import InputError, quoted
from recsys_core.reading.cells import Compressed
from recsys_core.reading.files.workbook.sheets import XLS_SIGNATURE, WorkbookReader, Worksheet

MEGABYTE = 2**20
MAX_LAYERS = 3  # of packing. A workbook in a .tar.gz has three, since a workbook is itself a zip
BLOCK_BYTES = MEGABYTE
MAX_PLAIN_BYTES = 25 * MEGABYTE  # a larger file from an archive is kept in compressed blocks

# The name of a file that gives the titles of items, such as movies.csv or u.item.
TITLES_NAME = re.compile(
    r"""
    ^(movies?|films?|items?|titles?|books?)   # it starts with a word for items,
    (\W | _?(titles|names|meta) | $)          # and then has a sign such as ".", a word such as "_titles", or nothing
    | \.item$                                 # or else it ends in .item
    """,
    re.IGNORECASE | re.VERBOSE,
)
# The name of a file that holds no table, such as README.txt or poster.png.
_CLUTTER_NAME = re.compile(
    r"""
    ^(readme | licen[cs]e | \. | ~\$ | _SUCCESS)        # by its start. The last three mark files that programs leave
    | \.(md|pdf|html?|png|jpe?g|sh|pl|py|docx|pptx)$    # or by its ending
    """,
    re.IGNORECASE | re.VERBOSE,
)

_OPENER_BY_SIGNATURE: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_TAR_SIGNATURES = (b"ustar\0", b"ustar ")
_TAR_SIGNATURE_OFFSET = 257
_DAMAGE_ERRORS = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)


@dataclass(frozen=True)
class File:
    """A file in memory, or one sheet of a workbook."""

    name: str
    data: bytes = b""
    sheet: Worksheet | None = None  # in place of data
    compressed_blocks: tuple[Compressed, ...] = ()  # in place of data

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Self:
        """Return the file at this path. Reading stops one byte past the size limit, and `unpack` then refuses it."""
        if not isinstance(path, str | os.PathLike):
            fix = "Give the path of a file, or a pandas DataFrame."
            raise InputError(f"The table has the type {type(path).__name__}, which cannot be read. {fix}")
        try:
            with Path(path).open("rb") as stream:
                return cls(Path(path).name, _read_at_most(stream, limits.UPLOAD_BYTES + 1))
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise InputError(f"Cannot open {quoted(os.fspath(path))}: {reason}. Check the path.") from None

    @property
    def base(self) -> str:
        """Return the name without its folders."""
        return PurePosixPath(self.name).name

    @property
    def size(self) -> int:
        """Return the number of bytes in a file, or of filled cells in a sheet."""
        if self.sheet:
            return self.sheet.filled_cells
        return len(self.data) + sum(block.full_size for block in self.compressed_blocks)

    def blocks(self) -> Iterator[bytes]:
        """Yield the file's bytes, a block at a time."""
        for start in range(0, len(self.data), BLOCK_BYTES):
            yield self.data[start : start + BLOCK_BYTES]
        for block in self.compressed_blocks:
            yield block.opened()

    def first_block(self) -> bytes:
        return next(self.blocks(), b"")

    def all_bytes(self) -> bytes:
        return self.data or b"".join(self.blocks())

    @property
    def is_aside(self) -> bool:
        """Return whether this is unlikely to be the main table, because it is a hidden sheet or a file of titles."""
        if self.sheet and self.sheet.is_hidden:
            return True
        return bool(TITLES_NAME.search(self.base)) and "rating" not in self.base


def unpack(*files: File) -> list[File]:
    """Return the plain files and sheets in these files: the largest first, but titles and hidden sheets last."""
    if any(len(file.data) > limits.UPLOAD_BYTES for file in files):
        limit = f"{limits.UPLOAD_BYTES // MEGABYTE} MB"
        raise InputError(
            f"The file is larger than the limit of {limit}. Compress it as a zip file, or keep fewer users."
        )
    unpacker = _Unpacker()
    unpacked = []
    try:
        for file in files:
            unpacked += unpacker.unpack(file, MAX_LAYERS)
    except InputError:  # this is a kind of ValueError, so it would be caught below and lose its own message
        raise
    except RuntimeError as error:  # zipfile raises this for a password or an unknown method of compression
        fix = "Extract its files yourself, and use the file that holds the table."
        raise InputError(f"The archive cannot be opened ({error}). {fix}") from None
    except _DAMAGE_ERRORS as error:
        raise InputError(f"The archive is damaged ({error}). Download or save it again.") from None
    if not unpacked:
        raise InputError("There is no table in the archive or workbook. Check that it is the right file.")
    return sorted(unpacked, key=lambda file: (file.is_aside, -file.size))


def _read_at_most(stream: IO[bytes] | io.BufferedIOBase, size: int) -> bytes:
    """Return what `stream.read(size)` would. That call can set aside the whole size, or hold the bytes twice."""
    data = io.BytesIO()
    while block := stream.read(min(BLOCK_BYTES, size - data.tell())):
        data.write(block)
    return data.getvalue()


def _is_packed(start: bytes) -> bool:
    """Return whether a file that starts with these bytes is compressed, an archive or a workbook."""
    is_tar = start.startswith(_TAR_SIGNATURES, _TAR_SIGNATURE_OFFSET)
    return is_tar or start.startswith((*_OPENER_BY_SIGNATURE, *_ZIP_SIGNATURES, XLS_SIGNATURE))


class _Unpacker:
    """Unpacks all that one upload holds, with one allowance of bytes, files and cells for the whole of it."""

    def __init__(self) -> None:
        self._bytes_left = limits.UNPACKED_BYTES
        self._files_left = limits.ARCHIVE_FILES
        self._workbook_reader = WorkbookReader()

    def unpack(self, file: File, layers: int) -> list[File]:
        """Return the plain files and sheets in a file, after removing at most so many layers of packing."""
        members = None  # the files inside, if this is a tar or a zip
        if layers > 0:
            if decompressed := self._decompressed(file):
                return self.unpack(decompressed, layers - 1)
            members = self._members(file.data)

        sheets = self._workbook_reader.read(file.data, members or {})
        if sheets is not None:
            return [File(name, sheet=sheet) for name, sheet in sheets.items()]
        if members is None:
            was_packed = layers < MAX_LAYERS  # the bytes of any other file are held by the caller anyway
            if was_packed and len(file.data) > MAX_PLAIN_BYTES:
                return [File(file.name, compressed_blocks=tuple(map(Compressed.of, file.blocks())))]
            return [file]

        unpacked = []
        for name, data in members.items():
            member = File(name, data)
            if not _CLUTTER_NAME.search(member.base):
                unpacked += self.unpack(member, layers - 1)
        return unpacked

    def _decompressed(self, file: File) -> File | None:
        """Return the file inside a .gz, .bz2 or .xz file, or None if this is not such a file."""
        for signature, opener in _OPENER_BY_SIGNATURE.items():
            if file.data.startswith(signature):
                name = re.sub(r"\.(gz|bz2|xz)$", "", file.name, flags=re.IGNORECASE)
                inner = File(name, compressed_blocks=self._read_in_blocks(opener(io.BytesIO(file.data))))
                if inner.size > MAX_PLAIN_BYTES and not _is_packed(inner.first_block()):
                    return inner  # a large table, which is never held whole
                return File(name, inner.all_bytes())
        return None

    def _read_in_blocks(self, stream: io.BufferedIOBase) -> tuple[Compressed, ...]:
        """Return all of a file that is being unpacked. Reading stops as soon as it is too large."""
        blocks = []
        size = 0
        while size <= self._bytes_left and (block := stream.read(BLOCK_BYTES)):
            blocks.append(Compressed.of(block))
            size += len(block)
        self._count_file(size)
        return tuple(blocks)

    def _members(self, data: bytes) -> dict[str, bytes] | None:
        """Return the name and the bytes of each file in a tar or a zip, or None if the data is neither."""
        if data.startswith(_TAR_SIGNATURES, _TAR_SIGNATURE_OFFSET):
            return self._tar_members(data)
        if data.startswith(_ZIP_SIGNATURES):
            return self._zip_members(data)
        return None

    def _tar_members(self, data: bytes) -> dict[str, bytes]:
        """Return the name and the bytes of each ordinary file in a tar. The bytes are cut straight out of `data`."""
        entries = []
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
            for entry in tar:
                self._count_file(size=0)  # a tar is not compressed, so its bytes have been counted already
                if (
                    entry.isfile() and not entry.issparse()
                ):  # a sparse file is stored in pieces, so it cannot be cut out
                    entries.append(entry)
        return {entry.name: data[entry.offset_data : entry.offset_data + entry.size] for entry in entries}

    def _zip_members(self, data: bytes) -> dict[str, bytes]:
        """Return the name and the bytes of each file in a zip, after checking their sizes against the allowance."""
        with zipfile.ZipFile(io.BytesIO(data)) as zip_file:
            entries = [entry for entry in zip_file.infolist() if not entry.is_dir()]
            for entry in entries:
                self._count_file(entry.file_size)
            if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
                raise RuntimeError("unusual compression")  # which zipfile would unpack without any bound on size
            # Asking for the declared size keeps an entry that lies about its size from unpacking any further.
            return {entry.filename: _read_at_most(zip_file.open(entry), entry.file_size + 1) for entry in entries}

    def _count_file(self, size: int) -> None:
        """Take one file of so many bytes from the allowance, and raise InputError if too little was left."""
        self._bytes_left -= size
        self._files_left -= 1
        if self._bytes_left < 0 or self._files_left < 0:
            limit = f"{limits.UNPACKED_BYTES // MEGABYTE} MB in {limits.ARCHIVE_FILES:,} files"
            fix = "Put only the table that you need into the archive, or keep fewer users."
            raise InputError(f"The contents of the archive are larger than the limit of {limit}. {fix}")
