"""From a file or a frame to a table. A file is known by its contents, not by its name."""

import io
import json
import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.reading import headings
from recsys_core.reading.files import text
from recsys_core.reading.files.archive import File
from recsys_core.reading.files.locate import locate
from recsys_core.reading.options import Options
from recsys_core.reading.table import RawTable, check_size, table_of


def of_file(file: File, options: Options, notes: list[str]) -> RawTable:
    if file.sheet:
        return locate(list(np.array(file.sheet.rows, dtype=object).T), lambda row: row + 1, options, notes)
    kind, words = "Parquet", ""
    if not file.data.startswith(b"PAR1\x15"):
        words = text.decode(file.data, options.encoding, notes)
        if re.match(r"\s*(```|// )", words):  # pasted from a chat or an editor
            words = re.sub(r"(?m)^(```|// ).*$", "", words)
        if re.match(r"(?i)\s*(<!--.*?-->\s*)?<(!doctype html|html)", words):
            raise InputError("This is a web page. Download the file itself: on GitHub, with the button Raw.")
        if re.match(r"""\s*(\[\s*)?\{\s*["']|\s*\[\s*\[""", words):
            kind = "JSON"
        elif words.startswith("%%MatrixMarket"):
            kind = "Matrix Market"
        else:
            return locate(*text.split(words, options, notes), options, notes)
    try:
        frame = _json(words) if kind == "JSON" else _matrix_market(words) if words else _parquet(file.data)
        table = of_frame(frame)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, OSError, OverflowError, RecursionError, pa.ArrowException) as error:
        raise InputError(f"This is {kind}, but not a sound table ({str(error)[:200]}). Save it again.") from None
    notes.append(f"The file is {kind}.")
    return replace(table, place=lambda row: f"Record {row + 1}")


def of_frame(frame: pd.DataFrame) -> RawTable:
    """Its index is a column, as it would be in its file, unless it merely numbers the rows."""
    names = [str(name[-1] if isinstance(name, tuple) else name) for name in frame.columns]
    columns = [column.array if column.dtype != object else column.to_numpy() for _, column in frame.items()]
    index, is_named = frame.index, headings.roles(names) or headings.find("user", names) is not None
    is_matrix = all(kind.kind == "f" for kind in frame.dtypes) or (len(names) > 4 and all(map(str.isdecimal, names)))
    if any(index.names) or (not is_named and (is_matrix or index.dtype.kind not in "iu")):
        levels = [level for level in range(index.nlevels) if index.names[level] not in names]
        names = [str(index.names[level] or "") for level in levels] + names
        columns = [index.get_level_values(level).to_numpy() for level in levels] + columns
    if frame.empty:
        raise InputError("There are no rows. Give at least one, with a user, an item and a rating or score.")
    check_size(len(frame))
    return table_of(columns, names, lambda row: f"Row {index[row]}")


def _parquet(data: bytes) -> pd.DataFrame:
    from pyarrow import parquet

    about = parquet.read_metadata(io.BytesIO(data))
    check_size(about.num_rows, about.num_columns)
    parts = [about.row_group(g).column(c) for g in range(about.num_row_groups) for c in range(about.num_columns)]
    _check_values(sum(part.num_values for part in parts), limits.TABLE_CELLS)
    if sum(part.total_uncompressed_size for part in parts) > limits.UNPACKED_BYTES:
        raise InputError(f"It unpacks past the limit of {limits.UNPACKED_BYTES >> 20} MB. Keep only three columns.")
    texts = [part.path_in_schema for part in parts[: about.num_columns]]  # each is then held once, not once a row
    return parquet.ParquetFile(io.BytesIO(data), read_dictionary=texts).read(use_threads=False).to_pandas()


def _json(words: str) -> pd.DataFrame:
    _check_values(sum(map(words.count, ",[{")), limits.WORKBOOK_CELLS)
    # JSON lines become one list. Their line ends stay, so that an error has the right line.
    found: Any = json.loads("[" + re.sub(r"(?<=[}\]])(?=[ \t]*\n\s*[{\[])", ",", words) + "]")
    found = found[0] if len(found) == 1 else found
    if isinstance(found, dict):
        inner = list(found.values())
        if isinstance(found.get("data"), list):
            found = [dict(zip(found["columns"], row)) for row in found["data"]] if "columns" in found else found["data"]
        elif len(inner) == 1 and isinstance(inner[0], list) and inner[0] and _names_user(inner[0][0]):
            found = inner[0]
        elif all(map(_names_user, inner)):
            found = inner
        elif not any(isinstance(each, dict | list) for each in inner):
            found = [found]
        elif all(isinstance(each, dict) and list in map(type, each.values()) for each in inner):
            found = [{"user": user, **theirs} for user, theirs in found.items()]
        elif not (headings.roles(list(found)) or (len(found) < 6 and all(map(_is_numbered, inner)))):
            return pd.DataFrame({"user": list(found), "list": inner})
    lines = found.values() if isinstance(found, dict) else found
    across = len({key for each in lines for key in (each if isinstance(each, dict) else range(len(each)))})
    check_size(*sorted((len(found), across), reverse=True))
    return pd.DataFrame(found, dtype=object)


def _is_numbered(column: object) -> bool:
    """As pandas writes each column of a frame."""
    return isinstance(column, dict) and len(column) > 5 and list(column) == list(map(str, range(len(column))))


def _names_user(record: object) -> bool:
    return isinstance(record, dict) and "user" in headings.roles(list(record))


def _matrix_market(words: str) -> pd.DataFrame:
    from scipy import io as files
    from scipy.sparse import coo_matrix

    check_size(files.mminfo(io.StringIO(words))[2])
    matrix = coo_matrix(files.mmread(io.StringIO(words.rstrip() + "\n")))
    return pd.DataFrame({"user": matrix.row + 1, "item": matrix.col + 1, "value": matrix.data})


def _check_values(count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"It holds more than the limit of {limit:,} values. Save three columns as CSV.")
