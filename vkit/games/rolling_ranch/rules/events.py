"""What moves make happen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen

from vkit.core.events import Event, Roll
from vkit.games.rolling_ranch.rules.figures import Boxes, Face


@frozen
class Rolled(Event):
    kind: ClassVar[str] = "rolled"
    round: int
    blue: Face
    yellow: Face

    def text(self) -> str:
        return f"Round {self.round}: blue shows {self.blue}; yellow shows {self.yellow}."

    def rolls(self) -> Sequence[Roll]:
        return Roll("blue", (self.blue.number,)), Roll("yellow", (self.yellow.number,))


@frozen
class Drawn(Event):
    """An animal or a building is drawn in the space of this index."""

    kind: ClassVar[str] = "drawn"
    player: str
    mark: str
    index: int


@frozen
class Crossed(Event):
    kind: ClassVar[str] = "crossed"
    player: str
    wood: int
    nail: int
    completed: tuple[str, ...]

    def text(self) -> str:
        if not self.completed:
            return ""
        return f"With {Boxes(self.wood, self.nail)}, {self.player} completes {' and '.join(self.completed)}."


@frozen
class Filled(Event):
    kind: ClassVar[str] = "filled"
    player: str

    def text(self) -> str:
        return f"{self.player}'s sheet is full: this round is the last."
