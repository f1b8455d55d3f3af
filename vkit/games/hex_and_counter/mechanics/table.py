"""The combat table."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from vkit.base.errors import excerpt, suggest
from vkit.base.tomlfile import Node
from vkit.core.frozenmap import FrozenMap
from vkit.core.words import fold
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Figures
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.parameters import Kind, Number, parameter
from vkit.games.hex_and_counter.rules.state import Debt, State


class Effect(NamedTuple):
    """One part of a result: a kind of debt, whom it befalls (of one type, if given), and how much."""

    kind: str
    attackers: bool
    type: str
    amount: int


def _columns(node: Node, _: Figures) -> dict[str, Fraction]:
    columns: dict[str, Fraction] = {}
    words = node.text().split()
    for word in words:
        if ":" in words[0] and re.fullmatch(r"[1-9][0-9]?(\.[0-9]+)?:[1-9][0-9]?(\.[0-9]+)?", word):
            value = Fraction(word.split(":")[0]) / Fraction(word.split(":")[1])
        elif ":" not in words[0] and re.fullmatch(r"[+-]?[0-9]{1,3}", word):
            value = Fraction(word)
        else:
            span = ". Name a column of several differences by the least" * ("," in word)
            raise node.error(
                f'{excerpt(word)} does not fit: columns are all odds, as "1:2 1:1", or all "-1 0 +2"{span}'
            )
        if columns and value <= max(columns.values()):
            raise node.error(f"{word} is out of order: columns go from the attacker's worst to the best")
        columns[word] = value
    if not columns:
        raise node.error("the table has no columns")
    return columns


def _results(node: Node, figures: Figures) -> dict[str, list[Effect]]:
    return {
        code: [_effect(item, figures) for item in kinds.listed(effects)] for code, effects in node.items()
    }


def _effect(node: Node, figures: Figures) -> Effect:
    pattern = r"([\w-]+)(?: (attack|defend)(?:ers|ing ([\w-]+)))?(?: ([1-9]))?"
    found = re.fullmatch(pattern, " ".join(fold(node.text()).split()))
    if not found or (not found[2] and found[1] in ("eliminate", "retreat", "reduce")):
        raise node.error(
            'expected words such as "eliminate defenders", "retreat attackers 2" or "exchange", '
            "or [] for no effect"
        )
    kind = Node(found[3], node.key, node.documents).choice(figures.types) if found[3] else ""
    return Effect(found[1], found[2] == "attack", kind, int(found[4] or 1))


def _rows(node: Node, _: Figures) -> dict[int, list[str]]:
    for roll, row in node.items():
        if not re.fullmatch(r"-?[0-9]{1,3}", roll):
            raise row.error("a row's key is the roll, such as 1")
    return {int(roll): row.text().split() for roll, row in node.items()}


def _versus(totals: tuple[Number, Number]) -> str:
    return f"{float(totals[0]):g} against {float(totals[1]):g}"


class Table(Mechanic):
    """The attackers' total against the defenders' gives a column, rounded in the defender's favour.

    Beyond the table its end column is used, and shifts count from there. The roll gives the row.
    """

    parts = {
        "result": "A result is carried out at once, in the order written. It never harms bombarding units."
    }
    debts = {"eliminate": ""}
    results = ("eliminate",)

    columns: dict[str, Fraction] = parameter(
        Kind("text", _columns), 'Odds, as `"1:2 1:1 3:2"`, or the least differences, as `"-2 0 +3"`.'
    )
    rows: dict[int, list[str]] = parameter(
        Kind("text by roll", _rows),
        "A result for each column. A modified roll beyond the rows uses the last.",
    )
    meanings: dict[str, list[Effect]] = parameter(
        Kind("effects by result", _results), "What each result does."
    )
    cites: dict[str, str] = parameter(
        Kind("rule numbers by result", lambda node, _: {name: rule.text() for name, rule in node.items()}),
        "The rule to name if a result was not carried out, where each result has its own.",
        {},
    )
    dice: int = parameter(
        Kind("1 to 4", lambda node, _: node.integer(1, 4)), "How many dice are added up.", 1
    )
    faces: int = parameter(Kind("2 to 100", lambda node, _: node.integer(2, 100)), "The faces of a die.", 6)
    lower_odds: bool = parameter(kinds.FLAG, "The attacker may choose a lower column, with `at`.", False)
    below: str = parameter(kinds.TEXT, 'Below the first column: a result, or `"refused"`.', "")
    shifts_below: bool = parameter(kinds.FLAG, "A shift past the first column is `below` it too.", False)
    rounding: str = parameter(
        kinds.one_of("none", "down", "up"), "How each unit's changed strength is rounded.", "none"
    )

    def prepare(self, node: Node) -> None:
        self.rolls = range(self.dice, self.dice * self.faces + 1)
        every = [*self.rolls, *self.rows]
        for roll in range(min(every), max(every) + 1):
            if roll not in self.rows:
                raise node["rows"].error(f"the table has a hole: add a row for a roll of {roll}")
        for key, row in node["rows"].items():
            codes = self.rows[int(key)]
            if len(codes) != len(self.columns):
                cause = f"the row has {len(codes)} results for {len(self.columns)} columns"
                raise row.error(f"{cause}; give one for each of {' '.join(self.columns)}")
            for code in codes:
                if code not in self.meanings:
                    raise row.error(
                        f"{excerpt(code)} is not among the meanings.{suggest(code, self.meanings)}"
                    )
        if self.below:
            self.below = node["below"].choice(["refused", *self.meanings])
        elif self.shifts_below:
            raise node["shifts_below"].error("say what happens there, with the key below")
        self.names = list(self.columns)
        self._columns: dict[tuple[int, int], dict[int, str]] = {}
        self._ratios = [(value.numerator, value.denominator) for value in self.columns.values()]

    def beyond_modules(self, published: bool) -> str:
        return "table.shifts_below" if self.shifts_below else ""

    @cached_property
    def chances(self) -> dict[int, float]:
        """The chance of each total of the dice."""
        totals = {0: 1.0}
        for _ in range(self.dice):
            before, totals = totals, {}
            for (total, chance), face in product(before.items(), range(1, self.faces + 1)):
                totals[total + face] = totals.get(total + face, 0) + chance / self.faces
        return totals

    def spread(self, odds: Odds) -> dict[str, float]:
        """The chance of each result."""
        spread: dict[str, float] = {}
        for roll, result in odds.results.items():
            spread[result] = spread.get(result, 0) + self.chances[roll]
        return spread

    def index(self, attack: Number, defence: Number) -> int:
        """The column that these totals reach, which is -1 below the first."""
        if ":" in self.names[0]:
            return sum([attack * under >= defence * over for over, under in self._ratios]) - 1
        return sum([attack - defence >= least for least, _ in self._ratios]) - 1

    def odds(self, state: State, attack: Attack, chosen: str = "") -> Odds:
        """What an attack is worth, whether or not it is legal. `chosen` is a column that the attacker
        names.
        """
        odds = Odds(state, attack)
        for mechanic in self.figures.having["weigh"]:
            mechanic.weigh(state, odds)
        if odds.cover:
            shift, roll = min(
                (odds.cover.get(at, (0, 0)) for at in odds.hexes), key=lambda c: (c[0], -abs(c[1]))
            )
            odds.shift, odds.modifier = odds.shift + shift, odds.modifier + roll
        if self.rounding != "none":
            for force in (odds.attackers, odds.defenders):
                force.update(
                    {unit: (floor if self.rounding == "down" else ceil)(n) for unit, n in force.items()}
                )
        totals = odds.totals
        reached = self.index(*totals)
        shifted = ""
        if self.shifts_below and 0 <= reached < -odds.shift:
            reached, shifted = -1, f", shifted by {odds.shift},"
        if reached < 0 and self.below == "refused":
            raise self.refusal(
                f"{_versus(totals)}{shifted} is below {self.names[0]}, the least at which an attack may "
                "be made."
            )
        index = min(max(max(reached, 0) + odds.shift, 0), len(self.names) - 1)
        if chosen and chosen != self.names[index]:
            if not self.lower_odds or chosen not in self.names[:index]:
                why = f"{chosen} is not a lower column" if self.lower_odds else "no other may be chosen"
                raise self.refusal(
                    f"{_versus(totals)} gives the column {self.names[index]}; {why}.",
                    column=self.names[index],
                )
            odds.explain(self.rule, f"The attacker lowers {self.names[index]} to {chosen}")
            index = self.names.index(chosen)
        odds.column, odds.results = self.names[index], self._results(index, odds.modifier)
        if reached < 0 and self.below:
            odds.column, odds.results = f"below {self.names[0]}", dict.fromkeys(self.rolls, self.below)
        return odds

    def _results(self, index: int, modifier: int) -> dict[int, str]:
        if (index, modifier) not in self._columns:
            rows = {roll: min(max(roll + modifier, min(self.rows)), max(self.rows)) for roll in self.rolls}
            self._columns[index, modifier] = FrozenMap(
                {roll: self.rows[row][index] for roll, row in rows.items()}
            )
        return self._columns[index, modifier]

    def meaning(self, result: str) -> str:
        """A result in the words of `game.toml`."""
        written = self.written["meanings"][result]
        return (written if isinstance(written, str) else ", ".join(written)) or "no effect"

    def outcome(self, attack: Attack, result: str) -> list[Debt]:
        """The debts of a result. Each is its victims' side's, until its mechanic says who decides."""
        debts = []
        for kind, attackers, only, amount in self.meanings[result]:
            units = attack.assaulters if attackers else attack.defenders
            units = tuple([name for name in units if only in ("", self.figures.units[name].type)])
            debts.append(
                Debt(kind, attack.side if attackers else self.figures.enemy[attack.side], units, (), amount)
            )
        return debts

    def settle(self, change: Change, debt: Debt) -> None:
        change.pay()
        change.eliminate(debt.units)
