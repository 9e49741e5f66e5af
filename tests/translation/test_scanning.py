"""The shortcuts of scanning give what the parser and a clean build give."""

import random

from fourfold.course.load import load_course
from fourfold.translation.inheriting import source_page_of
from fourfold.translation.prose_blocks import blocks_in, parse_blocks
from fourfold.translation.review import review_translations

LINES = [
    *("가나 다", "text  ", "**b** x", "*a", "* * *", "{{ s.tp }}", "\xa0", "a\xa0", "²a", "[a]: b", "[^1]: note"),
    *("- a", "- b ", "  - c", "  more", "    code", "1. x", "2. y", "> q", ">"),
    *("```", "```python run", "  ```", "~~~", "```math", "$$", "$$a$$", "x $$", "<div>", "<pre>", "a</pre>"),
    *("a | b", "---|---", "| a | b |", "|-|-|", "---", "===", "# H", "## H {#a}", "# H #", "#  H\tx "),
]


def test_a_page_read_in_chunks_has_the_blocks_of_the_whole():
    chance = random.Random(0)
    for _ in range(600):
        text = "".join(line + chance.choice(["\n", "\n\n", "\n\n\n"]) for line in chance.choices(LINES, k=7))
        assert list(blocks_in(text)) == parse_blocks(text)[0], text


def test_an_unchanged_pair_is_not_scanned_or_tracked_again(course, monkeypatch):
    def review():
        course.runner.begin()
        loaded, _ = load_course(course.runner)
        inherited = source_page_of(loaded, loaded.sources[1], course.runner.store)
        found = review_translations(loaded, course.runner.store)
        found.record()
        return inherited, found.entries, found.problems

    course.page("{% set m = s %}\n첫 문단입니다.", "The first paragraph.")
    first = review()
    for module in ("inheriting", "review"):
        monkeypatch.delattr(f"fourfold.translation.{module}.scan_page")
    assert review() == first
