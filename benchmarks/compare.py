"""Times a comparison of two models in ten groups against a report on one, and `evaluate` against scikit-learn."""

import sys
import tempfile
import timeit
from pathlib import Path
from statistics import median

import click
import numpy as np
import pandas as pd
from measuring import print_table, program, seconds
from sklearn import metrics

import fourfold

REPORT = [program("fourfold"), "report", "--positive", "defect", "--pred", "y_pred", "--score", "y_score"]
ONE = [*REPORT, "one.csv", "--out", "one.html"]
TWO = [*REPORT, "two.csv", "--out", "two.html", "--against", "old", "--against-score", "old_score", "--by", "line"]
MOST_BYTES = 400_000


def predictions(rows: int) -> pd.DataFrame:
    """Text labels, and scores that are all distinct: the hardest case for ranking."""
    chance, names = np.random.default_rng(0), np.array(["normal", "defect"])
    truth, shared = chance.random(rows) < 0.1, chance.normal(size=rows)
    new, old = (1 / (1 + np.exp(1.5 - gap * truth - shared - chance.normal(0, 0.5, rows))) for gap in (2.5, 2.2))
    columns = {"y_true": names[1 * truth], "y_pred": names[1 * (new >= 0.5)], "y_score": new}
    others = {"old": names[1 * (old >= 0.5)], "old_score": old, "line": [f"line {at % 10}" for at in range(rows)]}
    return pd.DataFrame(columns | others)


def time_reports(rows: int, repeats: int) -> list[str]:
    """The report on one model gets a file of only its own columns."""
    with tempfile.TemporaryDirectory() as name:
        folder, table = Path(name), predictions(rows)
        table[["y_true", "y_pred", "y_score"]].to_csv(folder / "one.csv", index=False)
        table.to_csv(folder / "two.csv", index=False)
        runs = ((seconds([(ONE, folder)]), seconds([(TWO, folder)])) for _ in range(repeats))
        one, two = map(median, zip(*runs, strict=True))
        if (size := (folder / "two.html").stat().st_size) > MOST_BYTES:
            sys.exit(f"the comparison takes {size:,} bytes")
    return [f"{rows:,}", f"{one:.2f} s", f"{two:.2f} s", f"{two / one:.1f} times as long", f"{size / 1000:.0f} kB"]


def time_evaluate(rows: int) -> list[str]:
    """scikit-learn gives the values alone, with no interval."""
    table = predictions(rows)
    truth, said, scores = (table.y_true == "defect").to_numpy(), (table.y_pred == "defect").to_numpy(), table.y_score

    def theirs() -> None:
        metrics.confusion_matrix(truth, said)
        metrics.precision_recall_fscore_support(truth, said, average=None)
        for metric in (
            metrics.roc_auc_score,
            metrics.average_precision_score,
            metrics.brier_score_loss,
            metrics.log_loss,
        ):
            metric(truth, scores)

    def one() -> None:
        fourfold.evaluate(truth, said, y_score=scores).to_dict()

    def two() -> None:
        fourfold.evaluate(truth, said, y_score=scores, against_score=table.old_score, by=table.line).to_dict()

    times = (median(timeit.repeat(call, number=1, repeat=21)) for call in (theirs, one, two))
    return [f"{rows:,}", *(f"{time * 1000:.1f} ms" for time in times)]


@click.command(help=__doc__)
@click.option("--rows", type=click.IntRange(1000), default=1_000_000, show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def main(rows: int, repeats: int) -> None:
    print_table(["Rows", "One model", "Two models in ten groups", "Ratio", "Size"], [time_reports(rows, repeats)])
    print()
    header = ["Rows", "scikit-learn's values", "`evaluate`, with intervals", "With a second model and ten groups"]
    print_table(header, [time_evaluate(1000)])


if __name__ == "__main__":
    main()
