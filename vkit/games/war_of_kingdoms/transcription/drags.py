"""What players meant by the drags between two actions.

A piece may be dragged many times, nudged or put back: only where it began and where it came to rest count.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from attrs import Factory, define, frozen

from vkit.core.steps import Place
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL
from vkit.games.war_of_kingdoms.rules.state import State
from vkit.games.war_of_kingdoms.transcription.observed import Token


@frozen
class Drop:
    """A piece came to another hex or, with none, left the map."""

    at: Hex | None
    seat: str | None
    place: Place
    order: int


@define
class Trail:
    """What hands did to one piece. `first` is None if it came from the palette, and `last` if it is gone."""

    first: Token | None
    last: Token | None
    drops: list[Drop] = Factory(list)

    def on_map(self) -> list[Drop]:
        """The drops since the piece last lay off the map."""
        return self.drops[max((n + 1 for n, drop in enumerate(self.drops) if not drop.at), default=0) :]

    def shifts(self) -> Iterator[Drop]:
        """The last drop of each player who left the piece elsewhere than they found it."""
        found = self.first.at if self.first else None
        for _, run in groupby(self.drops, key=lambda drop: drop.seat):
            *_, last = run
            if last.at != found:
                yield last
            found = last.at


@frozen
class DraggedMove:
    """A move, with the piece's trail and the drop that completed it."""

    move: m.PlaceStructure | m.Deploy | m.March
    trail: Trail
    drop: Drop


def dragged_moves(trails: list[Trail], state: State) -> Iterator[DraggedMove]:
    """The moves in the order of their drops, except that a piece waits for another to leave its hex."""
    landed = [trail for trail in trails if trail.last and trail.last.at and trail.last.solid and trail.drops]
    lifted = [trail.first for trail in trails if trail.first and not (trail.last and trail.last.at)]
    landed = [trail for trail in landed if not any(_replaces(trail, old) for old in lifted)]
    arrivals = [trail.on_map()[0].order for trail in landed if trail.first and not trail.first.at]
    waiting = [dragged for trail in landed for dragged in _moves_of(trail, state, max(arrivals, default=0))]
    waiting.sort(key=lambda dragged: (not _is_capital(dragged.move), dragged.drop.order))
    standing = set(state.pieces)
    while waiting:
        leaving = {dragged.move.origin for dragged in waiting if isinstance(dragged.move, m.March)} & standing
        unplaced = {id(dragged.trail) for dragged in waiting if isinstance(dragged.move, m.Deploy)}
        free = (
            index
            for index, dragged in enumerate(waiting)
            if dragged.move.target not in leaving
            and not (isinstance(dragged.move, m.March) and id(dragged.trail) in unplaced)
        )
        chosen = waiting.pop(next(free, 0))
        if isinstance(chosen.move, m.March):
            standing.discard(chosen.move.origin)
        standing.add(chosen.move.target)
        yield chosen


def _replaces(trail: Trail, old: Token) -> bool:
    """Whether a structure from the palette merely stands in for its like, which was taken off the map."""
    new = trail.last
    if new is None or new.ratings or (trail.first and trail.first.at):
        return False
    return (new.side, new.kind, new.at) == (old.side, old.kind, old.at)


def _is_capital(move: m.Move) -> bool:
    return isinstance(move, m.PlaceStructure) and move.kind == CAPITAL


def _moves_of(trail: Trail, state: State, last_arrival: int) -> Iterator[DraggedMove]:
    first, last, rest = trail.first, trail.last, trail.drops[-1]
    assert last is not None
    assert last.at is not None
    side = last.side or state.active
    if first is not None and first.at:
        if first.at != last.at:
            yield DraggedMove(m.March(side, first.at, last.at), trail, rest)
    elif last.ratings is None:
        yield DraggedMove(m.PlaceStructure(side, last.kind, last.at), trail, rest)
    elif first is not None and not first.undrawn and last.unit:
        entry = _entry(trail, state, side, last_arrival)
        assert entry.at is not None
        yield DraggedMove(m.Deploy(side, last.unit, entry.at), trail, entry)
        if entry.at != last.at:
            yield DraggedMove(m.March(side, entry.at, last.at), trail, rest)


def _entry(trail: Trail, state: State, side: str, last_arrival: int) -> Drop:
    """W3.4: the drop by which a unit was deployed. Those after it are its move.

    A unit that is shifted round the Capital while others still arrive, or in set-up, has not moved.
    """
    capital = state.capital(side)
    doors = state.figures.map.neighbours[capital] if capital else ()
    beside = [drop for drop in trail.on_map() if drop.at in doors]
    beside = beside or [drop for drop in trail.drops if drop.at in doors]  # a later drag missed the map
    if not state.turn or not beside:
        return trail.drops[-1]
    return [beside[0], *(drop for drop in beside if drop.order < last_arrival)][-1]
