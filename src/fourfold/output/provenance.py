"""Which commit a published site was built from, so that a clone that is behind cannot take the site back in time."""

import re
from contextlib import suppress
from pathlib import Path

from fourfold.output.git import Git
from fourfold.problems import Failure

_UNCOMMITTED = " and uncommitted changes"
_TRAILER = re.compile(rf"^Built-from: ([0-9a-f]+) ([0-9a-f]+)({_UNCOMMITTED})?$", re.MULTILINE)
# In git's short status: a new file that is no published page, or the lock, which a build changes by itself.
_NO_CHANGE = re.compile(r"\?\? (?:.*/[_.].*|.*(?<!\.md))|.*/translations\.lock|")


class Provenance:
    """The course's own history, held against the commits that publish it."""

    def __init__(self, git: Git) -> None:
        self._git = git
        # In git's own folder, so that no other clone gets it.
        self._own_last = Path(git.run("rev-parse", "--absolute-git-dir"), "fourfold-published")

    def trailer(self) -> str:
        """A publishing commit's closing line: the ids of the course's commit and of its content/, if there are any."""
        try:
            ids = self._git.run("rev-parse", "HEAD", "HEAD:./content").split()
        except Failure:
            return ""
        status = self._git.run("--no-optional-locks", "status", "--porcelain", "-zuall", "--", "content", "templates")
        is_clean = all(map(_NO_CHANGE.fullmatch, status.split("\0")))
        return f"Built-from: {' '.join(ids)}{'' if is_clean else _UNCOMMITTED}"

    def remember(self, published: str) -> None:
        """Notes that this clone made a publishing commit, after which it may rewrite its history freely."""
        self._own_last.write_text(published, "ascii")

    def lacking(self, published: str) -> str:
        """What went into a publishing commit that this clone does not have, or nothing."""
        if not published or (self._own_last.is_file() and self._own_last.read_text("ascii") == published):
            return ""
        name, email, message = self._git.run("log", "-1", "--format=%an%n%ae%n%B", published, "--").split("\n", 2)
        # A shallow clone, as a build server makes of the latest commit, has no history to go by.
        if not (built := _TRAILER.search(message)) or self._git.run("rev-parse", "--is-shallow-repository") == "true":
            return ""
        source, content, had_changes = built.groups()
        if not (source := self._in_history(source, content)):
            return f"{name} published the site from commit {built[1][:7]}, which is not in your branch"
        if had_changes and not self._git.run("rev-list", "-1", "-F", f"--author={email}", f"{source}..HEAD", "--"):
            return f"{name} published the site with uncommitted changes, and your branch has no later commit of theirs"
        return ""

    def _in_history(self, commit: str, content: str) -> str:
        """The commit if the branch has it or, after an amend or a squash, the first that has the same content/."""
        try:
            self._git.run("merge-base", "--is-ancestor", commit, "HEAD")
        except Failure:
            with suppress(Failure):  # git does not know that content either
                found = self._git.run("log", "--reverse", "-t", "-s", f"--find-object={content}", "--format=%H")
                return found.partition("\n")[0]
            return ""
        return commit
