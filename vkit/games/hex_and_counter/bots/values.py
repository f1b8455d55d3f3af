"""What attacks are worth to the bot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import combinations

from vkit.games.hex_and_counter.mechanics.exchange import Exchange
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.state import Debt, State

_PUSH = 0.3  # the worth of making an enemy retreat


def worth(state: State, names: Iterable[str]) -> float:
    return sum(max(sum(state.factors(name)[:2]) / 2, 1) for name in names)


def _harm(state: State, debt: Debt, objectives: Mapping[Hex, float], attacking: bool) -> float:
    """What a debt is likely to cost its victims."""
    whole = worth(state, debt.units)
    hexes = {state.units[name] for name in debt.units}
    ground = sum(objectives.get(at, 0) for at in hexes if set(state.at(at)) <= set(debt.units))
    if debt.kind == "retreat":
        units = [state.figures.units[name] for name in debt.units]
        trapped = [unit.id for unit in units if not ways.steps(state, unit, state.units[unit.id], "retreat")]
        return worth(state, trapped) + ground / 2 + (0 if attacking else _PUSH * len(units))
    if debt.kind == "reduce":
        steps = sum(len(state.figures.units[name].steps) - state.lost.get(name, 0) for name in debt.units)
        return whole + ground if steps <= debt.amount else (whole + ground / 2) * debt.amount / steps
    return whole + ground if debt.kind == "eliminate" else 0


def _exchange(state: State, attack: Attack, objectives: Mapping[Hex, float]) -> float:
    """The attacker's gain by an exchange, in which the cheapest sufficient units pay."""
    exchange = state.figures.the(Exchange)
    lost, paying, sign = attack.defenders, attack.assaulters, 1
    if (
        exchange.eliminated == "weaker"
        and paying
        and exchange.worth(state, paying) < exchange.worth(state, lost)
    ):
        lost, paying, sign = paying, lost, -1
    price = exchange.worth(state, lost) * exchange.share
    choices = [
        group
        for size in (1, 2, 3)
        for group in combinations(paying[:8], size)
        if exchange.worth(state, group) >= price
    ]
    paid = min(choices, key=lambda group: worth(state, group), default=paying)
    gain, cost = (_harm(state, Debt("eliminate", "", units), objectives, False) for units in (lost, paid))
    return sign * (gain - cost)


def expected(state: State, odds: Odds, objectives: Mapping[Hex, float]) -> float:
    """The attacker's gain on average, in points of strength."""
    table, attack, total = state.figures.the(Table), odds.attack, 0.0
    for result, chance in table.spread(odds).items():
        for debt in table.outcome(attack, result):
            if debt.kind == "exchange":
                total += chance * _exchange(state, attack, objectives)
            elif debt.units:
                own = debt.side == attack.side
                total += chance * _harm(state, debt, objectives, own) * (-1 if own else 1)
    return total
