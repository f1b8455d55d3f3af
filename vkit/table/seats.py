"""Whether a player acts only for their own side."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from vkit.core.events import Violation
from vkit.vassal.logs import PlayerId, Table


class Seats:
    """One person may play every side, as the solo side or by changing seats, while nobody else sits at one.

    `seats` gives Vassal's side for each of the game's players. Vassal keeps a player with a new password out
    of their seat, so the solo side may also stand in for a player of the same name.
    """

    def __init__(self, table: Table, seats: Mapping[str, str], solo: str) -> None:
        self._table = table
        self._seats = seats
        self._solo = solo
        self._played: dict[PlayerId, dict[str, None]] = defaultdict(dict)
        self._reported: set[PlayerId] = set()
        self.notes: list[str] = []

    def check(self, seat: str | None, side: str, deed: str) -> list[Violation]:
        """The fault, if any, when the person in a seat does something for a side. None is an unknown seat."""
        roster, own, figures = self._table.roster, self._seats[side], {"seat": seat, "side": side}
        if seat == self._solo:
            soloists = {player.name for player in roster.values() if player.side == seat}
            for owner in (player for player in roster.values() if player.side == own):
                if owner.name not in soloists:
                    message = f"The {seat} player made {deed}, but {owner.name} plays {side}."
                    return [Violation("seat", message, figures)]
                self.notes.append(
                    f"{side} was also played as {seat} by {owner.name}, under another password."
                    " No log can show that this is the same person."
                )
        elif seat not in (None, own):
            who = f"{seat}'s player" if seat in self._seats.values() else "An onlooker"
            return [Violation("seat", f"{who} made {deed}. A player acts only for their own side.", figures)]
        for id, player in roster.items():
            if player.side == seat:
                self._played[id][side] = None
        return self._turncoats(figures)

    def _turncoats(self, figures: dict[str, str | None]) -> list[Violation]:
        """Those who have played several sides in a game that has another player."""
        roster, seats = self._table.roster, {*self._seats.values(), self._solo}
        for id, sides in self._played.items():
            rivals = (other for other, player in roster.items() if other != id and player.side in seats)
            if len(sides) > 1 and id not in self._reported and any(rivals):
                self._reported.add(id)
                name, both = self._table.player(id).name, " and ".join(sides)
                return [Violation("seat", f"{name} has played {both}, in a game with others.", figures)]
        return []
