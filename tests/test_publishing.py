"""`fourfold publish` against a bare repository on this disk."""

import subprocess
import sys
import time
import zipfile

import pytest
from harness import REPOSITORY, snapshot

from fourfold.output.publishing import Remote, pages_address
from fourfold.problems import Failure


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True).stdout.decode()


@pytest.fixture
def remote(course, tmp_path):
    course.page("first", name="첫 장")
    git(tmp_path, "init", "--bare", "remote.git")
    git(course.root, "init", "-b", "main")
    git(course.root, "remote", "add", "origin", str(tmp_path / "remote.git"))
    git(course.root, "add", ".")
    git(course.root, "commit", "-m", "Start")
    return tmp_path / "remote.git"


def test_history_and_cname_are_kept_when_the_remote_is_ahead(course, remote, tmp_path):
    assert course.run("publish").returncode == 0
    git(tmp_path, "clone", "-b", "gh-pages", str(remote), "other")
    (tmp_path / "other/CNAME").write_text("course.example.org\n")
    git(tmp_path / "other", "add", ".")
    git(tmp_path / "other", "commit", "-m", "Set the domain")
    git(tmp_path / "other", "push")
    course.page("second", name="첫 장")
    before = git(course.root, "status", "--porcelain"), git(course.root, "branch"), snapshot(course.root / "content")
    assert "https://course.example.org/" in course.run("publish").stdout
    assert git(remote, "log", "--format=%s", "gh-pages").splitlines()[1:] == ["Set the domain", "Publish the course"]
    assert git(remote, "show", "gh-pages:CNAME") == "course.example.org\n"
    assert 'href="https://course.example.org/ko/index.html"' in git(remote, "show", "gh-pages:404.html")
    assert "second" in git(remote, "show", "gh-pages:ko/첫 장.html") and git(remote, "show", "gh-pages:.nojekyll") == ""
    assert before == (
        git(course.root, "status", "--porcelain"),
        git(course.root, "branch"),
        snapshot(course.root / "content"),
    )
    assert not (course.root / "site").exists()


def test_nothing_is_pushed_for_an_error_or_for_no_change(course, remote):
    course.invoke("publish")
    head = git(remote, "rev-parse", "gh-pages")
    assert "already up to date" in course.invoke("publish").stdout
    course.page("{{ s.recal }}")
    assert course.invoke("publish").returncode == 1
    assert git(remote, "rev-parse", "gh-pages") == head


def commit_on_branch(remote, files):
    """Someone else changes gh-pages."""
    git(remote.parent, "clone", "-b", "gh-pages", str(remote), "other")
    for name, data in files.items():
        (remote.parent / "other" / name).parent.mkdir(exist_ok=True)
        (remote.parent / "other" / name).write_bytes(data)
    for step in (("add", "."), ("commit", "-m", "By hand"), ("push",)):
        git(remote.parent / "other", *step)


def published(remote):
    return set(git(remote, "ls-tree", "-rz", "--name-only", "gh-pages").split("\0"))


def test_other_files_on_the_branch_are_kept_and_an_edited_page_stops_it(course, remote):
    course.page("[data](a.csv)", name="extra")
    course.write("a.csv", b"a\r\nb\r\n")
    git(course.root, "config", "core.autocrlf", "true")
    assert course.invoke("publish").returncode == 0
    assert git(remote, "show", "gh-pages:files/a.csv") == "a\r\nb\r\n"
    commit_on_branch(remote, {"slides/1주.pdf": b"%PDF", "en/extra.html": b"mended by hand"})
    for path in course.root.glob("content/extra.*"):
        path.unlink()
    head, done = git(remote, "rev-parse", "gh-pages"), course.invoke("publish")
    assert done.returncode == 1 and done.stderr.startswith("origin/gh-pages/en/extra.html:1: this file was edited")
    assert git(remote, "rev-parse", "gh-pages") == head
    assert course.invoke("publish", "--overwrite").returncode == 0
    assert published(remote) & {"slides/1주.pdf", "en/extra.html", "ko/extra.html", "files/a.csv"} == {"slides/1주.pdf"}


