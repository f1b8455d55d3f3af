"""What a side is playing for, read from the victory conditions. The bot and the map's stars use it."""

from __future__ import annotations

from vkit.games.hex_and_counter.mechanics.hex_points import HexPoints
from vkit.games.hex_and_counter.mechanics.unit_points import UnitPoints
from vkit.games.hex_and_counter.mechanics.victory import Victory
from vkit.games.hex_and_counter.rules.figures import Figures, Hex
from vkit.games.hex_and_counter.rules.state import State

DECISIVE = 30
"""The worth of a hex that a victory condition names, in points."""


def objectives(figures: Figures, side: str) -> dict[Hex, float]:
    """The hexes that matter to a side, to gain or to deny, and what each is worth."""
    worth: dict[Hex, float] = {}
    for table in figures.every(HexPoints):
        for at in sorted(table.hexes) if table.points > 0 else ():
            worth[at] = worth.get(at, 0) + table.points * (1 if table.side in (None, side) else 0.8)
    for victory in figures.every(Victory):
        worth.update(dict.fromkeys(sorted(victory.holds | victory.holds_some | victory.denies), DECISIVE))
    return worth


def must_exit(state: State, side: str) -> tuple[set[str], int]:
    """The units that cost a side points unless they exit, and how many more exits it needs for a victory."""
    figures = state.figures
    named = {
        name for table in figures.every(UnitPoints) if table.fate == "not exited" for name in table.units
    }
    needed = max([victory.exited for victory in figures.every(Victory) if side in victory.sides], default=0)
    return named, needed - sum(figures.units[name].side == side for name in state.exited)


def exit_scorers(state: State, side: str) -> set[str]:
    """The units that would score by exiting."""
    tables = [
        table for table in state.figures.every(UnitPoints) if table.fate == "exited" and table.times > 0
    ]
    return {name for table in tables if table.linked(state, side) for name in table.units}


def ground_decides(figures: Figures) -> bool:
    """Whether every victory is a matter of hexes alone, or of time."""
    tables = figures.every(Victory)
    return any(one.holds or one.holds_some or one.denies for one in tables) and not any(
        one.scored or one.enemy_losses or one.exited or one.demoralised for one in tables
    )


def must_hold(state: State, side: str) -> set[Hex]:
    """The hexes that a side's victories ask it to hold. Where it has a choice, its own and the safest."""
    board, enemies, needed = state.figures.board, state.enemies(side), set[Hex]()

    def merit(at: Hex) -> tuple[bool, int, Hex]:
        return at in state.stacks[side], min((board.distance(at, enemy) for enemy in enemies), default=0), at

    for victory in state.figures.every(Victory):
        if side in victory.sides:
            needed |= {
                *victory.holds,
                *sorted(victory.holds_some, key=merit, reverse=True)[: victory.at_least],
            }
    return needed
