"""`fourfold report`: what it holds, and what it writes."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from harness import COUNTS, invoke, on_github, snapshot
from reporting import many_classes, prose, scored, write


def test_the_report_is_small_whole_and_holds_no_row(tmp_path):
    data = scored(20_000)
    html = write(tmp_path, data, "--threshold", "0.4")
    assert len(html.encode()) < 300_000
    assert not re.search(r"<img|@import|\b(?:src|href)=\"(?!#|data:)|url\((?![\"']?data:)", html)
    assert not re.search(r"patient-|secret_id|0\.[0-9]{9}", html)
    assert tmp_path.name not in html
    assert "Column of scores: score Positive class: 1 Threshold: 0.4 " in prose(html)
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    assert set(snapshot(tmp_path)) == {"model.csv", "report.html"}
    assert write(tmp_path, data, "--threshold", "0.4") == html


def test_a_thousand_classes(tmp_path):
    text = prose(write(tmp_path, many_classes(1000), "--count", "n", "--lang", "en"))
    assert "The model got 8,000 of 10,000 cases right" in text
    assert "level with 999 other classes" in text


def test_one_language_of_a_scenario_in_two(tmp_path):
    html = write(tmp_path, "title: {ko: 배송, en: Deliveries}\n" + COUNTS, "--lang", "en")
    assert "<title>Model evaluation: Deliveries</title>" in html
    assert not re.search("[가-힣]|<input", re.sub(r"(?s)<(style|script)>.*?</\1>", "", html))


def test_nothing_is_loaded_from_the_working_folder(tmp_path):
    planted = ("templates/report/report.en.md", "report/findings.jinja", "content/findings.jinja")
    for name in (*planted, "matplotlib.py", "pandas.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit('{{ planted }}')")
    (tmp_path / "model.csv").write_text("y_true,y_pred\n1,1\n0,1\n")
    # `python -m` would itself put the working folder on the path.
    command = shutil.which("fourfold", path=Path(sys.executable).parent)
    subprocess.run([command, "report", "model.csv", "--out", "report.html"], cwd=tmp_path, check=True)
    assert "planted" not in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("out", ["report.html", "a (1) #보고서.md"])
def test_labels_and_names_stay_text(tmp_path, out):
    label, column, name = "<b>{{ 7 * 7 }}</b> *x* | [y](z)", "<i>_p_</i>\ufdd0", "{{ 6 + 6 }} & `x`.csv"
    data = f"y_true,{column}\n{label},{label}\nb,{label}\nb,b\n"
    written = write(tmp_path, data, "--pred", column, "--positive", label, out=out, name=name)
    html = on_github(written) if out.endswith(".md") else written
    assert not re.search('<b>|<i>|<em>x|href="z"', html)
    for shown in (f"It missed no “{label}” case.", "predictions: <i>_p_</i>", f"File: {name}"):
        assert shown in prose(html)
    assert all((tmp_path / unquote(url)).is_file() for url in re.findall(r'<img src="([^"]*)"', html))


def test_markdown_has_its_figures_beside_it_and_removes_those_it_no_longer_uses(tmp_path):
    html = on_github(write(tmp_path, scored(200), out="docs/report.md"))
    docs, figures = tmp_path / "docs", re.findall(r'<img src="([^"]*)" alt="[^"]', html)
    assert len(figures) == 12
    assert set(snapshot(docs)) == {"report.md", *figures}
    assert all(ElementTree.parse(docs / name).getroot().tag.endswith("svg") for name in figures)
    assert (html.count("<h1>"), html.count("<table>")) == (2, 4)
    assert "**" not in html

    shutil.copy(docs / "report-en-roc-s.svg", docs / "report-en-kept.svg")
    write(tmp_path, COUNTS, "--lang", "en", out="docs/report.md")
    kept = {"report.md", "report-en-kept.svg"}
    assert set(snapshot(docs)) == kept | {"report-en-matrix-s.svg", "report-en-cards-s.svg"}


def test_the_format_option_outranks_the_ending(tmp_path):
    assert "\n# Model evaluation" in write(tmp_path, COUNTS, "--format", "md", out="report.txt")


@pytest.fixture(scope="module")
def folder_with_a_report(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("reported"), COUNTS)
    return folder


@pytest.mark.parametrize(
    ("file", "out", "message"),
    [
        ("model.yaml", "./model.yaml", "model.yaml:1: this is the file to report on"),
        ("model.yaml", "notes.md", "notes.md:1: Fourfold did not write this file"),
        ("model.yaml", "new.md", "new-en-cards-s.svg:1: Fourfold did not write this file"),
        ("model.yaml", "notes.md/report.html", "cannot write here"),
        ("broken.csv", "report.html", "broken.csv:3: "),
        ("missing.csv", "new/report.html", "there is no file missing.csv"),
    ],
)
def test_an_error_changes_nothing(tmp_path, folder_with_a_report, file, out, message):
    shutil.copytree(folder_with_a_report, tmp_path, dirs_exist_ok=True)
    (tmp_path / "notes.md").write_text("Mine, though it quotes <!-- generator: Fourfold report -->\n")
    (tmp_path / "new-en-cards-s.svg").write_text("<svg/>")
    (tmp_path / "broken.csv").write_text("y_true,y_pred\n1,1\n0,\n")
    before = snapshot(tmp_path), sorted(tmp_path.iterdir())
    done = invoke("report", file, "--out", out, cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stderr
    assert (snapshot(tmp_path), sorted(tmp_path.iterdir())) == before
