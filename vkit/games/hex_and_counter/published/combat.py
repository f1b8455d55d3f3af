"""A combat phase, from its dice and from what became of the units."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from vkit.core.events import Violation
from vkit.core.search import Candidate, Explanation, Search
from vkit.games.hex_and_counter.mechanics.combat import Combat
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.published.aftermath import Aftermath
from vkit.games.hex_and_counter.published.fights import Dice, Fight, Fights
from vkit.games.hex_and_counter.published.movement import Fault
from vkit.games.hex_and_counter.published.timeline import spot_in
from vkit.games.hex_and_counter.rules import engine
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import OVER
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.state import Move, State


class Battles:
    """Each die is one attack, in the order of rolling. Results may be carried out at any time after the
    first.
    """

    def __init__(
        self, table: Aftermath, rolls: Sequence[Dice], search: Search, complete: bool = True
    ) -> None:
        """A phase that is not `complete` may stop anywhere, as at the end of the last log."""
        self._table, self._rolls, self._search, self._complete = table, rolls, search, complete
        self._figures, self._fights = table.figures, Fights(table, rolls, complete)

    def readings(self) -> Iterator[Explanation]:
        """Legal readings that end in different states."""
        if self._fights.can_finish(0, tuple(sorted(map(sum, self._rolls)))):
            yield from self._explanations(steered=True)

    def unusual_readings(self) -> Iterator[Explanation]:
        """Those that `readings` may overlook, since attacks change during the phase. This is slow."""
        if not self._fights.is_proof or self._could_end_game():
            yield from self._explanations(steered=False)

    def _could_end_game(self) -> bool:
        """Then attacks that were due, and dice that were rolled ahead, no longer count."""
        change, gone = Change(self._table.start), list(filter(self._table.may_go, self._table.restless))
        for side in self._figures.sides:
            lost = [unit for unit in gone if self._figures.units[unit].side == side]
            alone = Change(self._table.start)
            alone.eliminate(lost)
            change.eliminate(lost)
            if OVER in (alone.state.phase, change.state.phase):
                return True
        return False

    def _explanations(self, steered: bool) -> Iterator[Explanation]:
        table, start, search = self._table, self._table.start, self._search
        size = self._figures.the(Table).dice

        def is_over(state: State) -> bool:
            return (state.turn, state.phase) != (start.turn, start.phase)

        def candidates(state: State) -> Iterator[Candidate]:
            if is_over(state) or not table.may_agree(state):
                return
            if state.owed:
                yield from ((move, ()) for move in table.payments(state))
                return
            if self._complete and table.agrees(state):
                yield Move(state.side, "end"), ()
            if self._rolls:
                attacks = self._fights.moves if steered else self._figures.the(Combat).moves(state, None)
                yield from ((move, None) for move in attacks)

        def promising(state: State, move: Move, dice: Sequence[int]) -> bool:
            if move.action != "attack":
                return move.action != "end" or not dice
            totals = [sum(dice[at : at + size]) for at in range(0, len(dice), size)]
            return bool(totals) and (not steered or self._fights.leads_on(state, move, totals))

        def won_early(state: State) -> int:
            """Least for a game that is won in mid-phase, as far as the table agrees."""
            changed = (unit for unit in table.ends if spot_in(state, unit) != table.was[unit])
            return -(
                state.phase == OVER
                and bool(state.marked("attacked"))
                and all(table.allows(state, u) for u in changed)
            )

        def goal(state: State) -> bool:
            return (is_over(state) or not self._complete) and table.agrees(state)

        dice, found = list(chain.from_iterable(self._rolls)), False
        for one in search.explanations(start, goal, candidates, dice, won_early, promising):
            found = True
            yield one
        if not found and search.nearest and won_early(search.nearest.state):
            yield search.nearest

    def fault(self) -> Fault:
        """What is wrong with the nearest reading, and a unit that shows it if there is one."""
        flaws, table = self._fights.nearest(), self._figures.the(Table)
        for flaw in sorted(flaws or (), key=lambda flaw: (isinstance(flaw, int), isinstance(flaw, str))):
            if isinstance(flaw, Fight):
                return self._misplayed(flaw)
            if isinstance(flaw, str):
                return self._left_out(flaw)
            message = (
                f"The roll of {flaw} belongs to no attack that the table shows, and an attack has only one."
            )
            return Fault("", self._figures.the(Combat).broken(message, "table", roll=flaw))
        rolls = ", ".join(str(sum(dice)) for dice in self._rolls)
        shown = "; ".join(map(self._table.fate, self._table.changed[:6])) or "nothing changed"
        message = f"No order of attacks with the rolls {rolls} leads to what the table shows: {shown}."
        return Fault("", table.broken(message, "result"))

    def _left_out(self, unit: str) -> Fault:
        figures, start = self._figures, self._table.start
        if unit in self._table.changed:
            return Fault(unit, self._unexplained(start, unit))
        compulsory = figures.the(Compulsory)
        others = " or ".join(str(figures.units[name]) for name in compulsory.opponents(start, unit))
        duty = "attack" if figures.units[unit].side == start.side else "be attacked by"
        count = f"{len(self._rolls)} roll{'s' * (len(self._rolls) != 1)}"
        message = (
            f"{figures.units[unit]} had to {duty} {others}, and the phase's {count} cannot include that."
        )
        return Fault("", compulsory.broken(message, unit=unit))

    def _unexplained(self, state: State, unit: str) -> Violation:
        """For a unit that changed, though no result calls for it."""
        figures, at = self._figures, self._table.ends[unit][0].hex
        message = f"{self._table.fate(unit)} after the first roll, and no result accounts for that."
        own = figures.units[unit].side == state.side
        if not at or at == self._table.was[unit].hex:
            return figures.the(Table).broken(message, "result", unit=unit)
        judges: Mapping[str, Mechanic] = figures.actions
        if own and "advance" in judges:
            return judges["advance"].broken(message, unit=unit, hex=at)
        return judges["end"].broken(message, "own", unit=unit, hex=at)

    def _misplayed(self, fight: Fight) -> Fault:
        table, figures, move = self._table, self._figures, fight.move
        wrong = self._fights.misfits(fight)
        unit, cause = self._refusal(fight) if not wrong else (wrong[0], None)
        if cause is None:
            shown = " and ".join(map(table.fate, wrong or move.units + move.targets))
            cause, cited = figures.the(Table).broken(f"But {shown}.", "result"), figures.the(Table).cites
            uncalled_for = wrong and all(map(table.must_go, wrong))
            if not uncalled_for:
                cause = Violation(cited.get(fight.result, cause.rule), cause.message)
        forces = (
            " and ".join(str(figures.units[name]) for name in names) for names in (move.units, move.targets)
        )
        roll, meaning = sum(fight.dice), figures.the(Table).meaning(fight.result)
        rolled = f"{'an' if roll in (8, 11, 18) else 'a'} {roll}"
        reading = f"{' against '.join(forces)}: at {fight.column} {rolled} is {fight.result}, {meaning}"
        details: dict[str, object] = {"attackers": list(move.units), "defenders": list(move.targets)}
        details |= {"column": fight.column, "roll": roll, "result": fight.result, **cause.figures}
        return Fault(
            unit, Violation(cause.rule, f"The nearest reading is {reading}. {cause.message}", details)
        )

    def _refusal(self, fight: Fight) -> tuple[str, Violation | None]:
        """Carry a result out as the table shows it, up to the first thing that the rules refuse."""
        table, state, inside = self._table, self._fights.alone(fight), fight.move.units + fight.move.targets
        while state.owed:
            debt = state.owed[0]
            action = self._figures.creditors[debt.kind].debts[debt.kind]
            astray = [unit for unit in debt.units if not table.allows(state, unit)]
            gone = tuple(filter(table.must_go, astray))
            lost = table.steps_lost(state, debt.units) if debt.kind == "reduce" else gone
            if action == "lose" and lost:
                move = Move(debt.side, action, lost)
            elif action != "lose" and astray and not gone:
                move = Move(debt.side, action, (astray[0],), (table.ends[astray[0]][0].hex,))
            elif debt.optional:
                move = Move(debt.side, "pass")
            else:
                owing = self._figures.creditors[debt.kind].owing(state, debt)
                shown = " and ".join(map(table.fate, gone or debt.units))
                return debt.units[0], Violation(owing.rule, f"{owing.message} But {shown}.", owing.figures)
            if refused := engine.check(state, move):
                judge = self._figures.creditors[debt.kind]
                also = f" See {refused[0].rule}." * (
                    move.action == "advance" and refused[0].rule != judge.rule
                )
                rule = judge.rule if also else refused[0].rule
                return "".join(move.units[:1]), Violation(rule, refused[0].message + also, refused[0].figures)
            state = engine.apply(state, move)[0]
        for unit in (unit for unit in inside if not table.allows(state, unit)):
            return unit, self._unexplained(state, unit) if unit in state.units else None
        return "", None
