"""Rolling Ranch's pictures, drawn from a ruleset's figures: for Vassal, the replay page and paper."""

from vkit.games.rolling_ranch.art.aid import play_aid
from vkit.games.rolling_ranch.art.layout import Layout
from vkit.games.rolling_ranch.art.pieces import animal, building, cross, die, mission, mission_back, ring
from vkit.games.rolling_ranch.art.sheets import sheet

__all__ = [
    "Layout",
    "animal",
    "building",
    "cross",
    "die",
    "mission",
    "mission_back",
    "play_aid",
    "ring",
    "sheet",
]
