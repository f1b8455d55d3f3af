"""An attack, and what it is worth."""

from __future__ import annotations

from typing import NamedTuple

from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.parameters import Number
from vkit.games.hex_and_counter.rules.state import State


class Attack(NamedTuple):
    """Who attacks whom. `assaulters` are in contact with every defender, and `bombarders` are not."""

    side: str
    assaulters: tuple[str, ...]
    bombarders: tuple[str, ...]
    defenders: tuple[str, ...]


class Odds:
    """Mechanics change the strengths, `bonus`, `shift` and `modifier`, and say so in `effects`.

    The combat table then sets `column`, and `results` for each total of the dice as rolled.
    """

    def __init__(self, state: State, attack: Attack) -> None:
        self.attack = attack
        self.attackers: dict[str, Number] = {
            unit: state.factors(unit).attack for unit in attack.assaulters + attack.bombarders
        }
        self.defenders: dict[str, Number] = {unit: state.factors(unit).defence for unit in attack.defenders}
        self.hexes: dict[Hex, list[str]] = {}
        """The defenders, by their hex."""
        for unit in attack.defenders:
            self.hexes.setdefault(state.units[unit], []).append(unit)
        self.bonus: Number = 0
        """Added to the defence."""
        self.shift = 0
        """Columns to the right, which favour the attacker."""
        self.modifier = 0
        self.cover: dict[Hex, tuple[int, int]] = {}
        """For each hex whose terrain counts, its shift and modifier. Only the defender's best applies."""
        self.effects: list[str] = []
        self.column = ""
        self.results: dict[int, str] = {}

    @property
    def totals(self) -> tuple[Number, Number]:
        """The attack and the defence."""
        return sum(self.attackers.values()), sum(self.defenders.values()) + self.bonus

    def explain(self, rule: str, words: str) -> None:
        self.effects.append(f"{words} ({rule}).")


def changes(times: Number = 1, plus: int = 0, shift: int = 0, roll: int = 0) -> str:
    """Effects on an attack, in words."""
    words = {f"×{times}": times != 1, f"{plus:+}": plus, f"shift {shift:+}": shift, f"roll {roll:+}": roll}
    return ", ".join(word for word, applies in words.items() if applies)
