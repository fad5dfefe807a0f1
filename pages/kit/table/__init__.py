"""Tables that the reader edits: their cells, the actions on them, and the kinds that the lessons use."""
