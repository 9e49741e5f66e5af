"""Pushes a built site to the gh-pages branch, through ghp-import. It touches no working tree or local branch."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from fourfold.problems import Failure, Place, fail, nearest

BRANCH = "gh-pages"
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
        self._root, self._name = root, name
        self._git("rev-parse", hint="run 'git init', then 'git remote add origin URL'")
        remotes = self._git("remote").split()
        if name not in remotes:
            hint = nearest(name, remotes) or f"add it with 'git remote add {name} URL'"
            raise self._failure(f"this repository has no remote '{name}'", hint)

    def publish(self, files: Mapping[str, bytes], url: str) -> str:
        """Adds one commit on top of whatever the remote has, and says where the site is."""
        staging = f"fourfold-publishing-{os.getpid()}"
        ref, theirs = f"refs/heads/{staging}", f"refs/heads/{BRANCH}"
        try:
            before, domain = "", ""
            if self._git("ls-remote", self._name, theirs, hint="check the remote's URL, and your access"):
                self._git("fetch", "--quiet", "--no-tags", self._name, f"+{theirs}:{ref}")
                before = self._git("rev-parse", f"{ref}^{{tree}}")
                if self._git("ls-tree", "--full-tree", ref, "CNAME"):
                    domain = self._git("cat-file", "blob", f"{ref}:CNAME")
            self._commit({**files, "CNAME": domain.encode()} if domain else files, staging)
            changed = self._git("rev-parse", f"{ref}^{{tree}}") != before
            if changed:
                hint = "if someone published just now, run this again; otherwise check your access"
                self._git("push", "--quiet", self._name, f"{ref}:{theirs}", hint=hint)
        finally:
            self._git("update-ref", "-d", ref)
        done = f"Published to {self._name}/{BRANCH}." if changed else f"{self._name}/{BRANCH} is already up to date."
        remote_url = self._git("config", f"remote.{self._name}.url").strip()
        address = url or (f"https://{domain.split()[0]}/" if domain.strip() else pages_address(remote_url))
        if not address:
            return f"{done}\nThe remote is not on GitHub, so the site's address is unknown: set 'url' in course.yaml."
        first = "" if before else f"\nOnce, in Settings > Pages on GitHub, choose the branch {BRANCH} as the source."
        return f"{done}\nThe site's address is {address}{first}"

    def _commit(self, files: Mapping[str, bytes], branch: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for name, data in files.items():
                (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            # ghp-import would sign with an empty name where git has none.
            name = self._git("config", "--default", "Fourfold", "user.name").strip()
            options = ["--branch", branch, "--remote", self._name, "--message", "Publish the course"]
            self._run([sys.executable, "-P", "-m", "ghp_import", *options, folder], "", {"GIT_COMMITTER_NAME": name})

    def _git(self, *arguments: str, hint: str = "") -> str:
        return self._run(["git", *arguments], hint, {})

    def _run(self, command: list[str], hint: str, defaults: dict[str, str]) -> str:
        try:
            done = subprocess.run(command, cwd=self._root, env=defaults | os.environ, capture_output=True, check=False)
        except FileNotFoundError:
            raise self._failure("publishing needs git, which is not installed", "install git") from None
        if done.returncode:
            said = " ".join(done.stderr.decode(errors="replace").split())[-600:]
            raise self._failure(f"nothing was published: {re.sub(r'://[^/ ]*@', '://', said)}", hint)
        return done.stdout.decode(errors="replace")

    def _failure(self, message: str, hint: str) -> Failure:
        return fail(Place(".git/config"), message, hint)
