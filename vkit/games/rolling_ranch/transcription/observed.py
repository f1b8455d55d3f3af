"""What the table shows, in the words of a record."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from vkit.core.words import fold
from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.notation.words import quote
from vkit.games.rolling_ranch.rules.figures import BARNS, BUILDINGS, MOST_PLAYERS, RESOURCES, WAREHOUSES
from vkit.games.rolling_ranch.rules.state import Match
from vkit.vassal.logs.commands import integer

MARK_OF = {str(code): mark for code, mark in enumerate(names.MARKS, 1)}
"""What a space's property stands for, with a barn's bonus. An unknown code shows as nothing."""
_MOST_SHOWN = 99  # boxes: more than any building has


def seat_numbers(properties: Mapping[str, str]) -> range:
    """The seats of a table. A save may use fewer than the module has."""
    return range(1, min(integer(properties.get("Seats", "")), MOST_PLAYERS) + 1)


def players_in(properties: Mapping[str, str]) -> str:
    """Those who take part, as a `players:` header: who has joined, is expected, or has marked a sheet.

    So does one whose every trace was taken back by hand, which takes at least two orders.
    """
    parts = (name.rpartition(":") for name, value in properties.items() if value != "0")
    used = {scope for scope, _, name in parts if name.startswith(("Joined", "Expected", "Mark_", "Crossed_"))}
    busy = (name for name, value in properties.items() if name.endswith(":Serial") and integer(value) > 1)
    used.update(name.rpartition(":")[0] for name in busy)
    scopes = (scope for scope in map(names.scope, seat_numbers(properties)) if scope in used)
    return " ".join(quote(properties.get(f"{scope}:Player", "")) for scope in scopes)


class ObservedSeat:
    """One player's seat, read from a copy of its properties."""

    def __init__(self, match: Match, number: int, values: Mapping[str, str]) -> None:
        self.number = number
        self.values = dict(values)
        self.player = values["Player"]
        self.word = fold(quote(self.player))
        """The player, as a word of a record."""
        self._spaces = [
            (space.name, names.mark(id))
            for space, id in zip(match.sheet.spaces, names.space_ids(match.sheet), strict=True)
        ]

    def count(self, name: str) -> int:
        return integer(self.values.get(name, ""))

    def marks(self) -> list[tuple[str, str, str | None]]:
        """Each mark's space, name and bonus."""
        values = self.values
        return [(space, *mark) for space, name in self._spaces if (mark := MARK_OF.get(values.get(name, "")))]

    def crosses(self, building: str) -> list[str]:
        """A word for each crossed box."""
        counts = {kind: min(self.count(names.crossed(building, kind)), _MOST_SHOWN) for kind in RESOURCES}
        return [kind for kind, count in counts.items() for _ in range(count)]

    def leftover(self, using: str | None) -> tuple[int, int]:
        """The wood and nails left of a collection that has begun, from the dice or from a barn."""
        if not (using in self._listed("Served") if using else self.count("Acted")):
            return 0, 0
        if using is None:
            return self.count("WoodLeft"), self.count("NailLeft")
        return (self.count("BonusWood"), 0) if using == "barn1" else (0, self.count("BonusNail"))

    def givens(
        self, rolled: bool, mission: int | None, going_on: Collection[str | None]
    ) -> Iterator[list[str]]:
        """The seat as `given` lines, each without the player's name.

        A collection that is `going_on`, from a barn or from the dice (None), is a move still to be made.
        """
        if mission is not None:
            yield ["mission", str(mission)]
        marks = self.marks()
        for space, mark, bonus in marks:
            yield [
                mark,
                space,
                *([bonus] if bonus else []),
                *([] if mark in going_on else self._use_of(mark, rolled)),
            ]
        drawn = {mark for _, mark, _ in marks}
        for name in BUILDINGS:
            if name not in drawn and (crosses := self.crosses(name)):
                yield ["boxes", name, *crosses]
        if rolled and self.count("Acted") and self.count("Serial") and None not in going_on:
            yield ["acted"]
            for young in self._listed("Bred"):
                pen, _, kind = young.partition(":")
                yield ["bred", kind, pen]

    def _listed(self, name: str) -> list[str]:
        return self.values.get(name, "").split("/")[1:]

    def _use_of(self, mark: str, rolled: bool) -> list[str]:
        if mark in WAREHOUSES and (used := self.count(f"Used_{mark}")):
            return ["used", str(used)]
        if rolled and mark in self._listed("Built"):
            return ["new"]
        return ["used"] if rolled and mark in BARNS and mark in self._listed("Served") else []
