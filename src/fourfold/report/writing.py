"""`fourfold report`: the report on one file, written to another."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from fourfold.analysis.costs import Costs
from fourfold.console import display_path, print_problems, printable
from fourfold.course.model import LANGUAGES
from fourfold.files import digest, locate, tidy
from fourfold.jobs.job import Job
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.metrics.exact import Exact
from fourfold.output.changes import backup_notice
from fourfold.output.document import write_document
from fourfold.predictions.areas import AreaFinder, Steps, area_finder
from fourfold.problems import Place, counted, fail
from fourfold.report.loading import evaluate_file
from fourfold.scenarios.single import ReadingOptions, is_scenario
lazy from fourfold.report.document import make_report
lazy from fourfold.report.findings import DataSource

# Imported while this process would otherwise wait for scikit-learn.
NEEDED_LATER = ("filelock", "fourfold.drafting", "fourfold.report.document")


def write_report(
    file: Path, options: ReadingOptions, costs: Costs | None, out: Path, lang: str | None, suffix: str, overwrite: bool
) -> str:
    """Returns the closing line."""
    languages = (lang,) if lang else LANGUAGES
    for source_file in (file, *map(Path, filter(None, (options.columns.true, options.columns.against)))):
        _refuse_input(source_file, out)
    with Runner(Store(Path.cwd(), on_disk=False)) as runner, _areas_in_worker(runner):
        runner.warm_figures()
        runner.idle_work |= {name: partial(import_module, name) for name in NEEDED_LATER}
        evaluation, completed = evaluate_file(file, options, costs, languages, runner)
        print_problems(completed.warnings, runner.store.root)
        roles = vars(completed.columns) if completed.columns else {}
        columns = {role: tidy(name) for role, name in roles.items() if name is not None}
        source = DataSource(tidy(file.name), is_scenario(file), columns)
        document, figures = make_report(evaluation, source, tidy(out.stem), languages, suffix, runner)
    written = write_document(out, document, figures, overwrite=overwrite)
    beside = f", with {counted(len(figures), 'figure')} beside it" if figures else ""
    return printable(f"Wrote {display_path(out)}{beside}.") + backup_notice(written)


@contextmanager
def _areas_in_worker(runner: Runner) -> Iterator[None]:
    def find(steps: Steps) -> tuple[Exact, Exact]:
        packed = pickle.dumps(steps)
        roc_auc, average_precision = runner.result(Job("areas", digest(packed), packed)).value
        return roc_auc, average_precision

    token = area_finder.set(AreaFinder(find, lambda: runner.warm("areas", ["sklearn.metrics", "scipy.integrate"])))
    try:
        yield
    finally:
        area_finder.reset(token)


def _refuse_input(file: Path, out: Path) -> None:
    with suppress(OSError):
        if out.samefile(locate(Path.cwd(), file.as_posix())):
            raise fail(Place(str(out)), "this is the file to report on", "choose another name with --out")
