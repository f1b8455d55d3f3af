"""The moves worth trying in a gap between two logs. Only dice are missing from the table's account."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from vkit.core.search import Candidate
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.checks import check
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL
from vkit.games.war_of_kingdoms.rules.movement import reaches
from vkit.games.war_of_kingdoms.rules.state import Piece, State


def reached(state: State, goal: State) -> bool:
    """Marks do not count, for play goes on from the rules' own. Nor does the order of a reserve."""

    def shown(one: State) -> tuple[object, ...]:
        reserves = [sorted(units) for units in one.reserve.values()]
        turn = one.turn, one.active, one.winner, bool(one.draws_due())
        return turn, dict(one.pieces), one.forest, one.fires, one.gold, one.undrawn, reserves

    return shown(state) == shown(goal)


def candidates(
    state: State, goal: State, side: str, in_order: Callable[[list[str]], tuple[str, ...]]
) -> Iterator[Candidate]:
    """One side's turn. The draw that its end makes for the other side goes with it."""
    active = state.active
    drawn = [unit for unit in state.undrawn[active] if unit not in goal.undrawn[active]]
    if state.draws_due() and (active == side or state.phase == "draw"):
        yield m.Draw(active), (in_order(drawn),)
    elif active == side:
        moves = [*_deployments(state, goal)] or [*_first_drag(state, goal)] or [*_actions(state, goal)]
        yield from ((move, ()) for move in moves or [m.End(side)])
    if goal.winner:
        yield m.Resign(side), ()


def _alike(one: Piece | None, other: Piece) -> bool:
    return one is not None and (one.name, one.id, one.ratings) == (other.name, other.id, other.ratings)


def _missing(state: State, goal: State) -> list[tuple[Hex, Piece]]:
    return [(at, piece) for at, piece in goal.pieces.items() if not _alike(state.pieces.get(at), piece)]


def _deployments(state: State, goal: State) -> Iterator[m.Move]:
    """The ways in of one unit, those that stay beside the Capital first."""
    side, figures, capital = state.active, state.figures, state.capital(state.active)
    doors = figures.map.sorted(figures.map.neighbours[capital]) if capital else []
    due = [(at, piece) for at, piece in _missing(state, goal) if piece.id in state.reserve[side]]
    for at, piece in sorted(due, key=lambda one: one[0] not in doors)[:1]:
        points = figures.types[piece.kind].move
        near = (door for door in doors if door != at and reaches(state, door, points, at, side))
        yield from (m.Deploy(side, piece.id or "", door) for door in (at, *near))


def _first_drag(state: State, goal: State) -> Iterator[m.Move]:
    """Friends let each other pass, so any legal drag to where a piece ends up is as good as another."""
    side, moves = state.active, list[m.Move]()
    astray = {at: unit for at, unit in state.units(side).items() if not _alike(goal.pieces.get(at), unit)}
    for at, piece in sorted(_missing(state, goal), key=lambda one: one[1].kind != CAPITAL):
        moves += (m.March(side, origin, at) for origin, unit in astray.items() if _alike(piece, unit))
        if piece.ratings is None and piece.side == side:
            moves.append(m.PlaceStructure(side, piece.kind, at))
    yield from [move for move in moves if not check(state, move)][:1]


def _actions(state: State, goal: State) -> Iterator[m.Move]:
    """What needs no dice: a unit replenishes, or any beside a new structure builds it."""
    side, units = state.active, state.units(state.active)
    for at, unit in units.items():
        if at in goal.pieces and goal.pieces[at].strength > unit.strength:
            yield m.Replenish(side, at)
            return
    for at, piece in [one for one in _missing(state, goal) if one[1].ratings is None][:1]:
        yield from (
            m.Build(side, near, at, piece.kind) for near in state.figures.map.neighbours[at] if near in units
        )
