"""The output folder: nothing of anyone else's is lost, and no accident leaves it wrong."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest
from harness import on_github, snapshot

from fourfold.output.folder import write_folder
from fourfold.output.record import RECORD
from fourfold.problems import Failure

posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals or terminals")


def write(files, out, kind="site"):
    return write_folder(files, out, root=out.parent, title={"en": "Test"}, kind=kind)[:2]


def started(course, **options):
    return psutil.Popen([sys.executable, "-m", "fourfold", "build"], cwd=course.root, **options)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_other_peoples_files_survive_and_our_old_ones_go(course):
    course.page("a")
    course.page("b", name="01-part/01-old")
    theirs = {"메모.txt": b"memo", "CNAME": b"example.org", ".git/HEAD": b"ref", "ko/part/mine.txt": b"mine"}
    for name, data in theirs.items():
        course.write(f"../site/{name}", data)
    course.build()
    for path in course.root.glob("content/01-part/*"):
        path.unlink()
    assert "2 removed" in course.build().stdout
    left = snapshot(course.root / "site")
    assert theirs.items() <= left.items()
    assert not any("/old." in name for name in left) and not (course.root / "site/en/part").exists()


def test_someone_elses_file_is_not_overwritten(course):
    course.page("a")
    course.write("../site/index.html", "mine")
    done = course.invoke("build")
    assert done.returncode == 1 and done.stderr.startswith("site/index.html:1: Fourfold did not write this")
    assert snapshot(course.root / "site") == {"index.html": b"mine"}


@pytest.mark.parametrize("out", [".", "..", "content", "content/site", "templates", "site/.."])
def test_an_output_folder_among_the_sources_is_refused(course, out):
    course.page("a")
    before = snapshot(course.root)
    done = course.invoke("build", "--out", out)
    assert done.returncode == 1 and "sources" in done.stderr and snapshot(course.root) == before


def test_an_error_changes_nothing(course):
    course.page("a")
    assert course.invoke("build").returncode == 0
    before = snapshot(course.root / "site")
    course.page("b", "{{ s.recal }}")
    assert course.invoke("build").returncode == 1
    assert snapshot(course.root / "site") == before


def test_only_linked_files_are_published(course):
    for name in ("images/a.png", "images/b.png", "answers.csv", "notes.md", "_draft.ko.md"):
        course.write(name, "# x")
    course.page("![a](../images/a.png)", name="01-part/01-page")
    files = course.files()
    assert [name for name in files if name.startswith("files/")] == ["files/images/a.png"]
    assert b'src="../../files/images/a.png"' in files["ko/part/page.html"]
    assert not any(word in name for name in files for word in ("notes", "draft"))


def test_a_linked_hidden_file_gets_a_name_that_hosts_keep(course):
    course.write(".assets/a.svg", "<svg/>")
    course.page("![a](.assets/a.svg)")
    files = course.files()
    assert [name for name in files if name.startswith("files/")] == ["files/dot-assets/a.svg"]
    assert b'src="../files/dot-assets/a.svg"' in files["en/index.html"]


@pytest.mark.parametrize("lost", ["ko/index.html", RECORD])
def test_a_deleted_output_file_comes_back(course, lost):
    course.page("a")
    assert course.invoke("build").returncode == 0
    expected = snapshot(course.root / "site")
    (course.root / "site" / lost).unlink()
    assert course.invoke("build").returncode == 0
    assert snapshot(course.root / "site") == expected


def test_a_record_of_format_1_is_read_and_cannot_reach_outside(tmp_path):
    out = tmp_path / "site"
    (out / "ko").mkdir(parents=True)
    (out / "link").symlink_to(tmp_path)
    for path in (tmp_path / "precious", out / "ko/old.html"):
        path.write_text("x")
    names = ["ko/old.html", "../precious", str(tmp_path / "precious"), "link/precious"]
    (out / ".fourfold-files.json").write_text(json.dumps({"format": 1, "files": dict.fromkeys(names, "site")}))
    assert write({"new": b""}, out) == (1, 1)
    assert (tmp_path / "precious").exists() and not (out / "ko").exists()


@pytest.mark.parametrize("renames", range(4))
def test_a_build_killed_while_writing(tmp_path, renames):
    write({"a": b"1", "old": b"1"}, tmp_path / "site")
    killed = f"""
