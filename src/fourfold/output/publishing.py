"""Pushes a built site to the gh-pages branch, which is treated like any other output folder."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from fourfold.files import digest
from fourfold.output.changes import checksum
from fourfold.output.folder import update_folder
from fourfold.output.git import Checkout, Git, git_failure
from fourfold.output.provenance import Provenance
from fourfold.output.record import RECORD, Owner, encode_record, read_record
from fourfold.problems import Failure, Place, Problem, fail, listing, nearest

BRANCH = "gh-pages"
MESSAGE = "Publish the course"
_GITHUB = re.compile(r"github\.com(?::[0-9]+)?[:/]([^/]+)/([^/]+?)(?:\.git)?/?$", re.IGNORECASE)


def pages_address(remote_url: str) -> str:
    """Where GitHub Pages serves a repository, or nothing if it is not on GitHub."""
    if not (match := _GITHUB.search(remote_url)):
        return ""
    host = f"{match[1].lower()}.github.io"
    return f"https://{host}/" + ("" if match[2].lower() == host else f"{match[2]}/")


class Remote:
    """Made before the build, so that a missing repository or remote is reported at once."""

    def __init__(self, root: Path, name: str) -> None:
        self._root, self._name, self._git = root, name, Git(root)
        self._git.run("rev-parse", hint="run 'git init', then 'git remote add origin URL'")
        remotes = self._git.run("remote").split()
        if name not in remotes:
            hint = nearest(name, remotes) or f"add it with 'git remote add {name} URL'"
            raise git_failure(f"this repository has no remote '{name}'", hint)

    def site_url(self) -> str:
        """The branch's custom domain, or else its address on GitHub Pages, or else nothing."""
        has_domain = self._head and self._git.run("ls-tree", "--full-tree", self._head, "CNAME")
        if has_domain and (domain := self._git.run("cat-file", "blob", f"{self._head}:CNAME").split()):
            return f"https://{domain[0]}/"
        return pages_address(self._git.run("config", f"remote.{self._name}.url"))

    def colab_url(self) -> str:
        """Where Colab opens the branch's files. Empty unless the remote is on GitHub, and open to anyone."""
        if not (match := _GITHUB.search(self._git.run("config", f"remote.{self._name}.url"))):
            return ""
        repository = f"{match[1]}/{match[2]}"
        url = self._git.run("ls-remote", "--get-url", self._name)  # after any rewriting by insteadOf
        url = f"https://github.com/{repository}.git" if _GITHUB.search(url) else url
        # Actions keeps its token in the header for github.com.
        signed_out = ["credential.helper=", "http.extraHeader=", "http.https://github.com/.extraHeader="]
        stranger = Git(self._root, {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": ""})
        try:
            stranger.run(*(word for setting in signed_out for word in ("-c", setting)), "ls-remote", url, "HEAD")
        except Failure:
            return ""
        return f"https://colab.research.google.com/github/{repository}/blob/{BRANCH}/"

    def publish(self, files: Mapping[str, bytes], title: Mapping[str, str], url: str, overwrite: bool) -> str:
        """Adds one commit on top of whatever the remote has. Returns a message that says where the site is."""
        location = digest(self._git.run("rev-parse", "--show-prefix").encode(errors="replace"))
        owner = Owner("site", next(iter(title.values())), location)
        with TemporaryDirectory() as scratch:
            branch = Checkout(self._git, self._head, Path(scratch, "branch"))
            tree = self._tree(files, owner, overwrite, branch)
            notices = _pages_of_others(branch.folder, owner, files)
        if self._head and tree == self._git.run("rev-parse", f"{self._head}^{{tree}}"):
            lines = [f"{self._name}/{BRANCH} is already up to date.", *notices]
        else:
            self._push(tree, overwrite)
            lines = [f"Published to {self._name}/{BRANCH}.", *notices]
        if address := url or self.site_url():
            lines.append(f"The site's address is {address}")
            if not self._head:
                lines.append(f"Once, in Settings > Pages on GitHub, choose the branch {BRANCH} as the source.")
        else:
            lines.append("The remote is not on GitHub, so the site's address is unknown: set 'url' in course.yaml.")
        return "\n".join(lines)

    @cached_property
    def _head(self) -> str:
        """The branch's latest commit, fetched from the remote. Empty if there is no such branch yet."""
        ref = f"refs/heads/{BRANCH}"
        listed = self._git.run("ls-remote", self._name, ref, hint="check the remote's URL, and your access")
        if listed:
            self._git.run("fetch", "--quiet", "--no-tags", self._name, ref)
        return listed.partition("\t")[0]

    @cached_property
    def _last_published(self) -> str:
        """The latest commit on the branch that Fourfold made, if there is one."""
        return self._head and self._git.run("rev-list", "--max-count=1", f"--grep=^{MESSAGE}$", self._head)

    def _tree(self, files: Mapping[str, bytes], owner: Owner, overwrite: bool, branch: Checkout) -> str:
        if self._head and RECORD not in branch.names:
            (branch.folder / RECORD).write_bytes(self._record_from_history(owner, branch.folder.parent))
        try:
            update_folder(files, branch.folder, owner, overwrite, backups=self._root)
        except Failure as failure:
            raise Failure(*(self._on_branch(problem, branch.folder) for problem in failure.problems)) from None
        return branch.write_tree([*files, RECORD])

    def _record_from_history(self, owner: Owner, scratch: Path) -> bytes:
        """Version 0.1.0 left no record, but each of its commits held its own files and CNAME, and nothing else."""
        last = Checkout(self._git, self._last_published, scratch / "last")
        names = [] if RECORD in last.names else [name for name in last.names if name != "CNAME"]
        return encode_record({owner: {name: [checksum((last.folder / name).read_bytes())] for name in names}})

    def _on_branch(self, problem: Problem, folder: Path) -> Problem:
        path = Path(self._name, BRANCH, Path(problem.place.path).relative_to(folder))
        hint = f"rename or remove it on the branch {BRANCH}, or publish with --overwrite: it stays in the history"
        return replace(problem, place=Place(path.as_posix()), hint=hint)

    def _push(self, tree: str, overwrite: bool) -> None:
        provenance = Provenance(self._git)
        if not overwrite and (lacking := provenance.lacking(self._last_published)):
            hint = "run 'git pull' once they have pushed; --overwrite publishes your version all the same"
            raise fail(Place(f"{self._name}/{BRANCH}"), f"nothing was published: {lacking}", hint)
        commit = self._commit(tree, f"{MESSAGE}\n\n{provenance.trailer()}".strip())
        hint = "if someone published just now, run this again; otherwise check your access"
        self._git.run("push", "--quiet", self._name, f"{commit}:refs/heads/{BRANCH}", hint=hint)
        provenance.remember(commit)

    def _commit(self, tree: str, message: str) -> str:
        """Git refuses to commit for a user who has set no name, as on a build server."""
        name = self._git.run("config", "--default", "Fourfold", "user.name")
        email = self._git.run("config", "--default", "", "user.email")
        parent = ["-p", self._head] if self._head else []
        identity = ["-c", f"user.name={name}", "-c", f"user.email={email}"]
        return self._git.run(*identity, "commit-tree", *parent, "-m", message, tree)


def _pages_of_others(folder: Path, owner: Owner, files: Mapping[str, bytes]) -> list[str]:
    """A line for each site that this one has replaced, if some of its pages are still public."""
    lines = []
    for other, names in read_record(folder).items():
        pages = [name for name in names if name.endswith(".html") and name not in files and (folder / name).is_file()]
        if pages and other.kind == owner.kind:
            lines.append(f"Pages of {other} are still public, until you remove them from {BRANCH}: {listing(pages)}")
    return lines
