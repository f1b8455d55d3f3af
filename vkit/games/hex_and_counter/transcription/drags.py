"""The moves that players meant by what they did with the counters between two actions.

A unit may be dragged many times, or put back: it is where it comes to rest that counts.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from vkit.base import limits
from vkit.core.steps import Place
from vkit.games.hex_and_counter.mechanics.exits import Exits
from vkit.games.hex_and_counter.module.layout import EXITED
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.figures import OVER, Hex
from vkit.games.hex_and_counter.rules.state import Move, State
from vkit.games.hex_and_counter.transcription.observed import Standing


class Drop(NamedTuple):
    """A hand put a unit somewhere, or turned it over. `order` counts all drops."""

    at: str
    seat: str | None
    place: Place
    order: int


class Trail(NamedTuple):
    """What hands did with one unit, and how they left it."""

    drops: list[Drop]
    last: Standing


Trails = Mapping[str, Trail]


def meant(state: State, trails: Trails) -> Iterator[Move]:
    """The moves, legal if that can be, that take the units where they were left. Each is then played."""
    if state.phase == OVER:
        return iter(())
    moving = state.figures.phases[state.phase].kind == "movement"
    return _movement(state, trails) if moving and not state.owed else _results(state, trails)


def drop_of(move: Move, trails: Trails) -> Drop | None:
    """The drop that completed a move. A loss takes a drop for each step; later ones are of other causes."""
    drops = [drop for unit in move.units if unit in trails for drop in trails[unit].drops]
    if move.action == "lose":
        drops = [drop for unit in move.units for drop in trails[unit].drops[: move.units.count(unit)]]
    there = [drop for drop in drops if move.action != "exit" and drop.at in move.hexes[-1:]]
    return (
        there[0 if move.action == "enter" else -1]
        if there
        else max(drops, key=lambda d: d.order, default=None)
    )


def _after(state: State, move: Move) -> State:
    return (engine.force if engine.check(state, move) else engine.apply)(state, move, ())[0]


def _movement(state: State, trails: Trails) -> Iterator[Move]:
    """In the order of their drops, except that a move waits for any other that makes it legal."""
    waiting = dict(trails)
    while state.phase != OVER:
        turns = sorted(waiting, key=lambda unit: _due(state, unit, waiting[unit]))
        options = (ways for unit in turns if (ways := _ways(state, unit, waiting[unit])))
        first = next(options, None)
        if first is None:
            return
        move = _legal(state, first) or next(
            filter(None, (_legal(state, ways) for ways in options)), first[-1]
        )
        yield move
        state = _after(state, move)
        if move.action != "enter" or move.units[0] not in state.units:
            del waiting[move.units[0]]
        else:
            drops, last = waiting[move.units[0]]
            entered = next((n for n, drop in enumerate(drops) if drop.at in move.hexes), -1)
            waiting[move.units[0]] = Trail(drops[entered + 1 :] or drops[-1:], last)


def _legal(state: State, ways: Sequence[Move]) -> Move | None:
    return next((move for move in ways if not engine.check(state, move)), None)


def _due(state: State, name: str, trail: Trail) -> int:
    """An arrival takes its turn when it first comes to one of its entry hexes."""
    entry = state.figures.units[name].entry if name not in state.units else ()
    return next((drop for drop in trail.drops if drop.at in entry), trail.drops[-1]).order


def _ways(state: State, name: str, trail: Trail) -> list[Move]:
    """The lines that could be a unit's next, the likeliest first. The last is blamed if none is legal."""
    figures, goal, origin = state.figures, trail.last.at, state.units.get(name)
    unit, dropped = figures.units[name], [drop.at for drop in trail.drops if drop.at in figures.terrain]
    if goal == origin or (goal not in figures.terrain and goal != EXITED):
        return []
    if origin is None:
        return _entries(state, name, trail, dropped) if state.waiting(unit) else []
    action, path = "exit" if goal == EXITED else "move", _path(state, origin, dropped)
    gates = sorted({at for one in figures.every(Exits) for at in one.hexes}) if goal == EXITED else []
    if action not in figures.actions:
        return []
    end = (dropped[-1] if dropped else origin,)
    routes = [*([path] if path else []), end, *((at,) for at in gates), end]
    return [Move(unit.side, action, (name,), route) for route in routes]


