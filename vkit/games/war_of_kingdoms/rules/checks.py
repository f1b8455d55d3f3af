"""Which rules a move breaks.

The most basic come first: the end of the game, the board, whose turn it is, the phase, the unit, its target,
the price, and last the dice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from vkit.base.errors import excerpt
from vkit.base.wording import counted
from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.war_of_kingdoms.rules import actions, siting, turn
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.events import at_hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, LOCATIONS, Figures
from vkit.games.war_of_kingdoms.rules.siting import Found, broken
from vkit.games.war_of_kingdoms.rules.state import State

_ALLOWED = turn.MACHINE.allowed
_SET_UP_STEPS = {
    "capital": "places its Capital",
    "city": "places its Locations and ends",
    "muster": "draws its army",
    "army": "deploys its army and ends",
}


def check(state: State, move: m.Move, outcome: Outcome | None = None) -> Sequence[Violation]:
    """The rules that a move breaks. With no outcome, its dice are not judged."""
    phase, action, side = state.phase, move.action, move.side
    if phase == turn.OVER:
        return [broken("W9.1", f"The game is over: {state.winner} has won.", winner=state.winner)]
    if action == "resign":  # W9.2
        return ()
    board = state.figures.map.names
    found = [siting.off_board(state.figures, at) for at in move.hexes() if at not in board]
    on_board = not found
    if phase == "capital":
        found += factions(state.figures)
    if side != state.active:
        found.append(_out_of_turn(state, move))
    elif action not in _ALLOWED[phase]:
        found.append(_out_of_phase(state, move))
    if isinstance(move, m.Order):
        origin = move.origin
        unit = state.pieces.get(origin)
        if unit is None or unit.ratings is None or unit.side != side:
            return [*found, _no_unit(state, move)] if origin in board else found
        if unit.confused or origin in state.acted or (origin in state.moved and action == "move"):
            found += _spent(state, move)
        if on_board:
            found += actions.CHECKS[action](state, move, unit, outcome)
    elif on_board and action != "end":
        found += _CHECKS[action](state, move, outcome)
    return found


def factions(figures: Figures) -> Found:
    """W2.1"""
    red, blue = figures.sides.values()
    if red and red == blue:
        yield broken("W2.1", f"The sides must have different factions, and both have {red}.", faction=red)


def _out_of_turn(state: State, move: m.Move) -> Violation:
    if state.phase in turn.SET_UP:
        return _out_of_order(state)
    message = f"It is {state.active}'s turn; {move.side} plays after `{state.active} end`."
    return broken("W3.1", message, active=state.active)


def _out_of_order(state: State) -> Violation:
    message = f"Set-up goes in order, and now {state.active} {_SET_UP_STEPS[state.phase]}."
    return broken("W2.1", message, active=state.active, phase=state.phase)


def _out_of_phase(state: State, move: m.Move) -> Violation:
    """The rule behind a transition that the machine lacks."""
    phase, action, side = state.phase, move.action, move.side.capitalize()
    due = state.draws_due()
    if phase == "muster" and action in _ALLOWED["army"]:
        return broken("W2.5", f"{side} must first draw {counted(due, 'unit')}.", due=due)
    if phase == "army" and action == "draw":
        return broken("W2.5", f"{side} has no more units to draw in set-up.", due=0)
    if phase in turn.SET_UP:
        return _out_of_order(state)
    if action == "place":
        return broken("W2.1", "Set-up is over: a structure now needs a unit to build it.", phase=phase)
    if phase == "draw":
        return broken("W3.3", f"{side} must first draw {counted(due, 'unit')} for its barracks.", due=due)
    if action == "draw":
        message = f"{side} has no draw due: it draws once, as its turn begins, for its barracks."
        return broken("W3.3", message, due=0)
    return broken("W3.4", f"{side} cannot deploy any more: one of its units has moved or acted in this turn.")


def _no_unit(state: State, move: m.Order) -> Violation:
    message = f"{move.side.capitalize()} has no unit at {move.origin}: {siting.content(state, move.origin)}."
    return broken("W3.1", message, hex=move.origin)


def _spent(state: State, move: m.Order) -> Found:
    at = move.origin
    unit = state.pieces[at]
    if at in state.acted:
        barred = "move after acting" if move.action == "move" else "act again"
        yield broken("W3.6", f"{at_hex(unit, at)} acted in this turn, and cannot {barred}.", hex=at)
    elif at in state.moved and move.action == "move":
        yield broken("W3.6", f"{at_hex(unit, at)} moved in this turn, and cannot move again.", hex=at)
    if unit.confused:
        yield broken("W7.5", f"{at_hex(unit, at)} cannot move or act while confused.", hex=at)


def _place(state: State, move: m.PlaceStructure, outcome: Outcome | None) -> Found:
    side, kind, at = move.side, move.kind, move.target
    yield from siting.in_game(state.figures, kind)
    yield from siting.vacant(state, at)
    if state.phase in ("capital", "city") and side == state.active:
        if state.phase == "capital" and kind != CAPITAL:
            yield _out_of_order(state)
        elif state.phase == "city" and kind not in LOCATIONS:
            message = f"After its one Capital a side places only Locations: {', '.join(LOCATIONS)}."
            yield broken("W2.1", message, kind=kind)
    if kind == CAPITAL:
        yield from siting.home(state.figures, side, at)
    elif kind in LOCATIONS and state.phase != "capital":
        yield from siting.location(state, side, at)
    yield from siting.unburnt(state, at)


def _draw(state: State, move: m.Draw, outcome: Outcome | None) -> Found:
    due = state.draws_due()
    if outcome is None or not due or move.side != state.active:
        return
    side, drawn = move.side, outcome[0] if outcome else ()
    if len(drawn) != due:
        rule, why = ("W2.5", "in set-up") if state.phase == "muster" else ("W3.3", "for its barracks")
        message = f"{side.capitalize()} draws {counted(due, 'unit')} {why}, on one line, not {len(drawn)}."
        yield broken(rule, message, due=due, drawn=len(drawn))
    for index, name in enumerate(drawn):
        if name not in state.undrawn[side] or name in drawn[:index]:
            faction, unit = state.figures.sides[side], state.figures.units.get(name)
            why = "was drawn already" if unit and unit.faction == faction else f"is not a unit of {faction}"
            yield broken("W3.3", f"{side.capitalize()} cannot draw {name}: it {why}.", unit=name)
            return


def _deploy(state: State, move: m.Deploy, outcome: Outcome | None) -> Found:
    side, at, figures = move.side, move.target, state.figures
    yield from siting.vacant(state, at)
    if move.unit not in state.reserve[side]:
        held = ", ".join(state.reserve[side]) or "nothing"
        message = f"{side.capitalize()}'s reserve does not hold {excerpt(move.unit)}; it holds {held}."
        yield broken("W3.4", message, unit=move.unit, reserve=list(state.reserve[side]))
    capital = state.capital(side)
    if capital is None:
        yield broken("W3.4", f"Units are deployed beside their Capital, and {side} has none.")
    elif at not in figures.map.neighbours[capital]:
        distance = figures.map.distance(capital, at)
        message = f"Units are deployed beside their Capital at {capital}; {at} is {distance} hexes from it."
        yield broken("W3.4", message, capital=capital, distance=distance)
    unit = figures.units.get(move.unit)
    if unit and state.phase in turn.TURN and (needs := figures.types[unit.kind].needs):  # W2.5: not in set-up
        allowed = state.locations(side).count(needs) * figures.location_deployments
        used = state.deployed.count(needs) if side == state.active else 0
        if used >= allowed:
            why = (
                f"has used the {counted(allowed, 'deployment')} a turn that it has" if allowed else "has none"
            )
            message = f"Deploying {unit.kind} needs a {needs}, and {side} {why}."
            yield broken("W3.5", message, needs=needs, allowed=allowed, used=used)
    yield from siting.unburnt(state, at)


_CHECKS: dict[str, Callable[[State, Any, Outcome | None], Found]] = {
    "place": _place,
    "draw": _draw,
    "deploy": _deploy,
}
