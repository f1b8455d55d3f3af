"""`vkit refresh`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vkit.base.errors import InputError
from vkit.cli._options import INPUT, OutputFile, modules_option
from vkit.cli._output import complain, emit, json_option, say
from vkit.vassal.opening import open_catalogue

if TYPE_CHECKING:
    from vkit.vassal.refreshing import Refreshed

_MOST_NAMED = 3  # of the pieces that one line is about


@click.command("refresh")
@click.argument("path", metavar="SAVE-OR-FOLDER", type=INPUT)
@modules_option("The new module, or its folder.", required=True)
@click.option("-o", "--output", type=click.Path(), help="The save, or folder of saves, to write.")
@click.option("--by-name", is_flag=True, help="Match a piece by its name if no slot has its id.")
@click.option("--keep-values", is_flag=True, help="Keep what values Vassal would needlessly reset.")
@click.option("--decks", is_flag=True, help="Also update and move the decks, and add new ones.")
@json_option
def command(path: str, modules: tuple[str, ...], output: str | None, as_json: bool, **options: bool) -> None:
    """Bring a save, or a folder of saves, up to a new version of its module.

    It does what Vassal's Refresh Counters does. Without -o it only says what would change. The exit status is
    1 if a piece could not be matched, or the game uses something that the module lacks.
    """
    from vkit.base.files import protect
    from vkit.vassal.refreshing import refresh

    jobs = _jobs(path, output)
    protect(*jobs)  # also those that are read after the first is written
    catalogue, status = open_catalogue(modules), 0
    for save, written in jobs.items():
        try:
            report = refresh(save, catalogue, written, **options)
        except InputError as error:
            complain(error)
            status = 2
            continue
        status = max(status, int(bool(report.unmatched or report.warnings)))
        if as_json:
            emit({**report.to_json(), "output": written})
        else:
            _print(report)
            say(f"Wrote {written}." if written else "Nothing was written: give -o.")
    raise SystemExit(status)


def _print(report: Refreshed) -> None:
    changed, unmatched = report.changed, report.unmatched
    say(f"{report.file}: {report.pieces} pieces, {len(changed)} changed, {len(unmatched)} not matched")
    _print_grouped((phrase, one.piece) for one in changed for phrase in one.changes)
    _print_grouped((f"reset: {it}", f"{one.piece} at {one.place}") for one in changed for it in one.resets)
    _print_grouped((f"not matched: {one.unmatched}", f"{one.piece} at {one.place}") for one in unmatched)
    for line in (*report.decks, *(f"warning: {warning}" for warning in report.warnings)):
        say(f"  {line}")


def _print_grouped(rows: Iterable[tuple[str, str]]) -> None:
    """Each phrase once, with the first few of the pieces that it is about."""
    groups: dict[str, Counter[str]] = {}
    for phrase, piece in rows:
        groups.setdefault(phrase, Counter())[piece] += 1
    for phrase, pieces in groups.items():
        named = sorted(pieces.items())[:_MOST_NAMED]
        more = pieces.total() - sum(count for _, count in named)
        listed = "; ".join(name if count == 1 else f"{name} [x{count}]" for name, count in named)
        say(f"  {phrase}: {listed}" + (f"; and {more} more" if more else ""))


def _jobs(path: str, output: str | None) -> dict[str, str | None]:
    """Each save with its output. A folder's logs are left out: only the last of a game could be wanted."""
    from vkit._inputs import expand
    from vkit.vassal.logs import read_steps

    if not os.path.isdir(path):
        return {path: output and str(OutputFile(".vsav").convert(output, None, None))}
    if output and os.path.isfile(output):
        raise InputError("this is a file; give a folder to write a folder's saves to", output)

    def is_save(file: str) -> bool:
        try:
            return file.lower().endswith(".vsav") or not any(step.number for step in read_steps(file))
        except InputError:
            return True  # refreshing it names the cause

    inner = output and Path(output).resolve() != Path(path).resolve() and Path(output).resolve()
    files = (file for file in expand([path], records=False) if inner not in Path(file).resolve().parents)
    saves = list(filter(is_save, files))
    if not saves:
        raise InputError("the folder holds no saves; name a log to refresh the position at its end", path)
    return {save: output and os.path.join(output, os.path.relpath(save, path)) for save in saves}
