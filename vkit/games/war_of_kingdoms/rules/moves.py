"""The moves, without their dice. A hex in a move may be off the board: that is for `check` to say."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from vkit.games.war_of_kingdoms.rules.board import Hex


@frozen
class Move:
    """Something that a side does. `action` is its word in the notation and in the turn's machine."""

    action: ClassVar[str]
    side: str

    def hexes(self) -> tuple[Hex, ...]:
        """The hexes that the move names."""
        return ()


@frozen
class PlaceStructure(Move):
    action: ClassVar[str] = "place"
    kind: str
    target: Hex

    def hexes(self) -> tuple[Hex, ...]:
        return (self.target,)


@frozen
class Draw(Move):
    """Its outcome is `(ids,)`."""

    action: ClassVar[str] = "draw"


@frozen
class Deploy(Move):
    action: ClassVar[str] = "deploy"
    unit: str
    target: Hex

    def hexes(self) -> tuple[Hex, ...]:
        return (self.target,)


@frozen
class End(Move):
    action: ClassVar[str] = "end"


@frozen
class Resign(Move):
    action: ClassVar[str] = "resign"


@frozen
class Order(Move):
    """A move or an action of the unit that stands at `origin`."""

    origin: Hex

    def hexes(self) -> tuple[Hex, ...]:
        return (self.origin,)


@frozen
class Replenish(Order):
    action: ClassVar[str] = "replenish"


@frozen
class Aimed(Order):
    """An order that names a second hex."""

    target: Hex

    def hexes(self) -> tuple[Hex, ...]:
        return self.origin, self.target


@frozen
class March(Aimed):
    action: ClassVar[str] = "move"


@frozen
class Attack(Aimed):
    """Its outcome is `(dice,)` or, if the target strikes back, `(dice, the target's dice)`."""

    action: ClassVar[str] = "attack"
    special: str | None = None


@frozen
class Build(Aimed):
    action: ClassVar[str] = "build"
    kind: str


@frozen
class Ignite(Aimed):
    """Its outcome is `((die,),)`."""

    action: ClassVar[str] = "ignite"


@frozen
class Confuse(Aimed):
    """Its outcome is `((die,),)`."""

    action: ClassVar[str] = "confuse"


@frozen
class Shoot(Aimed):
    """Its outcome is `(dice,)`."""

    action: ClassVar[str] = "shoot"
    tower: Hex

    def hexes(self) -> tuple[Hex, ...]:
        return self.origin, self.tower, self.target


KINDS = (PlaceStructure, Draw, Deploy, March, Attack, Build, Replenish, Ignite, Confuse, Shoot, End, Resign)
ACTIONS = tuple(kind.action for kind in KINDS)
