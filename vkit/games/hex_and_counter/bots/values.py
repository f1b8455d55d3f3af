"""What attacks are worth to the bot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from vkit.core.events import IllegalMove
from vkit.games.hex_and_counter import aims
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.mechanics.exchange import Exchange
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.state import State

_HASTE = (6, 3, 1.5, 0.8, 0.5, 0.35, 0.25, 0.2, 0.15, 0.1)  # what ground counts for, by the turns left
_PUSH = 0.3  # the worth of making an enemy retreat


class Stakes(NamedTuple):
    """What it is worth to a side to `take` hexes and to `keep` them, and to `kill` a point of strength.

    A point of its own strength is worth 1.
    """

    side: str
    take: Mapping[Hex, float]
    keep: Mapping[Hex, float]
    kill: float


def stakes_of(state: State, side: str) -> Stakes:
    """Ground matters more as time runs out, and losses matter little in a game that only ground decides."""
    figures, objectives = state.figures, aims.objectives(state.figures, side)
    haste = _HASTE[min(figures.turns - state.turn, len(_HASTE) - 1)]
    take = {at: points * haste for at, points in objectives.items()}
    needed = aims.must_hold(state, side)
    keep = {at: take[at] for at in take if objectives[at] < aims.DECISIVE or at in needed}
    return Stakes(side, take, keep, 0.3 if aims.ground_decides(figures) else 1.3)


def worth(state: State, names: Iterable[str]) -> float:
    return sum(max(sum(state.factors(name)[:2]) / 2, 1) for name in names)


def _gain(state: State, stakes: Stakes, kind: str, names: Sequence[str], amount: int = 0) -> float:
    """What the side gains, or loses, when an effect befalls some units of one side."""
    units = [state.figures.units[name] for name in names]
    own = units[0].side == stakes.side
    rate, hexes = (-1, stakes.keep) if own else (stakes.kill, stakes.take)
    left = {at for name in names if (at := state.units[name]) in hexes and set(state.at(at)) <= set(names)}
    whole, ground = worth(state, names) * rate, sum(hexes[at] for at in left) * (-1 if own else 1)
    if kind == "retreat":
        trapped = [
            unit.id for unit in units if not any(ways.steps(state, unit, state.units[unit.id], "retreat"))
        ]
        return worth(state, trapped) * rate + ground / 2 + (0 if own else _PUSH * len(units))
    if kind == "reduce":
        steps = sum(len(unit.steps) - state.lost.get(unit.id, 0) for unit in units)
        return whole + ground if steps <= amount else (whole + ground / 2) * amount / steps
    return whole + ground if kind == "eliminate" else 0


def _exchange(state: State, attack: Attack, stakes: Stakes) -> float:
    """The gain by an exchange in which the cheapest sufficient units pay."""
    exchange = state.figures.the(Exchange)
    lost, paying = attack.defenders, attack.assaulters
    if (
        exchange.eliminated == "weaker"
        and paying
        and exchange.worth(state, paying) < exchange.worth(state, lost)
    ):
        lost, paying = paying, lost
    price = exchange.worth(state, lost) * exchange.share
    groups = (group for size in (1, 2, 3) for group in combinations(paying[:8], size))
    enough = [group for group in groups if exchange.worth(state, group) >= price]
    paid = min(enough, key=lambda group: worth(state, group), default=paying)
    return sum(_gain(state, stakes, "eliminate", units) for units in (lost, paid) if units)


def expected(state: State, odds: Odds, stakes: Stakes) -> float:
    """The side's gain on average. If nothing happens and attacks are compulsory, the enemy must hit back."""
    table, attack, total, standoff = state.figures.the(Table), odds.attack, 0.0, 0.0
    for result, chance in table.spread(odds).items():
        debts = [debt for debt in table.outcome(attack, result) if debt.units]
        standoff += 0 if debts else chance
        for kind, _, units, _, amount, _ in debts:
            gain = (
                _exchange(state, attack, stakes)
                if kind == "exchange"
                else _gain(state, stakes, kind, units, amount)
            )
            total += chance * gain
    bound = state.figures.find(Compulsory) is not None
    if standoff and bound and attack.side == stakes.side and attack.assaulters:
        reply = Attack(state.figures.enemy[attack.side], attack.defenders, (), attack.assaulters)
        with suppress(IllegalMove):
            total += standoff * expected(state, table.odds(state, reply), stakes)
    return total