import os, pathlib, sys
from fourfold.output.folder import write_folder
left = [{renames}]
sys.addaudithook(lambda event, _: event == "os.rename" and (left.append(left[-1] - 1) if left[-1] else os._exit(9)))
files = {{"a": b"2", "half": b"2"}}
write_folder(files, pathlib.Path("site"), root=pathlib.Path(), title={{"en": "Test"}}, kind="site")"""
    assert subprocess.run([sys.executable, "-c", killed], cwd=tmp_path).returncode == 9
    for folder in ("site", "clean"):
        write({"a": b"3"}, tmp_path / folder)
    assert snapshot(tmp_path / "site") == snapshot(tmp_path / "clean")


def test_two_builds_at_once(course):
    for number in range(5):
        course.page("{{ figure.cards(s) }}", name=f"page{number}")
    assert [build.wait() for build in [started(course) for _ in range(3)]] == [0, 0, 0]
    course.build("--out", "clean")
    assert snapshot(course.root / "site") == snapshot(course.root / "clean")


@posix
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_build_leaves_no_process_and_no_output(course, how, method):
    course.page("{{ figure.cards(s) }}\n\n```python run\nopen('running', 'w')\nwhile True: pass\n```")
    build = started(course, stderr=subprocess.PIPE, env=os.environ | {"FOURFOLD_START_METHOD": method})
    wait_for((course.root / "content/running").exists)
    children = build.children(recursive=True)
    build.send_signal(getattr(signal, how))
    assert len(children) >= 3 and b"Traceback" not in build.communicate()[1]

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, children)))
    assert not (course.root / "site").exists()


@posix
def test_a_long_build_shows_progress_only_on_a_terminal(course):
    course.alone("```python run\nimport time; time.sleep(1.5)\n```")
    assert course.run("check").stderr == ""
    course.alone("```python run\nimport time; time.sleep(1.6)\n```")
    screen, terminal = os.openpty()
    assert started(course, stderr=terminal).wait() == 0
    assert b"Building" in os.read(screen, 10_000)


def test_every_link_of_the_markdown_leads_somewhere(course):
    course.page("[a](01-part/10-ten.ko.md#x)", "[a](01-part/10-ten.en.md#x)")
    for name in ("01-part/index", "01-part/10-ten", "01-part/2-two words"):
        course.page("## X\n\n{{ figure.cards(s) }}", name=name)
    course.build("--format", "md")
    for page in (course.root / "site-md").rglob("*.md"):
        links = re.findall(r'(?:href|src)="([^"#]+)', on_github(page.read_text("utf-8")))
        assert links and all((page.parent / link.replace("%20", " ")).is_file() for link in links)
    contents = re.findall(r'href="(.*?)"', on_github(course.read("site-md/en/README.md")))
    assert contents == ["index.md", "part/index.md", "part/two%20words.md", "part/ten.md"]


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_figures_have_readable_names_that_a_new_one_leaves_alone(course, suffix, start):
    course.page('{{ figure.matrix(s, highlight="fp") }}', name="01-part/02-cells")
    assert course.run("figures", "--out", "slides", "--format", suffix).returncode == 0
    before = snapshot(course.root / "slides")
    assert before[f"ko/part/cells-matrix-s-fp.{suffix}"].startswith(start) and len(before) == 3
    course.page('{{ figure.matrix(s) }}\n\n{{ figure.matrix(s, highlight="fp") }}', name="01-part/02-cells")
    assert "2 files written" in course.run("figures", "--out", "slides", "--format", suffix).stdout


def test_one_kind_of_output_leaves_another_alone(tmp_path):
    write({"a.png": b"", "b.png": b""}, tmp_path, "png")
    assert write({"a.pdf": b""}, tmp_path, "pdf") == (1, 0)
    assert write({"a.png": b""}, tmp_path, "png") == (0, 1)
    assert set(snapshot(tmp_path)) == {"a.png", "a.pdf", RECORD}


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a disk that tells letter case apart")
def test_a_file_that_differs_from_ours_only_in_case_is_someone_elses(tmp_path):
    write({"notes.md": b"ours"}, tmp_path)
    (tmp_path / "Notes.md").write_text("mine")
    with pytest.raises(Failure):
        write({"Notes.md": b"ours"}, tmp_path)
    assert (tmp_path / "Notes.md").read_text() == "mine"


@pytest.mark.parametrize("module", ["click", "fourfold.problems"])
def test_ctrl_c_during_the_first_imports_gives_no_traceback(module):
    code = f"""
import runpy, signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == "{module}" and signal.raise_signal(2))
runpy.run_module("fourfold", run_name="__main__")"""
    done = subprocess.run([sys.executable, "-c", code, "schema", "course"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")
