"""What a reader can set up on a page: its fields, its defaults, and its form as a link or a file."""
