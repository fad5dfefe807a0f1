"""Reading files as people have them: bytes to a table, a layout that fits it, and one check of the result."""

from recsys_core.data.reading.archive import File
from recsys_core.data.reading.options import Options
