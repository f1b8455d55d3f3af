"""War of Kingdoms' pictures, drawn from a ruleset's figures: for Vassal, the replay page and paper."""

from vkit.games.war_of_kingdoms.art.aid import play_aid
from vkit.games.war_of_kingdoms.art.counters import (
    RATING_CENTRES,
    back,
    d10,
    fire,
    gold,
    marker,
    ratings,
    strength,
    structure,
    unit,
)
from vkit.games.war_of_kingdoms.art.maps import COLUMN_STEP, HEX_HEIGHT, HEX_WIDTH, board, centre
from vkit.games.war_of_kingdoms.art.style import LIVERIES

__all__ = [
    "COLUMN_STEP",
    "HEX_HEIGHT",
    "HEX_WIDTH",
    "LIVERIES",
    "RATING_CENTRES",
    "back",
    "board",
    "centre",
    "d10",
    "fire",
    "gold",
    "marker",
    "play_aid",
    "ratings",
    "strength",
    "structure",
    "unit",
]
