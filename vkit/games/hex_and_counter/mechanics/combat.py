"""Declaring attacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice

from vkit.core.chance import Chance, Outcome, Pool
from vkit.core.events import IllegalMove, Violation
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.events import Fought
from vkit.games.hex_and_counter.rules.figures import Unit
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Combat(Mechanic):
    """An attack names units of the phase's side and their targets. In a phase none attacks or is attacked
    twice.
    """

    parts = {
        "contact": "Each attacker is in contact with every defender, or bombards.",
        "table": "Each attack takes the table's dice.",
    }
    actions = {"attack": Action("combat", "attack")}
    marks = {
        "attacked": ("unit", "phase"),
        "defended": ("unit", "phase"),
        "assaulters": ("unit", "attack"),
        "bombarders": ("unit", "attack"),
        "defenders": ("unit", "attack"),
    }

    one_hex: bool = parameter(kinds.FLAG, "An attack's defenders are all in one hex.", False)

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        if action == "attack" and unit.id in state.marked("attacked"):
            return self.broken(f"{unit} has already attacked in this phase.", unit=unit.id)
        return None

    def attack(self, state: State, move: Move) -> Attack:
        """A line's attackers, sorted by whether they are in contact with every defender."""
        figures, hexes = self.figures, {state.units[name] for name in move.targets}
        close = [
            name for name in move.units if hexes.issubset(figures.near(name, "attack")[state.units[name]])
        ]
        far = tuple([name for name in move.units if name not in close])
        return Attack(move.side, tuple(close), far, move.targets)

    def plan(self, state: State, move: Move, debt: Debt | None) -> Odds:
        figures, attack = self.figures, self.attack(state, move)
        if len({*(named := move.units + move.targets)}) < len(named):
            name = Counter(named).most_common(1)[0][0]
            raise self.refusal(f"The attack names {figures.units[name]} twice.", unit=name)
        for name in move.units:
            ways.refuse(ways.prevented(state, figures.units[name], "attack"))
        for unit in map(figures.units.__getitem__, move.targets):
            if unit.side == move.side:
                raise self.refusal(f"{unit} is not an enemy.", unit=unit.id)
            if unit.id in state.marked("defended") and not any(
                mechanic.again(state, unit, attack) for mechanic in figures.having["again"]
            ):
                raise self.refusal(f"{unit} has already been attacked in this phase.", unit=unit.id)
        if self.one_hex and len({state.units[name] for name in move.targets}) > 1:
            raise self.refusal("An attack's defenders must all be in one hex.")
        for unit in map(figures.units.__getitem__, attack.bombarders):
            if not any(mechanic.fires(state, unit, attack) for mechanic in figures.having["fires"]):
                origin, touched = state.units[unit.id], ways.touching(state, unit)
                at = next(state.units[name] for name in move.targets if name not in touched)
                if at in figures.board.neighbours[origin]:
                    ways.refuse(figures.barred(unit, origin, at, "attack"))
                raise self.refusal(
                    f"{unit}, in {origin}, is not next to {at}.", "contact", unit=unit.id, hex=at
                )
        return figures.the(Table).odds(state, attack, move.column)

    def chance(self, state: State, move: Move) -> Chance:
        table = self.figures.the(Table)
        return (Pool(tuple(range(1, table.faces + 1)), table.dice),)

    def play(self, change: Change, move: Move, plan: Odds, outcome: Outcome) -> None:
        state, table, attack = change.state, self.figures.the(Table), plan.attack
        result, (strength, defence) = plan.results[sum(outcome[0])], plan.totals
        change.events.append(
            Fought(
                {name: state.factors(name).attack for name in move.units},
                {name: state.factors(name).defence for name in move.targets},
                attack.bombarders,
                float(strength),
                float(defence),
                tuple(plan.effects),
                plan.shift,
                plan.column,
                outcome[0],
                plan.modifier,
                result,
                table.meaning(result),
            )
        )
        change.mark(
            attacked=move.units,
            defended=move.targets,
            assaulters=attack.assaulters,
            bombarders=attack.bombarders,
            defenders=attack.defenders,
        )
        debts = table.outcome(attack, result)
        later = [debt for one in self.figures.having["follows"] for debt in one.follows(state, attack, debts)]
        change.owe(*debts, *later)

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        """The strongest attack on each target first, then all others, and last those at a chosen column."""
        table, accepted = self.figures.the(Table), []
        for move in self.candidates(state):
            with suppress(IllegalMove):
                accepted.append((move, self.plan(state, move, None).column))
                yield move
        for move, column in accepted if table.lower_odds else ():
            if column in table.names:
                yield from (
                    move._replace(column=name) for name in table.names[: table.names.index(column) + 1]
                )

    def candidates(self, state: State) -> Iterator[Move]:
        """Every attack that the units' places and companions leave possible, each once."""
        figures = self.figures
        able = [unit for unit in state.army(state.side) if not ways.prevented(state, unit, "attack")]
        enemies, aims = state.enemies(state.side), list[Sequence[str]]()
        close, far = dict[str, set[str]](), dict[str, set[str]]()  # by their target
        for unit in able:
            aims.append(ways.touching(state, unit))
            for name in aims[-1]:
                close.setdefault(name, set()).add(unit.id)
            for at in (
                at for one in figures.having["targets"] for at in one.targets(state, unit) if at in enemies
            ):
                aims.append(enemies[at])
                for name in enemies[at]:
                    far.setdefault(name, set()).add(unit.id)
        for strongest in (True, False):
            seen = set()
            for targets in (
                group for aim in dict.fromkeys(map(tuple, aims)) for group in self.groups(state, aim)
            ):
                if targets not in seen:
                    seen.add(targets)
                    pool = set.intersection(*[close.get(name, set()) for name in targets])
                    groups = self.groups(
                        state, figures.sorted(pool.union(*[far.get(n, ()) for n in targets]))
                    )
                    for units in islice(groups, 1) if strongest else islice(groups, 1, None):
                        yield Move(state.side, "attack", units, (), targets)

    def groups(self, state: State, units: Sequence[str]) -> Iterator[tuple[str, ...]]:
        """Each way to take some of these units with their companions, the largest first."""
        figures, asked, seen = self.figures, self.figures.having["companions"], set()
        bundles = dict.fromkeys(
            frozenset(
                [name, *(other for one in asked for other in one.companions(state, figures.units[name]))]
            )
            for name in units
        )
        for size in range(len(bundles), 0, -1):
            for chosen in combinations(bundles, size):
                if (group := frozenset().union(*chosen)) not in seen:
                    seen.add(group)
                    yield figures.sorted(group)
