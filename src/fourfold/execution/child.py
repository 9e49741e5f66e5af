"""The child process, which runs a page's blocks in one namespace and sends back what came of them."""

import ast
import builtins
import gc
import io
import os
import random
import sys
import threading
import time
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from fourfold.execution import faults, hooks, inspection, libraries
from fourfold.execution.cleanup import kill_group, process_folder, start_group
from fourfold.execution.file_access import Accesses, AccessRecorder
from fourfold.execution.journal import Journal
from fourfold.execution.request import Snippet
from fourfold.execution.results import Fault, Output, Position, RunResult
from fourfold.execution.screen import Screen
from fourfold.execution.variables import Variables, VariableSaver
lazy from fourfold.execution import plots

WANTS_TO_WRITE = "wants to write"  # sent to the supervisor, which replies once no other page is writing


class RunRequest(NamedTuple):
    """What the supervisor sends to the child."""

    snippet: Snippet
    content: tuple[str, ...]  # the folders in which changes are rolled back
    may_reuse: bool  # the process may go on to another page, if this one keeps to itself


class Reply(NamedTuple):
    """What the child sends back."""

    ran: RunResult
    accesses: Accesses
    reusable: bool = False  # the process is as it was before, and waits for another task


def serve(connection: Connection, other_end: Connection, scratch: Path) -> NoReturn:
    """Runs one task after another, for as long as each keeps to itself."""
    try:
        other_end.close()  # so that this process sees the end of the pipe if its parent is killed
        start_group(scratch)
        gc.freeze()
        gc.enable()
        while PageRun(connection.recv(), connection, scratch).run():
            pass
    finally:
        os._exit(0)


