"""Ground that helps the defender."""

from __future__ import annotations

from itertools import pairwise

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack, Odds, changes
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.sight import lines
from vkit.games.hex_and_counter.rules.state import State


class Defence(Mechanic):
    """A defended hex gains, once, if it meets any of the conditions given.

    Of the shifts and modifiers of several defended hexes, only the defender's best hex counts.
    """

    repeats = True

    hexes: frozenset[Hex] = parameter(kinds.HEXES, "Condition: it is one of these.", [])
    across: frozenset[str] = parameter(
        kinds.HEXSIDES, "Condition: all attackers in contact are across these.", []
    )
    fire_across: frozenset[str] = parameter(
        kinds.HEXSIDES, "Condition: all attackers bombard, and each one's line crosses one of these.", []
    )
    otherwise: bool = parameter(kinds.FLAG, "It gains only if no earlier table applied to it.", False)
    units: frozenset[str] = parameter(kinds.UNITS, "The defenders who gain.", "all")
    times: Number = parameter(kinds.NUMBER, "Multiplies their defence.", 1)
    plus: int = parameter(kinds.SIGNED, "Is added to the defence, once for the hex.", 0)
    shift: int = parameter(kinds.SIGNED, "Columns to the right; a help to the defender is negative.", 0)
    roll: int = parameter(kinds.SIGNED, "Is added to the roll.", 0)

    def prepare(self, node: Node) -> None:
        if not any(key in node for key in ("hexes", "across", "fire_across")):
            raise node.error("give a condition: hexes, across or fire_across")

    def _why(self, state: State, attack: Attack, at: Hex) -> str:
        board = self.figures.board
        if at in self.hexes:
            return f"is {self.figures.terrain[at]}"
        met = [board.between(state.units[name], at) & self.across for name in attack.assaulters]
        if met and all(met):
            return f"is attacked across a {min(met[0])}"
        if (
            self.fire_across
            and not met
            and all(self.crosses(state.units[gun], at) for gun in attack.bombarders)
        ):
            return f"is bombarded across a {' or '.join(sorted(self.fire_across))}"
        return ""

    def crosses(self, origin: Hex, at: Hex) -> bool:
        board = self.figures.board
        steps = [step for line in lines(board, origin, at) for step in pairwise(line)]
        return any(a and b and board.between(a, b) & self.fire_across for a, b in steps)

    def weigh(self, state: State, odds: Odds) -> None:
        for at, stack in odds.hexes.items():
            gaining = self.units.intersection(stack)
            if (
                gaining
                and not (self.otherwise and at in odds.cover)
                and (why := self._why(state, odds.attack, at))
            ):
                for name in gaining:
                    odds.defenders[name] *= self.times
                shift, roll = odds.cover.get(at, (0, 0))
                odds.cover[at], odds.bonus = (shift + self.shift, roll + self.roll), odds.bonus + self.plus
                effect = changes(self.times, self.plus, self.shift, self.roll)
                odds.explain(
                    self.rule, f"{at} {why}: {'defence ' * (self.times != 1 or self.plus != 0)}{effect}"
                )
