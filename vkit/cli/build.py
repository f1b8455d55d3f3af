"""`vkit build`."""

from __future__ import annotations

from pathlib import Path

import click

from vkit import _api
from vkit.cli._games import GameCommand, rules_option
from vkit.cli._output import say


@click.command("build", cls=GameCommand)
@click.argument("source", metavar="GAME-OR-FOLDER", type=click.Path(readable=False))
@click.option("-o", "--output", type=click.Path(), help="The file to write.  [default: NAME.vmod]")
@rules_option
def command(source: str, output: str | None, rules: str | None, options: dict[str, str]) -> None:
    """Build a game's Vassal module, or a module source folder."""
    output = output or f"{Path(source).resolve().name}.vmod"
    _api.build(source, rules, **options).write(output)
    say(f"Wrote {output}.")
