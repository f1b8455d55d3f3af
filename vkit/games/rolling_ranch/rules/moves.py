"""The moves. Spaces go by their names, and `using` is the building whose bonus serves."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from vkit.core.game import TABLE

Crossing = tuple[tuple[str, int, int], ...]
"""Boxes to cross: `(building, wood, nail)` once for each building, in the order of their names."""


@frozen
class Roll:
    """The roll that opens a round. Its outcome is `((blue,), (yellow,))`."""

    player: ClassVar[str] = TABLE
    action: ClassVar[str] = "roll"


@frozen
class Mission:
    """A player's card is dealt or revealed. Its outcome is `((number,),)`."""

    action: ClassVar[str] = "mission"
    player: str


@frozen
class Rescue:
    player: str
    animal: str
    space: str
    using: str | None = None

    @property
    def action(self) -> str:
        """R4.4: the first barn's chicken comes on top of the round's action."""
        return "bonus" if self.using == "barn1" else "rescue"


@frozen
class Collect:
    player: str
    boxes: Crossing
    using: str | None = None

    @property
    def action(self) -> str:
        """R4.4: a barn's wood or nail comes on top of the round's action."""
        return "collect" if self.using is None else "bonus"


@frozen
class Pass:
    action: ClassVar[str] = "pass"
    player: str


@frozen
class Build:
    action: ClassVar[str] = "build"
    player: str
    building: str
    space: str
    bonus: str | None = None


@frozen
class Breed:
    action: ClassVar[str] = "breed"
    player: str
    animal: str
    space: str


Move = Roll | Mission | Rescue | Collect | Pass | Build | Breed
