"""War of Kingdoms at Vassal's table: the module, its saves, and the reader of its logs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.module.layout import LAYOUT, NUMBERS
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.games.war_of_kingdoms.rules.state import State
from vkit.table import Reader, Tabletop
from vkit.vassal.logs import Table
from vkit.vassal.logs.commands import integer

if TYPE_CHECKING:
    from vkit.vassal.module import Module

__all__ = ["WarOfKingdomsTable"]


class WarOfKingdomsTable(Tabletop):
    layout = LAYOUT

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def module(self, setup: Setup[Figures]) -> Module:
        from vkit.games.war_of_kingdoms.module.assembly import assemble
        from vkit.games.war_of_kingdoms.module.setups import add_setups

        module = assemble(self.game, setup)
        add_setups(module, self.game, setup)
        return module

    def reader(self, setup: Setup[Figures], table: Table, secrets: bool, layout: int) -> Reader:
        from vkit.games.war_of_kingdoms.transcription.reader import LogReader

        return LogReader(self.game, setup, table, secrets)

    def table(self, setup: Setup[Figures], state: State, module: Module) -> Table:
        from vkit.games.war_of_kingdoms.module import saves

        return saves.table(module, state)

    def chosen(self, properties: Mapping[str, str]) -> Mapping[str, str]:
        factions = {side: properties.get(f"Faction{number}") for side, number in NUMBERS.items()}
        return {side: faction for side, faction in factions.items() if faction}

    def clock(self, table: Table) -> int:
        return integer(table.properties.get("Serial", ""))
