"""Keeping the cells of a large table in little memory.

A Python string takes at least 50 bytes. So a column keeps each text once, and a small number, a code, for each cell:

    cells = "4", "", "5", "4"        codes = [1, 0, 2, 1]        contents = ["", "4", "5"]

The code 0 always stands for an empty cell. The contents can also be kept compressed. Then a column that is never used,
such as the text of reviews, takes little room.
"""

import bisect
import marshal
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray

from recsys_core.arrays import Flags, Ints

Cells = Any  # the cells of one column, as a numpy array, a pandas array or CodedCells

CELLS_AT_ONCE = 256  # are looked up together, in a loop over a column
MAX_DISTINCT_SHARE = 0.9  # of the filled cells, in a column whose texts often repeat
LONGEST_ID = 100  # characters


@dataclass(frozen=True)
class Compressed:
    """Bytes that are kept compressed, by a method that is quick."""

    data: bytes
    full_size: int

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(pa.compress(data, "zstd", memory_pool=pa.system_memory_pool()).to_pybytes(), len(data))

    def opened(self) -> bytes:
        return bytes(pa.decompress(self.data, self.full_size, "zstd", asbytes=True))


class CompressedList:
    """A list of Python values that is kept in compressed parts. Like an array, it takes one position or many."""

    dtype = np.dtype(object)

    def __init__(self, empty: object) -> None:
        self._empty = empty  # the value at position 0, which is in no part
        self._parts: list[Compressed] = []
        self._starts = [1]  # the position at which each part starts, and then the length of the list
        self._last_opened: dict[int, NDArray[Any]] = {}  # one part, by its number. A loop asks for it many times

    def __len__(self) -> int:
        return self._starts[-1]

    def extend(self, values: list[Any]) -> Ints:
        """Add these values as one more part, and return their positions. They must be of types that JSON has."""
        data = marshal.dumps(values)  # marshal turns simple values into bytes, and is quicker than pickle
        self._parts.append(Compressed.of(data))
        self._starts.append(len(self) + len(values))
        return np.arange(len(self) - len(values), len(self))

    def __getitem__(self, positions: Any) -> Any:
        if np.ndim(positions) == 0:
            position = int(positions)
            part = bisect.bisect(self._starts, position) - 1
            return self._opened(part)[position - self._starts[part]] if position else self._empty

        # The positions are sorted into groups, one for each part, so that no part is opened twice.
        order = np.argsort(positions, kind="stable")
        bounds = np.searchsorted(positions[order], self._starts)
        values = np.full(len(positions), self._empty, dtype=object)
        for part in np.flatnonzero(np.diff(bounds)).tolist():
            group = order[bounds[part] : bounds[part + 1]]
            values[group] = self._opened(part)[positions[group].astype(np.int64) - self._starts[part]]
        return values

    def _opened(self, part: int) -> NDArray[Any]:
        """Return the values of one part."""
        if part not in self._last_opened:
            values = marshal.loads(self._parts[part].opened())
            self._last_opened = {part: np.fromiter(values, object, len(values))}
        return self._last_opened[part]


@dataclass(frozen=True, eq=False)
class CodedCells:
    """The cells of a column, of which cell i holds `contents[codes[i]]`. They can be indexed like a numpy array."""

    codes: Ints
    contents: NDArray[Any] | CompressedList  # the first is the empty cell. The others need not all differ

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.contents.dtype

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Any:
        """Return the cell in one row, or the cells in several rows as CodedCells."""
        if isinstance(rows, int | np.integer):
            return self.contents[self.codes[rows]]
        return CodedCells(self.codes[rows], self.contents)

    def __iter__(self) -> Iterator[Any]:
        for start in range(0, len(self), CELLS_AT_ONCE):
            yield from self[start : start + CELLS_AT_ONCE].tolist()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Return the cells as an ordinary array. `np.asarray` calls this."""
        return np.asarray(self.contents[self.codes], dtype)

    def tolist(self) -> list[Any]:
        return list(np.asarray(self).tolist())


class GrowingColumn:
    """Collects the cells of a column, many rows at a time, and compresses them as they come."""

    def __init__(self, empty: object) -> None:
        self._contents = CompressedList(empty)
        self._codes: list[Ints] = [np.zeros(0, np.uint8)]
        self._known_codes = {"": 0}  # of texts that are likely to come again, such as ids

    def add_texts(self, texts: NDArray[Any]) -> None:
        """Add cells that all hold text. A text that repeats is stored once."""
        places, distinct = pd.factorize(texts)
        codes = np.fromiter(map(self._known_codes.get, distinct, repeat(-1)), int)  # -1 for a text that is not known
        is_new = codes < 0
        new_texts = distinct[is_new].tolist()
        codes[is_new] = self._contents.extend(new_texts)
        self._add_codes(codes[places])

        # Remembering the texts takes memory. That pays only if they are short, and often repeat.
        if len(distinct) <= MAX_DISTINCT_SHARE * np.count_nonzero(self._codes[-1]):
            for text, code in zip(new_texts, codes[is_new].tolist()):
                if len(text) <= LONGEST_ID:
                    self._known_codes[text] = code

    def add_values(self, values: NDArray[Any]) -> None:
        """Add cells that hold any values of JSON. Each is stored, unless it is missing."""
        is_filled = pd.notna(values)
        codes = np.zeros(len(values), int)
        codes[is_filled] = self._contents.extend(values[is_filled].tolist())
        self._add_codes(codes)

    def add_empty(self, count: int) -> None:
        self._add_codes(np.zeros(count, np.uint8))

    def cells(self) -> CodedCells:
        return CodedCells(np.concatenate(self._codes), self._contents)

    def _add_codes(self, codes: Ints) -> None:
        self._codes.append(codes.astype(np.min_scalar_type(len(self._contents))))  # the smallest type that fits


def are_filled(texts: Cells) -> Flags:
    """Return which cells of a column of text are not empty."""
    if isinstance(texts, CodedCells):
        return np.asarray(texts.codes != 0)
    return np.asarray(texts.astype(bool))  # an empty text gives False
