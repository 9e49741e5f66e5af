"""Times a whole report against two scripts that give the numbers alone, each written to be as quick as it can."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import click
import numpy as np
from measuring import peak_megabytes, print_table, program, seconds

# Each reads only the columns that it needs, and turns the labels into booleans: on text, both are far slower.
PANDAS = """
import pandas as pd
from sklearn.metrics import average_precision_score, classification_report, confusion_matrix, roc_auc_score

rows = pd.read_csv("predictions.csv", usecols=["y_true", "y_pred", "y_score"], engine="pyarrow")
true, pred = (rows.y_true == "defect").to_numpy(), (rows.y_pred == "defect").to_numpy()
print(classification_report(true, pred))
print(confusion_matrix(true, pred))
print(average_precision_score(true, rows.y_score))
open("auc.txt", "w").write(f"{roc_auc_score(true, rows.y_score):.3f}")
"""
POLARS = """
import polars as pl
from rapidstats import metrics

rows = pl.scan_csv("predictions.csv").select(pl.col("y_true", "y_pred") == "defect", "y_score").collect()
print(metrics.confusion_matrix(rows["y_true"], rows["y_pred"]))
print(metrics.average_precision(rows["y_true"], rows["y_score"]))
open("auc.txt", "w").write(f'{metrics.roc_auc(rows["y_true"], rows["y_score"]):.3f}')
"""
REPORT = [program("fourfold"), "report", "predictions.csv", "--positive", "defect", "--out", "report.html"]
BATCH = 100_000


def write_rows(path: Path, rows: int) -> None:
    """Text labels, and scores that are all distinct: the hardest case for the curves."""
    chance, names = np.random.default_rng(0), ("normal", "defect")
    with path.open("w") as file:
        file.write("id,y_true,y_pred,y_score\n")
        for first in range(0, rows, BATCH):
            truths = chance.random(min(BATCH, rows - first)) < 0.1
            scores = 1 / (1 + np.exp(-chance.normal(2.5 * truths - 1.5)))
            lines = enumerate(zip(truths.tolist(), scores.tolist(), strict=True), first)
            file.writelines(f"{at},{names[truth]},{names[score >= 0.5]},{score}\n" for at, (truth, score) in lines)


def compare(rows: int, repeats: int, peers: dict[str, list[str]], folder: Path) -> list[list[str]]:
    """A line of the table for each peer. The three take turns, so that a busy moment slows them alike."""
    write_rows(folder / "predictions.csv", rows)
    report = [(REPORT, folder)]
    memory = peak_megabytes(report)
    ours, theirs = [], {name: [] for name in peers}
    for _ in range(repeats):
        ours.append(seconds(report))
        for name, command in peers.items():
            theirs[name].append(seconds([(command, folder)]))
            if (folder / "auc.txt").read_text() not in (folder / "report.html").read_text("utf-8"):
                sys.exit(f"the report does not show the AUC that {name} found")
    own = median(ours)
    return [
        [f"{rows:,}", name, f"{peer:.2f} s", f"{own:.2f} s", f"{peer / own:.2f}x", f"{memory:.0f} MB"]
        for name, peer in zip(theirs, map(median, theirs.values()), strict=True)
    ]


@click.command(help=__doc__)
@click.option("--rows", type=click.IntRange(100), multiple=True, default=[1_000_000, 10_000_000], show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
@click.option(
    "--polars-python",
    type=click.Path(exists=True, path_type=Path),
    required=True,
    help="A Python with Polars and rapidstats, which has no build for 3.15.",
)
def main(rows: tuple[int, ...], repeats: int, polars_python: Path) -> None:
    peers = {
        "pandas and scikit-learn": [sys.executable, "-c", PANDAS],
        "Polars and rapidstats": [str(polars_python.absolute()), "-c", POLARS],
    }
    with tempfile.TemporaryDirectory() as name:
        lines = [line for size in rows for line in compare(size, repeats, peers, Path(name))]
    print_table(["Rows", "Peer", "Its numbers", "Fourfold's report", "Ratio", "Fourfold's peak memory"], lines)


if __name__ == "__main__":
    main()
