"""Writing, pruning and publishing."""
