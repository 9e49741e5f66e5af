"""Files that hold several evaluations one below another, whose rows together describe none of them."""

from collections import Counter
from collections.abc import Iterable

lazy import numpy as np

from fourfold.metrics.labels import canonical
from fourfold.predictions.fields import Labels
from fourfold.predictions.ids import Ids
from fourfold.predictions.names import is_id, option_hint, plain, words
from fourfold.predictions.sample import Sample
from fourfold.problems import Mistake, listing

SPLIT_NAMES = "split set subset dataset datasplit partition phase stage 구분".split()  # noqa: SIM905
RUN_NAMES = """model modelname classifier clf estimator algorithm method system version experiment epoch checkpoint seed
    threshold repeat repetition rep run runid trial iteration 모델 반복""".split()  # noqa: SIM905
TRAINING_FLAGS = ("train", "istrain", "istest")
TRAINING = {"train", "training", "학습", "훈련"}
LEAST_REPEATED_CASES = 5  # fewer can have the same labels by chance
LEAST_SHUFFLED_CASES = 20  # fewer can have as many of each label by chance
LEAST_CANDIDATE_LISTS = 10  # fewer can all disagree by chance


def possible_stacks(names: Iterable[str]) -> list[str]:
    """The columns whose names say that they may tell one evaluation from another."""
    return [name for name in dict.fromkeys(names) if plain(name) in (*SPLIT_NAMES, *RUN_NAMES, *TRAINING_FLAGS)]


def refuse_stack(column: Labels, true: Labels, ids: Ids | None) -> None:
    """Raises Mistake for training rows among others, and for the same cases under each of several models."""
    parts = list(column.spellings)
    if len(parts) < 2:
        return
    name = plain(column.name)
    is_flagged = name in TRAINING_FLAGS and set(map(canonical, parts)) == {"0", "1"}
    if is_flagged or (name in SPLIT_NAMES and len({TRAINING.isdisjoint(words(part)) for part in parts}) == 2):
        seen = "training rows are mixed with others"
    elif name in RUN_NAMES and _repeats_the_cases(column, true, ids):
        seen = "the same cases come several times"
    else:
        return
    raise Mistake(
        f"{seen}: '{column.name}' holds {listing(parts, 4)}",
        f"keep the rows of one, or get results for each with {option_hint('by')}; to pool them, say --by none",
    )


def refuse_candidates(sample: Sample, pred: str) -> None:
    """Raises Mistake if each id has a row for each of several answers, as in a list of the top three."""
    for name in filter(is_id, sample.header):
        ids = sample.labels(name)
        # The last id's rows may run on past the sample.
        sizes = list(Counter(ids).values())[:-1]
        is_regular = len(sizes) >= LEAST_CANDIDATE_LISTS and min(sizes) == max(sizes) > 1
        if is_regular and len(set(zip(ids, sample.labels(pred), strict=True))) == len(ids):
            raise Mistake(
                f"each id in '{name}' has {sizes[0]} rows that never agree in '{pred}', so they may be its candidates",
                "keep each case's likeliest row; or, if each row is a case, say --by none",
            )


def _repeats_the_cases(column: Labels, true: Labels, ids: Ids | None) -> bool:
    """Whether each value of the column comes with the same true labels. Repeated folds change their order.

    Stratified folds have as many of each label too, but no id twice.
    """
    codes = np.asarray(column.values)
    sizes = np.bincount(codes)
    if sizes.min() != sizes.max() or sizes[0] < LEAST_REPEATED_CASES:
        return False
    runs = np.asarray(true.values)[np.argsort(codes, kind="stable")].reshape(len(sizes), -1)
    if sizes[0] >= LEAST_SHUFFLED_CASES and (ids is None or len(ids.values.keys().unique()) < len(codes)):
        runs.sort(axis=1)
    return bool((runs == runs[0]).all())
