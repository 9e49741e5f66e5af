"""The group of commands, each found in the module of its name, and the set-up of the process."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module

import click

COMMANDS = (
    "new",
    "import",
    "serve",
    "build",
    "check",
    "translate",
    "figures",
    "publish",
    "quiz",
    "metrics",
    "report",
    "schema",
)


class Commands(click.Group):
    """Imports only the command that was chosen."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"fourfold.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        """Ctrl-C ends any command with status 130. Left to click, it would look like an error in the input."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            sys.exit(130)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fourfold")
def commands() -> None:
    """Korean and English course pages and reports about classification metrics."""


def main(arguments: list[str] | None = None) -> None:
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        # File names must mean the same in every locale, and Python settles their encoding as it starts.
        environment = {"PYTHONIOENCODING": sys.stdout.encoding, **os.environ}
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], environment)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console that lacks a character is no reason to fail
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are stopped too
    # Garbage collection frees almost nothing during imports or at exit, which are most of a short command.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    sys.setswitchinterval(0.0005)  # a worker is idle until this process lets a thread hand it the next job
    commands(arguments, prog_name="fourfold")
