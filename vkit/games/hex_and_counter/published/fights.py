"""Which attacks each die could belong to.

Every attack is first held against the table by itself, with all other units that change lifted off the map.
The dice must then be shared out so that each unit that had to fight, or that changed, is in exactly one
attack. Both tests are quick, and no legal reading fails them. So they steer the search through the rules,
and prove an offence.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, islice

from attrs import define

from vkit.base import limits
from vkit.core.events import IllegalMove
from vkit.games.hex_and_counter.mechanics.combat import Combat
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.mechanics.exchange import Exchange
from vkit.games.hex_and_counter.mechanics.flight import Flight
from vkit.games.hex_and_counter.mechanics.supply import Supply
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.published.aftermath import Aftermath
from vkit.games.hex_and_counter.rules import engine, ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import OVER
from vkit.games.hex_and_counter.rules.state import Debt, Move, State

Dice = tuple[int, ...]
_LEFT_OUT, _SPARE_DIE = 3, 4
"""How far from a legal reading these are, beside a unit that is not as it should be."""


@define(eq=False)
class Fight:
    """An attack with one roll, judged in `state`. `mask` has a bit for each of its units."""

    move: Move
    dice: Dice
    column: str
    result: str
    debts: list[Debt]
    assaulters: tuple[str, ...]
    mask: int
    state: State


class Fights:
    def __init__(self, table: Aftermath, rolls: Sequence[Dice], complete: bool) -> None:
        """Unless the phase is `complete`, attacks may still be to come."""
        self.table, self.figures, self.rolls = table, table.figures, rolls
        self._complete = complete
        self.left = limits.INFERENCE_GROUPINGS
        self._bit = {unit: 1 << index for index, unit in enumerate(self.figures.units)}
        compulsory, start = self.figures.find(Compulsory), table.start
        self.duties = (
            [u for u in start.units if compulsory.opponents(start, u)] if compulsory and complete else []
        )
        flight = self.figures.find(Flight)
        fleeing = flight.units if flight else frozenset()
        self._needed = self.mask([*self.duties, *({*table.changed} - table.shoved - fleeing)])
        self._fights: dict[int, list[Fight]] = {sum(dice): [] for dice in rolls}
        self._mutual = any(one.eliminated == "weaker" for one in self.figures.every(Exchange))
        self.cut = False
        for state in self._moods() if rolls else ():
            self._list(state)
        self._by_move: dict[tuple[Move, int], list[Fight]] = {}
        for die, found in self._fights.items():
            for one in found:
                self._by_move.setdefault((one.move, die), []).append(one)
        self._holding: dict[tuple[int, int], list[Fight]] = {}
        self._fits: dict[object, bool] = {}
        self._shared: dict[tuple[int, tuple[int, ...]], bool] = {}

    def mask(self, units: Iterable[str]) -> int:
        return sum({self._bit[unit] for unit in units})

    @cached_property
    def moves(self) -> list[Move]:
        return list(dict.fromkeys(move for move, _ in self._by_move))

    @property
    def is_proof(self) -> bool:
        """Whether attacks and odds stay as at the phase's start, so that no reading is overlooked."""
        figures, start = self.figures, self.table.start
        foreign = any(not type(one).__module__.startswith("vkit.") for one in figures.mechanics)
        stacked = figures.having["companions"] and any(
            start.units[unit] in start.crowded for unit in self.duties
        )
        changing = any((figures.having["again"], figures.find(Supply), figures.find(Flight)))
        return not (foreign or stacked or changing or self.cut or self._displaced_may_fight())

    def _displaced_may_fight(self) -> bool:
        table, state = self.table, self.table.start
        pushed = {
            u for u in table.shoved if u in table.changed and not ways.touching(state, self.figures.units[u])
        }
        for unit in pushed:
            state = state.put(unit, table.ends[unit][0].hex or None)
        attacks = self.figures.the(Combat).candidates(state) if pushed else ()
        return any(
            pushed.intersection(move.units + move.targets)
            for move in islice(attacks, limits.INFERENCE_ATTACKS)
        )

    def _moods(self) -> Iterator[State]:
        """The start, and also with the marks that this phase's losses bring, such as a rout."""
        start = self.table.start
        yield start
        change = Change(start)
        change.eliminate(filter(self.table.may_go, self.table.restless))
        if change.state.marks != start.marks:
            yield start._replace(marks=change.state.marks)

    def _list(self, state: State) -> None:
        combat, table = self.figures.the(Combat), self.figures.the(Table)
        dice = {sum(dice): dice for dice in self.rolls}
        candidates = list(islice(combat.candidates(state), limits.INFERENCE_ATTACKS + 1))
        self.cut |= len(candidates) > limits.INFERENCE_ATTACKS
        for move in candidates:
            with suppress(IllegalMove):
                plans = [(move, combat.plan(state, move, None))]
                if table.lower_odds and (best := plans[0][1].column) in table.names:
                    lower = (
                        move._replace(column=name) for name in table.names[: table.names.index(best)][::-1]
                    )
                    plans += [(one, combat.plan(state, one, None)) for one in lower]
                mask = self.mask(move.units + move.targets)
                for total in dice.keys() & plans[0][1].results.keys():
                    by_result = {odds.results[total]: (one, odds) for one, odds in reversed(plans)}
                    for result, (one, odds) in by_result.items():
                        debts, close = table.outcome(odds.attack, result), odds.attack.assaulters
                        fight = Fight(one, dice[total], odds.column, result, debts, close, mask, state)
                        self._fights[total].append(fight)

    # One attack by itself

    def misfits(self, fight: Fight) -> list[str]:
        """The units of an attack that the table shows otherwise than its result calls for, at a glance."""
        table, move, wrong, struck = self.table, fight.move, [], set()
        for debt in fight.debts:
            struck |= {*(move.units + move.targets if debt.kind == "exchange" else debt.units)}
            if debt.kind == "eliminate":
                wrong += [unit for unit in debt.units if not table.may_go(unit)]
            elif debt.kind == "exchange" and not (self._mutual and all(map(table.may_go, fight.assaulters))):
                wrong += [unit for unit in move.targets if not table.may_go(unit)]
            elif debt.kind == "retreat":
                wrong += [
                    unit for unit in debt.units if unit not in table.restless and unit not in table.shoved
                ]
        spared = (
            unit for unit in move.units + move.targets if unit not in struck and unit not in table.shoved
        )
        return wrong + [unit for unit in spared if table.must_go(unit)]

    def fits(self, fight: Fight) -> bool:
        key = fight.move._replace(column=""), fight.result
        if key not in self._fits:
            self._fits[key] = not self.misfits(fight) and self._plays_out(fight)
        return self._fits[key]

    def alone(self, fight: Fight) -> State:
        """The state just after the roll, without the other units that change."""
        state, inside = fight.state, fight.move.units + fight.move.targets
        for unit in self.table.restless:
            state = state.put(unit, None) if unit not in inside and unit in state.units else state
        change, combat = Change(state), self.figures.the(Combat)
        combat.play(change, fight.move, combat.plan(fight.state, fight.move, None), (fight.dice,))
        engine.settle(change)
        return change.state

    def _plays_out(self, fight: Fight) -> bool:
        table, inside = self.table, fight.move.units + fight.move.targets
        fallen = [u for debt in fight.debts if debt.kind == "retreat" for u in debt.units if table.may_go(u)]
        if table.shoved.intersection(inside) or any(map(self._may_be_trapped, fallen)):
            return True

        def settles(state: State) -> bool:
            if state.phase == OVER or self.left <= 0:
                return True
            self.left -= 1
            if all(table.allows(state, unit) for unit in inside) and not (state.owed and self._complete):
                return True
            if not state.owed or not all(map(table.may_go, state.eliminated - table.start.eliminated)):
                return False
            return any(settles(engine.apply(state, move)[0]) for move in table.payments(state))

        return settles(self.alone(fight))

    def _may_be_trapped(self, name: str) -> bool:
        """Whether no neighbouring hex is open to a unit for the whole phase."""
        table, unit, board = self.table, self.figures.units[name], self.figures.board
        hexes = {u: {table.was[u].hex, *(spot.hex for spot in table.ends[u])} - {""} for u in table.ends}
        held = {at for other in hexes if other != name for at in hexes[other]}
        enemies = {
            at for other in hexes if self.figures.units[other].side != unit.side for at in hexes[other]
        }
        near = ways.steps(table.start, unit, table.was[name].hex, "retreat")
        longer = any(amount > 1 for one in self.figures.the(Table).meanings.values() for *_, amount in one)
        return longer or all(at in held or enemies.intersection(board.neighbours[at]) for at in near)

    # All attacks together

    def _next(self, used: int, totals: tuple[int, ...]) -> Iterator[tuple[Fight, tuple[int, ...]]]:
        """The attacks that could be chosen next, each with the dice that it leaves."""
        lacking = self._needed & ~used
        bit = lacking & -lacking
        for total in dict.fromkeys(totals if bit else totals[:1]):
            if (bit, total) not in self._holding:
                self._holding[bit, total] = [one for one in self._fights[total] if one.mask & bit == bit]
            at = totals.index(total)
            rest = totals[:at] + totals[at + 1 :]
            yield from ((one, rest) for one in self._holding[bit, total] if not one.mask & used)

    def can_finish(self, used: int, totals: tuple[int, ...]) -> bool:
        """Whether dice with these sorted totals can be shared out among the units that have not fought."""
        if not totals or self.left <= 0:
            return self.left <= 0 or not self._needed & ~used
        if (used, totals) not in self._shared:
            self.left -= 1
            choices = self._next(used, totals)
            found = any(self.fits(one) and self.can_finish(used | one.mask, rest) for one, rest in choices)
            self._shared[used, totals] = found
        return self._shared[used, totals]

    def leads_on(self, state: State, move: Move, totals: Sequence[int]) -> bool:
        """Whether an attack with the first of these dice fits the table, and leaves a use for the others."""
        used = self.mask(state.marked("attacked") | state.marked("defended"))
        return any(
            not one.mask & used
            and self.fits(one)
            and self.can_finish(used | one.mask, tuple(sorted(totals[1:])))
            for one in self._by_move.get((move, totals[0]), ())
        )

    def nearest(self) -> list[Fight | str | int] | None:
        """The flaws of the best sharing of the dice: attacks that do not fit, units in none, and spare
        totals.
        """
        order = count()
        start = tuple(sorted(map(sum, self.rolls)))
        waiting: list[tuple[int, int, int, int, tuple[int, ...], list[Fight | str | int]]] = [
            (0, 0, 0, 0, start, [])
        ]
        done = set()
        while waiting and next(order) < limits.INFERENCE_GROUPINGS:
            cost, _, _, used, totals, flaws = heappop(waiting)
            if (used, totals) in done:
                continue
            done.add((used, totals))
            lacking = self._needed & ~used
            if not (lacking or totals):
                return flaws
            steps: list[tuple[int, int, tuple[int, ...], Fight | str | int]] = [
                (0 if self.fits(one) else 1 + len(self.misfits(one)), one.mask, rest, one)
                for one, rest in self._next(used, totals)
            ]
            if lacking:
                unit = next(unit for unit, bit in self._bit.items() if bit & lacking)
                steps.append((_LEFT_OUT, self._bit[unit], totals, unit))
            else:
                steps.append((_SPARE_DIE, 0, totals[1:], totals[0]))
            for more, mask, rest, flaw in steps:
                heappush(
                    waiting,
                    (cost + more, len(rest), next(order), used | mask, rest, flaws + [flaw] * bool(more)),
                )
        return None
