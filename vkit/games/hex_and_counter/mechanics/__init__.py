"""The mechanics that come with vkit."""

from __future__ import annotations

from vkit.games.hex_and_counter.mechanics.advance import Advance
from vkit.games.hex_and_counter.mechanics.arrivals import Arrivals
from vkit.games.hex_and_counter.mechanics.assault import Assault
from vkit.games.hex_and_counter.mechanics.ban import Ban
from vkit.games.hex_and_counter.mechanics.bombardment import Bombardment
from vkit.games.hex_and_counter.mechanics.combat import Combat
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.mechanics.control import Control
from vkit.games.hex_and_counter.mechanics.crossing import Crossing
from vkit.games.hex_and_counter.mechanics.defence import Defence
from vkit.games.hex_and_counter.mechanics.displacement import Displacement
from vkit.games.hex_and_counter.mechanics.exchange import Exchange
from vkit.games.hex_and_counter.mechanics.exits import Exits
from vkit.games.hex_and_counter.mechanics.flight import Flight
from vkit.games.hex_and_counter.mechanics.hex_points import HexPoints
from vkit.games.hex_and_counter.mechanics.idle import Idle
from vkit.games.hex_and_counter.mechanics.map import Map
from vkit.games.hex_and_counter.mechanics.morale import Morale
from vkit.games.hex_and_counter.mechanics.movement import Movement
from vkit.games.hex_and_counter.mechanics.night import Night
from vkit.games.hex_and_counter.mechanics.pace import Pace
from vkit.games.hex_and_counter.mechanics.replacements import Replacements
from vkit.games.hex_and_counter.mechanics.retreat import Retreat
from vkit.games.hex_and_counter.mechanics.road import Road
from vkit.games.hex_and_counter.mechanics.shaken import Shaken
from vkit.games.hex_and_counter.mechanics.stacking import Stacking
from vkit.games.hex_and_counter.mechanics.steps import Steps
from vkit.games.hex_and_counter.mechanics.supply import Supply
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.mechanics.terrain import Terrain
from vkit.games.hex_and_counter.mechanics.together import Together
from vkit.games.hex_and_counter.mechanics.turns import Turns
from vkit.games.hex_and_counter.mechanics.unit_points import UnitPoints
from vkit.games.hex_and_counter.mechanics.victory import Victory
from vkit.games.hex_and_counter.mechanics.zones import Zones
from vkit.games.hex_and_counter.rules.mechanic import Mechanic

BUILT_IN: dict[str, type[Mechanic]] = {
    "map": Map,
    "turns": Turns,
    "movement": Movement,
    "terrain": Terrain,
    "road": Road,
    "crossing": Crossing,
    "ban": Ban,
    "idle": Idle,
    "zones": Zones,
    "stacking": Stacking,
    "arrivals": Arrivals,
    "exits": Exits,
    "pace": Pace,
    "night": Night,
    "table": Table,
    "combat": Combat,
    "compulsory": Compulsory,
    "together": Together,
    "bombardment": Bombardment,
    "defence": Defence,
    "assault": Assault,
    "shaken": Shaken,
    "exchange": Exchange,
    "steps": Steps,
    "retreat": Retreat,
    "displacement": Displacement,
    "flight": Flight,
    "advance": Advance,
    "supply": Supply,
    "replacements": Replacements,
    "morale": Morale,
    "control": Control,
    "hex_points": HexPoints,
    "unit_points": UnitPoints,
    "victory": Victory,
}
"""By the name of their table, in the order in which the engine calls them."""
