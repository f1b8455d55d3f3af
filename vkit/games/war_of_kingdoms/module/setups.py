"""The entries of the module's New Game menu."""

from __future__ import annotations

from vkit.core.game import AnyGame
from vkit.core.position import Position
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.ready import ready_cities
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.table.building import add_setup
from vkit.vassal import components as c
from vkit.vassal.module import Module

READY, EMPTY = "Ready to play", "Empty table"


def add_setups(module: Module, game: AnyGame, setup: Setup[Figures]) -> None:
    if state := ready_cities(game, setup):
        ready = Position(game, setup, state)
        add_setup(module, ready, READY, "ready.vsav", "Both cities stand. Red presses Draw.")
    module.add(c.PredefinedSetup(name=EMPTY, description="Lay out your own cities.", use_file=False))
