"""Worked calculations on the page."""
