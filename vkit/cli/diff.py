"""`vkit diff`."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

import click

from vkit.base.errors import InputError
from vkit.cli._options import paths_argument
from vkit.cli._output import emit, json_option, say
from vkit.vassal.opening import open_module

if TYPE_CHECKING:
    from vkit.vassal.diff import Difference

_NO_FILE = ("/dev/null", "nul")
_MODE = re.compile(r"[0-7]{6}|\.")  # the fourth argument from git


@click.command("diff")
@paths_argument("A B")
@click.option("--textconv", is_flag=True, help="Print one module as lines of text, for git's textconv.")
@click.option("--git", "for_git", is_flag=True, help="Take the arguments that git gives a diff driver.")
@json_option
def command(paths: tuple[str, ...], textconv: bool, for_git: bool, as_json: bool) -> None:
    """Compare two modules or source folders by meaning."""
    from vkit.vassal.diff import diff

    if textconv + for_git + as_json > 1:
        raise click.UsageError("give one of --textconv, --git and --json")
    if for_git or (len(paths) in (7, 9) and _MODE.fullmatch(paths[3]) and not as_json):
        return _drive(paths)
    if len(paths) != (1 if textconv else 2):
        raise click.UsageError("give two modules or source folders, or one with --textconv")
    if textconv:
        return _convert(paths[0])
    differences = diff(*(open_module(path)[0] for path in paths))
    if as_json:
        emit({"a": paths[0], "b": paths[1], "differences": [found.to_json() for found in differences]})
    else:
        say(*map(_told, differences))
        if harmful := sum(bool(found.breaks) for found in differences):
            say(f"{harmful} of these would break games in progress. `vkit lint SAVE --module NEW` tries one.")
    raise SystemExit(1 if differences else 0)


def _told(found: Difference) -> str:
    return f"{found}\n        breaks games in progress: {found.breaks}" if found.breaks else str(found)


def _convert(path: str) -> None:
    """Git stops at a converter that fails, so one damaged version would hide all the history behind it."""
    from vkit.vassal.diff import outline

    try:
        say(*outline(open_module(path)[0]))
    except InputError as error:
        if not os.path.isfile(path):
            raise
        say(f"cannot be read: {error.cause}")


def _drive(arguments: tuple[str, ...]) -> None:
    """Git stops at a driver that does not exit with 0, so nothing here is a failure."""
    from vkit.vassal.diff import diff

    if len(arguments) not in (1, 7, 9):
        raise click.UsageError("--git takes the 1, 7 or 9 arguments that git gives a diff driver")
    say(f"vkit diff {' '.join(arguments[::7])}")
    if len(arguments) == 1:
        return say("not merged")
    old, new = arguments[1], arguments[4]
    if old in _NO_FILE or new in _NO_FILE:
        return say("added" if old in _NO_FILE else "removed")
    try:
        lines = [_told(found) for found in diff(open_module(old)[0], open_module(new)[0])]
    except InputError as error:
        lines = [f"cannot compare: {error.cause}"]
    return say("\n".join(lines) or "the same in meaning")
