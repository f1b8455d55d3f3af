"""Rolling Ranch at Vassal's table: the module, its saves, and the reader of its logs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.rules.state import Match, State
from vkit.table import Reader, Tabletop
from vkit.vassal.logs import Table
from vkit.vassal.logs.commands import integer

if TYPE_CHECKING:
    from vkit.vassal.module import Module

__all__ = ["RollingRanchTable"]


class RollingRanchTable(Tabletop):
    layout = names.LAYOUT

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def module(self, setup: Setup[Match]) -> Module:
        from vkit.games.rolling_ranch.module.assembly import build

        return build(self.game, setup)

    def reader(self, setup: Setup[Match], table: Table, secrets: bool, layout: int) -> Reader:
        from vkit.games.rolling_ranch.transcription.reader import LogReader

        return LogReader(self.game, setup, table, secrets)

    def table(self, setup: Setup[Match], state: State, module: Module) -> Table:
        from vkit.games.rolling_ranch.module import saves

        return saves.table(module, state)

    def chosen(self, properties: Mapping[str, str]) -> Mapping[str, str]:
        from vkit.games.rolling_ranch.transcription.observed import players_in

        players = players_in(properties)
        return {"players": players} if players else {}

    def clock(self, table: Table) -> int:
        """Rounds and each seat's orders are counted, and neither count ever falls."""
        counts = (values.get("Serial") or values.get("Round", "") for values in table.scopes.values())
        return sum(map(integer, counts))
