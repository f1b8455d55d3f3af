"""Pieces, stacks and decks as they stand in a game."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

import attrs

from vkit.base.values import value
from vkit.vassal import traits as t
from vkit.vassal.codec import decode, encode, nest
from vkit.vassal.expressions import UnknownError
from vkit.vassal.logs.commands import integer
from vkit.vassal.state.body import Body, shared_trait
from vkit.vassal.state.context import Context

T = TypeVar("T", bound=t.Trait)

LAYER_MARK = "@@"


@value
class Piece:
    """A piece at one moment. It never changes: the table replaces it."""

    id: str
    body: Body
    """Opaque. It is the same object for as long as the piece only moves."""
    map: str | None = None
    x: int = 0
    y: int = 0
    pile: str | None = None
    """The id of the stack or deck that it is in."""
    deck: str | None = None
    """The name of the deck that it is in."""

    def __repr__(self) -> str:
        return f"<Piece {self.id} {self.name!r} at {self.position}>"

    @property
    def name(self) -> str:
        """Its `BasicName`: the Basic Piece's name, unless a trait gives another."""
        kind = self.body.kind
        return Context(self.body).name(exact=False, inside=len(kind.ids)) if kind.renamable else kind.name

    @property
    def full_name(self) -> str:
        """The name as its layers and labels change it. `Table.name` also follows the rest of the game."""
        return Context(self.body).name(exact=False).strip()

    @property
    def traits(self) -> list[t.Trait]:
        """Its traits with their states, the basic piece first. They are shared: never change one.

        The piece's place is its own; the basic piece may still hold an earlier one.
        """
        return [self.body.trait(index) for index in reversed(range(len(self.body.kind.ids)))]

    def find(self, cls: type[T]) -> list[T]:
        """Its traits of one standard class, innermost first."""
        return [self.body.trait(index) for index, _ in self.body.kind.find(cls)][::-1]

    @property
    def gpid(self) -> str:
        """The id of the slot that it came from; empty in games from before Vassal 3.1."""
        return self.body.basic()[3]

    @property
    def position(self) -> tuple[str | None, int, int]:
        """Its map, x and y."""
        return self.map, self.x, self.y

    @property
    def stored(self) -> Mapping[str, str]:
        """What its state holds, with nothing worked out: `properties`, with labels as they were typed."""
        return self.body.stored

    @property
    def properties(self) -> Mapping[str, str]:
        """What its traits hold: markers, dynamic properties, labels, `name_Level`, `name_Facing`, `Moved`.

        One that rests on more than the piece is left out. `Table.context` gives any property.
        """
        context, found = Context(self.body), dict(self.stored)
        for label in self.find(t.Label):
            found.pop(label.property, None)
        named = [f"{it.name}_Level" for it in self.find(t.Layer) if it.name and it.follow]
        named += [f"{it.name}_Degrees" for it in self.find(t.Rotate) if it.name]
        for name in (*named, *(label.property for label in self.find(t.Label) if label.property)):
            with suppress(UnknownError):
                found[name] = context.property(name) or ""
        return found

    @property
    def persistent(self) -> Mapping[str, str]:
        """Properties such as `OldLocationName`. Vassal logs them only along with some other change."""
        fields = self.body.basic()[5:]
        return dict(zip(fields[::2], fields[1::2], strict=False))

    @property
    def mask(self) -> str | None:
        """The name that others see while it is masked, or None."""
        kind = self.body.kind
        for index in kind.masks:
            if self.body.is_hiding(index):
                return getattr(shared_trait(kind.texts[index]), "masked_name", "") or "?"
        return None

    @property
    def invisible(self) -> bool:
        """Whether only its owner can see it."""
        invisibles = self.body.kind.invisibles
        return any(map(self.body.is_hiding, invisibles)) if invisibles else False

    @property
    def type(self) -> str:
        """Vassal's type string: its traits and their settings."""
        return self.body.type

    @property
    def state(self) -> str:
        """Vassal's state string, with the present position. It may hold a password."""
        where = ["null" if self.map is None else self.map, str(self.x), str(self.y)]
        return nest([*self.body.states[:-1], encode(where + self.body.basic()[3:], ";")])


@attrs.define(eq=False)
class Pile:
    """A stack or a deck. The table changes it in place."""

    id: str
    type: str = attrs.field(default="stack", repr=False)
    map: str | None = None
    x: int = 0
    y: int = 0
    contents: list[str] = attrs.field(factory=list, repr=False)
    """Ids of pieces, from the bottom up."""
    face_down: bool = False
    layer: int | None = None
    deck: str | None = attrs.field(init=False)
    """A deck's name; None for a stack."""

    def __attrs_post_init__(self) -> None:
        self.deck = None if self.type == "stack" else [*decode(self.type, ";")[13:], "Deck"][0]

    @property
    def position(self) -> tuple[str | None, int, int]:
        """Its map, x and y."""
        return self.map, self.x, self.y

    @property
    def state(self) -> str:
        """Vassal's state string, which gives the order of its contents."""
        fields = ["null" if self.map is None else self.map, str(self.x), str(self.y)]
        if self.deck is None:
            fields += self.contents + ([] if self.layer is None else [f"{LAYER_MARK}{self.layer}"])
        else:
            fields += [str(self.face_down).lower(), *([encode(self.contents, ",")] if self.contents else [])]
        return encode(fields, ";")


def read_pile(id: str, type: str, state: str, layer: int | None = None) -> Pile:
    """A pile as a state string has it. `layer` counts if that names none."""
    fields = decode(state, ";")
    map, x, y = position_in(fields)
    pile = Pile(id, type, map, x, y, fields[3:], False, layer)
    if pile.deck is not None:
        pile.face_down = fields[3:4] == ["true"]
        pile.contents = decode(fields[4], ",") if len(fields) > 4 else []
    elif fields[-1].startswith(LAYER_MARK) and pile.contents:
        pile.layer = integer(pile.contents.pop()[len(LAYER_MARK) :], -1)
    return pile


def is_pile(type: str) -> bool:
    return type == "stack" or type.startswith("deck;")


def position_in(fields: list[str]) -> tuple[str | None, int, int]:
    """The map and point with which every kind of state begins."""
    name, x, y = fields[:3] if len(fields) > 2 else [*fields, "", ""][:3]
    return None if name == "null" else name, integer(x), integer(y)
