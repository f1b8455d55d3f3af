"""A position, as an immutable value."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from attrs import field, frozen

from vkit.core.frozenmap import FrozenMap
from vkit.core.notebook import drawn_by
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, Figures, Ratings


@frozen
class Piece:
    """A unit or, with no ratings, a structure. A fortification has no side, and a given unit no id."""

    side: str | None
    kind: str
    strength: int
    ratings: Ratings | None = None
    id: str | None = None
    confused: bool = False

    def at_strength(self, strength: int) -> Piece:
        return shared_piece(self.side, self.kind, strength, self.ratings, self.id, self.confused)

    @property
    def name(self) -> str:
        """As a sentence names it: `red cavalry`, `blue Capital`, `wall`."""
        kind = "Capital" if self.kind == CAPITAL else self.kind
        return f"{self.side} {kind}" if self.side else kind


shared_piece = lru_cache(maxsize=4096)(Piece)
"""`Piece`, but quicker: a roster has few pieces, and equal ones can be one object."""


class City(NamedTuple):
    """Where a side's Capital stands, and the kind of each of its Locations."""

    capital: Hex | None
    locations: tuple[str, ...]


def find_cities(pieces: Mapping[Hex, Piece]) -> Mapping[str, City]:
    """Each side's city."""
    capitals: dict[str, Hex] = {}
    locations: dict[str, list[str]] = {side: [] for side in SIDES}
    for at, piece in pieces.items():
        if piece.ratings is None and piece.side:
            if piece.kind == CAPITAL:
                capitals[piece.side] = at
            else:
                locations[piece.side].append(piece.kind)
    return FrozenMap({side: City(capitals.get(side), tuple(locations[side])) for side in SIDES})


@frozen(slots=False)
class State:
    """Everything that decides what may happen next. Build one with `FrozenMap`s as its mappings."""

    figures: Figures = field(eq=False, repr=False)
    phase: str
    """A phase of `turn.MACHINE`."""
    active: str
    turn: int
    """0 in set-up, 1 in red's first turn, 2 in blue's."""
    pieces: FrozenMap[Hex, Piece] | MappingProxyType[Hex, Piece] = field(eq=FrozenMap)
    """Nearly every move copies it, and a proxy of a plain dict is the quickest to copy."""
    forest: frozenset[Hex]
    fires: Mapping[Hex, str]
    """Each burning hex, with the side that lit it last."""
    gold: Mapping[str, int]
    reserve: Mapping[str, tuple[str, ...]]
    undrawn: Mapping[str, tuple[str, ...]] = field(repr=False)
    """Each side's units that are yet to be drawn, in the roster's order."""
    deployed: tuple[str, ...] = ()
    """The kind of Location that allowed each of this turn's deployments, sorted."""
    moved: frozenset[Hex] = frozenset()
    """Where the active side's units stand that have moved in this turn."""
    acted: frozenset[Hex] = frozenset()
    winner: str | None = None
    cities: Mapping[str, City] = field(init=False, eq=False, repr=False)
    """Derived from `pieces`, for the rules ask far more often than a city changes."""

    @cities.default
    def _cities(self) -> Mapping[str, City]:
        return find_cities(self.pieces)

    def capital(self, side: str) -> Hex | None:
        """Where a side's Capital stands."""
        return self.cities[side].capital

    def locations(self, side: str) -> tuple[str, ...]:
        """The kind of each of a side's Locations."""
        return self.cities[side].locations

    def musters(self, side: str) -> int:
        """W2.5: how many units a side draws in set-up."""
        return min(self.figures.start_units, len(self.undrawn[side]))

    def draws(self, side: str) -> int:
        """W3.3: how many units a side draws at the start of its turn."""
        due = self.locations(side).count("barracks") * self.figures.barracks_draws
        return min(due, len(self.undrawn[side]))

    def draws_due(self) -> int:
        """How many units the active side must draw now."""
        if self.phase == "muster":
            return self.musters(self.active)
        return self.draws(self.active) if self.phase == "draw" else 0

    def units(self, side: str) -> dict[Hex, Piece]:
        """A side's units on the board, by hex."""
        return {at: p for at, p in self.pieces.items() if p.side == side and p.ratings is not None}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "pieces": FrozenMap(self.pieces)}

    _repr_svg_ = drawn_by("war-of-kingdoms")


def empty(figures: Figures, phase: str, gold: int = 0) -> State:
    """A bare board, with every unit undrawn."""
    return State(
        figures,
        phase,
        SIDES[0],
        0,
        FrozenMap(),
        figures.map.forest,
        FrozenMap(),
        FrozenMap(dict.fromkeys(SIDES, gold)),
        FrozenMap(dict.fromkeys(SIDES, ())),
        FrozenMap({side: tuple([unit.id for unit in figures.roster(side)]) for side in SIDES}),
    )
