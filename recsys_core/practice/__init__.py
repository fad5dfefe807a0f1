"""Exercises made from a seed, and the diagnosis of a wrong answer."""
