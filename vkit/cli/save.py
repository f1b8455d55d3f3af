"""`vkit save`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit import _api
from vkit.cli._options import output_option, paths_argument
from vkit.cli._output import say
from vkit.cli._verdicts import finding_line


@click.command("save")
@paths_argument("FILE...")
@output_option(".vsav", required=True, help="The .vsav to write.")
@click.option("--at", metavar="[LOG:]N", help="The position after this line of a record, or step of a log.")
def command(paths: tuple[str, ...], output: Path, at: str | None) -> None:
    """Write the last legal position as a Vassal save.

    Play resumes from it in the module that has the game's rules and options. A save of logs keeps their
    seats, and the logs that follow it continue the same game.
    """
    file, _, number = (at or "0").rpartition(":")
    if not number.isdecimal() or len(number) > 9:
        raise click.BadParameter(
            "expected a number, or a log's name, a colon and a number", param_hint="--at"
        )
    verdict = _api.check(*paths, secrets=True)
    _api.save(
        verdict.position if at is None else verdict.at(int(number), file or None), output, after=verdict
    )
    errors = [finding for finding in verdict.findings if finding.severity == "error"]
    if errors and at is None:
        say(finding_line(errors[0]))
    say(f"Wrote {output}{': the position just before that' if errors and at is None else ''}.")