def _path(state: State, origin: Hex, dropped: list[Hex]) -> tuple[Hex, ...]:
    """A unit that is dragged hex by hex goes that way."""
    path = [origin]
    for at in dropped:
        path = path[: path.index(at) + 1] if at in path else [*path, at]
    joined = all(b in state.figures.board.neighbours[a] for a, b in pairwise(path))
    return tuple(path[1:]) if joined and len(path) > 2 else ()


def _entries(state: State, name: str, trail: Trail, dropped: list[Hex]) -> list[Move]:
    """An arrival may be dragged straight to where it ends: any entry hex that leads there serves."""
    unit = state.figures.units[name]
    used = [at for at in dropped if at in unit.entry]
    moves = [Move(unit.side, "enter", (name,), (at,)) for at in dict.fromkeys([*used, *unit.entry])]

    def leads_on(move: Move) -> bool:
        if engine.check(state, move):
            return False
        entered = engine.apply(state, move)[0]
        return not (ways := _ways(entered, name, trail)) or bool(_legal(entered, ways))

    if best := next(filter(leads_on, moves), None):
        return [best]
    if used:
        return moves[:1]
    near = sorted(
        moves, key=lambda move: state.figures.board.distance(move.hexes[0], (dropped or unit.entry)[-1])
    )
    return near[:1]


def _results(state: State, trails: Trails) -> Iterator[Move]:
    """The choices that a result left, and then a refused line for each unit that went elsewhere."""
    lines = islice(_choices(state, trails, (), set()), limits.SEARCH_MOVES)
    best: tuple[list[str], tuple[Move, ...], State] = (_astray(state, trails), (), state)
    for line, reached, sure in lines:
        if not best[0]:
            break
        if len(astray := _astray(reached, trails)) < len(best[0]) and (sure or not astray):
            best = astray, line, reached
    astray, line, state = best
    yield from line
    for name in astray:
        to, figures = trails[name].last.at, state.figures
        if name in state.units and to in figures.terrain and to != state.units[name] and state.phase != OVER:
            debt = next((debt for debt in state.owed if name in debt.units and not debt.optional), None)
            action = "retreat" if debt else "advance" if name in state.marked("assaulters") else "move"
            action = action if action in figures.actions else "move"
            yield (move := Move(debt.side if debt else figures.units[name].side, action, (name,), (to,)))
            state = _after(state, move)


def _as_dragged(state: State, move: Move, trails: Trails) -> Move:
    """A long retreat goes the way that it was dragged, if it may, since an advance can follow it."""
    if move.action != "retreat":
        return move
    dropped = [drop.at for drop in trails[move.units[0]].drops if drop.at in state.figures.terrain]
    longer = move._replace(hexes=_path(state, state.units[move.units[0]], dropped))
    return longer if longer.hexes[-1:] == move.hexes[-1:] and not engine.check(state, longer) else move


def _astray(state: State, trails: Trails) -> list[str]:
    return [name for name, trail in trails.items() if Standing.of(state, name) != trail.last]


def _choices(
    state: State, trails: Trails, line: tuple[Move, ...], seen: set[State], sure: bool = True
) -> Iterator[tuple[tuple[Move, ...], State, bool]]:
    """Each way to settle debts with the units that were handled. It is `sure` if the drops show each line."""
    if not state.owed:
        return
    debt = state.owed[0]
    offered = islice(state.figures.creditors[debt.kind].moves(state, debt), limits.SEARCH_MOVES)
    moves = [
        _as_dragged(state, move, trails) for move in offered if all(unit in trails for unit in move.units)
    ]

    def rank(move: Move) -> tuple[bool, int, int]:
        drop = drop_of(move, trails)
        shown = drop is not None and (drop.at in move.hexes or not move.hexes)
        return not shown, -len(move.units), drop.order if drop else 0

    for move in (*sorted(moves, key=rank), *[Move(debt.side, "pass")] * debt.optional):
        if not engine.check(state, move) and (reached := engine.apply(state, move)[0]) not in seen:
            seen.add(reached)
            still = sure and (move.action == "pass" or not rank(move)[0])
            yield (*line, move), reached, still
            yield from _choices(reached, trails, (*line, move), seen, still)


def towards(state: State, units: Mapping[str, Standing], place: Place) -> dict[str, Trail]:
    """Trails for units that stand otherwise than in a state, when nothing recorded how they came there."""
    differing = [(name, last) for name, last in units.items() if Standing.of(state, name) != last]
    return {name: Trail([Drop(last.at, None, place, 0)], last) for name, last in differing}
