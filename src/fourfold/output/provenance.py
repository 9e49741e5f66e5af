"""Which commit a published site was built from, so that a clone that is behind cannot take the site back in time."""

import re
from pathlib import Path

from fourfold.output.git import Git
from fourfold.problems import Failure

_UNCOMMITTED = " and uncommitted changes"
_COMMIT = "--format=%H %T %ct"  # its id, that of its files, and its time
_TRAILER = re.compile(rf"^Built-from: ([0-9a-f]+) ([0-9a-f]+) ([0-9]+)({_UNCOMMITTED})?$", re.MULTILINE)
# In git's short status: a new file that is no published page, or the lock, which a build changes by itself.
_NO_CHANGE = re.compile(r"\?\? (?:.*/[_.].*|.*(?<!\.md))|.*/translations\.lock|")


class Provenance:
    """The course's own history, held against the commits that publish it."""

    def __init__(self, git: Git) -> None:
        self._git = git
        # In git's own folder, so that no other clone gets it.
        self._own_last = Path(git.run("rev-parse", "--absolute-git-dir"), "fourfold-published")

    def trailer(self) -> str:
        """The closing line of a publishing commit's message. Empty before the course's first commit."""
        try:
            head = self._git.run("log", "-1", "--no-show-signature", _COMMIT, "HEAD", "--")
        except Failure:
            return ""
        status = self._git.run("--no-optional-locks", "status", "--porcelain", "-zuall", "--", "content", "templates")
        is_clean = all(map(_NO_CHANGE.fullmatch, status.split("\0")))
        return f"Built-from: {head}{'' if is_clean else _UNCOMMITTED}"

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
        commit, tree, made, had_changes = built.groups()
        if not (source := self._in_history(tree, int(made))):
            return f"{name} published the site from commit {commit[:7]}, which is not in your branch"
        if had_changes and not self._git.run("rev-list", "-1", "-F", f"--author={email}", f"{source}..HEAD", "--"):
            return f"{name} published the site with uncommitted changes, and your branch has no later commit of theirs"
        return ""

    def _in_history(self, tree: str, made: int) -> str:
        """The branch's first commit with these files: the published one, or what an amend or a squash made of it.

        An earlier commit does not count, since a revert brings back the files of one.
        """
        history = self._git.run("log", "--reverse", "--no-show-signature", _COMMIT, "--ignore-missing", "HEAD", "--")
        commits = map(str.split, history.splitlines())
        return next((commit for commit, files, time in commits if files == tree and int(time) >= made), "")
