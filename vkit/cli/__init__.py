"""The `vkit` command. Each subcommand is the `command` of one file here, imported only when it is used."""

from __future__ import annotations

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from vkit import __version__
from vkit.base.errors import InputError, VkitError, suggest, warnings_to
from vkit.base.files import guarded
from vkit.cli._output import complain, fault, tell

SECTIONS = {
    "Referee a game": ("check", "accept", "transcribe", "moves", "rules", "replay", "save", "standings"),
    "Play and design": ("play", "simulate", "print", "terrain"),
    "Make any module": ("new", "build", "unpack", "lint", "try", "diff", "pull", "merge", "refresh"),
    "Read any log": ("log", "join", "draw", "scrub"),
}
COMMANDS = [name for names in SECTIONS.values() for name in names]


def load(name: str) -> click.Command:
    command: click.Command = import_module(f"vkit.cli.{name}").command
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f'there is no command "{cmd_name}".{suggest(cmd_name, COMMANDS)}')
        return load(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(10), load(name).get_short_help_str(200)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                with warnings_to(tell), guarded():
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except KeyboardInterrupt:
            complain("interrupted")
            ctx.exit(130)
        except VkitError as error:
            complain(error)
        except OSError as error:
            complain(InputError(error.strerror or str(error), error.filename))
        except MemoryError:
            complain("there is not enough memory for this input")
        raise click.exceptions.Exit(2)


@click.group("vkit", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="vkit", message="%(prog)s %(version)s")
def cli() -> None:
    """Build, inspect and referee board games on Vassal.

    Exit status: 0, all is well; 1, there are findings; 2, the input cannot be read or the call is wrong.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")  # a console's code page may lack a player's name
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that workers end, and no draft is left
    gc.set_threshold(100_000, 20, 50)  # logs make millions of objects that last, and hardly any cycles
    try:
        cli(prog_name="vkit")
    except Exception as error:
        complain(fault(error))
        sys.exit(2)
