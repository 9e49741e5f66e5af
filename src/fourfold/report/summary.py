"""`fourfold metrics`: the results for one file, as text or JSON."""

import json
from functools import partial
from pathlib import Path

from fourfold.analysis.costs import Costs
from fourfold.imports import import_lightly
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.predictions.areas import AreaFinder, area_finder
from fourfold.report.as_json import as_json
from fourfold.report.as_text import as_text
from fourfold.report.loading import evaluate_file
from fourfold.scenarios.single import ReadingOptions


def metrics_summary(file: Path, options: ReadingOptions, costs: Costs | None, wants_json: bool) -> str:
    area_finder.set(AreaFinder(prepare=partial(import_lightly, "sklearn.metrics")))
    with Runner(Store(Path.cwd(), on_disk=False)) as runner:
        evaluation, _ = evaluate_file(file, options, costs, (), runner)
    return json.dumps(as_json(evaluation)) if wants_json else as_text(evaluation)