def publish(folder, text, overwrite=False, title="Test", page="ko/a.html"):
    return Remote(folder, "origin").publish({"index.html": text.encode(), page: b""}, {"ko": title}, "", overwrite)


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_clone_that_is_behind_cannot_take_the_site_back(course, remote, tmp_path, is_committed):
    git(course.root, "config", "user.email", "test@example.org")
    git(course.root, "push", "origin", "main")
    git(tmp_path, "clone", "-b", "main", str(remote), "assistant")
    course.page("the key is withdrawn", name="첫 장")
    if is_committed:
        git(course.root, "commit", "-am", "Withdraw the key")
    publish(course.root, "new")
    with pytest.raises(Failure, match="which is not in your branch" if is_committed else "with uncommitted changes"):
        publish(tmp_path / "assistant", "old")
    assert git(remote, "show", "gh-pages:index.html") == "new"
    git(course.root, "commit", "--allow-empty", "-am", "Later")
    git(course.root, "push", "origin", "main")
    git(tmp_path / "assistant", "pull")
    assert publish(tmp_path / "assistant", "newer").startswith("Published")


def test_a_key_withdrawn_by_a_revert_stays_withdrawn(course, remote, tmp_path, monkeypatch):
    course.page("the key", name="첫 장")
    git(course.root, "commit", "-am", "Add the key")
    git(course.root, "push", "origin", "main")
    git(tmp_path, "clone", "-b", "main", str(remote), "assistant")
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 60} +0000")
    git(course.root, "revert", "--no-edit", "HEAD")
    publish(course.root, "withdrawn")
    with pytest.raises(Failure, match="which is not in your branch"):
        publish(tmp_path / "assistant", "the key")


def test_an_amended_commit_and_a_private_draft_hold_nobody_up(course, remote, tmp_path):
    course.write("_exam.ko.md", "# Exam")
    publish(course.root, "first")
    git(course.root, "commit", "--amend", "-m", "Reworded")
    git(course.root, "push", "origin", "main")
    git(tmp_path, "clone", "-b", "main", remote.as_uri(), "assistant")
    assert publish(tmp_path / "assistant", "second").startswith("Published")


def test_who_may_publish_without_the_last_commit(course, remote, tmp_path):
    publish(course.root, "first")
    git(course.root, "commit", "--amend", "-m", "Start again")
    assert publish(course.root, "from the same clone").startswith("Published")
    git(course.root, "commit", "--amend", "-m", "Start once more")
    git(course.root, "commit", "--allow-empty", "-m", "Go on")
    git(course.root, "push", "origin", "main")
    git(tmp_path, "clone", "-b", "main", "--depth=1", remote.as_uri(), "server")
    assert publish(tmp_path / "server", "from a shallow clone").startswith("Published")
    git(course.root, "reset", "HEAD~")
    assert publish(course.root, "on purpose", overwrite=True).startswith("Published")


def test_the_pages_that_a_replaced_site_leaves_are_named(course, remote):
    publish(course.root, "old", page="ko/key.html")
    (course.root / "next").mkdir()
    assert "gh-pages: 'ko/key.html'" in publish(course.root / "next", "new", overwrite=True, title="Next year")


def test_a_branch_that_0_1_0_published_is_taken_over_without_the_files_added_to_it(course, remote, tmp_path):
    zipfile.ZipFile(REPOSITORY / "tests/output/written-by-0.1.0.zip").extract("gh-pages.bundle", tmp_path)
    git(remote, "fetch", str(tmp_path / "gh-pages.bundle"), "gh-pages:gh-pages")
    commit_on_branch(remote, {"notes.txt": b"mine"})
    assert "en/extra.html" in published(remote)
    assert course.invoke("publish").returncode == 0
    assert published(remote) & {"notes.txt", "en/extra.html", "ko/첫 장.html"} == {"notes.txt", "ko/첫 장.html"}


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
def test_a_publish_killed_while_pushing_leaves_no_branch(course, remote):
    hook = course.root / ".git/hooks/pre-push"
    hook.write_text("#!/bin/sh\nkill -9 $(cat .git/pid)\nexit 1\n")
    hook.chmod(0o755)
    before = git(course.root, "for-each-ref")
    command = ["sh", "-c", 'echo $$ > .git/pid; exec "$0" -m fourfold publish', sys.executable]
    assert subprocess.run(command, cwd=course.root).returncode == -9
    assert git(course.root, "for-each-ref") == before


def test_a_wrong_or_unreachable_remote(course, remote):
    assert "did you mean 'origin'" in course.invoke("publish", "--remote", "orgin").stderr
    remote.rename(remote.with_name("moved"))
    done = course.invoke("publish")
    assert done.returncode == 1 and "nothing was published" in done.stderr and "Traceback" not in done.stderr


def test_outside_a_repository(course):
    assert "git init" in course.invoke("publish").stderr


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("git@github.com:Owner/course.git", "https://owner.github.io/course/"),
        ("https://token@github.com/owner/owner.github.io", "https://owner.github.io/"),
        ("/srv/course.git", ""),
    ],
)
def test_the_address_follows_from_the_remote(url, address):
    assert pages_address(url) == address
