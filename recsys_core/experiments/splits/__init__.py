"""Splitting ratings into a training set and a test set: data leakage, and why the test set must stay unused."""
