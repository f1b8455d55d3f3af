"""A movement phase, from where the units stood before it and where they stand after it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vkit.core.events import Violation
from vkit.core.search import Candidate, Search
from vkit.games.hex_and_counter.mechanics.exits import exits_for
from vkit.games.hex_and_counter.published.binding import Spot
from vkit.games.hex_and_counter.published.timeline import spot_in
from vkit.games.hex_and_counter.rules import engine, ways
from vkit.games.hex_and_counter.rules.figures import OVER, POINT, Hex
from vkit.games.hex_and_counter.rules.state import Move, State


class Fault(NamedTuple):
    """Why a unit's change has no legal reading: a move that the rules refuse, or else a violation."""

    unit: str
    cause: Move | Violation


class Marches:
    """Only where each unit ends counts, and the moves may have been made in any order.

    `hints` has a hex that a unit was dragged to on its way, such as where it entered or left the map.
    """

    def __init__(
        self, state: State, goal: Mapping[str, Spot], hints: Mapping[str, Hex], search: Search
    ) -> None:
        self._start, self._goal, self._hints, self._search = state, goal, hints, search
        self._figures, self.end = state.figures, Move(state.side, "end")
        self.faults: list[Fault] = []
        self.moves: list[Move] = []
        """The moves that were found legal, in an order in which they are."""
        self.state = state
        changed = [unit for unit in goal if goal[unit] != spot_in(state, unit)]
        self._pending = [unit for unit in changed if self._could_move(unit)]

    def _could_move(self, name: str) -> bool:
        state, unit, (at, lost) = self._start, self._figures.units[name], self._goal[name]
        turns, was = self._figures.actions["end"], state.units.get(name)
        if not was and not state.waiting(unit):
            deed = f"is in {at}, though it has left the game"
        elif not at and (unit.side != state.side or not exits_for(self._figures, unit)):
            deed = f"was taken off the map from {was}, and no result or exit accounts for that"
        elif unit.side != state.side and at != was:
            deed = f"was {f'moved from {was} to' if was else 'put in'} {at} in the {state.phase} phase"
        elif at and lost != state.lost.get(name, 0):
            deed = f"was turned to show {lost} steps lost, and no result accounts for that"
        else:
            return True
        self.faults.append(Fault(name, turns.broken(f"{unit} {deed}.", "own", unit=name)))
        return False

    def _options(self, state: State, name: str) -> list[Move]:
        """The next moves that could bring a unit to its goal, the likeliest first."""
        unit, to, at = self._figures.units[name], self._goal[name].hex, state.units.get(name, "")
        if at == to or state.phase == OVER:
            return []
        if at and to:
            return [Move(unit.side, "move", (name,), (to,))]
        hint, distance = self._hints.get(name), self._figures.board.distance
        doors = sorted(
            unit.entry if to else exits_for(self._figures, unit),
            key=lambda door: (door != hint, distance(door, at or to)),
        )
        return [Move(unit.side, "enter" if to else "exit", (name,), (door,)) for door in doors]

    def _whole_way(self, state: State, name: str) -> tuple[list[Move], State] | None:
        """A unit's moves all the way to its goal, if they are legal now."""
        if not (options := self._options(state, name)):
            return [], state
        for move in options:
            after, played = engine.advance(state, [(move, ())])
            if played and (rest := self._whole_way(after, name)):
                return [move, *rest[0]], rest[1]
        return None

    def _in_any_order(self, state: State, units: list[str]) -> tuple[list[Move], State, list[str]]:
        """Move whoever can move, until nobody can. Gives the moves, the state and the units that are left."""
        moves: list[Move] = []
        while units:
            left = []
            for name in units:
                if way := self._whole_way(state, name):
                    moves, state = moves + way[0], way[1]
                else:
                    left.append(name)
            if len(left) == len(units):
                break
            units = left
        return moves, state, units

    def solve(self) -> None:
        """Find the moves, or else the faults. If the search ran out, these prove nothing."""
        leaving = sorted(self._pending, key=self._urgency)
        self.moves, self.state, stuck = self._in_any_order(self._start, leaving)
        alone = {name: self._alone(name) for name in stuck}
        hopeless = [name for name in stuck if not self._whole_way(alone[name], name)]
        if stuck and not (hopeless or self.faults or self._overfull(stuck)) and self._reorder(stuck):
            return
        for name in hopeless or stuck:
            move = self._refused(alone[name] if hopeless else self.state, name)
            self.faults.append(Fault(name, move))

    def _urgency(self, name: str) -> tuple[int, int]:
        """Arrivals wait for their hexes to clear, and those with most to spare can come late. Exits are last,
        since one may end the game.
        """
        unit, to = self._figures.units[name], self._goal[name].hex
        if not to or name in self._start.units:
            return 0 if to else 3, 0
        points = unit.steps[0].move * POINT
        way = self._figures.board.search(unit.entry, self._figures.costs(unit), points, goal=to)
        return 1 + (to in unit.entry), points - way.get(to, points)

    def _overfull(self, stuck: list[str]) -> bool:
        """Whether a unit would end in a hex that has no room for it, in whatever order the moves are made."""
        end = self._start
        for name in self._pending:
            end = end.put(name, self._goal[name].hex or None)
        placed = ((name, end.units[name]) for name in stuck if name in end.units)
        return any(
            not ways.has_room(end.put(name, None), self._figures.units[name], at) for name, at in placed
        )

    def _alone(self, name: str) -> State:
        """The start without the friends that move, who could only be in a unit's way."""
        state = self._start
        for other in self._pending:
            if other != name and other in state.units:
                state = state.put(other, None)
        return state

    def _refused(self, state: State, name: str) -> Move | Violation:
        move = self._options(state, name)[0] if self._options(state, name) else self.end
        if name in state.units or move.action != "enter" or engine.check(state, move):
            return move
        after = engine.apply(state, move)[0]
        return engine.check(after, self._options(after, name)[0])[0]

    def _reorder(self, stuck: list[str]) -> bool:
        """Search the orders of the units that may hinder each other. The rest then move as they can."""
        start, knot = self._start, set(stuck)
        hexes = {name: {start.units.get(name, ""), self._goal[name].hex} - {""} for name in self._pending}
        knot |= {name for name in self._pending if name not in start.units}
        while more := {
            name for name in hexes.keys() - knot if any(hexes[name] & hexes[other] for other in knot)
        }:
            knot |= more
        tied = [name for name in self._pending if name in knot]
        first, state, later = self._in_any_order(start, [name for name in self._pending if name not in knot])

        def candidates(state: State) -> Iterator[Candidate]:
            for name in tied:
                for move in self._options(state, name):
                    if move.action != "enter" or self._in_reach(name, move.hexes[0]):
                        yield move, ()

        def distance(state: State) -> int:
            return sum((name not in state.units) + 1 for name in tied if self._options(state, name))

        for found in self._search.explanations(
            state, lambda state: not distance(state), candidates, (), distance
        ):
            last, end, left = self._in_any_order(found.state, later)
            if not left:
                self.moves, self.state = [*first, *(move for move, _ in found.plays), *last], end
                return True
        return False

    def _in_reach(self, name: str, door: Hex) -> bool:
        unit = self._figures.units[name]
        steps = self._figures.board.distance(door, self._goal[name].hex)
        return (steps - 1) * self._figures.costs(unit).least <= unit.steps[0].move * POINT
