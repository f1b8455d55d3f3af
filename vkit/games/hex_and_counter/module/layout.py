"""What the module and the reader of its logs agree on.

Logs outlive modules. A change here that alters how a log reads needs a new `Tabletop.layout`.
"""

from __future__ import annotations

from collections.abc import Iterable

from vkit.games.hex_and_counter.mechanics.turns import Turns
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.games.hex_and_counter.rules.state import State

MAP, SOLO = "Table", "Both sides"
ELIMINATED, EXITED, ABSENT = "eliminated", "exited", "absent"
"""Where a unit is that is in no hex, in the words of a record."""
FROM = "at "
"""Starts a unit's property `From`, lest Vassal take the hex 0504 for the number 504."""
NOBODY = ","
"""A list of units is their ids, with a comma before and after each."""

GLOBALS = {
    "Clock": "The number of phases that have ended",
    "Serial": "The number of the last stamp",
    "Stamp": "The last action: serial|seat|clock|its line of a record|the result that was announced",
    "Hand": "The seat of the player who last handled a unit",
    "Points": "Each hex or box, with the point that a unit in it stands on",
    "Position": "In a save that vkit wrote, the lines of its position",
    "Fought": "The units that have attacked, or been attacked, in this phase",
    "Unsupplied": "The units that were out of supply as this phase began",
    "Turn": "The turn",
    "Phase": "The phase, counted from 0 in each turn",
    "Active": "The side whose phase it is: 1 or 2, or 0 after the last",
    "Combat": "1 in a combat phase",
    "Cells": "The hexes' names, in the order of their cells",
    "Attackers": "The units that are chosen to attack",
    "Defenders": "The units that are chosen as their targets",
    "Lowered": "By how many columns the attacker lowers the odds",
    "Shifted": "Columns that were added by hand",
    "Column": "The column of the chosen attack",
    "Odds": "The chosen attack, in words",
    "Result": "The last attack's roll and result, in words",
    "Doomed": "The units that a result is eliminating",
    "Trace": "The map, while supply is traced over it",
}
"""Logs are read by the first eight."""


def seats(f: Figures) -> dict[str, str]:
    """Vassal's side for each of the game's."""
    return {side: side.capitalize() for side in f.sides}


def numbers(f: Figures) -> dict[str, int]:
    return {side: number for number, side in enumerate(f.sides, 1)}


def schedule(f: Figures) -> list[tuple[int, str]]:
    """The turn and the phase for each value of `Clock`."""
    return [*f.the(Turns).played, (f.turns, OVER)]


def clock(state: State) -> int:
    times = schedule(state.figures)
    return len(times) - 1 if state.phase == OVER else times.index((state.turn, state.phase))


def listed(units: Iterable[str]) -> str:
    return NOBODY + "".join(f"{unit}," for unit in units)
