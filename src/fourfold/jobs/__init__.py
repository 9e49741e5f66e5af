"""Runs figures, snippets and predictions in parallel, and remembers results by content."""
