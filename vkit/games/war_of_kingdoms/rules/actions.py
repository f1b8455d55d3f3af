"""The rules of each order, for a unit that is known to be its side's and hexes known to be on the board."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from vkit.base.wording import counted
from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.war_of_kingdoms.rules import combat, siting
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.events import at_hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, D10, LOCATIONS, STRUCTURES, Special
from vkit.games.war_of_kingdoms.rules.movement import paths, reaches
from vkit.games.war_of_kingdoms.rules.siting import Found, broken, content
from vkit.games.war_of_kingdoms.rules.state import Piece, State

_ANY_COST = 10**9
_FACES = frozenset(D10)


def _march(state: State, move: m.March, unit: Piece, outcome: Outcome | None) -> Found:
    goal, points = move.target, state.figures.types[unit.kind].move
    free = goal not in state.pieces and goal not in state.fires
    if free and reaches(state, move.origin, points, goal, move.side):
        return ()
    return _barred(state, move, unit, points, free)


def _barred(state: State, move: m.March, unit: Piece, points: int, free: bool) -> Found:
    origin, goal = move.origin, move.target
    if goal == origin:
        yield broken("W4.1", f"A move goes to another hex, and this one ends at {origin}, where it began.")
        return
    yield from siting.vacant(state, goal)
    bare = paths(state, origin, _ANY_COST, goal)[goal]
    cost = paths(state, origin, _ANY_COST, goal, move.side).get(goal) if free else None
    has = f"{at_hex(unit, origin)} can spend {counted(points, 'movement point')}"
    if bare > points:
        cost = cost or bare
        yield broken("W4.1", f"{has}; the cheapest path to {goal} costs {cost}.", points=points, cost=cost)
    elif free:
        rest = f"the cheapest open one costs {cost}" if cost else "no other is open"
        message = f"{has}; enemies, fortifications or fire close each such path to {goal}, and {rest}."
        yield broken("W4.2", message, points=points, cost=cost)
    yield from siting.unburnt(state, goal)


def _attack(state: State, move: m.Attack, unit: Piece, outcome: Outcome | None) -> Found:
    figures, origin, target = state.figures, move.origin, move.target
    other, kind = state.pieces.get(target), figures.types[unit.kind]
    distance = figures.map.distance(origin, target)
    if other is None or other.side == move.side:
        message = f"The target must be an enemy piece or a fortification, and {content(state, target)}."
        yield broken("W5.1", message, hex=target)
        other = None
    elif distance > kind.range:
        yield _too_far("W5.1", f"{at_hex(unit, origin)} can attack", target, distance, kind.range)
    if other and other.kind == CAPITAL and not kind.siege:
        able = " or ".join(name for name, each in figures.types.items() if each.siege) or "siege units"
        yield broken("W5.2", f"Only {able} attack a Capital, not {unit.kind}.", kind=unit.kind)
    if move.special:
        yield from _special(state, move, unit, figures.specials[move.special])
    if outcome is None:
        return
    dice = outcome[0] if outcome else ()
    if len(dice) != unit.strength or not _FACES.issuperset(dice):
        yield from _dice("W5.3", f"At strength {unit.strength}, {unit.name} at {origin}", dice, unit.strength)
    if other and distance <= kind.range and outcome:
        yield from _strike_back(state, move, other, distance, outcome[1] if len(outcome) > 1 else ())


def _special(state: State, move: m.Attack, unit: Piece, special: Special) -> Found:
    name, cost, atk = special.name, special.cost, combat.ratings(unit).atk
    if special.type != unit.kind:
        own = ", ".join(each.name for each in state.figures.specials.values() if each.type == unit.kind)
        message = f"Only {special.type} use {name}; {unit.kind} can use {own or 'no special attack'}."
        yield broken("W6.1", message, special=name, type=special.type)
    if atk < cost:
        message = f"Using {name} needs ATK {cost}, and the ATK of {unit.name} at {move.origin} is {atk}."
        yield broken("W6.2", message, atk=atk, cost=cost)
    yield from _afford(state, "W6.3", move.side, cost, f"Using {name}")
    board, reach = state.figures.map, state.figures.types[unit.kind].range
    if (
        special.needs_line
        and 1 < board.distance(move.origin, move.target) <= reach
        and not board.in_line(move.origin, move.target)
    ):
        message = (
            f"The target of {name} must lie on a straight line from {move.origin}; {move.target} does not."
        )
        yield broken("W6.4" if special.area == "line" else "W6.5", message, hex=move.target)


def _strike_back(state: State, move: m.Attack, other: Piece, distance: int, dice: tuple[int, ...]) -> Found:
    if combat.strikes_back(state.figures, other, distance):
        if not dice:
            due = counted(other.strength, "die", "dice")
            message = f"{at_hex(other, move.target)} must strike back: add `vs` and {due}."
            yield broken("W5.7", message, due=other.strength, rolled=0)
        elif len(dice) != other.strength or not _FACES.issuperset(dice):
            who = f"At strength {other.strength}, {other.name} at {move.target}"
            yield from _dice("W5.3", who, dice, other.strength)
    elif dice:
        if other.ratings is None:
            why = "structures never do"
        else:
            why = (
                "it is confused"
                if other.confused
                else f"the attacker, {distance} hexes away, is out of range"
            )
        message = f"{at_hex(other, move.target)} cannot strike back: {why}. Leave out `vs` and its dice."
        yield broken("W5.7", message, due=0, rolled=len(dice))
        if other.confused:
            yield broken("W7.5", "A confused unit cannot strike back.", hex=move.target)


def _build(state: State, move: m.Build, unit: Piece, outcome: Outcome | None) -> Found:
    figures, kind, at = state.figures, move.kind, move.target
    yield from siting.in_game(figures, kind)
    yield from siting.vacant(state, at)
    if kind == CAPITAL or kind not in STRUCTURES:
        yield broken("W7.1", f"Only Locations and fortifications are built: {', '.join(figures.prices)}.")
    yield from _beside(state, "W7.1", move, "build", at)
    if kind in LOCATIONS:
        yield from siting.location(state, move.side, at)
    if kind in figures.prices:
        own = combat.ratings(unit)
        what = f"The {kind}, at price {figures.prices[kind]} and INT {own.int},"
        yield from _afford(state, "W7.2", move.side, figures.price(kind, own), what)
    yield from siting.unburnt(state, at)


def _replenish(state: State, move: m.Replenish, unit: Piece, outcome: Outcome | None) -> Found:
    if unit.strength >= state.figures.unit_strength:
        message = f"{at_hex(unit, move.origin)} cannot replenish at full strength, {unit.strength}."
        yield broken("W7.3", message, strength=unit.strength)


def _confuse(state: State, move: m.Confuse, unit: Piece, outcome: Outcome | None) -> Found:
    yield from _enemy_unit(state, "W7.4", move)
    yield from _beside(state, "W7.4", move, "confuse", move.target)
    yield from _afford(state, "W7.4", move.side, state.figures.confuse_cost, "Confusing")
    yield from _roll("W7.4", "A unit that confuses", outcome, 1)


def _ignite(state: State, move: m.Ignite, unit: Piece, outcome: Outcome | None) -> Found:
    hay = state.pieces.get(move.target)
    if hay is None or hay.kind not in state.figures.hay:
        message = f"Only a haystack or a hayball can be ignited, and {content(state, move.target)}."
        yield broken("W8.1", message, hex=move.target)
    else:
        reach = state.figures.hay[hay.kind].range
        if not 0 < (distance := state.figures.map.distance(move.origin, move.target)) <= reach:
            can = f"{at_hex(unit, move.origin)} can ignite a {hay.kind}"
            yield _too_far("W8.1", can, move.target, distance, reach)
        elif hay.kind == "hayball" and not state.figures.map.in_line(move.origin, move.target):
            message = (
                f"A hayball is lit along a straight line, and {move.target} is on none from {move.origin}."
            )
            yield broken("W8.2", message, hex=move.target)
    yield from _roll("W8.1", "A unit that ignites", outcome, 1)


def _shoot(state: State, move: m.Shoot, unit: Piece, outcome: Outcome | None) -> Found:
    figures, tower = state.figures, state.pieces.get(move.tower)
    if "tower" not in figures.prices:
        yield from siting.in_game(figures, "tower")
        return
    if tower is None or tower.kind != "tower":
        yield broken("W10.3", f"Shooting needs a tower, and {content(state, move.tower)}.", hex=move.tower)
    else:
        yield from _beside(state, "W10.3", move, "use a tower", move.tower)
        if not 0 < (distance := figures.map.distance(move.tower, move.target)) <= figures.tower.range:
            can = f"The tower at {move.tower} shoots"
            yield _too_far("W10.3", can, move.target, distance, figures.tower.range)
    yield from _enemy_unit(state, "W10.3", move)
    yield from _roll("W10.3", "A unit that shoots", outcome, figures.tower.dice)


def _enemy_unit(state: State, rule: str, move: m.Aimed) -> Found:
    if not combat.is_enemy_unit(state.pieces.get(move.target), move.side):
        yield broken(
            rule, f"The target must be an enemy unit, and {content(state, move.target)}.", hex=move.target
        )


def _beside(state: State, rule: str, move: m.Order, verb: str, target: Hex) -> Found:
    board, origin = state.figures.map, move.origin
    if target not in board.neighbours[origin]:
        can = f"{at_hex(state.pieces[origin], origin)} can {verb}"
        yield _too_far(rule, can, target, board.distance(origin, target), 1)


def _too_far(rule: str, can: str, target: Hex, distance: int, reach: int) -> Violation:
    where = "only in a hex beside it" if reach == 1 else f"at most {reach} hexes away"
    message = f"{can} {where}, and {target} is {counted(distance, 'hex', 'hexes')} away."
    return broken(rule, message, range=reach, distance=distance)


def _afford(state: State, rule: str, side: str, cost: int, what: str) -> Found:
    gold = state.gold[side]
    if gold < cost:
        yield broken(rule, f"{what} costs {cost} gold, and {side} has {gold}.", cost=cost, gold=gold)


def _roll(rule: str, who: str, outcome: Outcome | None, due: int) -> Found:
    """A roll that nobody answers."""
    if outcome is not None:
        yield from _dice(rule, who, outcome[0] if outcome else (), due)
        if any(outcome[1:]):
            yield broken(rule, "Nobody strikes back at this roll. Leave out `vs` and its dice.")


def _dice(rule: str, who: str, dice: tuple[int, ...], due: int) -> Found:
    if len(dice) != due:
        message = f"{who} must roll {counted(due, 'die', 'dice')}, and the line gives {len(dice)}."
        yield broken(rule, message, due=due, rolled=len(dice))
    elif not _FACES.issuperset(dice):
        wrong = next(die for die in dice if die not in _FACES)
        yield broken(rule, f"A d10 shows 1 to 10, never {wrong}.", die=wrong)


CHECKS: dict[str, Callable[[State, Any, Piece, Outcome | None], Found]] = {
    "move": _march,
    "attack": _attack,
    "build": _build,
    "replenish": _replenish,
    "confuse": _confuse,
    "ignite": _ignite,
    "shoot": _shoot,
}
