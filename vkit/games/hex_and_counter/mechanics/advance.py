"""Advances after combat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Advance(Mechanic):
    """Last, units that fought in contact and stood their ground may step into hexes that their opponents
    left empty.

    Zones do not matter.
    """

    parts = {"spent": "A unit that has advanced neither attacks nor is attacked again in that phase."}
    actions = {"advance": Action("combat", "unit hex")}
    debts = {"vacated": "", "advance": "advance"}  # the amount is how many more units may advance
    vetoes = ("attack",)
    marks = {"advanced": ("unit", "phase")}

    defenders: bool = parameter(kinds.FLAG, "Defenders may advance too.", False)
    most: int = parameter(kinds.POSITIVE, "The most units that advance after one attack.", 1000)
    per_hex: int = parameter(kinds.POSITIVE, "The most that advance into one hex.", 1)

    def follows(self, state: State, attack: Attack, debts: Sequence[Debt]) -> Iterable[Debt]:
        forces = [(attack.side, attack.assaulters, attack.defenders)]
        if self.defenders:
            forces.append((self.figures.enemy[attack.side], attack.defenders, attack.assaulters))
        harmed = {debt.side for debt in debts if debt.units}
        mutual = any(debt.kind not in ("eliminate", "retreat", "reduce") for debt in debts)
        for side, own, others in forces:
            if own and (mutual or self.figures.enemy[side] in harmed):
                hexes = tuple(sorted({state.units[name] for name in others}))
                yield Debt("vacated", side, self.figures.sorted(own), hexes, self.most, True)

    def options(self, state: State, name: str, debt: Debt) -> list[Hex]:
        unit = self.figures.units[name]
        if name not in state.units or name in state.marked("fled") or ways.prevented(state, unit, "advance"):
            return []
        near = ways.steps(state, unit, state.units[name], "advance", debt.hexes)
        return sorted(
            [at for at in near if len(state.at(at)) < self.per_hex and ways.has_room(state, unit, at)]
        )

    def settle(self, change: Change, debt: Debt) -> None:
        state = change.state
        if debt.kind == "vacated":
            if empty := tuple([at for at in debt.hexes if not state.at(at)]):  # so the other side has not won
                change.state = state.but(owed=tuple([old for old in state.owed if old.kind != "vacated"]))
                change.owe(debt._replace(kind="advance", hexes=empty))
            else:
                change.pay()
        elif not debt.amount or not any(self.options(state, name, debt) for name in debt.units):
            change.pay()

    def owing(self, state: State, debt: Debt) -> Violation:
        options = {name: self.options(state, name, debt) for name in debt.units}
        each = [f"{name} (to {' or '.join(hexes)})" for name, hexes in options.items() if hexes]
        return self.broken(f"{debt.side.capitalize()} may advance {', '.join(each)}.")

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        if debt is not None:
            for name in debt.units:
                yield from (
                    Move(debt.side, "advance", (name,), (to,)) for to in self.options(state, name, debt)
                )

    def plan(self, state: State, move: Move, debt: Debt | None) -> Debt:
        unit, to = self.figures.units[move.units[0]], move.hexes[0]
        if debt is None:
            raise self.refusal(
                f"{unit} cannot advance: no attack has just left it a hex to take.", unit=unit.id
            )
        if unit.id in debt.units and unit.id in state.units:
            if to in self.options(state, unit.id, debt):
                return debt
            ways.refuse(ways.prevented(state, unit, "advance"))
            if to in debt.hexes and to in self.figures.board.neighbours[state.units[unit.id]]:
                ways.refuse(self.figures.barred(unit, state.units[unit.id], to, "advance"))
        raise self.refusal(
            f"{unit} cannot advance to {to}. {self.owing(state, debt).message}", unit=unit.id, hex=to
        )

    def play(self, change: Change, move: Move, plan: Debt, outcome: Outcome) -> None:
        name = move.units[0]
        others = tuple([unit for unit in plan.units if unit != name])
        change.pay(
            *[plan._replace(units=others, amount=plan.amount - 1)] if others and plan.amount > 1 else ()
        )
        change.mark("advanced", move.units)
        change.go(name, "advance", (change.state.units[name], *move.hexes))

    def veto(self, state: State, move: Move) -> Violation | None:
        for name in move.units + move.targets:
            if name in state.marked("advanced"):
                return self.broken(
                    f"{self.figures.units[name]} has advanced, and fights no more in this phase.",
                    "spent",
                    unit=name,
                )
        return None
