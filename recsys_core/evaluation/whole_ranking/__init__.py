"""The metrics that judge a model's ranking of all candidates, not only its top list: R-precision, AUC, Kendall's tau.

`places.py` records the little that they need, `scores.py` computes them, and `working.py` shows one user's steps.
"""
