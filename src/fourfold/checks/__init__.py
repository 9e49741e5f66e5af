"""Mistakes that a page can make and still render: typed numbers, drifting translations, dead links."""
