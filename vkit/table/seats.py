"""Whether a player acts only for their own side."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve

from vkit.core.entries import Entry, Incident
from vkit.core.events import Violation
from vkit.core.steps import Place
from vkit.vassal.logs import Join, PlayerId, Table
from vkit.vassal.logs.chat import bare_name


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
        self._stood_in_for: set[str] = set()

    def people(self, joins: Iterable[Join]) -> dict[str, str]:
        """For each player, the last person who took that seat or else the solo side."""
        names = {join.side.casefold(): bare_name(join.name, [join.side]) for join in joins}
        solo = names.get(self._solo.casefold()) if self._solo else None
        return {
            player: name for player, seat in self._seats.items() if (name := names.get(seat.casefold(), solo))
        }

    def check(self, seat: str | None, side: str, act: str, place: Place) -> Iterator[Entry]:
        """What is wrong when the person in a seat does something for a side. None is an unknown seat."""
        roster, own = self._table.roster, self._seats[side]

        def fault(message: str) -> Incident:
            return Incident(Violation("seat", message, {"seat": seat, "side": side}), place)

        if seat == self._solo:
            soloists = {player.name for player in roster.values() if player.side == seat}
            for owner in (player for player in roster.values() if player.side == own):
                if owner.name not in soloists:
                    yield fault(f"The {seat} player made {act}, but {owner.name} plays {side}.")
                    return
                if side not in self._stood_in_for:
                    self._stood_in_for.add(side)
                    message = (
                        f"Somebody called {owner.name} made {act} as {seat}, with another password than"
                        f" {side}'s. {owner.name} may have lost it, but no log can show that this is the"
                        " same person."
                    )
                    yield evolve(fault(message), severity="warning")
        elif seat not in (None, own):
            who = f"{seat}'s player" if seat in self._seats.values() else "An onlooker"
            yield fault(f"{who} made {act}. A player acts only for their own side.")
            return
        for id, player in roster.items():
            if player.side == seat:
                self._played[id][side] = None
        yield from map(fault, self._turncoats())

    def _turncoats(self) -> Iterator[str]:
        """Those who have played several sides in a game that has another player."""
        roster, seats = self._table.roster, {*self._seats.values(), self._solo}
        for id, sides in self._played.items():
            rivals = (other for other, player in roster.items() if other != id and player.side in seats)
            if len(sides) > 1 and id not in self._reported and any(rivals):
                self._reported.add(id)
                name, both = self._table.player(id).name, " and ".join(sides)
                yield f"{name} has played {both}, in a game with others."
