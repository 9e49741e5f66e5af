"""Which row is the header, and which of its columns hold the truth, predictions, scores and counts."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.problems import Failure, Mistake, Place, listing, nearest


@dataclass(frozen=True)
class Role:
    """What a column is for. A `vague` name counts only when no column has a `usual` one."""

    noun: str
    option: str
    usual: str
    vague: str = ""


ROLES = {
    "true": Role(
        "true labels",
        "--true COL (y_true: in a scenario)",
        "y_true true truth ground_truth gt gold gold_label actual actual_label actual_class actual_value "
        "true_label true_class true_value true_y label target y_test y_actual observed "
        "실제 실제값 실제_라벨 실제_레이블 실제_클래스 정답 정답값 정답_라벨 정답_레이블 참값 "
        "라벨 레이블 타깃 타겟",
        "y class outcome reference obs 클래스",
    ),
    "pred": Role(
        "predictions",
        "--pred COL (y_pred: in a scenario)",
        "y_pred pred predict predicted prediction y_hat y_predict y_predicted pred_y pred_label pred_class "
        "predicted_label predicted_class predicted_value prediction_label "
        "예측 예측값 예측치 예측_라벨 예측_레이블 예측_클래스 예측_결과",
        "판정",
    ),
    "score": Role(
        "scores",
        "--score COL (y_score: in a scenario)",
        "y_score score probability proba prob y_prob y_proba y_pred_prob y_pred_proba pred_prob pred_proba "
        "pred_score predict_proba predicted_prob predicted_probability predicted_score "
        "확률 점수 스코어 예측_확률 예측_점수 양성_확률",
    ),
    # Not n, weight or frequency: those are as often a feature of the row.
    "count": Role("counts", "--count COL (count: in a scenario)", "count row_count n_rows 건수 행_수"),
}
SCORE_OPTION = ROLES["score"].option


@dataclass(frozen=True)
class Choice:
    """The columns to read. `rival_scores` matters only if the classes turn out to suit a score."""

    columns: Columns
    rival_scores: Mistake | None = None


def plain(name: str) -> str:
    """A name without its case, padding and word separators."""
    return re.sub(r"[\s_.#\ufeff\u200b-]+", "", unicodedata.normalize("NFKC", name).casefold())


def header_likeness(row: Sequence[str], asked: Columns) -> int:
    """2 for a row that names the truth and a model's output, 1 for either, and 0 for neither."""
    cells = [cell for cell in row if cell.strip()]
    if len(cells) < 2:
        return 0
    named = {role: bool(_matches(cells, role, getattr(asked, role))) for role in ("true", "pred", "score")}
    return named["true"] + (named["pred"] or named["score"])


def choose_columns(header: Sequence[str], request: PredictionsFile, place: Place) -> Choice:
    asked, mistakes = request.columns, []
    if request.threshold is not None and asked.pred is not None:
        message = "a threshold makes predictions from scores, but a prediction column is named too"
        hint = f"leave out either --threshold (threshold: in a scenario) or {ROLES['pred'].option}"
        raise Failure(Mistake(message, hint).at(request.rules.place))
    found = _candidates(header, request)
    rivals = None
    if len(found["score"]) > 1 and found["pred"] and asked.score is None:
        rivals, found["score"] = _several("score", found["score"]), []
    for role, names in found.items():
        if len(names) > 1:
            mistakes.append(_several(role, names))
        elif not names and (missing := _missing(role, header, found, request)):
            mistakes.append(missing)
    used = [names[0] for names in found.values() if len(names) == 1]
    for name in sorted({name for name in used if used.count(name) > 1}):
        mistakes.append(Mistake(f"the column '{name}' is named for two purposes", "give each its own column"))
    if mistakes:
        raise Failure(*(mistake.at(place) for mistake in mistakes))
    return Choice(Columns(**{role: names[0] for role, names in found.items() if names}), rivals)


def _matches(header: Sequence[str], role: str, asked: str | None) -> list[str]:
    if asked is not None and asked.strip() in header:
        return [name for name in header if name == asked.strip()]
    keys = [plain(name) for name in header]
    if asked is not None:
        return [name for name, key in zip(header, keys, strict=True) if key and key == plain(asked)]
    for names in (ROLES[role].usual, ROLES[role].vague):
        wanted = {word + end for word in names.replace("_", "").split() for end in ("", "s")}
        if matches := [name for name, key in zip(header, keys, strict=True) if key in wanted]:
            return matches
    return []


def _candidates(header: Sequence[str], request: PredictionsFile) -> dict[str, list[str]]:
    asked = {role: getattr(request.columns, role) for role in ROLES}
    named = {role: _matches(header, role, name) for role, name in asked.items() if name is not None}
    free = [name for name in header if not any(name in names for names in named.values())]
    found = {role: named[role] if role in named else _matches(free, role, None) for role in ROLES}
    # Passing over the usual column means another model, which the usual partner column is not from.
    for role, partner in (("pred", "score"), ("score", "pred")):
        if role in named and partner not in named and _matches(free, role, None):
            found[partner] = []
    if request.threshold is not None:
        found["pred"] = []
    return found


def _several(role: str, names: Sequence[str]) -> Mistake:
    hint = f"name one with {ROLES[role].option}" if len(set(names)) > 1 else "rename all but one of them"
    return Mistake(f"{len(names)} columns could hold the {ROLES[role].noun}: {listing(names)}", hint)


def _missing(role: str, header: Sequence[str], found: dict[str, list[str]], request: PredictionsFile) -> Mistake | None:
    """What to say when no column fits a role, or None if it can go without."""
    names = [name for name in header if name]
    among = f"the columns are {listing(names, 40)}"
    noun, option = ROLES[role].noun, ROLES[role].option
    if (asked := getattr(request.columns, role)) is not None:
        return Mistake(f"there is no column '{asked}' for the {noun}; {among}", nearest(asked, names))
    if role == "true" or (role == "score" and request.threshold is not None):
        return Mistake(f"no column is clearly the {noun}; {among}", f"name it with {option}")
    if role == "pred" and not found["score"] and request.columns.score is None and request.threshold is None:
        hint = f"name the predicted labels with {option}, or the scores with {SCORE_OPTION}"
        return Mistake(f"no column is clearly the predictions or the scores; {among}", hint)
    return None
