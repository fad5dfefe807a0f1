"""The server's one budget of memory. Start with budget.py. docs/limits.md explains it for users."""
