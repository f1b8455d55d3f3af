"""Advances after combat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.hex_and_counter.mechanics.zones import in_enemy_zone
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Advance(Mechanic):
    """Last, units that fought in contact and stood their ground may step into hexes that their opponents
    left empty.

    Zones do not matter. A longer advance names the hex where it ends.
    """

    parts = {"spent": "A unit that has advanced neither attacks nor is attacked again in that phase."}
    actions = {"advance": Action("combat", "unit hex")}
    debts = {"vacated": "", "advance": "advance"}  # the amount is how many more units may advance
    vetoes = ("attack",)
    marks = {"advanced": ("unit", "phase"), "trail": ("hex", "attack")}

    defenders: bool = parameter(kinds.FLAG, "Defenders may advance too.", False)
    most: int = parameter(kinds.POSITIVE, "The most units that advance after one attack.", 1000)
    per_hex: int = parameter(kinds.POSITIVE, "The most that advance into one hex.", 1)
    along_retreat: bool = parameter(kinds.FLAG, "It may go on along the path of the retreat.", False)
    further: int = parameter(
        kinds.COUNT, "Hexes that it may then go on in any direction, stopping in an enemy zone.", 0
    )
    fast: frozenset[str] = parameter(kinds.UNITS, "Who may go `further`.", "all")

    def moved(self, change: Change, unit: Unit, how: str, path: tuple[Hex, ...], cost: int) -> None:
        if self.along_retreat and how == "retreat" and unit.id not in change.state.marked("displaced"):
            change.mark("trail", path[1:-1])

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

    def options(self, state: State, name: str, debt: Debt) -> dict[Hex, tuple[Hex, ...]]:
        """Where a unit may advance to, with the path."""
        unit = self.figures.units[name]
        if name not in state.units or name in state.marked("fled") or ways.prevented(state, unit, "advance"):
            return {}
        origin, further = state.units[name], self.further if name in self.fast else 0
        first = list(ways.steps(state, unit, origin, "advance", debt.hexes))
        paths: dict[Hex, tuple[Hex, ...]] = {to: (origin, to) for to in first}
        if further or self.along_retreat:
            trail = state.marked("trail")

            def cost(a: Hex, b: Hex) -> int | None:
                if b == origin or b not in ways.steps(state, unit, a, "advance", (b,)):
                    return None
                return 0 if b in trail and (a in trail or a in first) else 1

            stops = ways.Where(lambda at: at not in trail and in_enemy_zone(state, unit.side, at))
            found = self.figures.board.search(first, cost, further, stops=stops)
            paths = {to: (origin, *found.path(to)) for to in found}
        return {
            to: paths[to]
            for to in sorted(paths)
            if len(state.at(to)) < self.per_hex and ways.has_room(state, unit, to)
        }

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

    def plan(self, state: State, move: Move, debt: Debt | None) -> tuple[Hex, ...]:
        unit, to = self.figures.units[move.units[0]], move.hexes[0]
        if debt is None:
            raise self.refusal(
                f"{unit} cannot advance: no attack has just left it a hex to take.", unit=unit.id
            )
        if unit.id in debt.units and unit.id in state.units:
            if path := self.options(state, unit.id, debt).get(to):
                return path
            ways.refuse(ways.prevented(state, unit, "advance"))
            if to in debt.hexes and to in self.figures.board.neighbours[state.units[unit.id]]:
                ways.refuse(self.figures.barred(unit, state.units[unit.id], to, "advance"))
        raise self.refusal(
            f"{unit} cannot advance to {to}. {self.owing(state, debt).message}", unit=unit.id, hex=to
        )

    def play(self, change: Change, move: Move, plan: tuple[Hex, ...], outcome: Outcome) -> None:
        debt = change.state.owed[0]
        others = tuple([name for name in debt.units if name not in move.units])
        change.pay(
            *[debt._replace(units=others, amount=debt.amount - 1)] if others and debt.amount > 1 else ()
        )
        change.mark("advanced", move.units)
        change.go(move.units[0], "advance", plan)

    def veto(self, state: State, move: Move) -> Violation | None:
        for name in move.units + move.targets:
            if name in state.marked("advanced"):
                return self.broken(
                    f"{self.figures.units[name]} has advanced, and fights no more in this phase.",
                    "spent",
                    unit=name,
                )
        return None
