"""One reader's visit: the states that it holds, and how they are undone, written into links and stored."""
