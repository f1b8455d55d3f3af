"""The set-up that is ready to play. The module offers it, and the referee holds an opening against it."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core.bots import playout
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.games.war_of_kingdoms.bots import General
from vkit.games.war_of_kingdoms.rules.figures import SIDES, Figures
from vkit.games.war_of_kingdoms.rules.state import State


def ready_cities(game: AnyGame, setup: Setup[Figures]) -> State | None:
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
