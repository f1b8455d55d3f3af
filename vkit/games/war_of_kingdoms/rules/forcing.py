"""Carrying out an illegal move, for a referee who keeps going."""

from __future__ import annotations

from attrs import evolve

from vkit.core.chance import Outcome
from vkit.core.events import Event
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules import turn
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL
from vkit.games.war_of_kingdoms.rules.play import apply
from vkit.games.war_of_kingdoms.rules.state import State

_SKIPPED = {"capital": "city", "muster": "army", "draw": "deploy"}
_USUAL = {"place": "city", "draw": "draw", "deploy": "deploy"}


def force(state: State, move: m.Move, outcome: Outcome) -> tuple[State, tuple[Event, ...]]:
    """Do what the move says if the pieces allow it. One out of turn or of phase leaves both as they were."""
    if state.phase == turn.OVER or not _possible(state, move, outcome):
        return state, ()
    if move.side == state.active:
        for phase in (state.phase, _SKIPPED.get(state.phase, state.phase)):
            if move.action in turn.MACHINE.allowed[phase]:
                after, events = apply(evolve(state, phase=phase), move, outcome)
                early = (
                    isinstance(move, m.PlaceStructure) and move.kind != CAPITAL
                )  # the Capital may still be due
                return (evolve(after, phase=phase) if early else after), events
    after, events = apply(evolve(state, phase=_USUAL.get(move.action, "units")), move, outcome)
    own = after.units(state.active).keys()
    return evolve(
        after,
        phase=turn.OVER if after.winner else state.phase,
        deployed=after.deployed if move.side == state.active else state.deployed,
        moved=frozenset(state.moved & own),
        acted=frozenset(state.acted & own),
    ), events


def _possible(state: State, move: m.Move, outcome: Outcome) -> bool:
    figures, pieces = state.figures, state.pieces
    if any(at not in figures.map.axial for at in move.hexes()):
        return False
    if isinstance(move, m.Order) and move.origin not in state.units(move.side):
        return False
    match move:
        case m.PlaceStructure(kind=kind, target=at) if kind == CAPITAL:
            return at not in pieces and not state.capital(move.side)
        case m.PlaceStructure(kind=kind, target=at) | m.Build(kind=kind, target=at):
            return at not in pieces and kind in figures.prices
        case m.March(target=at):
            return at not in pieces
        case m.Deploy(unit=unit, target=at):
            return at not in pieces and unit in state.reserve[move.side]
        case m.Draw():
            return bool(outcome) and len(set(outcome[0]) & set(state.undrawn[move.side])) == len(outcome[0])
        case m.Aimed(target=at):
            other = pieces.get(at)
            if other is None or other.side == move.side or not outcome:
                return False
            if isinstance(move, m.Ignite):
                return other.kind in figures.hay
            return isinstance(move, m.Attack) or other.ratings is not None
    return move.side == state.active or isinstance(move, m.Replenish)
