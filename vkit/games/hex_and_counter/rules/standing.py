"""The measures by which games are won."""

from __future__ import annotations

from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.state import State

MEASURES = ("attack", "defence", "count")


def value(unit: Unit, measure: str) -> int:
    """A unit's `attack` or `defence` at full strength, or 1 for a `count`."""
    return 1 if measure == "count" else int(getattr(unit.steps[0], measure))


def losses(state: State, side: str, measure: str) -> int:
    units = state.figures.units
    return sum([value(units[name], measure) for name in state.eliminated if units[name].side == side])


def holder(state: State, at: Hex) -> str:
    """The side that holds a hex, or "" if neither does."""
    for mechanic in state.figures.having["holder"]:
        if (side := mechanic.holder(state, at)) is not None:
            return str(side)
    return next((side for side, stacks in state.stacks.items() if at in stacks), "")


def scores(state: State) -> dict[str, dict[str, int]]:
    """Each side's `total` if the game ended now, and its parts. It is empty if the game has no points."""
    scoring = state.figures.having["score"]
    table = {side: {"total": 0} for side in state.figures.sides if scoring}
    for side, label, points in (entry for mechanic in scoring for entry in mechanic.score(state)):
        table[side]["total"] += points
        table[side][label] = table[side].get(label, 0) + points
    return table
