"""Keeps translations in step with their source.

1. `scanning` cuts a page's file, as typed, into `segments`, and extracts the logic that translations inherit.
   `prose_blocks` finds its blocks, and `scans` remembers its results.
2. `tracking` compares those segments with the pairs in the `lock`. `successors` finds the ones that were edited or
   moved, and `alignment` pairs the ones that are new.
3. `review` does that for a whole course, and `skeleton` writes a source page out for translating.
"""
