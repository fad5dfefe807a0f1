"""Scoring lists against held-out ratings, whether they come from a file or from a recommender."""
