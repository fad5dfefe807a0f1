"""From a file as it was downloaded to the plain files inside it, within the limits on size."""

import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Self

from recsys_core import limits
from recsys_core.data.reading import workbook
from recsys_core.messages import InputError, check_choice, shown

TITLES = re.compile(r"^(movies?|films?|items?|titles?|books?)(\W|_?(titles|names|meta)|$)|\.item$", re.IGNORECASE)
_RATINGS = re.compile(r"rating|^u\.data$|\.inter$|respons|survey", re.IGNORECASE)
_CLUTTER = re.compile(r"^(readme|licen[cs]e|\.)|\.(md|pdf|html?|png|jpe?g|sh|pl|py)$", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Self:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"Got a {type(path).__name__}. Give the path of a file.")
        try:
            with Path(path).open("rb") as stream:
                return cls(Path(path).name, stream.read(limits.UPLOAD_BYTES + 1))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError(f"Cannot open {shown(os.fspath(path))}: {reason}. Check the path.") from None

    @property
    def base(self) -> str:
        return PurePosixPath(self.name).name


def unpack(file: File) -> list[File]:
    """The members of an archive or the sheets of a workbook, likeliest to hold the ratings first."""
    if len(file.data) > limits.UPLOAD_BYTES:
        raise InputError(f"The file is past the limit of {limits.UPLOAD_BYTES >> 20} MB. Zip it, or keep fewer users.")
    try:
        files = _Unpacker().open(file, depth=2)
    except InputError:
        raise
    except RuntimeError as error:  # zipfile's word for a password or an unknown method
        raise InputError(f"The archive cannot be opened ({error}). Unpack it, and use the file inside.") from None
    except _DAMAGE as error:
        raise InputError(f"The archive is damaged ({error}). Download or save it again.") from None
    if not files:
        raise InputError("There is no table in the archive or workbook. Check that it is the right file.")
    return by_likelihood(files)


def by_likelihood(files: list[File]) -> list[File]:
    return sorted(files, key=lambda f: (not _RATINGS.search(f.base), bool(TITLES.search(f.base)), -len(f.data)))


def choose(files: list[File], member: str | None, notes: list[str]) -> File:
    names = [file.name for file in files]
    if member is not None:
        check_choice("member", member, names)
        return files[names.index(member)]
    if len(files) > 1:
        notes.append(f"Of {len(files)} files or sheets, read {shown(names[0])}. Set member to read another.")
    return files[0]


class _Unpacker:
    def __init__(self) -> None:
        self._room = limits.UNPACKED_BYTES

    def open(self, file: File, depth: int) -> list[File]:
        data = file.data
        if depth and data.startswith(b"\x1f\x8b"):
            inner = gzip.GzipFile(fileobj=io.BytesIO(data)).read(self._room + 1)
            self._take([len(inner)])
            return self.open(File(re.sub(r"(?i)\.gz$", "", file.name), inner), depth - 1)
        if data[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
                streams = ((each.name, tar.extractfile(each)) for each in tar if each.isfile() and not each.issparse())
                return _wanted([File(name, stream.read()) for name, stream in streams if stream])
        if depth and data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = [entry for entry in archive.infolist() if not entry.is_dir()]
                self._take([entry.file_size for entry in entries])
                if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
                    raise RuntimeError("unusual compression")  # which zipfile would unpack without a bound
                # Asking for the declared size keeps an entry that lies about it from unpacking any further.
                files = [File(entry.filename, archive.open(entry).read(entry.file_size + 1)) for entry in entries]
            if any(each.name in ("xl/workbook.xml", "xl/workbook.bin", "content.xml") for each in files):
                return [File(*sheet) for sheet in workbook.sheets({each.name: each.data for each in files})]
            return [inner for each in _wanted(files) for inner in self.open(each, depth - 1)]
        return [file]

    def _take(self, sizes: list[int]) -> None:
        self._room -= sum(sizes)
        if self._room < 0 or len(sizes) > limits.ARCHIVE_FILES:
            raise InputError(
                f"The file unpacks past the limit of {limits.UNPACKED_BYTES >> 20} MB in {limits.ARCHIVE_FILES:,} "
                "files. Pack the ratings alone, or keep fewer users."
            )


def _wanted(files: list[File]) -> list[File]:
    return [file for file in files if not _CLUTTER.search(file.base)]
