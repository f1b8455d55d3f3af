"""The stamps that the module leaves in the game's state: one for each roll, and one for each order."""

from __future__ import annotations

from typing import NamedTuple

from vkit.games.rolling_ranch.module.names import NONE, Order


class Throw(NamedTuple):
    """A round and its dice."""

    round: int
    blue: int
    yellow: int

    @classmethod
    def parse(cls, text: str) -> Throw | None:
        """None if the module cannot have written this."""
        try:
            number, blue, yellow = map(int, text.split(" "))
        except ValueError:
            return None
        return cls(number, blue, yellow)

    def __str__(self) -> str:
        return f"blue {self.blue} and yellow {self.yellow}"


class Stamp(NamedTuple):
    """An order, with who gave it and the roll that their table showed."""

    serial: int
    actor: int
    throw: Throw
    order: Order

    @classmethod
    def parse(cls, text: str) -> Stamp | None:
        """None if the module cannot have written this."""
        try:
            *numbers, verb, what, where, using = text.split(" ")
            serial, actor, number, blue, yellow = map(int, numbers)
        except ValueError:
            return None
        return cls(serial, actor, Throw(number, blue, yellow), Order(verb, what, where, using))


def space_name(order: Order) -> str:
    """The name that the rules have for an order's space."""
    return order.where.partition("_")[0]


def words(order: Order) -> list[str]:
    """An order that is a move, as the words of a record's line after the player's name."""
    verb, what, where, using = order
    if verb == "pass":
        return [verb]
    line = ["collect", what, where] if verb == "cross" else [verb, what, space_name(order)]
    if using == NONE:
        return line
    return [*line, using] if verb == "build" else [*line, "with", using]
