"""What helps or hinders an attacker."""

from __future__ import annotations

from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Odds, changes
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.state import State


class Assault(Mechanic):
    """An attacker's strength changes if it meets all of the conditions given. A shift or modifier counts
    once.
    """

    repeats = True

    units: frozenset[str] = parameter(kinds.UNITS, "Condition: it is one of these.", "all")
    but: frozenset[str] = parameter(kinds.UNITS, "Condition: it is none of these.", [])
    across: frozenset[str] | None = parameter(
        kinds.HEXSIDES, "Condition: a defender is across one of these.", None
    )
    origin: frozenset[Hex] | None = parameter(kinds.HEXES, "Condition: it stands in one of these.", None)
    into: frozenset[Hex] | None = parameter(
        kinds.HEXES, "Condition: a defender stands in one of these.", None
    )
    beside: frozenset[str] | None = parameter(kinds.UNITS, "Condition: one of these attacks with it.", None)
    turns: frozenset[int] | None = parameter(kinds.TURNS, "Condition: it is one of these turns.", None)
    times: Number = parameter(kinds.NUMBER, "Multiplies its attack.", 1)
    plus: int = parameter(kinds.SIGNED, "Is then added to its attack, which never falls below 0.", 0)
    shift: int = parameter(kinds.SIGNED, "Columns to the right.", 0)
    roll: int = parameter(kinds.SIGNED, "Is added to the roll.", 0)

    def _applies(self, state: State, odds: Odds, name: str) -> bool:
        origin, between = state.units[name], self.figures.board.between
        return (
            name in self.units
            and name not in self.but
            and (self.across is None or any(between(origin, at) & self.across for at in odds.hexes))
            and (self.origin is None or origin in self.origin)
            and (self.into is None or not self.into.isdisjoint(odds.hexes))
            and (self.beside is None or not self.beside.isdisjoint(odds.attackers.keys() - {name}))
            and (self.turns is None or state.turn in self.turns)
        )

    def weigh(self, state: State, odds: Odds) -> None:
        if names := [name for name in odds.attackers if self._applies(state, odds, name)]:
            for name in names:
                odds.attackers[name] = max(odds.attackers[name] * self.times + self.plus, 0)
            odds.shift, odds.modifier = odds.shift + self.shift, odds.modifier + self.roll
            where = f" across a {' or '.join(sorted(self.across))}" if self.across else ""
            effect = changes(self.times, self.plus, self.shift, self.roll)
            odds.explain(self.rule, f"{', '.join(names)} attacking{where}: {effect}")
