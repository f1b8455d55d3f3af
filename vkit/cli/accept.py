"""`vkit accept`."""

from __future__ import annotations

from typing import Any

import click

from vkit import _api
from vkit.cli._options import paths_argument
from vkit.cli._output import emit, json_option, say, wrote
from vkit.cli._verdicts import finding_lines, game_option, headline, module_option, same_options


@click.command("accept")
@paths_argument("FOLDER")
@click.argument("id", metavar="ID")
@click.option("--why", metavar="TEXT", required=True, help="The reason, which every verdict will give.")
@json_option
@game_option
@module_option
def command(paths: tuple[str, ...], id: str, why: str, as_json: bool, **published: Any) -> None:
    """Rule that a finding stands, and that play goes on.

    Give the folder of the logs, or the record, and the id that `vkit check` shows. The ruling covers every
    finding of that act, and is written to rulings.toml beside the file.
    """
    verdict = _api.accept(*paths, id=id, why=why, **published)
    if as_json:
        emit(verdict.to_json())
    else:
        say(*finding_lines(verdict, same_options(**published)), headline(verdict), wrote())
