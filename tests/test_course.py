"""The shipped course and the starter, and Fourfold as it is once installed."""

import compileall
import json
import os
import re
import sysconfig
import zipfile
from pathlib import Path

import pytest
import yaml
from harness import REPOSITORY, fourfold, on_github, python, text_of

EXPECTED = {
    "confusion-matrix": ["[[5 3] [2 7]]", "0.71", "0.70", "0.78", "0.74"],
    "four-metrics": ["0.700", "0.667", "0.500", "0.571"],
    "f1": ["0.900", "0.583", "0.550", "0.571", "0.182", "0.496"],
    "baselines": ["0.600", "0.800", "0.333"],
    "cancer-screening": ["66.7%", "91%", "10%", "0.174", "1.5%"],
}


@pytest.mark.parametrize(("suffix", "folder"), [("html", "site"), ("md", "site-md")])
def test_build_py_gives_the_lessons_numbers_from_any_folder(built_checkout, tmp_path, suffix, folder):
    done = python(built_checkout / "build.py", "--format", suffix, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    for language in ("ko", "en"):
        for chapter, numbers in EXPECTED.items():
            page = (built_checkout / f"{folder}/{language}/basics/{chapter}.{suffix}").read_text("utf-8")
            text = text_of(on_github(page) if suffix == "md" else page)
            assert [number for number in numbers if number not in text] == [], chapter
    for page in (built_checkout / folder).rglob("*.md"):
        prose = text_of(re.sub(r"(?s)<code.*?</code>", "", on_github(page.read_text("utf-8"))))
        assert not re.search(r"\*\*|\{\{ |\{%|\{#", prose), page


def test_python_m_build_says_what_to_run(built_checkout):
    done = python("-m", "build", cwd=built_checkout)
    assert done.returncode == 1 and "pyproject-build" in done.stderr


def test_the_starter_passes_the_check_and_keeps_what_is_there(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "Kept as they were: README.md" in fourfold("new", tmp_path).stdout
    done = fourfold("check", tmp_path)
    assert (done.returncode, done.stderr, (tmp_path / "README.md").read_text()) == (0, "", "mine")
    assert fourfold("new", tmp_path).returncode == 1
    assert "/site/" in (tmp_path / ".gitignore").read_text()
    for workflow in (tmp_path, REPOSITORY):
        jobs = yaml.safe_load((workflow / ".github/workflows/pages.yml").read_text())["jobs"]
        install, check, _ = (step["run"] for step in jobs["build"]["steps"] if "run" in step)
        assert "fourfold" not in install and check == "fourfold check"
        assert jobs["deploy"]["permissions"].items() >= {"pages": "write", "id-token": "write"}.items()


def test_a_wheel_works_away_from_the_checkout(built_checkout, tmp_path):
    done = python("-P", "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, built_checkout)
    assert done.returncode == 0
    installed = tmp_path / "installed"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    compileall.compile_dir(installed, quiet=1)  # as pip does
    origin = {"url": "https://example.org/fourfold.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    (next(installed.glob("*.dist-info")) / "direct_url.json").write_text(json.dumps(origin))
    env = {"PYTHONPATH": os.pathsep.join([str(installed), sysconfig.get_path("purelib")])}
    where = python("-S", "-c", "from fourfold.course.theme import BUILT_IN; print(BUILT_IN)", env=os.environ | env)
    assert Path(where.stdout.strip()).is_relative_to(installed)
    for command in (["new", "c"], ["build", "c"], ["report", "c/content/scenarios/orders.yaml", "--out", "r.html"]):
        done = fourfold(*command, cwd=tmp_path, env=env, python=["-S"])
        assert (done.returncode, done.stderr) == (0, "")
    assert "0.667" in (tmp_path / "c/site/en/basics/first-model.html").read_text("utf-8")
    assert (
        (tmp_path / "c/requirements.txt")
        .read_text()
        .endswith("\nfourfold @ git+https://example.org/fourfold.git@abc\n")
    )
