"""Titles and genres as people write them."""

import re

NO_GENRE = ("", "-", "?", "Na", "N/A", "Nan", "None", "Null", "Unknown", "(No Genres Listed)")


def genres_in(text: str) -> tuple[str, ...]:
    """From "Comedy|Drama", "Comedy, Drama", or a printed list of names or of TMDB's records."""
    parts = re.findall(r"""["']name["']: *["']([^"']*)""", text) or re.split("[|,;]", text)
    words = (part.strip(" []'\"").title().replace("'S", "'s") for part in parts)
    return tuple(dict.fromkeys(word for word in words if word not in NO_GENRE))


def spoken(title: str) -> str:
    """MovieLens files The Matrix under "Matrix, The"."""
    return re.sub(r"^([^(]+), (The|An?)(?= \(|$)", r"\2 \1", title)
