"""The entries of the module's New Game menu."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from vkit.core.bots import playout
from vkit.core.game import AnyGame
from vkit.core.position import Position
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.bots import General
from vkit.games.war_of_kingdoms.rules.figures import SIDES, Figures
from vkit.games.war_of_kingdoms.rules.state import State
from vkit.table.building import write_save
from vkit.vassal import components as c
from vkit.vassal.module import Module

READY, EMPTY = "Ready to play", "Empty table"


def add_setups(module: Module, game: AnyGame, setup: Setup[Figures]) -> None:
    if state := _cities(game, setup):
        with TemporaryDirectory() as folder:
            save = Path(folder, "ready.vsav")
            write_save(Position(game, setup, state), save, module)
            file = module.add_file(save.name, save.read_bytes())
        module.add(
            c.PredefinedSetup(name=READY, description="Both cities stand. Red presses Draw.", file=file)
        )
    module.add(c.PredefinedSetup(name=EMPTY, description="Lay out your own cities.", use_file=False))


def _cities(game: AnyGame, setup: Setup[Figures]) -> State | None:
    """Two cities as the bot lays them out, with nothing drawn. None if the rules leave no room for them."""
    sides = setup.figures.sides
    free = (faction for faction in setup.figures.factions if faction not in sides.values())
    factions = {side: faction for side in SIDES if (faction := sides[side] or next(free, None))}
    if min(len(set(factions.values())), len(setup.figures.map.hexes)) < len(SIDES):
        return None
    start = game.start(game.setup(setup.rules, **{**setup.options, **factions}))
    steps = playout(game, start, {side: General() for side in SIDES}, seed=0, turns=0)
    states: Iterator[State] = (step.state for step in steps)
    return next(state for state in states if state.phase in ("muster", "army"))
