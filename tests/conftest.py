import gc
import os
import shutil
import signal
import sys
from functools import partial

import pytest
from filelock import FileLock
from harness import REPOSITORY, Course, clear, python
from hypothesis import HealthCheck, settings

from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store

# Each window would load the address bar's pop-ups and start a spare process, which cost as much as the page. Naming any
# feature replaces Playwright's own list, so the rest are those of its that keep the browser off the network and steady.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,RenderDocument,Translate,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding"
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and would pass that on to the commands that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Where Python is set to keep no bytecode, each of hundreds of processes would compile the source and the templates.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(100_000)  # or the libraries would be searched for garbage again and again


@pytest.fixture(scope="session")
def warm_runner(tmp_path_factory):
    with Runner(Store(tmp_path_factory.mktemp("warm").resolve())) as runner:
        yield runner


@pytest.fixture
def course(warm_runner):
    """An empty course. Every test gets the same folder, cleared, so that the workers stay warm."""
    root = warm_runner.store.root
    clear(root)
    warm_runner.store = Store(root)
    return Course(root, warm_runner)


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """The function that gives a course's folder, which `fill` has built once for all processes."""
    own = tmp_path_factory.getbasetemp()

    def folder(name, fill):
        path = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
        with FileLock(path.with_suffix(".lock")):
            if not (path / "site").exists():
                fill(path)
        return path

    return folder


@pytest.fixture(scope="session")
def built_checkout(shared_folder):
    """A copy of the repository, in which build.py has made site/ from another folder."""

    def fill(copy):
        for name in ("content", "src", "templates"):
            shutil.copytree(REPOSITORY / name, copy / name, dirs_exist_ok=True)
        for name in ("build.py", "pyproject.toml", "README.md", ".gitignore"):
            shutil.copy(REPOSITORY / name, copy)
        done = python(copy / "build.py", cwd=copy.parent)
        assert (done.returncode, done.stderr) == (0, "")

    return shared_folder("checkout", fill)


@pytest.fixture(scope="session")
def launch_chromium():
    """The function that starts the machine's own Chromium, with any further options of Playwright's."""
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        why = "no Chromium on PATH: install it, or set CHROMIUM to a Chrome or Chromium program"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        # No page lives long enough to repay V8's optimizing compilers.
        light = ["--disable-gpu", "--js-flags=--no-maglev --no-turbofan", f"--disable-features={UNUSED_FEATURES}"]
        yield partial(playwright.chromium.launch, executable_path=path, args=[*quiet, *light])


@pytest.fixture(scope="session")
def browser(launch_chromium):
    """The headless shell, if it is installed: the same engine without the windows, which take a third of the time."""
    shell = None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")
    return launch_chromium(executable_path=shell) if shell else launch_chromium()
