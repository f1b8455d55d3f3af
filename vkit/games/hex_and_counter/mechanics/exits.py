"""Leaving the map."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from vkit.core.chance import Outcome
from vkit.core.events import IllegalMove
from vkit.games.hex_and_counter.mechanics.movement import Movement, Route
from vkit.games.hex_and_counter.mechanics.zones import in_enemy_zone
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Exits(Mechanic):
    """A unit may leave the map for good, by way of an exit hex that is outside enemy zones. It is no loss."""

    repeats = True
    actions = {"exit": Action("movement", "unit path")}

    hexes: frozenset[Hex] = parameter(kinds.HEXES, "The exit hexes.")
    units: frozenset[str] = parameter(kinds.UNITS, "Who may use them.", "all")
    cost: int = parameter(kinds.POINTS, "What leaving adds to the way there.", 1)
    after_moving: bool = parameter(kinds.FLAG, "An exit may also follow a move that ended in the hex.", False)

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        for unit in state.army(state.side):
            origin, step = state.units[unit.id], self.figures.costs(unit).least
            for at in exits_for(self.figures, unit):
                if self.figures.board.distance(origin, at) * step <= ways.allowance(state, unit):
                    move = Move(unit.side, "exit", (unit.id,), (at,))
                    with suppress(IllegalMove):
                        self.plan(state, move, None)
                        yield move

    def plan(self, state: State, move: Move, debt: Debt | None) -> Route:
        unit, at = self.figures.units[move.units[0]], move.hexes[-1]
        tables = [table for table in self.figures.every(Exits) if unit.id in table.units]
        table = next((table for table in tables if at in table.hexes), None)
        if table is None:
            raise self.refusal(
                f"{unit} cannot leave the map{f' from {at}' * bool(tables)}.", unit=unit.id, hex=at
            )
        follows = table.after_moving and move.hexes == (state.units[unit.id],) and unit.id in state.spent
        ways.refuse(ways.prevented(state.with_mark("moved", ()) if follows else state, unit, "move"))
        if in_enemy_zone(state, unit.side, at):
            raise table.refusal(
                f"{unit} cannot leave from {at}, which is in an enemy zone.", unit=unit.id, hex=at
            )
        path, cost = self.figures.the(Movement).route(state, unit, move.hexes, table.cost)
        return Route(path, cost + table.cost)

    def play(self, change: Change, move: Move, plan: Route, outcome: Outcome) -> None:
        change.go(move.units[0], "exit", *plan)

    def moved(self, change: Change, unit: Unit, how: str, path: tuple[Hex, ...], cost: int) -> None:
        if self.after_moving and how == "move" and path[-1] in self.hexes and unit.id in self.units:
            first = next(t for t in self.figures.every(Exits) if path[-1] in t.hexes and unit.id in t.units)
            if first is self:
                change.spend(unit.id, cost)


def exits_for(figures: Figures, unit: Unit) -> list[Hex]:
    return sorted({at for table in figures.every(Exits) if unit.id in table.units for at in table.hexes})
