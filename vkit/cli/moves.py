"""`vkit moves`."""

from __future__ import annotations

import click

from vkit import _api
from vkit.cli._output import emit, json_option, say, tell
from vkit.cli._verdicts import finding_line


@click.command("moves")
@click.argument("paths", metavar="RECORD", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--player", help="Only this player's lines.")
@json_option
def command(paths: tuple[str, ...], player: str | None, as_json: bool) -> None:
    """List the legal next lines of a record, or of a game's logs.

    Lines that need dice end before them. After an illegal line, they are what could be played in its place.
    """
    verdict = _api.check(*paths)
    lines = verdict.position.moves(player)
    for finding in verdict.findings:
        tell(finding_line(finding))
    if as_json:
        emit({"file": verdict.files[0], "legal": verdict.legal, "moves": list(lines)})
    else:
        for line in lines:
            say(line)
    raise SystemExit(0 if verdict.legal else 1)
