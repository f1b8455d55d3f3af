"""What moves make happen, with the figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen

from vkit.core.events import Event, Roll
from vkit.games.hex_and_counter.rules.figures import Hex


@frozen
class Moved(Event):
    """A unit went along a path, which begins where it stood. `how` is the action, and `cost` is in points."""

    kind: ClassVar[str] = "moved"
    unit: str
    how: str
    path: tuple[Hex, ...]
    cost: float = 0

    def text(self) -> str:
        return (
            f"{self.unit} retreats from {self.path[0]} to {self.path[-1]}." if self.how == "retreat" else ""
        )


@frozen
class Fought(Event):
    """An attack. `attackers` and `defenders` have printed strengths, and the totals have every effect."""

    kind: ClassVar[str] = "fought"
    attackers: dict[str, int]
    defenders: dict[str, int]
    bombarders: tuple[str, ...]
    attack: float
    defence: float
    effects: tuple[str, ...]
    shift: int
    column: str
    dice: tuple[int, ...]
    modifier: int
    result: str
    meaning: str

    def text(self) -> str:
        def force(units: dict[str, int]) -> str:
            each = [f"{unit}: {n}{' bombarding' * (unit in self.bombarders)}" for unit, n in units.items()]
            return ", ".join(each)

        shift = f", after a shift of {self.shift:+}" if self.shift else ""
        roll = f"{sum(self.dice)}{self.modifier:+}" if self.modifier else sum(self.dice)
        return "\n".join(
            [
                f"Attack {self.attack:g} ({force(self.attackers)}) "
                f"against defence {self.defence:g} ({force(self.defenders)}).",
                *self.effects,
                f"Column {self.column}{shift}. A roll of {roll} is {self.result}: {self.meaning}.",
            ]
        )

    def rolls(self) -> Sequence[Roll]:
        modifiers = (("modifier", self.modifier),) if self.modifier else ()
        return [Roll(f"{self.column}: {self.result}", self.dice, modifiers=modifiers)]


@frozen
class Eliminated(Event):
    kind: ClassVar[str] = "eliminated"
    unit: str
    hex: Hex
    why: str = ""

    def text(self) -> str:
        return f"{self.unit} is eliminated in {self.hex}{self.why and f': {self.why}'}."


@frozen
class Announced(Event):
    """Anything else that players should be told, such as a step loss or a broken army, with its rule."""

    kind: ClassVar[str] = "announced"
    rule: str
    words: str

    def text(self) -> str:
        return f"{self.words} ({self.rule})"
