"""Keeps translations in step with their source.

1. `scanning` cuts a page's file, as typed, into `segments`, and extracts the logic that translations inherit.
   `prose_blocks` finds its blocks, and `scans` remembers its results.
2. `tracking` compares those segments with the pairs in the `lock`. `successors` finds the ones that were edited or
   moved, and `alignment` pairs the ones that are new.
3. Texts that stand side by side, as in {ko: ..., en: ...}, are found by `language_maps` in pages, gathered with those
   of the YAML by `map_files`, and compared with the lock by `map_tracking`.
4. `review` does that for a whole course, and `skeleton` writes a source page out for translating.
"""
