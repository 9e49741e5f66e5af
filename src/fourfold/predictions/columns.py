"""Decides what each column is, from its name and its values together.

1. A column that the user names is taken as named.
2. Otherwise a name proposes a role (`names.py`), and the first rows must bear it out.
3. An explicit name such as y_true settles the matter. Any other guess that has a rival becomes a question.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace

from fourfold.predictions import doubts
from fourfold.predictions.counting import find_count, find_weight, refuse_outline
from fourfold.predictions.names import (
    NOUNS,
    Strength,
    columns_named,
    is_id,
    option_hint,
    plain,
    role_of,
    subjects_of,
    without_role_words,
    words,
)
from fourfold.predictions.probabilities import find_probabilities
from fourfold.predictions.requests import NONE, Columns, PredictionsFile
from fourfold.predictions.sample import Sample
from fourfold.problems import Failure, Mistake, Place, listing, nearest


@dataclass(frozen=True)
class ChosenColumns:
    """The role that each of a file's columns was given."""

    columns: Columns
    probabilities: Mapping[str, str] = field(default_factory=dict)  # the column of each class
    against_probabilities: Mapping[str, str] = field(default_factory=dict)  # the other model's
    rival_scores: tuple[str, ...] = ()  # beside predictions; they matter only if the classes suit a score


def choose_columns(
    sample: Sample, request: PredictionsFile, place: Place, classes: set[str] | None = None
) -> ChosenColumns:
    """`classes` are given when the truth is in another file, so that this one needs none."""
    if request.threshold is not None and request.columns.pred not in (None, NONE):
        message = "a threshold makes predictions from scores, but a prediction column is named too"
        hint = f"leave out either --threshold (threshold: in a scenario) or {option_hint('pred')}"
        raise Failure(Mistake(message, hint).at(request.rules.place))
    try:
        return _Chooser(sample, request, classes).choose()
    except Mistake as mistake:
        raise Failure(mistake.at(place)) from None


def choose_truth(sample: Sample, partners: Sequence[str], place: Place) -> str:
    """The column of true labels in a file of its own. `partners` are the columns of the predictions' file."""
    free = [name for name in sample.header if not is_id(name)]
    shared = {plain(name) for name in partners} | {without_role_words(name) for name in partners}
    for found in (_by_name(free, "true"), [name for name in free if plain(name) in shared], free):
        if len(found := [name for name in found if not _looks_like_ids(sample, name)]) == 1:
            return found[0]
    message = f"no column is clearly the true labels; {_among(sample.header)}"
    raise Failure(Mistake(message, "call it y_true, or keep only that column and the ids").at(place))


