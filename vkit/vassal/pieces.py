"""Pieces, stacks and decks as Vassal stores them, and quick reading of the states in a log."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from vkit.vassal import codec
from vkit.vassal.traits import DynamicProperty, Marker, Trait, decode_trait
from vkit.vassal.traits.parts import whole_number
from vkit.vassal.traits.piece import Piece, unnest

__all__ = ["DeckState", "Piece", "PieceType", "Place", "StackState", "deck_name", "place_of"]

DECK_PREFIX = "deck;"


class Place(NamedTuple):
    """Where a piece is. `map` is None off every map."""

    map: str | None
    x: int
    y: int


def _place(tokens: Sequence[str]) -> Place:
    name, x, y, *_ = *tokens, "", ""
    return Place(None if name == "null" else name, whole_number(x), whole_number(y))


def _place_tokens(place: Place) -> list[str]:
    return ["null" if place.map is None else place.map, str(place.x), str(place.y)]


def place_of(state: str) -> Place:
    """The place in a piece's whole state."""
    return _place(codec.decode(unnest(state)[-1], ";"))


@attrs.frozen
class PieceType:
    """A type's traits, innermost first, for reading many states. They are shared: never change one."""

    traits: tuple[Trait, ...]

    @classmethod
    def decode(cls, type_text: str) -> "PieceType":
        return cls(tuple(map(_shared_trait, reversed(unnest(type_text)))))

    def states(self, state: str) -> list[str]:
        """Each trait's state string, in the order of `traits`."""
        return codec.unnest_exactly(state, len(self.traits))[::-1]

    def changes(self, old: str, new: str) -> Iterator[tuple[Trait, dict[str, Any], dict[str, Any]]]:
        """(trait, its state fields before, after) for each trait whose state differs."""
        for one, before, after in zip(self.traits, self.states(old), self.states(new), strict=True):
            if before != after:
                yield one, one.read_state(before), one.read_state(after)

    def properties(self, state: str) -> dict[str, str]:
        """The values of its markers and dynamic properties. Of two with one name, the outer counts."""
        values = {}
        for one, text in zip(self.traits, self.states(state), strict=True):
            if isinstance(one, DynamicProperty):
                values[one.name] = text
            elif isinstance(one, Marker):
                values |= one.read_state(text)["properties"]
        return values


@lru_cache(maxsize=4096)
def _shared_trait(type_text: str) -> Trait:
    return decode_trait(type_text)


@attrs.frozen
class StackState:
    """The state of a stack, whose type is `stack`."""

    place: Place
    pieces: tuple[str, ...] = ()
    """The ids of its pieces, from the bottom."""
    layer: int | None = -1
    """Its game piece layer; -1 if not yet known, None in older files."""

    @classmethod
    def decode(cls, state: str) -> "StackState":
        tokens = codec.decode(state, ";")
        if len(tokens) > 3 and tokens[-1].startswith("@@"):
            return cls(_place(tokens), tuple(tokens[3:-1]), whole_number(tokens[-1][2:]))
        return cls(_place(tokens), tuple(tokens[3:]), None)

    def encode(self) -> str:
        layer = [] if self.layer is None else [f"@@{self.layer}"]
        return codec.encode([*_place_tokens(self.place), *self.pieces, *layer], ";")


@attrs.frozen
class DeckState:
    """The state of a deck, whose type starts with `deck;`."""

    place: Place
    face_down: bool = True
    pieces: tuple[str, ...] = ()
    """The ids of its cards, from the bottom."""

    @classmethod
    def decode(cls, state: str) -> "DeckState":
        tokens = codec.decode(state, ";")
        pieces = codec.decode(tokens[4], ",") if len(tokens) > 4 and tokens[4] else ()
        return cls(_place(tokens), tokens[3:4] == ["true"], tuple(pieces))

    def encode(self) -> str:
        pieces = [codec.encode(self.pieces, ",")] if self.pieces else []
        return codec.encode([*_place_tokens(self.place), str(self.face_down).lower(), *pieces], ";")


def deck_name(type_text: str) -> str:
    """The name in a deck's type."""
    tokens = codec.decode(type_text, ";")
    return tokens[13] if len(tokens) > 13 else "Deck"
