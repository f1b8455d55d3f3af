"""The entries of the module's New Game menu."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from vkit.core.game import AnyGame
from vkit.core.position import Position
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.ready import ready_cities
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.table.building import write_save
from vkit.vassal import components as c
from vkit.vassal.module import Module

READY, EMPTY = "Ready to play", "Empty table"


def add_setups(module: Module, game: AnyGame, setup: Setup[Figures]) -> None:
    if state := ready_cities(game, setup):
        with TemporaryDirectory() as folder:
            save = Path(folder, "ready.vsav")
            write_save(Position(game, setup, state), save, module)
            file = module.add_file(save.name, save.read_bytes())
        module.add(
            c.PredefinedSetup(name=READY, description="Both cities stand. Red presses Draw.", file=file)
        )
    module.add(c.PredefinedSetup(name=EMPTY, description="Lay out your own cities.", use_file=False))
