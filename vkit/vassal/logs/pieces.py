"""Pieces, stacks and decks as they stand in a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import attrs

from vkit.vassal.codec import decode, encode, nest
from vkit.vassal.logs.commands import integer
from vkit.vassal.logs.layout import Layout, layout_of, traits_in

LAYER_MARK = "@@"


class Body:
    """A piece's type and state, decoded when first asked for and shared while the piece only moves."""

    __slots__ = ("_layout", "_properties", "state", "type")

    def __init__(self, type: str, state: str) -> None:
        self.type = type
        self.state = state
        self._layout: Layout | None = None
        self._properties: dict[str, str] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and (self.type, self.state) == (other.type, other.state)

    def __hash__(self) -> int:
        return hash(self.state)

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = layout_of(self.type)
        return self._layout

    @property
    def properties(self) -> dict[str, str]:
        if self._properties is None:
            self._properties = self.layout.properties(traits_in(self.state))
        return self._properties

    def basic(self) -> list[str]:
        """The innermost state: map, x, y, gpid, then the persistent properties after their count."""
        fields = decode(traits_in(self.state)[-1], ";")
        return fields + ["null", "0", "0", ""][len(fields) :]


@attrs.frozen(repr=False)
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
        """The Basic Piece's name."""
        return self.body.layout.name

    @property
    def full_name(self) -> str:
        """The name as its layers and labels change it."""
        return self.body.layout.full_name(traits_in(self.body.state), self.properties).strip()

    @property
    def gpid(self) -> str:
        """The id of the slot that it came from; empty in games from before Vassal 3.1."""
        return self.body.basic()[3]

    @property
    def position(self) -> tuple[str | None, int, int]:
        """Its map, x and y."""
        return self.map, self.x, self.y

    @property
    def properties(self) -> Mapping[str, str]:
        """What its traits hold: markers, dynamic properties, labels, `name_Level`, `name_Facing`, `Moved`."""
        return self.body.properties

    @property
    def persistent(self) -> Mapping[str, str]:
        """Properties such as `OldLocationName`. Vassal logs them only along with some other change."""
        fields = self.body.basic()[5:]
        return dict(zip(fields[::2], fields[1::2], strict=False))

    @property
    def mask(self) -> str | None:
        """The name that others see while it is masked, or None."""
        masks = self.body.layout.masks
        states = traits_in(self.body.state) if masks else []
        return next((name for index, name in masks.items() if _owned(states, index)), None)

    @property
    def invisible(self) -> bool:
        """Whether only its owner can see it."""
        invisibles = self.body.layout.invisibles
        states = traits_in(self.body.state) if invisibles else []
        return any(_owned(states, index) for index in invisibles)

    @property
    def type(self) -> str:
        """Vassal's type string: its traits and their settings."""
        return self.body.type

    @property
    def state(self) -> str:
        """Vassal's state string, with the present position. It may hold a password."""
        where = ["null" if self.map is None else self.map, str(self.x), str(self.y)]
        return nest([*traits_in(self.body.state)[:-1], encode(where + self.body.basic()[3:], ";")])


def with_properties(type: str, state: str, values: Mapping[str, object]) -> str:
    """A piece's state with some properties set. To mask or hide it, give the owner as the value."""
    return nest(layout_of(type).with_properties(traits_in(state), values))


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


def restated(old: Pile, state: str) -> Pile:
    """A new pile like the old one, as a state string has it."""
    fields = decode(state, ";")
    pile = Pile(old.id, old.type, *position_in(fields), layer=old.layer)
    if old.deck is not None:
        pile.face_down = fields[3:4] == ["true"]
        pile.contents = decode(fields[4], ",") if len(fields) > 4 else []
        return pile
    for field in fields[3:]:
        if field.startswith(LAYER_MARK):
            pile.layer = integer(field[len(LAYER_MARK) :], -1)
        else:
            pile.contents.append(field)
    return pile


def is_pile(type: str) -> bool:
    return type == "stack" or type.startswith("deck;")


def position_in(fields: list[str]) -> tuple[str | None, int, int]:
    """The map and point with which every kind of state begins."""
    name, x, y, *_ = *fields[:3], "", ""
    return None if name == "null" else name, integer(x), integer(y)


def _owned(states: Sequence[str], index: int) -> bool:
    return index < len(states) and states[index].partition(";")[0] != "null"
