"""From the bytes of a file, or from a frame, to a table of cells."""
