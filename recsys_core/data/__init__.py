"""Ratings, predictions, their scale and the bundled sample."""

from recsys_core.data.predictions import Predictions
from recsys_core.data.ratings import Ratings
from recsys_core.data.sample import load_sample
from recsys_core.data.scale import Scale
