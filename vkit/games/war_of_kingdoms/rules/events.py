"""What a move made happen, with every figure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from attrs import frozen

from vkit.base.wording import counted
from vkit.core.events import Event, Roll
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.state import Piece

Modifiers = tuple[tuple[str, int], ...]

_EFFECTS = {"push": "pushed", "follow": "follows", "pull": "moved by the pull", "pass": "passes through"}


def at_hex(piece: Piece, at: Hex) -> str:
    """A piece as the subject of a sentence."""
    return f"{piece.name[0].upper()}{piece.name[1:]} at {at}"


@frozen
class TurnBegan(Event):
    """W3.2, W8.4: `gold` is the side's after its income."""

    kind: ClassVar[str] = "turn"
    side: str
    turn: int
    villages: int
    income: int
    gold: int
    fires_out: tuple[Hex, ...]

    def text(self) -> str:
        fires = f" The fire goes out at {', '.join(self.fires_out)}." if self.fires_out else ""
        return (
            f"Turn {self.turn}: {self.side} gains {self.income} gold from "
            f"{counted(self.villages, 'village')} and holds {self.gold}.{fires}"
        )


@frozen
class Drew(Event):
    kind: ClassVar[str] = "draw"
    side: str
    units: tuple[str, ...]


@frozen
class Entered(Event):
    """A piece came onto the board. `how` is `place`, `deploy` or `build`."""

    kind: ClassVar[str] = "enter"
    piece: Piece
    at: Hex
    how: str

    def text(self) -> str:
        ratings = self.piece.ratings
        return f"{at_hex(self.piece, self.at)}: {ratings}, strength {self.piece.strength}." if ratings else ""


@frozen
class Moved(Event):
    """`how` is `move`, or an effect of W6.5: `push`, `follow`, `pull` or `pass`."""

    kind: ClassVar[str] = "move"
    piece: Piece
    origin: Hex
    target: Hex
    how: str

    def text(self) -> str:
        how = _EFFECTS.get(self.how)
        return f"{at_hex(self.piece, self.origin)}: {how} to {self.target}." if how else ""


@frozen
class Paid(Event):
    """`gold` is what the side has left."""

    kind: ClassVar[str] = "pay"
    side: str
    price: int
    what: str
    gold: int

    def text(self) -> str:
        return f"{self.side.capitalize()} pays {self.price} gold for {self.what} and has {self.gold} left."


@frozen
class Rolled(Event):
    """Dice against a threshold: the sum of the modifiers, kept within the bounds of W5.4.

    `purpose` is `attack`, `area`, `strike back`, `shoot`, `ignite` or `confuse`.
    """

    kind: ClassVar[str] = "roll"
    purpose: str
    piece: Piece
    origin: Hex
    against: Piece
    target: Hex
    modifiers: Modifiers
    threshold: int
    dice: tuple[int, ...]
    hits: int

    @property
    def label(self) -> str:
        return f"{at_hex(self.piece, self.origin)}, {self.purpose} on {self.against.name} at {self.target}"

    def text(self) -> str:
        terms = " ".join(f"{'-' if n < 0 else '+'} {name} {abs(n)}" for name, n in self.modifiers)
        total = sum(number for _, number in self.modifiers)
        kept = "" if total == self.threshold else f" = {total}, kept to {self.threshold}"
        return (
            f"{self.label}: threshold {self.threshold} ({terms.removeprefix('+ ')}{kept}), "
            f"dice {' '.join(map(str, self.dice))}: {counted(self.hits, 'hit')}."
        )

    def rolls(self) -> Sequence[Roll]:
        return (Roll(self.label, self.dice, self.threshold, self.modifiers, self.hits),)

    def to_json(self) -> dict[str, Any]:
        modifiers = [{"name": name, "value": value} for name, value in self.modifiers]
        return {**super().to_json(), "modifiers": modifiers}


@frozen
class Damaged(Event):
    """`piece` is as it was before, and `cause` is a `Rolled.purpose` or `fire`. At strength 0 it is gone."""

    kind: ClassVar[str] = "loss"
    piece: Piece
    at: Hex
    loss: int
    strength: int
    cause: str

    def text(self) -> str:
        cause = " to fire" if self.cause == "fire" else ""
        result = f"{self.strength} left" if self.strength else "destroyed"
        return f"{at_hex(self.piece, self.at)}: {self.loss} strength lost{cause}, {result}."


@frozen
class Replenished(Event):
    kind: ClassVar[str] = "replenish"
    piece: Piece
    at: Hex
    gain: int
    strength: int

    def text(self) -> str:
        return f"{at_hex(self.piece, self.at)}: {self.gain} strength regained, now {self.strength}."


@frozen
class Confused(Event):
    kind: ClassVar[str] = "confuse"
    piece: Piece
    at: Hex

    def text(self) -> str:
        return f"{at_hex(self.piece, self.at)}: confused until {self.piece.side}'s next turn has ended."


@frozen
class Lit(Event):
    """Hexes caught fire. `hay` is where the hay stood that was burnt, if any was."""

    kind: ClassVar[str] = "fire"
    side: str
    hexes: tuple[Hex, ...]
    hay: Hex | None

    def text(self) -> str:
        hay = f"The hay at {self.hay} is gone. " if self.hay else ""
        return f"{hay}Fire at {', '.join(self.hexes) or 'no hex of the board'}."


@frozen
class Won(Event):
    """`how` is `capital` (W9.1) or `resignation` (W9.2)."""

    kind: ClassVar[str] = "win"
    side: str
    how: str

    def text(self) -> str:
        reason = "the enemy Capital is destroyed" if self.how == "capital" else "the enemy has resigned"
        return f"{self.side.capitalize()} wins: {reason}."
