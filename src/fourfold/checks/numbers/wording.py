"""The words that tell what a number is, from the `numbers` section of a language's strings."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from fourfold.language.locale import Locale

# Letters of the scripts that put a space after every word. Korean adds particles, and Chinese has no spaces.
_SPACED = re.compile("[A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f]")
_EDGE = f"(?-i:(?<!{_SPACED.pattern}(?={_SPACED.pattern})))"  # anywhere but between two such letters
_LETTER = r"[^\W\d_]"


def _pattern(name: str, shape: str = "{}") -> cached_property[re.Pattern[str]]:
    """One list of words as a pattern, which is compiled only if a page needs it."""
    return cached_property(lambda self: re.compile(shape.format(self.either(self.words[name])), re.IGNORECASE))


class Wording:
    """Each list of words as a pattern. `keys` gives the metric or cell that a name, in lower case, stands for."""

    abbreviation = _pattern("abbreviations", "(?:{})$")
    label = _pattern("labels", r"(?:{})[\s:=]*$")
    owner = _pattern("owners", r"(?:{})\s*$")
    unit = _pattern("units", r"[\s-]?(?:{})")
    part_of = _pattern("parts")
    bound = _pattern("bounds")
    supposition = _pattern("suppositions")
    condition = _pattern("conditions")
    topic = _pattern("topics")

    def __init__(self, lists: Mapping[str, str], keys: Mapping[str, str]) -> None:
        words = {name: re.findall(r"[^,\s](?:[^,]*[^,\s])?", text) for name, text in lists.items()}
        self.keys, self.words = keys, words
        self.links = frozenset(word.lower() for word in words["links"])
        self.conjunctions = frozenset(word.lower() for word in words["conjunctions"])
        self._particle = "|".join(map(re.escape, sorted(self.links))) or "(?!)"
        self.percent = self.either(words["percent"])
        self.spelled = self.either(words["spelled"])
        # These two only tell quickly that a text in lower case has no such word.
        self.name = re.compile("|".join(map(re.escape, keys)))
        self.percent_word = re.compile("|".join(re.escape(word.lower().rstrip("*")) for word in words["percent"]))
        kinds = {
            **dict.fromkeys(words["outcomes"], "outcome"),
            **dict.fromkeys(words["settings"], "setting"),
            **dict.fromkeys([*words["measures"], *keys], "metric"),
            **dict.fromkeys(words["idioms"], "idiom"),
        }
        self._kinds = {word.lower(): kind for word, kind in kinds.items()}
        self._stems = {word[:-1]: kind for word, kind in self._kinds.items() if word.endswith("*")}
        self.words["topics"] = list(kinds)

    def kind_of(self, found: str) -> str:
        """What `topic` matched: a `metric`, an `outcome`, a `setting` or an `idiom`."""
        word = found.lower()
        stems = (self._stems.get(word[:length]) for length in range(len(word), 0, -1))
        return self._kinds.get(word) or next(filter(None, stems), "idiom")

    def either(self, words: Iterable[str]) -> str:
        """A pattern for any of the words, longest first. It says each boundary once, since they are slow to compile."""
        ordered = sorted(words, key=len, reverse=True)
        # One syllable is part of too many other words, so it must stand alone or before a particle.
        syllables = [word for word in ordered if len(word) == 1 and word.isalpha() and not _SPACED.match(word)]
        others = (
            re.escape(word.removesuffix("*")) + (f"{_LETTER}*" if word.endswith("*") else "")
            for word in ordered
            if word not in syllables
        )
        first_letters = re.escape("".join(sorted({word[0] for word in ordered})))  # to pass quickly over the rest
        pattern = f"(?=[{first_letters or ' '}]){_EDGE}(?:{'|'.join(others) or '(?!)'}){_EDGE}(?<![0-9](?=[0-9]))"
        if syllables:
            pattern += f"|(?<!{_LETTER})[{''.join(syllables)}](?=(?:{self._particle})?(?!{_LETTER}))"
        return pattern


def wording_of(locale: Locale) -> Wording:
    return _compiled(tuple(locale.under("numbers").items()), tuple(locale.keys_by_name.items()))


@lru_cache(maxsize=16)
def _compiled(lists: tuple[tuple[str, str], ...], keys: tuple[tuple[str, str], ...]) -> Wording:
    return Wording(dict(lists), dict(keys))
