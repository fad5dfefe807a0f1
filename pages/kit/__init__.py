"""What the pages share. docs/architecture.md has a map."""
