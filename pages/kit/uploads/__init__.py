"""A visitor's tables: the places that hold them, the reader's questions, what was understood, and corrections."""
