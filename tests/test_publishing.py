"""`fourfold publish` against a bare repository on this disk."""

import subprocess

import pytest
from harness import snapshot

from fourfold.output.publishing import pages_address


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
    assert "second" in git(remote, "show", "gh-pages:ko/첫 장.html") and git(remote, "show", "gh-pages:.nojekyll") == ""
    assert before == (
        git(course.root, "status", "--porcelain"),
        git(course.root, "branch"),
        snapshot(course.root / "content"),
    )
    assert not (course.root / "site").exists()


def test_nothing_is_pushed_for_an_error_or_for_no_change(course, remote):
    course.run("publish")
    head = git(remote, "rev-parse", "gh-pages")
    assert "already up to date" in course.run("publish").stdout
    course.page("{{ s.recal }}")
    assert course.run("publish").returncode == 1
    assert git(remote, "rev-parse", "gh-pages") == head


def test_a_wrong_or_unreachable_remote(course, remote):
    assert "did you mean 'origin'" in course.run("publish", "--remote", "orgin").stderr
    remote.rename(remote.with_name("moved"))
    done = course.run("publish")
    assert done.returncode == 1 and "nothing was published" in done.stderr and "Traceback" not in done.stderr


def test_outside_a_repository(course):
    assert "git init" in course.run("publish").stderr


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
