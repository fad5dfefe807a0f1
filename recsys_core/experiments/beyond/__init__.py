"""Beyond accuracy: the coverage, Gini index, novelty and diversity of what is recommended.

`recsys_core.metrics.catalogue` defines those four measures, and computes them for real ratings. This folder calculates
them step by step on a small shop of films, sets exercises on them, and re-ranks real lists to improve them.
"""
