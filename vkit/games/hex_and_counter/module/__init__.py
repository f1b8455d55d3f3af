"""A hex game at Vassal's table: the module, its saves, and the reader of its logs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.games.hex_and_counter.rules.figures import Figures
from vkit.games.hex_and_counter.rules.state import State
from vkit.table import Reader, Tabletop
from vkit.vassal.logs.commands import integer
from vkit.vassal.state import Table

if TYPE_CHECKING:
    from pathlib import Path

    from vkit.vassal.module import Module

__all__ = ["HexTable"]


class HexTable(Tabletop):
    """`folder` holds the author's images. Rules that a log carried have none."""

    def __init__(self, game: AnyGame, folder: Path | None) -> None:
        self.game, self.folder = game, folder

    def module(self, setup: Setup[Figures]) -> Module:
        from vkit.games.hex_and_counter.module.assembly import assemble

        return assemble(self.game, setup, self.folder)

    def reader(self, setup: Setup[Figures], table: Table, secrets: bool, layout: int) -> Reader:
        from vkit.games.hex_and_counter.transcription.reader import LogReader

        setup.figures.check_for_module()
        return LogReader(self.game, setup, table, secrets)

    def table(self, setup: Setup[Figures], state: State, module: Module) -> Table:
        from vkit.games.hex_and_counter.module import saves
        from vkit.games.hex_and_counter.module.scenario import Scenario

        return saves.table(module, Scenario(setup, self.folder), state)

    def clock(self, table: Table) -> int:
        return integer(table.properties.get("Serial", ""))
