"""What the table shows of a combat phase's results, and the choices that would agree with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from vkit.games.hex_and_counter.mechanics.displacement import Displacement
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.published.binding import Spot
from vkit.games.hex_and_counter.published.timeline import spot_in
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.state import Move, State


class Aftermath:
    """`ends` has the spots in which each unit may end the phase: first that which the table shows.

    `trails` has the hexes that it was dragged to on the way. A `loose` unit may also have ended in a hex
    that the logs never show, since it was moved on from there.
    """

    def __init__(
        self,
        start: State,
        ends: Mapping[str, Sequence[Spot]],
        trails: Mapping[str, set[Hex]],
        loose: Iterable[str] = (),
    ) -> None:
        self.start, self.figures, self.ends, self.loose = start, start.figures, ends, set(loose)
        self.was = {unit: spot_in(start, unit) for unit in ends}
        self.changed = [unit for unit in ends if self.was[unit] not in ends[unit]]
        """The units that the phase must change."""
        self.restless = [unit for unit in ends if unit in self.loose or {*ends[unit]} != {self.was[unit]}]
        """Those that it may change."""
        self.is_open = any(len({*spots}) > 1 for spots in ends.values())
        self._seen = {u: {*trails.get(u, ()), *(spot.hex for spot in ends[u])} for u in ends}
        self.shoved = self._shoved() if self.figures.find(Displacement) else set()
        """Those that a friend's retreat may have displaced."""

    def _shoved(self) -> set[str]:
        figures, was = self.figures, self.was
        meanings = figures.the(Table).meanings.values()
        reach = max(
            (amount for one in meanings for kind, _, _, amount in one if kind == "retreat"), default=1
        )
        present = [unit for unit in self.restless if was[unit].hex]
        comers: dict[Hex, list[str]] = {}
        for unit in present:
            for at in self._seen[unit] - {""}:
                if 0 < figures.board.distance(at, was[unit].hex) <= max(reach, 1) + 1:
                    comers.setdefault(at, []).append(unit)
        shoved = set()
        for unit in present:
            home, end = was[unit].hex, self.ends[unit][0].hex
            far = end and figures.board.distance(home, end) > max(reach, 1)
            stood = {home, *(figures.board.neighbours[home] if far or not end else self._seen[unit] - {end})}
            others = (other for at in stood for other in comers.get(at, ()) if other != unit)
            if any(figures.units[other].side == figures.units[unit].side for other in others):
                shoved.add(unit)
        return shoved

    def allows(self, state: State, unit: str) -> bool:
        """Whether a unit may end the phase as it is in this state."""
        spot, ends = spot_in(state, unit), self.ends[unit]
        return spot in ends or (
            unit in self.loose and bool(spot.hex) and any(spot.lost == e.lost for e in ends)
        )

    def may_go(self, unit: str) -> bool:
        return Spot() in self.ends[unit]

    def must_go(self, unit: str) -> bool:
        return {*self.ends[unit]} == {Spot()}

    def steps_lost(self, state: State, units: Iterable[str]) -> tuple[str, ...]:
        """Each of these units, once for every step that it has in this state and not on the table."""
        shown = {
            u: len(self.figures.units[u].steps) if self.must_go(u) else self.ends[u][0].lost for u in units
        }
        return tuple(unit for unit, lost in shown.items() for _ in range(lost - state.lost.get(unit, 0)))

    def agrees(self, state: State) -> bool:
        return all(self.allows(state, unit) for unit in self.ends)

    def may_agree(self, state: State) -> bool:
        """Whether what has happened so far can still lead to what the table shows."""
        if not all(map(self.may_go, state.eliminated - self.start.eliminated)):
            return False
        done = state.marked("attacked") | (
            frozenset() if self.figures.having["again"] else state.marked("defended")
        )
        return bool(state.owed) or all(self.allows(state, unit) for unit in done - self.shoved)

    def payments(self, state: State) -> Iterator[Move]:
        """The ways to settle the debt that is due, as far as the table could show them."""
        debt = state.owed[0]
        moves = self.figures.creditors[debt.kind].moves(state, debt)
        for move in sorted(moves, key=self._lateness) if self.is_open else moves:
            unit = move.units[0]
            if not move.hexes:
                if all(name in self.restless for name in move.units):
                    yield move
            elif (
                move.hexes[-1] in self._seen[unit]
                or unit in self.shoved
                or unit in self.loose
                or (move.action == "retreat" and (self.may_go(unit) or "defenders" not in state.marks))
            ):
                yield move
        if debt.optional:
            yield Move(debt.side, "pass")

    def _lateness(self, move: Move) -> int:
        """A unit most likely retreated to the first hex that it was dragged to."""
        hexes = [spot.hex for spot in self.ends[move.units[0]]]
        return hexes.index(move.hexes[-1]) if move.hexes and move.hexes[-1] in hexes else len(hexes)

    def fate(self, unit: str) -> str:
        """What the table shows of a unit, in words."""
        was, now, name = self.was[unit], self.ends[unit][0], self.figures.units[unit]
        if not now.hex:
            return f"{name} was removed"
        if now.hex != was.hex:
            return f"{name} went from {was.hex or 'off the map'} to {now.hex}"
        return f"{name} {'is still in' if now == was else 'was turned over in'} {now.hex}"
