"""What players meant by the drags between two actions.

A piece may be dragged many times, nudged or put back: only where it began and where it came to rest count.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from attrs import Factory, define, evolve, frozen

from vkit.core.steps import Place
from vkit.games.war_of_kingdoms.module.layout import NEVER
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL
from vkit.games.war_of_kingdoms.rules.state import State
from vkit.games.war_of_kingdoms.transcription.observed import Observed, Token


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
    waiting = [
        dragged for trail in landed for dragged in _moves_of(trail, state, max(arrivals, default=-inf))
    ]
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


def trails_of(
    moves: Sequence[m.PlaceStructure | m.Deploy | m.March], observed: Observed, place: Place
) -> dict[str, Trail]:
    """The trails of moves that were made before a log began, so that its drags may complete them."""
    paths: dict[Hex | None, tuple[Hex | None, list[Drop]]] = {}
    for order, move in enumerate(moves, -len(moves)):
        origin = move.origin if isinstance(move, m.March) else None
        start, drops = paths.pop(origin, (origin, []))
        paths[move.target] = start, [*drops, Drop(move.target, None, place, order)]
    trails = {}
    for id, one in observed.tokens.items():
        if one.solid and one.at in paths:
            start, drops = paths[one.at]
            trails[id] = Trail(evolve(one, at=start) if one.ratings else None, one, [*drops])
    return trails


def unfinished(observed: Observed, place: Place) -> dict[str, Trail]:
    """The trails of the units that were dragged since the last stamp, from what they remember of it."""
    now, serial, trails = observed.number("Turn"), observed.number("Serial"), {}
    deploying = observed.properties.get("Hand") and observed.number("Begun") != now
    capitals = (
        one.at for one in observed.tokens.values() if (one.side, one.kind) == (observed.active, CAPITAL)
    )
    doors = [at for capital in capitals if capital for at in observed.figures.map.neighbours[capital]]
    for id, one in observed.tokens.items():
        marching = one.moved == now and one.since == serial and one.home
        if one.side != observed.active or not one.ratings:
            continue
        entry = one.home if marching else one.at
        real = serial or entry in doors  # a written save only pretends who has arrived
        if deploying and one.unit and one.arrived == now and real:
            drops = [Drop(entry, None, place, -2)]
            drops += [Drop(one.at, None, place, -1)] if marching else []
            trails[id] = Trail(evolve(one, at=None, arrived=NEVER, moved=NEVER), one, drops)
        elif marching:
            trails[id] = Trail(evolve(one, at=one.home, moved=NEVER), one, [Drop(one.at, None, place, -1)])
    return trails


def _replaces(trail: Trail, old: Token) -> bool:
    """Whether a structure from the palette merely stands in for its like, which was taken off the map."""
    new = trail.last
    if new is None or new.ratings or (trail.first and trail.first.at):
        return False
    return (new.side, new.kind, new.at) == (old.side, old.kind, old.at)


def _is_capital(move: m.Move) -> bool:
    return isinstance(move, m.PlaceStructure) and move.kind == CAPITAL


def _moves_of(trail: Trail, state: State, last_arrival: float) -> Iterator[DraggedMove]:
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


def _entry(trail: Trail, state: State, side: str, last_arrival: float) -> Drop:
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
