"""The data that the rest of the core works on: `Ratings`, their `Scale`, a model's `Predictions`, and the sample.

Nothing here reads a person's file. That is the job of `recsys_core.reading`.
"""

from recsys_core.data.predictions import Predictions
from recsys_core.data.ratings import Ratings
from recsys_core.data.sample import load_sample
from recsys_core.data.scale import Scale
