"""Every figure of a game, typed. `ruleset.py` reads them from a rules file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from vkit.games.war_of_kingdoms.rules.board import Map

SIDES = ("red", "blue")
ENEMY = {"red": "blue", "blue": "red"}
CAPITAL = "capital"
LOCATIONS = ("village", "barracks", "forge", "stables", "workshop")
FORTIFICATIONS = ("wall", "haystack", "hayball", "tower")
STRUCTURES = (CAPITAL, *LOCATIONS, *FORTIFICATIONS)
AREAS = ("line", "arc", "ring", "blast")
D10 = tuple(range(1, 11))

_Rating = int


class Ratings(NamedTuple):
    """W1.3: a unit's ATK, WAR, INT and CHA."""

    atk: _Rating
    war: _Rating
    int: _Rating
    cha: _Rating

    def __str__(self) -> str:
        return "/".join(map(str, self))


class Span(NamedTuple):
    min: int
    max: int


@frozen
class Unit:
    """A token of a faction's roster."""

    id: str
    faction: str
    kind: str
    ratings: Ratings


@frozen
class UnitType:
    """`needs` is the Location that deploys it (W3.5), and only `siege` types attack a Capital (W5.2)."""

    name: str
    move: int
    range: int
    needs: str | None
    beats: tuple[str, ...]
    siege: bool


@frozen
class Special:
    """W6: a special attack of one type of unit. `passes` is the effect `pass`."""

    name: str
    type: str
    cost: int
    bonus: int
    area: str | None
    push: int
    follow: bool
    pull: bool
    passes: bool
    fire: bool

    @property
    def needs_line(self) -> bool:
        """Whether its area or effects need a direction, and so a target on a straight line."""
        return self.area == "line" or self.push > 0 or self.pull or self.passes


@frozen
class Hay:
    """W8: from how far it is lit, and the radius (haystack) or length (hayball) of its fire."""

    range: int
    flames: int


@frozen
class Tower:
    """W10.3: a shot's dice, what is added to INT, and its range from the tower."""

    dice: int
    base: int
    range: int


@frozen(eq=False, kw_only=True)
class Figures:
    """A ruleset with a map and the sides' factions. Plain numbers are named as in `prototype.toml`."""

    map: Map
    sides: Mapping[str, str | None]
    """Each side's faction, if it has one."""
    factions: Mapping[str, tuple[Unit, ...]]
    units: Mapping[str, Unit]
    """Every faction's units, by id."""
    types: Mapping[str, UnitType]
    specials: Mapping[str, Special]
    prices: Mapping[str, int]
    """The Locations and fortifications that are in the game."""
    hay: Mapping[str, Hay]
    tower: Tower
    unit_strength: int
    capital_strength: int
    structure_strength: int
    home_columns: int
    max_locations: int
    location_distance: Span
    start_gold: int
    start_units: int
    village_income: int
    barracks_draws: int
    location_deployments: int
    plain_cost: int
    forest_cost: int
    threshold: Span
    type_bonus: int
    forest_penalty: int
    damage_per_hit: bool
    """Whether Locations and fortifications lose 1 a hit (W10.2), and not 1 an attack (W5.9)."""
    min_price: int
    confuse_cost: int
    confuse_base: int
    ignite_base: int
    unit_fire_damage: int
    structure_fire_damage: int

    def full_strength(self, kind: str) -> int:
        """W1.3, W1.4: the strength at which a piece enters play."""
        if kind in self.types:
            return self.unit_strength
        return self.capital_strength if kind == CAPITAL else self.structure_strength

    def roster(self, side: str) -> tuple[Unit, ...]:
        """The units of a side's faction: none if it has no faction."""
        return self.factions.get(self.sides[side] or "", ())

    def price(self, kind: str, builder: Ratings) -> int:
        """W7.2: what a unit pays to build a structure."""
        return max(self.prices[kind] - builder.int, self.min_price)
