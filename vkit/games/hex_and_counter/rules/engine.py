"""Judging, playing and listing moves, by handing each to its mechanic."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from vkit.core.chance import Chance, Outcome
from vkit.core.events import Event, IllegalMove, Violation
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.state import Debt, Move, State, placed


class Accepted(NamedTuple):
    """A move that its mechanic accepts. `change` holds what a record left unwritten before it."""

    change: Change
    mechanic: Mechanic
    plan: Any


def set_up(figures: Figures) -> State:
    """The units in their places, before the first phase has begun."""
    change = Change(placed(figures, {name: unit.hex for name, unit in figures.units.items() if unit.hex}))
    for mechanic in figures.having["start"]:
        mechanic.start(change)
    return change.state


def begin(change: Change) -> None:
    for mechanic in change.state.figures.having["begin"]:
        mechanic.begin(change)


def start(figures: Figures) -> State:
    change = Change(set_up(figures))
    begin(change)
    settle(change)
    return change.state


def settle(change: Change) -> None:
    """Do all that needs no decision."""
    figures, before = change.state.figures, None
    while change.state is not before and change.state.phase != OVER:
        before = change.state
        if before.owed:
            figures.creditors[before.owed[0].kind].settle(change, before.owed[0])
            continue
        change.expire("attack")
        for mechanic in figures.having["rest"]:
            if not change.state.owed:
                mechanic.rest(change)


def pays(state: State, move: Move) -> bool:
    """Whether a move is meant for the debt that is due."""
    debt = state.owed[0]
    if move.action == "pass":
        return debt.optional and move.side == debt.side
    return move.action == state.figures.creditors[debt.kind].debts[debt.kind] and move.units[0] in debt.units


def stages(state: State) -> Iterator[Change]:
    """The state, and then each that follows as a choice lapses or the only retreat is made."""
    change = Change(state)
    yield change
    while change.state.owed:
        debt, events = change.state.owed[0], change.events
        mechanic, change = state.figures.creditors[debt.kind], Change(change.state)
        change.events += events
        if debt.optional:
            change.pay()
        elif move := mechanic.unwritten(change.state, debt):
            mechanic.play(change, move, mechanic.plan(change.state, move, debt), ())
        else:
            return
        settle(change)
        yield change


def accept(state: State, move: Move) -> Accepted:
    """Hand a move to its mechanic, which may raise `IllegalMove`. Vetoes are not heard."""
    figures, passed, change = state.figures, [], Change(state)
    if state.owed and pays(state, move):
        return _repay(change, move)
    for change in stages(state) if state.owed else ():
        if change.state.owed and pays(change.state, move):
            return _repay(change, move)
        passed.append(change)
    for earlier in passed:  # a line of the right kind for the wrong unit is told so
        for debt in earlier.state.owed[:1]:
            if move.action == figures.creditors[debt.kind].debts[debt.kind]:
                return _repay(earlier, move)
    state = change.state
    for debt in state.owed[:1]:
        raise IllegalMove([figures.creditors[debt.kind].owing(state, debt)])
    mechanic, turns = figures.actions[move.action], figures.actions["end"]
    if state.phase == OVER:
        raise turns.refusal("The game is over.", "over")
    if move.action not in mechanic.debts.values():
        if move.side != state.side:
            raise turns.refusal(f"It is the {state.phase} phase, so {move.side} cannot {move.action}.")
        if move.action not in figures.machine.allowed[state.phase]:
            raise turns.refusal(f"It is the {state.phase} phase, in which nothing can {move.action}.")
        _check_names(state, move)
    return Accepted(change, mechanic, mechanic.plan(state, move, None))


def _repay(change: Change, move: Move) -> Accepted:
    state, debt = change.state, change.state.owed[0]
    if move.action == "pass":
        return Accepted(change, state.figures.actions["pass"], None)
    mechanic = state.figures.creditors[debt.kind]
    if move.side != debt.side:
        raise mechanic.refusal(f"This is for {debt.side} to decide, not {move.side}.", "chooser")
    _check_hexes(state.figures, move)
    return Accepted(change, mechanic, mechanic.plan(state, move, debt))


def _check_hexes(figures: Figures, move: Move) -> None:
    for at in move.hexes:
        if at not in figures.terrain:
            raise figures.mechanics[0].refusal(f"{at} is not on the map.", hex=at)


def _check_names(state: State, move: Move) -> None:
    figures, turns = state.figures, state.figures.actions["end"]
    for name in move.units:
        if figures.units[name].side != move.side:
            raise turns.refusal(f"{figures.units[name]} is not a unit of {move.side}.", "own", unit=name)
    for name in move.units + move.targets:
        if name not in state.units and move.action not in ("enter", "rebuild"):
            fate = "is eliminated" if name in state.eliminated else "is not on the map"
            raise figures.actions[move.action].refusal(f"{figures.units[name]} {fate}.", unit=name)
    _check_hexes(figures, move)


def vetoes(state: State, move: Move) -> list[Violation]:
    asked = state.figures.having[f"veto {move.action}"]
    return [violation for mechanic in asked if (violation := mechanic.veto(state, move))]


def _objections(accepted: Accepted, move: Move, outcome: Outcome | None) -> list[Violation]:
    found = vetoes(accepted.change.state, move)
    return found if outcome is None else found + _dice(accepted, move, outcome)


def _dice(accepted: Accepted, move: Move, outcome: Outcome) -> list[Violation]:
    for index, pool in enumerate(accepted.mechanic.chance(accepted.change.state, move)):
        dice = outcome[index] if index < len(outcome) else ()
        if len(dice) != pool.count or not all(die in pool.values for die in dice):
            needed = f"{pool.count} {'die' if pool.count == 1 else 'dice'} from 1 to {len(pool.values)}"
            given = " ".join(map(str, dice)) or "none"
            return [accepted.mechanic.broken(f"This needs {needed}; the line gives {given}.", "table")]
    return []


def check(state: State, move: Move, outcome: Outcome | None = None) -> Sequence[Violation]:
    try:
        return _objections(accept(state, move), move, outcome)
    except IllegalMove as refusal:
        return refusal.violations


def chance(state: State, move: Move) -> Chance:
    mechanic: Mechanic = state.figures.actions[move.action]
    return mechanic.chance(state, move)


def _play(accepted: Accepted, move: Move, outcome: Outcome) -> tuple[State, Sequence[Event]]:
    change, mechanic, plan = accepted
    mechanic.play(change, move, plan, outcome)
    settle(change)
    return change.state, change.events


def apply(state: State, move: Move, outcome: Outcome = ()) -> tuple[State, Sequence[Event]]:
    return _play(accept(state, move), move, outcome)


def advance(state: State, plays: Iterable[tuple[Move, Outcome | None]]) -> tuple[State, int]:
    played = 0
    with suppress(IllegalMove):
        for move, outcome in plays:
            accepted = accept(state, move)
            if _objections(accepted, move, outcome or ()):
                break
            state, played = _play(accepted, move, outcome or ())[0], played + 1
    return state, played


def force(state: State, move: Move, outcome: Outcome) -> tuple[State, Sequence[Event]]:
    """Play an illegal move as if nothing were owed or vetoed, or else put its units where it says."""
    for tried in (state, state.but(owed=())):
        with suppress(IllegalMove):
            if not _dice(accepted := accept(tried, move), move, outcome):
                return _play(accepted, move, outcome)
    change, figures = Change(state), state.figures
    if state.phase == OVER or move.action in ("attack", "pass", "rebuild") or not move.units:
        return state, ()
    if state.owed and pays(state, move):
        rest = tuple(unit for unit in state.owed[0].units if unit not in move.units)
        change.pay(*[state.owed[0]._replace(units=rest)] * (move.action != "lose"))
    unit = figures.units[move.units[0]]
    if move.action == "lose":
        change.eliminate(move.units)
    elif move.hexes and (unit.id in state.units or state.waiting(unit)):
        to = move.hexes[-1]
        if to in figures.terrain and to not in state.enemies(unit.side):
            if move.action == "move":
                change.mark("moved", move.units)
            change.go(unit.id, move.action, (state.units.get(unit.id, to), to))
    settle(change)
    return change.state, change.events


def moves(state: State, player: str) -> Iterator[Move]:
    """A side's legal moves, lazily. Attacks, which may be very many, come last."""
    figures, earlier = state.figures, list[State]()
    for change in stages(state):
        now = change.state
        debt: Debt | None = now.owed[0] if now.owed else None
        if player == (debt.side if debt else now.side):
            if debt:
                found = [
                    figures.creditors[debt.kind].moves(now, debt),
                    [Move(player, "pass")] * debt.optional,
                ]
            else:
                allowed = sorted(figures.machine.allowed[now.phase], key=lambda one: (one == "attack", one))
                judges = dict.fromkeys(figures.actions[action] for action in allowed)
                found = [mechanic.moves(now, None) for mechanic in judges]
            for listed in found:
                yield from (
                    m for m in listed if not any(pays(old, m) for old in earlier) and not vetoes(now, m)
                )
        earlier.append(now)
