"""Data to report on, and reports made by the command or, for the many small cases, in this process."""

import random
import re
from contextlib import redirect_stderr
from io import StringIO

from harness import fourfold, text_of

from fourfold.analysis.evaluation import Evaluation
from fourfold.jobs.store import Store
from fourfold.predictions.requests import Columns
from fourfold.report.document import make_report
from fourfold.report.findings import DataSource
from fourfold.scenarios.single import ReadingOptions, is_scenario, load_single


def counts(tp, fn, fp, tn):
    return f"counts: {{tp: {tp}, fn: {fn}, fp: {fp}, tn: {tn}}}\n"


def matrix(rows):
    return f"labels: [{', '.join('abcdefgh'[: len(rows)])}]\nmatrix: {rows}\n"


def scored(size):
    chance = random.Random(0)
    truths = [int(chance.random() < 0.3) for _ in range(size)]
    rows = (f"patient-{at},{truth},{chance.betavariate(2 + 3 * truth, 4):.9f}" for at, truth in enumerate(truths))
    return "secret_id,y_true,score\n" + "\n".join(rows)


def many_classes(size):
    rows = (f"c{at},c{at},8\nc{at},c{(at + 1) % size},2" for at in range(size))
    return "y_true,y_pred,n\n" + "\n".join(rows)


def write(folder, data, *options, out="report.html", name=None):
    """The report, made with no error and no warning."""
    name = name or ("model.csv" if "y_true," in data else "model.yaml")
    (folder / name).write_text(data, "utf-8")
    done = fourfold("report", folder / name, "--out", out, *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    assert re.fullmatch(r"(Columns used: .*\n)?", done.stderr), done.stderr
    return (folder / out).read_text("utf-8")


def prose(html):
    return text_of(re.sub(r"(?s)<(style|svg|script)\b.*?</\1>", "", html))


def said(folder, runner, data, costs=None, skip_missing=False, **columns):
    """The text of a report in both languages, which is also left in `folder` as report.html."""
    file = folder / ("model.csv" if "y_true," in data else "model.yaml")
    file.write_text(data, "utf-8")
    runner.store = Store(runner.store.root, on_disk=False)
    runner.begin()
    options = ReadingOptions(Columns(**columns), skip_missing=skip_missing)
    evaluation = Evaluation(load_single(file, options, ("ko", "en"), runner).scenario, costs)
    source = DataSource(file.name, is_scenario(file))
    with redirect_stderr(StringIO()) as warnings:
        report = make_report(evaluation, source, "report", ("ko", "en"), "html", runner)
    assert warnings.getvalue() == ""
    (folder / "report.html").write_bytes(report.document)
    return prose(report.document.decode())
