"""The cache and the worker processes."""

import shutil
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from types import SimpleNamespace

import psutil
from harness import Course

from fourfold import pipeline
from fourfold.course.load import load_course
from fourfold.execution import cleanup
from fourfold.jobs import installed, pool
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.phases import drafts
from fourfold.phases.helping import draft_ahead
from fourfold.render.formats import SITE


def test_a_store_in_memory_gives_the_new_text_after_an_edit(tmp_path):
    with Runner(Store(tmp_path, on_disk=False)) as runner:
        course = Course(tmp_path, runner)
        assert [course.rendered(word) for word in ("old", "new")] == ["<p>old</p>", "<p>new</p>"]


def test_what_is_kept_beside_the_bytecode_follows_its_text_and_the_code(tmp_path, monkeypatch):
    monkeypatch.setattr(installed, "_store", lambda: Store(tmp_path))
    made = partial(installed.made_once, "a file")
    assert [made("a", lambda: 1), made("a", lambda: 2), made("b", lambda: Counter("a"))] == [1, 1, {"a": 1}]
    # A new version, which lacks the class of what the last one left.
    monkeypatch.setattr("fourfold.jobs.store.code_stamp", lambda: "new")
    with monkeypatch.context() as patch:
        patch.delattr("collections.Counter")
        assert made("b", lambda: 4) == 4
    assert len(list((tmp_path / ".fourfold-cache").glob("[!.]*"))) == 1


def test_a_worker_is_stopped_on_windows_even_if_taskkill_fails(monkeypatch):
    worker = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    monkeypatch.setattr(cleanup, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cleanup.subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 1))
    pool.kill_with_children(worker)
    assert worker.wait(60) != 0


def test_pages_that_a_helper_drafts_are_the_same(course, monkeypatch):
    course.write("scenarios/rows.yaml", "file: rows.csv")
    course.write("scenarios/rows.csv", "y_true,y_pred\n1,1\n1,0\n0,0\n")
    for number in range(6):
        course.page(f"{{{{ {'rows' if number == 4 else 's'}.recall }}}} {number}", name=f"{number}-page{number}")
    monkeypatch.chdir(course.root)
    with Runner(Store(course.root)) as runner:
        loaded, _ = load_course(runner)
    for source in loaded.sources:
        draft_ahead(("a build", "", ""), source)
    with Runner(Store(course.root)) as runner:
        built = pipeline.build(runner, SITE)
    assert built.rebuilt["page"] == 2  # those whose scenario needed a job

    monkeypatch.setattr(drafts, "PAGES_FOR_A_HELPER", 1)
    shutil.rmtree(course.root / ".fourfold-cache")
    with Runner(Store(course.root)) as runner:
        others = set(psutil.Process().children())
        helped = pipeline.build(runner, SITE)
        deadline = time.monotonic() + 60
        while len(set(psutil.Process().children()) - others) > 1:  # only the worker that read the rows stays
            assert time.monotonic() < deadline
            time.sleep(0.02)
    assert helped.files == built.files and helped.rebuilt["page"] == 12
