"""Tools that start the app and use it as a visitor would. The tests, the benchmarks and the scripts share them."""

from pathlib import Path

ROOT = Path(__file__).parents[1]  # the project's folder
