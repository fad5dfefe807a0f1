"""Exercises and questions about the metrics. Each metric's own module says how students solve it, in its recipe."""
