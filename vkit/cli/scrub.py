"""`vkit scrub`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit.cli._options import INPUT, output_option
from vkit.cli._output import emit, json_option, say
from vkit.vassal import logs


@click.command("scrub")
@click.argument("path", metavar="LOG", type=INPUT)
@output_option(".vlog", ".vsav", required=True, help="The copy to write.")
@json_option
def command(path: str, output: Path, as_json: bool) -> None:
    """Copy a log or save with the players' passwords replaced.

    Vassal replays the copy. To take a seat in it, use the new password that this prints.
    """
    done = logs.scrub(path, output)
    if as_json:
        players = [{"name": name, "new_password": new} for name, new in done.passwords]
        emit({"file": path, "output": str(output), "players": players, "remaining": done.remaining})
        return
    say(f"Wrote {output}.{'' if done.passwords else ' There was no password to replace.'}")
    for name, new in done.passwords:
        say(f"  The password of {name or 'a player with no side'} is now {new}")
    say("Whoever has the copy can still read:")
    for secret in done.remaining:
        say(f"  {secret}")
