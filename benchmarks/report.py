"""Times a whole report against the usual pandas and scikit-learn script, which gives the numbers alone."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import click
import numpy as np
from measuring import peak_megabytes, print_table, program, seconds

USUAL = """
import pandas as pd
from sklearn.metrics import average_precision_score, classification_report, confusion_matrix, roc_auc_score

rows = pd.read_csv("predictions.csv")
print(classification_report(rows.y_true, rows.y_pred))
print(confusion_matrix(rows.y_true, rows.y_pred))
print(average_precision_score(rows.y_true == "defect", rows.y_score))
open("auc.txt", "w").write(f'{roc_auc_score(rows.y_true == "defect", rows.y_score):.3f}')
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


@click.command(help=__doc__)
@click.option("--rows", type=click.IntRange(100), default=1_000_000, show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def main(rows: int, repeats: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_rows(folder / "predictions.csv", rows)
        usual, report = [([sys.executable, "-c", USUAL], folder)], [(REPORT, folder)]
        memory = peak_megabytes(report)
        theirs, ours = map(median, zip(*((seconds(usual), seconds(report)) for _ in range(repeats)), strict=True))
        if (folder / "auc.txt").read_text() not in (folder / "report.html").read_text("utf-8"):
            sys.exit("the report does not show the AUC that the script found")
        write_rows(folder / "predictions.csv", 10 * rows)
        longer, more = seconds(report), peak_megabytes(report)
    print_table(
        ["Rows", "The usual script", "Fourfold's report", "Ratio", "Fourfold's peak memory"],
        [
            [f"{rows:,}", f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.1f}x", f"{memory:.0f} MB"],
            [f"{10 * rows:,}", "not run", f"{longer:.2f} s", f"{longer / ours:.1f} times as long", f"{more:.0f} MB"],
        ],
    )


if __name__ == "__main__":
    main()
