"""Trains the built-in models on real ratings and draws their scores, for Compare and the lessons on method.

`experiment.py` needs numba, which is slow to import. A lesson therefore imports it only once it is asked to train.
"""