class PageRun:
    """One run of one page's code."""

    def __init__(self, task: RunRequest, connection: Connection, scratch: Path) -> None:
        folder = process_folder(scratch, os.getpid())
        self._snippet, self._may_reuse, self._connection = task.snippet, task.may_reuse, connection
        self._screen = Screen(folder, task.content)
        ignored = (*hooks.UNWATCHED, f"{scratch}{os.sep}")
        self._recorder = AccessRecorder(task.content, ignored, Journal(folder), self._position, self._wait_to_write)
        self._module = ModuleType("__main__")
        self._outputs: list[tuple[Output, ...]] = []
        self._variables: list[Variables] = []
        self._deadline = float("inf")
        self._settings: dict[str, str] | None = None  # before the code ran, if this process may be reused
        self._may_write = self._has_plots = False
        self._watcher = threading.Thread(target=self._watch_limits, args=(os.getppid(),), daemon=True)
        self._finished, self._has_answered = threading.Event(), False

    def run(self) -> bool:
        """Sends the answer, and says whether the process can take another task."""
        may_reuse = self._may_reuse and self._preload_if_contained()
        path, finders = sys.path[:], sys.meta_path[:]
        with warnings.catch_warnings():
            self._prepare()
            self._settings = libraries.settings() if may_reuse else None
            self._start_watching()
            fault = self._run_blocks()
        hooks.record_with(None)
        self._finished.set()
        self._watcher.join()
        sys.path[:], sys.meta_path[:] = path, finders
        sys.path_importer_cache.pop(self._snippet.folder, None)
        unharmed = not fault and self._recorder.accesses.repeatable and not self._may_write and not self._has_fonts()
        reusable = may_reuse and unharmed and self._settings == libraries.settings()
        if reusable:
            self._release_variables()
        self._answer(fault, reusable=reusable)
        return reusable

    def _has_fonts(self) -> bool:
        """A font file of the course's would stay loaded after it had changed."""
        accesses = self._recorder.accesses
        files = (*self._snippet.fonts, *accesses.read, *accesses.named)
        return any(name.lower().endswith((".ttf", ".otf", ".ttc")) for name in files)

    def _release_variables(self) -> None:
        """Now, so that nothing they print as they go lands in the next page's output."""
        vars(self._module).clear()
        gc.collect()
        gc.freeze()

    def _preload_if_contained(self) -> bool:
        """Whether the code can change no more than the libraries' settings. If so, imports those libraries."""
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse("\n".join(self._snippet.blocks))
        except SyntaxError, ValueError, RecursionError, MemoryError:
            return False
        modules = inspection.imported_modules(tree)
        # Importing a module that is loaded already searches no folder, but one of the course's could take its name.
        for name in {module.partition(".")[0] for module in modules} - {""}:
            for file in (f"{name}.py", f"{name}/__init__.py"):
                self._recorder.accesses.deferred.add(("content", str(Path(self._snippet.folder, file))))
        if not inspection.keeps_to_itself(tree):
            return False
        libraries.preload(modules)
        return True

    def _prepare(self) -> None:
        os.chdir(self._snippet.folder)
        sys.path.insert(0, self._snippet.folder)
        sys.argv = [""]
        sys.modules["__main__"] = self._module
        builtins.display = self._screen.display  # type: ignore[attr-defined]
        # Both languages, and every build, must print the same.
        random.seed(0)
        on_import = {"numpy.random": _seed, "pandas": _set_up_pandas, "matplotlib": self._set_up_plots}
        sys.meta_path.insert(0, libraries.ImportHooks(on_import))
        # A learner would see a warning too, but not this machine's paths.
        warnings.showwarning = lambda message, category, *_: print(f"{category.__name__}: {message}")

    def _start_watching(self) -> None:
        self._deadline = time.monotonic() + self._snippet.seconds
        self._watcher.start()
        hooks.record_with(self._recorder)

    def _set_up_plots(self, _: ModuleType) -> None:
        plots.set_up(self._screen.add, self._snippet.fonts, self._snippet.export)
        self._has_plots = True
        if self._settings is not None:  # another library has imported it, as for DataFrame.plot
            self._settings["matplotlib"] = libraries.settings()["matplotlib"]

    def _run_blocks(self) -> Fault | None:
        saver, namespace = VariableSaver(), vars(self._module)
        for block, code in enumerate(self._snippet.blocks):
            self._screen.start_block(block)
            try:
                self._run_block(block, code)
            except BaseException as error:
                return faults.fault_from(error, self._snippet, block, namespace)
            outputs = self._screen.end_block()
            if limit := self._screen.exceeded_limit():
                return Fault(Position(block), *limit)
            with warnings.catch_warnings(action="ignore"):
                self._variables.append(saver.snapshot(namespace))
            self._outputs.append(outputs)
        for thing in list(namespace.values()):
            if isinstance(thing, io.IOBase):
                with suppress(OSError, ValueError):
                    thing.flush()  # as Python would at its exit
        return None

    def _run_block(self, block: int, code: str) -> None:
        name, namespace = faults.block_name(block), vars(self._module)
        tree = ast.parse(code, name)
        self._recorder.note_code(tree, block)
        last = tree.body[-1] if tree.body and not code.rstrip().endswith(";") else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, name, "exec", dont_inherit=True), namespace)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), name, "eval", dont_inherit=True), namespace)
            if value is not None:
                self._screen.display(value)
        if "matplotlib.pyplot" in sys.modules:
            plots.show_open_figures()

    def _position(self) -> Position:
        """The line that the code has reached."""
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        return faults.position_in(faults.stack_of(frame), min(len(self._outputs), len(self._snippet.blocks) - 1))

    def _wait_to_write(self) -> None:
        if not self._may_write:
            remaining, self._deadline = self._deadline - time.monotonic(), float("inf")
            self._connection.send(WANTS_TO_WRITE)
            self._connection.recv()
            self._may_write, self._deadline = True, time.monotonic() + remaining

    def _watch_limits(self, parent: int) -> None:
        while not self._finished.wait(0.05):
            if os.getppid() != parent:
                kill_group(os.getpid())
            overran = time.monotonic() > self._deadline
            if limit := faults.overrun(self._snippet) if overran else self._screen.exceeded_limit():
                self._answer(Fault(self._position(), *limit))

    def _answer(self, fault: Fault | None, *, reusable: bool = False) -> None:
        """Only the first call sends anything. Unless the process is reusable, the supervisor then kills it."""
        if self._has_answered:
            return
        self._has_answered, saved = True, 0
        if self._has_plots:
            saved = plots.saved_count()
        ran = RunResult(tuple(self._outputs), fault, tuple(self._variables[: len(self._outputs)]), saved_plots=saved)
        self._connection.send(Reply(ran, self._recorder.accesses, reusable))


def _seed(numpy_random: Any) -> None:
    numpy_random.seed(0)


def _set_up_pandas(pandas: Any) -> None:
    pandas.set_option("display.max_columns", 20)  # as in a notebook
