"""The stamp that the module leaves in the game's state for each action."""

from __future__ import annotations

from attrs import frozen

from vkit.games.war_of_kingdoms.transcription.observed import SIDE_OF
from vkit.vassal.logs import Changes


@frozen
class Stamp:
    serial: int
    seat: str
    """Where the player sat who gave the order."""
    side: str
    order: tuple[str, ...]
    """Such as `end`, `attack`, `attack charge` or `build wall`."""
    hexes: tuple[str, ...]
    result: tuple[str, ...]
    """The dice, or the units drawn."""
    back: tuple[str, ...]
    rolled: tuple[int, ...]
    """The serial under which each of the two rolls was made: 0 for one set by hand."""

    @classmethod
    def parse(cls, text: str) -> Stamp | None:
        """None if the module cannot have written this."""
        try:
            serial, seat, side, *lists, rolled = text.split("|")
            order, hexes, result, back = (tuple(words.lower().split()) for words in lists)
            rolls = tuple(map(int, rolled.split()))
            return (
                cls(int(serial), seat, SIDE_OF[int(side)], order, hexes, result, back, rolls)
                if order
                else None
            )
        except (ValueError, KeyError):
            return None

    @property
    def action(self) -> str:
        """Its word in a record."""
        return self.order[-1] if self.order[0] == "attack" else self.order[0]

    def words(self) -> list[str]:
        """Its line of a record."""
        if self.action == "draw":
            return [self.side, "draw", *self.result]
        if self.action == "build":
            return [self.side, "build", *self.hexes[:1], *self.order[1:], *self.hexes[1:]]
        return [self.side, self.action, *self.hexes, *(["roll", *self.shown.split()] if self.result else [])]

    @property
    def shown(self) -> str:
        """`1 4 10 vs 2 8`"""
        return " ".join([*self.result, *(["vs", *self.back] if self.back else [])])

    @property
    def subject(self) -> str:
        """`red's charge from C3 on C4`"""
        places = f" from {self.hexes[0].upper()} on {self.hexes[-1].upper()}" if self.hexes else ""
        return f"{self.side}'s {self.action}{places}"


def stamps_in(changes: Changes) -> list[Stamp | None]:
    """A step's stamps in order. Ending a turn may leave two: the end, and the next side's draw."""
    return [Stamp.parse(change.after) for change in changes.properties if change.name == "Stamp"]
