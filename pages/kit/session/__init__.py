"""A visit: what it holds, how it is written to links, and how long it is kept."""
