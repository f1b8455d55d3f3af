"""`vkit transcribe`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from vkit import _api
from vkit.cli._options import output_option, paths_argument
from vkit.cli._output import say, wrote
from vkit.cli._verdicts import game_option, module_option, secrets_option


@click.command("transcribe")
@paths_argument("LOG...")
@output_option(".game", help="The record to write.  [default: standard output]")
@secrets_option
@game_option
@module_option
def command(paths: tuple[str, ...], output: Path | None, secrets: bool, **published: Any) -> None:
    """Write a game's Vassal logs as a record.

    Illegal moves are written down too: `vkit check` judges them. If the game was played under a user's
    rules file, its figures are written beside the record.
    """
    text = _api.transcribe(*paths, output=output, secrets=secrets, **published)
    say(text.rstrip("\n") if output is None else wrote())
