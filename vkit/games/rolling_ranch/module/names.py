"""What the module calls things. Logs are read by these names, so they change only with `LAYOUT`.

Each seat is a zone of the one map, and keeps its sheet in the zone's properties. A player's actions touch
only their own zone, so that players can act at the same time.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, BUILDINGS
from vkit.games.rolling_ranch.rules.sheet import Sheet

LAYOUT = 1
MAP = BOARD = "Table"
DECK = "Missions"
FINDER = "Find a sheet"
CONTROLLER, RECORDER, CLICK_HANDLER = "host", "clerk", "desk"
"""The `Role` of three of the pieces that keep the game, as logs store it."""
HOT_SEAT = "Hot seat"
"""The side that may act for everyone."""
OBSERVER, ANYONE = 0, -1
"""In a stamp, the actor who has no seat, and the hot seat. Any other actor is a seat's number."""
NONE = "-"
"""An order's word where there is nothing to say."""

MARKS: tuple[tuple[str, str | None], ...] = (
    *((animal, None) for animal in ANIMALS),
    *((name, bonus) for name in BUILDINGS for bonus in BARNS.get(name, (None,))),
)
"""What a space can hold, with a barn's bonus. A space's property counts these from 1, and is 0 if empty."""


class Order(NamedTuple):
    """What a player asks of their sheet, such as `rescue pig a4 warehouse1` or `cross barn1 wood -`."""

    verb: str
    what: str = NONE
    where: str = NONE
    using: str = NONE

    def __str__(self) -> str:
        return " ".join(self)


def title(mark: str, bonus: str | None = None) -> str:
    """A mark's name in a menu: "a pig", "barn 1, choosing wood"."""
    if mark in ANIMALS:
        return f"a {mark}"
    return f"{mark[:-1]} {mark[-1]}" + (f", choosing {bonus}" if bonus else "")


def is_counted(player: str) -> bool:
    """Whether the name is one that a player gets when the players are only counted."""
    return bool(re.fullmatch("p[1-9][0-9]?", player))


def side(player: str) -> str:
    """A player's side in Vassal."""
    return f"Player {player[1:]}" if is_counted(player) else player


def zone(seat: int) -> str:
    """The zone of a seat. Seats count from 1."""
    return f"Seat {seat}"


def scope(seat: int) -> str:
    """Where a log keeps a seat's properties."""
    return f"{MAP}:{zone(seat)}"


def space_ids(sheet: Sheet) -> list[str]:
    """Each space's name, made unique: a pen's second `a6` is `a6_2`."""
    places = [sheet.named[space.name].index(space.index) + 1 for space in sheet.spaces]
    return [s.name if n == 1 else f"{s.name}_{n}" for s, n in zip(sheet.spaces, places, strict=True)]


def mark(space_id: str) -> str:
    return f"Mark_{space_id}"


def crossed(building: str, resource: str) -> str:
    return f"Crossed_{building}_{resource}"
