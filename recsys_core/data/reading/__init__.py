"""Reading files as people have them: unpack, decode, find the table, name its columns. Each step notes its guesses."""

from recsys_core.data.reading.archive import File
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.predictions import has_both_columns, read_predictions, read_truth
