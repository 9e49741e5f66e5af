"""What a column's name says of its role. The values have their say in `columns.py`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from fourfold.predictions.requests import Columns

NOUNS = {
    "true": "true labels",
    "pred": "predictions",
    "score": "scores",
    "count": "counts",
    "weight": "weights",
    "against": "other model's predictions",
    "against_score": "other model's scores",
    "by": "groups",
}
KEYS = {"true": "y_true", "pred": "y_pred", "score": "y_score"}  # in a scenario, where they differ from the option
ROW_NUMBER_NAMES = ("", "index", "unnamed:0", "level0")  # as pandas saves a row's position
MOST_WORDS = 6  # in a name; more make a sentence


class Strength(IntEnum):
    """How surely a column's name tells its role."""

    NONE = 0
    VAGUE = 1  # class, n: often something else
    CONTAINED = 2  # Actual Fraud: one of its words names the role
    GENERIC = 3  # label, target: usually the truth, but some tools call their prediction so
    EXPLICIT = 4  # y_true


# The words that name a role. Korean ones count anywhere in a name, since it is often written without spaces.
MARKERS = {
    "score": "score probability probabilities proba prob confidence conf logit 확률 점수 스코어",
    "pred": "pred predict predicted prediction yhat hat scored assigned 예측",
    "true": "true truth groundtruth gt gold actual observed 실제 정답 참값",
}
# Words that add nothing to a role: predicted_label says no more than predicted.
FILLERS = "y label class value ground 라벨 레이블 클래스 결과 양성 값 치"
# With one of these, a column is about the predictions and does not hold them.
ASIDES = "id time date timestamp correct correctly incorrect right wrong match accuracy error loss rank threshold"
WHOLE_NAMES = {
    ("true", Strength.EXPLICIT): "ytest",
    ("true", Strength.GENERIC): "label target 라벨 레이블 타깃 타겟",
    ("true", Strength.VAGUE): "y class outcome reference obs 클래스",
    ("pred", Strength.VAGUE): "판정",
    ("count", Strength.EXPLICIT): "count cnt freq count(*) count(1) countstar() rowcount nrows ncases 건수 행수",
    ("count", Strength.VAGUE): "n nn frequency size total num 0 빈도 개수",
    ("weight", Strength.EXPLICIT): "sampleweight caseweight instanceweight surveyweight 가중치 표본가중치",
    ("weight", Strength.VAGUE): "weight wt wgt w samplewt samplingweight classweight rowweight eventweight pweight",
}
_ROLE_OF_WORD = {word: role for role, markers in MARKERS.items() for word in markers.split()}
_ROLE_OF_NAME = {name: found for found, names in WHOLE_NAMES.items() for name in names.split()}
_KNOWN = sorted([*_ROLE_OF_WORD, *FILLERS.split()], key=len, reverse=True)
_KOREAN = "|".join(word for word in _KNOWN if not word.isascii())
_ONLY_KNOWN = re.compile(f"(?:(?:{'|'.join(_KNOWN)})s?)+")
_CELL = re.compile("true(positive|negative)")  # of the matrix, which a column may flag
_ID = re.compile(r"(.* )?(id|uid|uuid|key|idx|index|번호|아이디)|file ?(name)?|image( name)?|unnamed 0|")


def option_hint(role: str) -> str:
    """How the user names a column, on the command line and in a scenario."""
    return f"--{role.replace('_', '-')} COL ({KEYS.get(role, role)}: in a scenario)"


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name without its case, padding and word separators."""
    return re.sub(r"[\s_.#\ufeff\u200b-]+", "", unicodedata.normalize("NFKC", name).casefold())


def words(name: str) -> list[str]:
    """The words of a name in lower case, split at marks, digits, capitals and the Korean words for roles."""
    spaced = re.sub(f"(?<=[a-z])(?=[A-Z])|({_KOREAN})", r" \1 ", unicodedata.normalize("NFKC", name))
    return re.findall(r"[0-9]+|[^\W\d_]+", spaced.casefold())


def marked_roles(name: str) -> list[str]:
    """The role that each of a name's words names, for those that name one."""
    found = (_ROLE_OF_WORD.get(word) or _ROLE_OF_WORD.get(word.removesuffix("s")) for word in words(name))
    return [role for role in found if role]


def without_role_words(name: str) -> str:
    """What a name is about, without the words for its role: 'ripe' for predicted_ripe."""
    return "".join(word for word in words(name) if not marked_roles(word))


def subjects_of(names: Iterable[str], classes: Iterable[str]) -> dict[str, set[str]]:
    """The words of each name that may tell whose output it is: {'rf'} for y_pred_rf, and for rf_prob_spam."""
    usual = {*FILLERS.split(), "p", "pos", "positive", *(word for label in classes for word in words(label))}
    return {name: {word for word in words(name) if word not in usual and not marked_roles(word)} for name in names}


@lru_cache(maxsize=4096)
def role_of(name: str) -> tuple[str | None, Strength]:
    key = plain(name[:200])
    if found := _ROLE_OF_NAME.get(key) or _ROLE_OF_NAME.get(key.removesuffix("s")):
        return found
    if len(key) <= 40 and _ONLY_KNOWN.fullmatch(key):
        strength, roles = Strength.EXPLICIT, {_ROLE_OF_WORD.get(word) for word in re.findall("|".join(_KNOWN), key)}
        if key in ("confidence", "conf", "hat", "scored", "assigned"):
            strength = Strength.CONTAINED
    else:
        parts = words(name[:200])
        if len(parts) > MOST_WORDS or is_aside(name) or _CELL.search(key):
            return None, Strength.NONE
        strength, roles = Strength.CONTAINED, set(marked_roles(name))
    roles.discard(None)
    if not roles or ("true" in roles and len(roles) > 1):
        return None, Strength.NONE
    return "score" if "score" in roles else roles.pop(), strength


def is_aside(name: str) -> bool:
    """Whether a name says that its column is about the predictions, as is_correct does."""
    return not set(words(name[:200])).isdisjoint(ASIDES.split())


def is_id(name: str) -> bool:
    """Whether a name is that of an identifier. The index that pandas saves has no name."""
    return bool(_ID.fullmatch(" ".join(words(name)))) or plain(name) in ("passengerid", "userid", "rowid", "imageid")


def columns_named(header: Sequence[str], asked: str) -> list[str]:
    """The columns that a name given by the user means: those spelt so, or else those that differ only in form."""
    exact = [name for name in header if name == asked.strip()]
    return exact or [name for name in header if plain(name) and plain(name) == plain(asked)]


def header_likeness(row: Sequence[str], asked: Columns, *, loosely: bool = False) -> int:
    """2 for a row that names the truth and a model's output, 1 for either, and 0 for neither."""
    cells = [cell for cell in row if cell.strip()]
    if len(cells) < 2:
        return 0
    roles = {role for role, strength in map(role_of, cells) if loosely or strength != Strength.CONTAINED}
    for role in KEYS:
        if (name := getattr(asked, role)) is not None:
            roles = roles | {role} if columns_named(cells, name) else roles - {role}
    return ("true" in roles) + ("pred" in roles or "score" in roles)
