"""Whether a player acts only for their own side."""

from __future__ import annotations

from collections import defaultdict

from vkit.core.events import Violation
from vkit.games.war_of_kingdoms.module.layout import SEATS, SOLO
from vkit.vassal.logs import PlayerId, Table


class Seats:
    """One person may play both sides, as Solo or by changing seats, while nobody else sits at a side."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._sides: dict[PlayerId, set[str]] = defaultdict(set)
        self._reported: set[PlayerId] = set()

    def check(self, seat: str | None, side: str, deed: str) -> list[Violation]:
        """The fault, if any, when the player in a seat does something for a side. None is an unknown seat."""
        roster, figures = self._table.roster, {"seat": seat, "side": side}
        owner = next((player for player in roster.values() if player.side == SEATS[side]), None)
        if seat == SOLO and owner:
            return [
                Violation("seat", f"The Solo player made {deed}, but {owner.name} plays {side}.", figures)
            ]
        if seat not in (None, SOLO, SEATS[side]):
            who = f"{seat}'s player" if seat in SEATS.values() else "An onlooker"
            return [Violation("seat", f"{who} made {deed}. A player acts only for their own side.", figures)]
        for id, player in roster.items():
            if player.side == seat:
                self._sides[id].add(side)
        return self._turncoats(figures)

    def _turncoats(self, figures: dict[str, str | None]) -> list[Violation]:
        """Those who have played both sides in a game that has another player."""
        roster = self._table.roster
        for id, sides in self._sides.items():
            rivals = (
                other for other, player in roster.items() if other != id and player.side in SEATS.values()
            )
            if len(sides) > 1 and id not in self._reported and any(rivals):
                self._reported.add(id)
                message = f"{self._table.player(id).name} has played both sides, in a game with two players."
                return [Violation("seat", message, figures)]
        return []
