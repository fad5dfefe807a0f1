"""Reading a Parquet file, which stores a table column by column, compressed."""

import io
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.reading.cells import CodedCells, GrowingColumn
from recsys_core.reading.files.archive import MEGABYTE
from recsys_core.reading.files.delimited import MIN_WIDE_WIDTH
from recsys_core.reading.files.frames import LeanFrame
from recsys_core.reading.table import check_size, check_value_count

if TYPE_CHECKING:
    from pyarrow.parquet import ParquetFile

MAX_DICTIONARY_BYTES = 10 * MEGABYTE
CODES_AT_ONCE = 100_000  # rows of a column that has a dictionary
TEXTS_AT_ONCE = 2_000  # rows of any other column of text


def read_parquet(data: bytes) -> LeanFrame:
    """Return the frame in a Parquet file, once its metadata shows that it is within the limits."""
    from pyarrow import parquet  # imported only when needed, so that the program starts sooner

    metadata = parquet.read_metadata(io.BytesIO(data))
    check_size(metadata.num_rows, metadata.num_columns)
    chunks = []  # Parquet stores each column of each group of rows as one chunk
    for group in range(metadata.num_row_groups):
        for column in range(metadata.num_columns):
            chunks.append(metadata.row_group(group).column(column))
    check_value_count(sum(chunk.num_values for chunk in chunks), limits.TABLE_CELLS)
    if sum(chunk.total_uncompressed_size for chunk in chunks) > limits.UNPACKED_BYTES:
        limit = f"{limits.UNPACKED_BYTES // MEGABYTE} MB"
        fix = "Keep only three columns: the user, the item and the rating or score."
        raise InputError(f"Without its compression, the file is larger than the limit of {limit}. {fix}")

    # With `read_dictionary`, a text that many rows repeat is held in memory only once. But a dictionary cannot be read
    # in parts, so it does not suit a column of many different texts.
    sizes = Counter[str]()
    for chunk in chunks:
        sizes[chunk.path_in_schema] += chunk.total_uncompressed_size
    small_columns = [path for path, size in sizes.items() if size <= MAX_DICTIONARY_BYTES]
    file = parquet.ParquetFile(io.BytesIO(data), read_dictionary=small_columns, buffer_size=MEGABYTE, pre_buffer=False)
    return _lean_frame(file)


def _lean_frame(file: "ParquetFile") -> LeanFrame:
    """Return the file's frame. The columns that could take much room are read one by one, and pandas reads the rest."""
    schema = file.schema_arrow
    name_counts = Counter(schema.names)
    index_names = (schema.pandas_metadata or {}).get("index_columns", [])
    fields = [field for field in schema if field.name not in index_names]
    is_wide = len(fields) >= MIN_WIDE_WIDTH

    coded = {}
    for field in fields:
        if name_counts[field.name] > 1:  # then it cannot be asked for by name
            continue
        has_dictionary = pa.types.is_dictionary(field.type)
        cell_type = field.type.value_type if has_dictionary else field.type
        if cell_type in (pa.string(), pa.large_string()):
            coded[field.name] = _texts(file, field.name, CODES_AT_ONCE if has_dictionary else TEXTS_AT_ONCE)
        elif is_wide and (pa.types.is_floating(field.type) or pa.types.is_integer(field.type)):
            column = file.read([field.name], use_threads=False)[field.name]
            if pa.types.is_floating(field.type) or column.null_count == 0:  # pandas has its own rules for the others
                coded[field.name] = _numbers(column.to_numpy())

    rest = file.read([name for name in name_counts if name not in coded], use_threads=False)
    frame = LeanFrame.of(rest.to_pandas())
    if not coded:
        return frame
    others = iter(frame.columns)
    columns = [coded[field.name] if field.name in coded else next(others) for field in fields]
    names = list(schema.empty_table().to_pandas().columns)  # as pandas had them, such as ("rating", "Alien")
    return LeanFrame(names, columns, frame.index)


def _texts(file: "ParquetFile", name: str, rows_at_once: int) -> CodedCells:
    """Return a column of text, in which a missing value becomes an empty text."""
    column = GrowingColumn(empty="")
    for batch in file.iter_batches(rows_at_once, columns=[name], use_threads=False):
        # The dictionary lists texts, and each row has an index into it. Only the texts in use are made into strings.
        encoded = batch[name].dictionary_encode()
        places, used = pd.factorize(encoded.indices.cast(pa.int64()).fill_null(-1).to_numpy())
        texts = encoded.dictionary.take(pa.array(used, mask=used < 0)).fill_null("").to_numpy(zero_copy_only=False)
        column.add_texts(texts[places])
    return column.cells()


def _numbers(numbers: NDArray[Any]) -> CodedCells:
    """Return a column of a matrix, which has few distinct numbers."""
    codes, distinct = pd.factorize(numbers)  # NaN gets the code -1
    empty = np.nan if numbers.dtype.kind == "f" else 0  # a column of integers has no empty cell
    return CodedCells((codes + 1).astype(np.min_scalar_type(len(distinct))), np.insert(distinct, 0, empty))
