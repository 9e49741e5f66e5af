"""Draws figures.

1. `descriptions` says what a figure shows, in finished words and numbers.
2. A module for each kind (`cards`, `curves`, `intervals`...) lays a description out as panels of `shapes`.
3. `painting` draws the shapes on a matplotlib renderer: `svg_inline`, `svg_file`, `png` or `pdf`.

`render.render` does steps 2 and 3. Only `descriptions`, `formats`, `palette` and `axis_ranges` can be imported
without matplotlib.
"""
