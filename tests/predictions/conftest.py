"""Reading a predictions file that a test has just written."""

import pytest

from fourfold.metrics.labels import LabelRules
from fourfold.predictions.reading import read_predictions
from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.problems import Failure, Place


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("predictions") / "saved"

    def read(content, *, positive=None, labels=(), case=None, threshold=None, **columns):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rules = LabelRules(Place("scenario.yaml", 7), labels, positive, case)
        return read_predictions(PredictionsFile("shown.csv", Columns(**columns), rules, threshold), path)

    return read


@pytest.fixture(scope="session")
def refused(read):
    """The problems with a file, each as `path:line: message (hint)` on a line."""

    def refused(content, **options):
        with pytest.raises(Failure) as failure:
            read(content, **options)
        return "\n".join(f"{p.place}: {p.message} ({p.hint})" for p in failure.value.problems)

    return refused
