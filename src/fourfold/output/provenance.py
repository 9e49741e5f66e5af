"""Which commit a published site was built from, so that a clone that is behind cannot take the site back in time."""

import re
from pathlib import Path

from fourfold.output.git import Git
from fourfold.problems import Failure

_UNCOMMITTED = " and uncommitted changes"
_TRAILER = re.compile(rf"^Built-from: ([0-9a-f]+)({_UNCOMMITTED})?$", re.MULTILINE)


class Provenance:
    """The course's own history, held against the commits that publish it."""

    def __init__(self, git: Git) -> None:
        self._git = git
        # In git's own folder, so that no other clone gets it.
        self._own_last = Path(git.run("rev-parse", "--absolute-git-dir"), "fourfold-published")

    def trailer(self) -> str:
        """The closing line of a publishing commit's message. Empty before the course's first commit."""
        head = self._git.run("rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--")
        changes = self._git.run("--no-optional-locks", "status", "--porcelain", "--", "content", "templates")
        return head and f"Built-from: {head}{_UNCOMMITTED if changes else ''}"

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
        source, had_changes = built.groups()
        try:
            self._git.run("merge-base", "--is-ancestor", source, "HEAD")
        except Failure:
            return f"{name} published the site from commit {source[:7]}, which is not in your branch"
        if had_changes and not self._git.run("rev-list", "-1", "-F", f"--author={email}", f"{source}..HEAD", "--"):
            return f"{name} published the site with uncommitted changes, and your branch has no later commit of theirs"
        return ""
