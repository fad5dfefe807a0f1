"""The tables that a reader edits."""
