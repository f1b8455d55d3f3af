"""The legal moves, and the dice that they need. Candidates are proposed here, and `check` decides."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core.chance import Chance, Pool
from vkit.games.war_of_kingdoms.rules import combat, movement, siting, turn
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.checks import check
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, D10, LOCATIONS, SIDES
from vkit.games.war_of_kingdoms.rules.state import State


def moves(state: State, side: str) -> Iterator[m.Move]:
    """Every legal move of a side."""
    if side not in SIDES or state.phase == turn.OVER:
        return
    if side == state.active:
        yield from (move for move in _preparations(state, side) if not check(state, move))
        if "move" in turn.MACHINE.allowed[state.phase]:
            for origin in state.figures.map.sorted(state.units(side)):
                yield from (m.March(side, origin, goal) for goal in destinations(state, origin))
                yield from actions(state, origin)
        if not check(state, end := m.End(side)):
            yield end
    yield m.Resign(side)


def _preparations(state: State, side: str) -> Iterator[m.Move]:
    """Candidates to place, draw and deploy."""
    figures, allowed = state.figures, turn.MACHINE.allowed[state.phase]
    board, capital = figures.map, state.capital(side)
    if state.phase == "capital":
        columns = siting.home_columns(figures, side)
        yield from (
            m.PlaceStructure(side, CAPITAL, at)
            for at in board.sorted(board.hexes)
            if board.place(at)[0] in columns
        )
    elif "place" in allowed and capital:
        for at in board.sorted(board.within(capital, figures.location_distance.max)):
            yield from (m.PlaceStructure(side, kind, at) for kind in LOCATIONS if at not in state.pieces)
    if "draw" in allowed:
        yield m.Draw(side)
    if "deploy" in allowed and capital:
        free = [at for at in board.sorted(board.neighbours[capital]) if at not in state.pieces]
        yield from (m.Deploy(side, unit, at) for unit in state.reserve[side] for at in free)


def destinations(state: State, origin: Hex) -> list[Hex]:
    """Where the unit at `origin` may move now. They share one search, so `check` is asked only about one."""
    unit = state.pieces[origin]
    if origin in state.acted:
        return []
    side, points = unit.side or "", state.figures.types[unit.kind].move
    goals = state.figures.map.sorted(
        movement.paths(state, origin, points, side=side).keys() - state.pieces.keys()
    )
    return goals if goals and not check(state, m.March(side, origin, goals[0])) else []


def actions(state: State, origin: Hex) -> Iterator[m.Order]:
    """What the unit at `origin` may do now, other than move."""
    if origin not in state.acted:
        yield from (order for order in _orders(state, origin) if not check(state, order))


def _orders(state: State, origin: Hex) -> Iterator[m.Order]:
    figures, pieces, board = state.figures, state.pieces, state.figures.map
    unit = pieces[origin]
    side, own = unit.side or "", combat.ratings(unit)

    def others(centre: Hex, reach: int) -> list[Hex]:
        return board.sorted(
            at for at in board.within(centre, reach) if at in pieces and pieces[at].side != side
        )

    specials = [None, *(name for name, special in figures.specials.items() if special.type == unit.kind)]
    for at in others(origin, figures.types[unit.kind].range):
        yield from (m.Attack(side, origin, at, special) for special in specials)
    affordable = [kind for kind in figures.prices if figures.price(kind, own) <= state.gold[side]]
    for at in board.sorted(board.neighbours[origin]):
        if at not in pieces:
            yield from (m.Build(side, origin, at, kind) for kind in affordable)
        elif pieces[at].kind == "tower":
            yield from (m.Shoot(side, origin, target, at) for target in others(at, figures.tower.range))
        elif pieces[at].side != side:
            yield m.Confuse(side, origin, at)
    for at in others(origin, max(hay.range for hay in figures.hay.values())):
        if pieces[at].kind in figures.hay:
            yield m.Ignite(side, origin, at)
    yield m.Replenish(side, origin)


def chance(state: State, move: m.Move) -> Chance:
    """W3.3, W5.3, W5.7: the draw or the dice that a legal move needs."""
    figures = state.figures
    if isinstance(move, m.Draw):
        return (Pool(state.undrawn[move.side], state.draws_due(), draw=True),)
    if isinstance(move, m.Attack):
        dice, other = Pool(D10, state.pieces[move.origin].strength), state.pieces[move.target]
        answered = combat.strikes_back(figures, other, figures.map.distance(move.origin, move.target))
        return (dice, Pool(D10, other.strength)) if answered else (dice,)
    if isinstance(move, m.Shoot):
        return (Pool(D10, figures.tower.dice),)
    return (Pool(D10),) if move.action in ("ignite", "confuse") else ()
