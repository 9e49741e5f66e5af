"""The lock as a stored file: its format, damage, merging, and who writes it."""

import os
import shutil
import subprocess
import sys

import pytest
from harness import COUNTS, snapshot
from translating import EN, KO, build, translate


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace("index]\n", "index]\n<<<<<<< HEAD\n"), "conflict"),
        (lambda text: text.removesuffix("end\n"), "cut short"),
        (lambda text: text.replace(":", ";", 1), "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace("format 1", "format 2"), "later version"),
    ],
)
def test_a_damaged_lock_is_an_error_and_stays(locked, damage, cause):
    text = damage(locked.read("content/translations.lock"))
    locked.write("translations.lock", text)
    (problem,) = locked.problems()
    assert not problem.warning and problem.place.path == "content/translations.lock" and cause in problem.message
    assert translate(locked, "--accept").exit_code == 1 and locked.read("content/translations.lock") == text


def test_format_1_of_the_lock_is_read(course):
    course.page("가나다라마", "abcdef")
    course.write("translations.lock", FORMAT_1.replace("\n", "\r\n"))
    assert build(course) == []
    course.page("가나다라바", "abcdef")
    assert len(build(course)) == 1


FORMAT_1 = """format 1

[ko en index]

08b17e433630: 7e8cd2056da7:166526c7

4beb3b02e461:2f8fb3b2 bef57ec7f53a:ae99bf82cd11

end
"""


def test_only_build_writes_the_lock_and_git_merges_it(course, tmp_path):
    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments],
            cwd=course.root,
            check=True,
            capture_output=True,
        )

    texts = "title: {ko: 가, en: a}\n\nlabels:\n  1: {ko: 나, en: b}\n  0: c\npositive: 1\n" + COUNTS
    course.write("scenarios/s.yaml", texts)
    course.page(KO, EN)
    assert course.run("check").returncode == 0 and not (course.root / "content/translations.lock").exists()
    assert "Commit it" in course.build().stdout
    git("init", "-b", "main")
    git("add", "content")
    git("commit", "-m", "a")
    for branch, ko, en in (
        ("one", KO.replace("먼저", "나중에"), EN.replace("first", "last")),
        ("two", KO.replace("놓치면", "놓침은"), EN.replace("dear", "costly")),
    ):
        git("checkout", "-b", branch, "main")
        course.page(ko, en)
        course.write("scenarios/s.yaml", texts.replace("가, en: a" if branch == "one" else "나, en: b", "다, en: d"))
        assert build(course) == []
        git("commit", "-am", branch)
    git("merge", "one")
    git("clone", "-c", "core.autocrlf=true", ".", str(tmp_path / "clone"))
    before = snapshot(tmp_path / "clone/content")
    assert course.run("build", tmp_path / "clone").stderr == "" and snapshot(tmp_path / "clone/content") == before


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or not (os.geteuid() or shutil.which("setpriv")), reason="needs permissions"
)
def test_a_course_that_cannot_be_written_to_builds(course, tmp_path):
    course.page(KO, EN)
    (course.root / "content").chmod(0o555)
    as_user = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    done = subprocess.run(
        [*as_user, sys.executable, "-m", "fourfold", "build", course.root], capture_output=True, check=False
    )
    (course.root / "content").chmod(0o755)
    assert done.returncode == 0 and not (course.root / "content/translations.lock").exists()


@pytest.mark.parametrize("style", [[], ["--diff3"]])
@pytest.mark.parametrize("order", [1, -1])
def test_a_conflict_is_merged_and_what_either_side_left_stale_stays_so(locked, tmp_path, order, style):
    lock, added = (
        locked.root / "content/translations.lock",
        {"one": ("화요일 시험", "Exam"), "two": ("월요일 숙제", "Task")},
    )
    shutil.copy(lock, tmp_path / "base")
    for name, (korean, english) in added.items():  # each adds a page, and a paragraph at the same place
        shutil.copy(tmp_path / "base", lock)
        locked.page(f"{KO}\n\n{korean}이 있습니다.", f"{EN}\n\n{english} soon.")
        locked.page(korean, english, name=name)
        assert build(locked) == []
        shutil.copy(lock, tmp_path / name)
        for page in lock.parent.glob(f"{name}.*"):
            page.unlink()
    merged = subprocess.run(
        ["git", "merge-file", "-p", *style, *["one", "base", "two"][::order]], cwd=tmp_path, capture_output=True
    )
    assert merged.returncode > 0
    lock.write_bytes(merged.stdout)
    locked.page(f"{KO}\n\n목요일 시험이 있습니다.\n\n월요일 숙제이 있습니다.", f"{EN}\n\nExam soon.\n\nTask soon.")
    locked.page("화요일 시험", "Exam", name="one")
    locked.page("금요일 숙제", "Task", name="two")
    said = build(locked)
    assert [line.partition(": ")[0] for line in said] == ["en.md:12", "content/two.en.md:3"]
    assert b"<<<" not in lock.read_bytes() and build(locked) == said