class _Chooser:
    def __init__(self, sample: Sample, request: PredictionsFile, classes: set[str] | None) -> None:
        self._sample, self._request, self._classes = sample, request, classes
        self._found: dict[str, str] = {}
        self._taken: set[str] = set()  # by the other model's probabilities
        self._open = {role.name for role in fields(Columns) if getattr(request.columns, role.name) is None}

    @property
    def _free(self) -> list[str]:
        return [name for name in self._sample.header if name not in self._found.values() and name not in self._taken]

    def _named_after(self, model: str | None, classes: set[str]) -> list[str]:
        """The free columns that go with a column of predictions, as rf_prob_0 does with rf_pred, or else with none."""
        subject = subjects_of(self._sample.header, classes)
        models = [self._found[role] for role in ("pred", "against") if role in self._found]
        if pred := self._found.get("pred"):
            others = (name for name in _by_name(self._free, "pred") if not self._sample.has_fractions(name))
            models += [name for name in others if not subject[name] <= subject[pred]]

        def owner(name: str) -> str | None:
            fitting = (one for one in models if set() < subject[one] <= subject[name])
            return max(fitting, key=lambda one: len(subject[one]), default=None)

        return [name for name in self._free if owner(name) == model]

    def choose(self) -> ChosenColumns:
        sample, found = self._sample, self._found
        self._take_named()
        if "true" in self._open:
            self._take_truth()
        classes = sample.classes(found["true"]) if "true" in found else self._classes or set()
        probabilities, theirs, rivals = {}, {}, []
        if "against" in found and "against_score" in self._open:
            theirs = find_probabilities(sample, self._named_after(found["against"], classes), classes)
            self._taken = set(theirs.values())
        if "score" in self._open:
            own = (
                find_probabilities(sample, self._named_after(found["pred"], classes), classes)
                if "pred" in found
                else {}
            )
            probabilities = own or find_probabilities(sample, self._named_after(None, classes), classes)
        if "pred" in self._open:
            self._take_predictions(classes, [name for name in self._free if name not in probabilities.values()])
        if "score" in self._open and not probabilities:
            rivals = self._take_scores()
        if not ("pred" in found or "score" in found or probabilities or _by_name(self._free, "pred")):
            self._take_only_column(classes)
        if not ("pred" in found or "score" in found or probabilities):
            raise Mistake(
                f"no column is clearly the scores; {_among(sample.header)}", f"name it with {option_hint('score')}"
            )
        self._doubt(probabilities)
        for role, find in (("weight", find_weight), ("count", find_count)):
            used = [*found.values(), *probabilities.values(), *theirs.values()]
            if role in self._open and (name := find(sample, used)) is not None:
                found[role] = name
        return ChosenColumns(replace(Columns(), **found), probabilities, theirs, tuple(rivals))

    def _take_named(self) -> None:
        header, found = self._sample.header, self._found
        for role, asked in vars(self._request.columns).items():
            names = [] if asked is None else columns_named(header, asked)
            if asked is None or (asked.casefold() == NONE and not names and role != "true"):
                continue
            if not names:
                what = "column or file" if role in ("true", "against") else "column"
                message = f"there is no {what} '{asked}' for the {NOUNS[role]}; {_among(header)}"
                raise Mistake(message, nearest(asked, filter(None, header)))
            if (name := _only(role, names)) in found.values():
                raise Mistake(f"the column '{name}' is named for two purposes", "give each its own column")
            found[role] = name
        if "against" in found and "against_score" in self._open and self._sample.has_fractions(found["against"]):
            found["against_score"] = found.pop("against")
        # Passing over the usual column means another model, which the usual partner column is not from.
        for role, partner in (("pred", "score"), ("score", "pred")):
            if role in found and any(role_of(name) == (role, Strength.EXPLICIT) for name in self._free):
                self._open.discard(partner)
        if self._request.threshold is not None and "score" in found:
            self._open.discard("pred")

    def _take_truth(self) -> None:
        sample, free = self._sample, self._free
        outputs = [self._found[role] for role in ("pred", "score") if role in self._found]
        outputs = outputs or [*_by_name(free, "pred"), *_by_name(free, "score")]
        names = _by_name(free, "true")
        if self._classes is not None:
            # Beside a file of true labels, a column called label or target is what the model said.
            names = [name for name in names if role_of(name)[1] in (Strength.EXPLICIT, Strength.CONTAINED) or outputs]
        elif not any(role_of(name)[1] == Strength.EXPLICIT for name in names):
            subjects = {without_role_words(name) for name in outputs} - {""}
            names += [name for name in free if plain(name) in subjects and name not in (*names, *outputs)]
        answers = {label for name in outputs if not sample.has_fractions(name) for label in sample.classes(name)}
        if names:
            self._settle("true", names, answers)
        elif self._classes is None:
            fitting = [name for name in free if name not in outputs and answers and sample.classes(name) == answers]
            hint = f"name it with {option_hint('true')}, or give a file of true labels with --true FILE"
            if fitting:
                hint += f"; is it {listing(fitting, 3)}?"
            elif not outputs:
                hint += f"; and name the predictions with {option_hint('pred')}"
            raise Mistake(f"no column is clearly the true labels; {_among(sample.header)}", hint)

    def _take_predictions(self, classes: set[str], free: Sequence[str]) -> None:
        names = [name for name in _by_name(free, "pred") if not self._holds_scores(name)]
        if names and self._request.threshold is None:
            self._settle("pred", names, classes)

    def _take_scores(self) -> list[str]:
        """Returns the rivals, where there are several and predictions to go on with."""
        sample = self._sample
        # A word in a longer name may belong to a feature, as in credit_score, so such a column must run from 0 to 1.
        names = [
            name
            for name in _by_name(self._free, "score")
            if sample.in_unit_range(name) or (role_of(name)[1] == Strength.EXPLICIT and sample.values(name))
        ]
        names += [name for name in _by_name(self._free, "pred") if self._holds_scores(name)]
        names = self._strongest(self._of_this_model(names))
        if len(names) > 1 and "pred" in self._found:
            return names
        if names:
            self._found["score"] = _only("score", names)
        return []

    def _take_only_column(self, classes: set[str]) -> None:
        """Beside a file of true labels, the one column that holds no ids is the model's, whatever its name."""
        sample = self._sample
        names = [name for name in self._free if not is_id(name) and not _looks_like_ids(sample, name)]
        if self._classes is None or len(names) != 1:
            hint = f"name the predicted labels with {option_hint('pred')}, or the scores with {option_hint('score')}"
            raise Mistake(f"no column is clearly the predictions or the scores; {_among(sample.header)}", hint)
        is_score = sample.has_fractions(names[0]) and not sample.classes(names[0]) <= classes
        self._found["score" if is_score else "pred"] = names[0]

    def _doubt(self, probabilities: Mapping[str, str]) -> None:
        sample, found, free = self._sample, self._found, self._free
        if "true" in self._open and "true" in found:
            if "score" in found:
                doubts.doubt_truth_named_like_scores(sample, found["true"], found["score"], free)
            if "pred" in found:
                doubts.doubt_truth_from_predictions(sample, found["true"], found["pred"], free)
            elif "score" in found:
                doubts.doubt_truth_from_scores(sample, found["true"], found["score"], free)
        if "pred" in self._open and "pred" in found and "true" in found:
            doubts.doubt_flag_as_predictions(sample, found["true"], found["pred"], probabilities)
        if "pred" in found and "true" in found and ("count" in found or "count" in self._open):
            refuse_outline(sample, found["true"], found["pred"])
        if self._request.threshold is not None and "score" in found:
            predictions = [name for name in _by_name(free, "pred") if not self._holds_scores(name)]
            if len(predictions) == 1:
                doubts.refuse_threshold_on_confidence(sample, found["score"], predictions[0])

    def _holds_scores(self, name: str) -> bool:
        """One fraction may be a slip. They can be classes too, as in half-star ratings, but then the truth has some."""
        true, fractions = self._found.get("true"), [value for value in self._sample.values(name) if value % 1]
        if true is None or len(fractions) < 2:
            return len(fractions) > 1
        fits = self._sample.in_unit_range(name) or len(self._sample.classes(true)) <= 2
        return fits and not self._sample.has_fractions(true)

    def _settle(self, role: str, names: Sequence[str], classes: set[str]) -> None:
        """Takes the one candidate that is left, once those with other classes are ruled out."""
        sample = self._sample
        if classes:
            fitting = [
                name for name in names if 2 * len(sample.classes(name) & classes) >= len(sample.classes(name)) > 0
            ]
        else:
            fitting = [name for name in names if 0 < len(sample.classes(name)) <= 2]
        explicit = [name for name in names if role_of(name)[1] == Strength.EXPLICIT]
        if explicit:
            fitting = explicit + [name for name in fitting if role_of(name)[1] == Strength.GENERIC]
        self._found[role] = _only(role, self._without_copies(fitting or names))

    def _of_this_model(self, scores: Sequence[str]) -> list[str]:
        """Among several models, prob_svm goes with pred_svm, and with no other's predictions."""
        found = self._found
        passed_over = _by_name(self._free, "pred") if "pred" in found else []
        others = {without_role_words(name) for name in (*passed_over, found.get("against", "")) if name not in scores}
        if not (others := others - {""}):
            return list(scores)
        theirs = [
            name for name in scores if without_role_words(name) == without_role_words(found.get("against", "")) != ""
        ]
        if len(theirs) == 1 and "against_score" in self._open:
            found["against_score"] = theirs[0]
        own = [
            name for name in scores if "pred" in found and without_role_words(name) == without_role_words(found["pred"])
        ]
        return own or [name for name in scores if without_role_words(name) not in others]

    def _strongest(self, names: Sequence[str]) -> list[str]:
        explicit = [name for name in names if role_of(name)[1] == Strength.EXPLICIT and "logit" not in words(name)]
        return self._without_copies(explicit or names)

    def _without_copies(self, names: Sequence[str]) -> list[str]:
        return [name for at, name in enumerate(names) if not any(self._sample.same(name, one) for one in names[:at])]


def several(role: str, names: Sequence[str]) -> Mistake:
    hint = f"name one with {option_hint(role)}" if len(set(names)) > 1 else "keep only one of them"
    return Mistake(f"{len(names)} columns could hold the {NOUNS[role]}: {listing(names)}", hint)


def _only(role: str, names: Sequence[str]) -> str:
    if len(names) > 1:
        raise several(role, names)
    return names[0]


def _by_name(header: Sequence[str], role: str) -> list[str]:
    return [name for name in header if role_of(name)[0] == role]


def _looks_like_ids(sample: Sample, name: str) -> bool:
    return len(sample.classes(name)) == len(sample.rows) > 3 and not sample.has_fractions(name)


def _among(header: Sequence[str]) -> str:
    return f"the columns are {listing(filter(None, header), 40)}"
