"""`vkit moves`."""

from __future__ import annotations

from typing import Any

import click

from vkit import _api
from vkit.base import limits
from vkit.cli._options import paths_argument
from vkit.cli._output import emit, json_option, say, tell
from vkit.cli._verdicts import finding_lines, game_option, module_option, same_options
from vkit.core.bots import listed
from vkit.core.game import TABLE
from vkit.core.words import player_named


@click.command("moves")
@paths_argument("RECORD")
@click.option("--player", help="Only this player's lines.")
@json_option
@game_option
@module_option
def command(paths: tuple[str, ...], player: str | None, as_json: bool, **published: Any) -> None:
    """List the legal next lines of a record, or of a game's logs.

    Lines that need dice end before them. After an illegal line, they are what could be played in its place.
    """
    verdict = _api.check(*paths, **published)
    game, position, lines, cut = verdict.game, verdict.position, list[str](), False
    players = game.players(verdict.setup)
    everybody = dict.fromkeys((*position.status.actors, *players, TABLE))
    for actor in everybody if player is None else [player and player_named(players, player)]:
        moves, more = listed(game, verdict.state, actor)
        lines, cut = [*lines, *map(position.line, moves)], cut or more
    tell(*finding_lines(verdict, same_options(**published)))
    if as_json:
        emit({"file": verdict.files[0], "legal": verdict.legal, "moves": lines, "cut": cut})
    else:
        say(*lines)
    if cut:
        which = f"{limits.LISTED_MOVES:,} lines of {' or '.join(game.countless)}"
        tell(f"Note: the list is cut after {which}. There are more; `vkit check` judges any of them.")
    raise SystemExit(0 if verdict.legal else 1)
