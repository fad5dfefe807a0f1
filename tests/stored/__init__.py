"""Tests of what must never change: the numbers that a stored link, a saved file or a seed gives.

tests/cases/released.json holds those numbers as earlier releases gave them. They are our own output, so they show only
that nothing has changed. The other tests show that it is right. No sentence or label is kept, so wording may change.
"""
