"""Splitting ratings into a training set and a test set: what a split leaks, and why the test set must be kept apart."""
