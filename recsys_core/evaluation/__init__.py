"""Judging recommendations against a test set: ratings that were hidden from training. They are also called held out.

There are two ways in:

- `evaluate.py` scores one table of predictions, which `submission.py` joins to the held-out ratings.
- `comparison.py` compares several models. `heldout.py` asks each for its lists, `model_scores.py` scores them, and
  `scoreboard.py` puts the models side by side. `too_few/` says when the data cannot tell them apart.

Both ways compute their metrics with `engine.py`.
"""
