"""Dividing ratings into a training set, and a test set that is hidden from training.

    split(ratings, "share", share=0.8)  # trains on a random 80% of each user's ratings, and tests on the rest

- `methods.py` has the ways to choose the training ratings.
- `dividing.py` checks the settings, applies a method, and notes what the result cannot show.
- `ready.py` makes a split of two sets that came as separate tables.
- `base.py` has the result, a `Split`.
"""

from recsys_core.splits.base import Split
from recsys_core.splits.dividing import FEW_HELD_OUT, divide, split
from recsys_core.splits.methods import METHODS, Plan, times_of, user_places
from recsys_core.splits.ready import ready_made
