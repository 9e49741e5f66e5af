"""Time and memory of commands, and the table that compares them."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

Command = tuple[list[str], Path]  # with its working folder


def program(name: str) -> str:
    """From this environment, so that both tools use the same Python and the same libraries."""
    return str(Path(sys.executable).with_name(name))


def start(command: Command) -> psutil.Popen:
    return psutil.Popen(command[0], cwd=command[1], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def seconds(commands: Sequence[Command]) -> float:
    """Until all have finished, run at once."""
    began = time.perf_counter()
    for process in [
        subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        for line, folder in commands
    ]:
        printed = process.communicate()[0]
        if process.returncode:
            sys.exit(f"{process.args} failed:\n{printed.decode()}")
    return time.perf_counter() - began


def peak_megabytes(commands: Sequence[Command]) -> float:
    """The highest sum over all processes, in a run of its own. A shared page counts once where the system can tell."""
    processes, peak = [start(command) for command in commands], 0
    while any(process.poll() is None for process in processes):
        total = 0
        for process in processes:
            with suppress(psutil.Error):
                for member in (process, *process.children(recursive=True)):
                    memory = member.memory_full_info()
                    total += getattr(memory, "pss", memory.rss)
        peak = max(peak, total)
        time.sleep(0.01)
    return peak / 1e6


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print("\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), flush=True)
