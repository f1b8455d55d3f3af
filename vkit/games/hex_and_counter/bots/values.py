"""What attacks are worth to the bot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from vkit.games.hex_and_counter import aims
from vkit.games.hex_and_counter.mechanics.exchange import Exchange
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.state import Debt, State

HASTE, KILL = (6, 1.5, 0.7, 0.4, 0.25, 0.15), (0.3, 1.3)
_PUSH = 0.3  # the worth of making an enemy retreat


class Stakes(NamedTuple):
    """What hexes are worth to the side that moves, and a point of the enemy's strength against one of its
    own.
    """

    ground: Mapping[Hex, float]
    kill: float


def stakes_of(state: State, side: str) -> Stakes:
    """Ground matters more as time runs out, and losses matter little in a game that only ground decides."""
    figures, left = state.figures, state.figures.turns - state.turn
    haste = HASTE[min(left, len(HASTE) - 1)]
    ground = {at: points * haste for at, points in aims.objectives(figures, side).items()}
    return Stakes(ground, KILL[0] if aims.ground_decides(figures) else KILL[1])


def worth(state: State, names: Iterable[str]) -> float:
    return sum(max(sum(state.factors(name)[:2]) / 2, 1) for name in names)


def _harm(state: State, debt: Debt, stakes: Stakes, attacking: bool) -> float:
    """What a debt is likely to cost its victims."""
    rate = 1 if attacking else stakes.kill
    whole = worth(state, debt.units) * rate
    hexes = {state.units[name] for name in debt.units}
    ground = sum(stakes.ground.get(at, 0) for at in hexes if set(state.at(at)) <= set(debt.units))
    if debt.kind == "retreat":
        units = [state.figures.units[name] for name in debt.units]
        trapped = [unit.id for unit in units if not ways.steps(state, unit, state.units[unit.id], "retreat")]
        return worth(state, trapped) * rate + ground / 2 + (0 if attacking else _PUSH * len(units))
    if debt.kind == "reduce":
        steps = sum(len(state.figures.units[name].steps) - state.lost.get(name, 0) for name in debt.units)
        return whole + ground if steps <= debt.amount else (whole + ground / 2) * debt.amount / steps
    return whole + ground if debt.kind == "eliminate" else 0


def _exchange(state: State, attack: Attack, stakes: Stakes) -> float:
    """The attacker's gain by an exchange, in which the cheapest sufficient units pay."""
    exchange = state.figures.the(Exchange)
    lost, paying = attack.defenders, attack.assaulters
    if (
        exchange.eliminated == "weaker"
        and paying
        and exchange.worth(state, paying) < exchange.worth(state, lost)
    ):
        lost, paying = paying, lost
    price = exchange.worth(state, lost) * exchange.share
    choices = [
        group
        for size in (1, 2, 3)
        for group in combinations(paying[:8], size)
        if exchange.worth(state, group) >= price
    ]
    paid = min(choices, key=lambda group: worth(state, group), default=paying)
    theirs, ours = (lost, paid) if lost == attack.defenders else (paid, lost)
    gain = _harm(state, Debt("eliminate", "", theirs), stakes, False)
    return gain - _harm(state, Debt("eliminate", "", ours), stakes, True)


def expected(state: State, odds: Odds, stakes: Stakes) -> float:
    """The attacker's gain on average, in points of strength."""
    table, attack, total = state.figures.the(Table), odds.attack, 0.0
    for result, chance in table.spread(odds).items():
        for debt in table.outcome(attack, result):
            if debt.kind == "exchange":
                total += chance * _exchange(state, attack, stakes)
            elif debt.units:
                own = debt.side == attack.side
                total += chance * _harm(state, debt, stakes, own) * (-1 if own else 1)
    return total
