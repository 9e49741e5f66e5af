"""`fourfold import`: a notebook, or Markdown written for another tool, as a page.

1. `reading` opens the file as a list of cells. A Markdown file is one cell.
2. `blocks` cuts Markdown into blocks, `structure` converts them, and `inline` rewrites the text between them.
   `options` reads each one's options, `visibility` decides what readers may see, and `liquid` finds what Jekyll hides.
3. `code` makes a block of each cell of code, and `links` finds the images and files.
4. `writing` puts the page and those files in the course, and lists what was left behind.
"""
