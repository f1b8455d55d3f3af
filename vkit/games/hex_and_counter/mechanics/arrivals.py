"""Reinforcements."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from vkit.core.chance import Outcome
from vkit.core.events import IllegalMove, Violation
from vkit.games.hex_and_counter.mechanics.zones import in_enemy_zone
from vkit.games.hex_and_counter.rules import engine, ways
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Unit, points
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Arrivals(Mechanic):
    """From its `turn` on, a unit may enter on one of its `entry` hexes, and then move with what it has
    left.
    """

    parts = {"compulsory": "The phase cannot end while a unit that is due could enter."}
    actions = {"enter": Action("movement", "unit hex")}
    vetoes = ("end",)
    marks = {"entered": ("unit", "phase")}

    cost: int = parameter(kinds.POINTS, "What entering costs.", 1)
    queue: int = parameter(kinds.POINTS, "What each earlier arrival of the phase adds.", 0)
    queue_by_hex: bool = parameter(
        kinds.FLAG, "Only earlier arrivals with the same entry hexes count.", False
    )
    most: int | None = parameter(kinds.POSITIVE, "The most arrivals in a phase.", None)
    into_zones: bool = parameter(kinds.FLAG, "The hex may be in an enemy zone.", False)
    onto_friends: bool = parameter(kinds.FLAG, "The hex may hold friends.", False)
    phases: frozenset[str] = parameter(kinds.PHASES, "Only in these movement phases.", [])
    compulsory: bool = parameter(kinds.FLAG, "Units cannot be held back.", False)

    def beyond_modules(self, published: bool) -> str:
        return "arrivals.phases" if published and self.phases else ""

    def due(self, state: State) -> list[Unit]:
        units = self.figures.units.values()
        return [
            u for u in units if u.entry and u.side == state.side and u.turn <= state.turn and state.waiting(u)
        ]

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        for unit in self.due(state):
            for at in unit.entry:
                with suppress(IllegalMove):
                    self.plan(state, move := Move(unit.side, "enter", (unit.id,), (at,)), None)
                    yield move

    def plan(self, state: State, move: Move, debt: Debt | None) -> int:
        unit, at, earlier = self.figures.units[move.units[0]], move.hexes[0], state.marked("entered")
        if not state.waiting(unit):
            raise self.refusal(f"{unit} is not waiting to enter.", unit=unit.id)
        if state.turn < unit.turn:
            raise self.refusal(f"{unit} is not due until turn {unit.turn}.", unit=unit.id, turn=unit.turn)
        if self.phases and state.phase not in self.phases:
            raise self.refusal(f"No unit enters in the {state.phase} phase.", unit=unit.id)
        if at not in unit.entry:
            raise self.refusal(
                f"{unit} enters at {', '.join(unit.entry)}, not at {at}.", unit=unit.id, hex=at
            )
        if self.most and len(earlier) >= self.most:
            raise self.refusal(
                f"{self.most} units have entered in this phase, and no more may.", unit=unit.id
            )
        ways.refuse(ways.blocked(ways.closed(state, unit, "enter"), unit, at))
        if state.at(at) and not self.onto_friends:
            raise self.refusal(f"{unit} cannot enter at {at}, which is not empty.", unit=unit.id, hex=at)
        if not self.into_zones and in_enemy_zone(state, unit.side, at):
            raise self.refusal(
                f"{unit} cannot enter at {at}, which is in an enemy zone.", unit=unit.id, hex=at
            )
        ahead = [
            name for name in earlier if not self.queue_by_hex or self.figures.units[name].entry == unit.entry
        ]
        if (cost := self.cost + self.queue * len(ahead)) > (left := ways.allowance(state, unit)):
            message = f"{unit} has {points(left)} movement points; entering now costs {points(cost)}."
            raise self.refusal(message, unit=unit.id)
        return cost

    def play(self, change: Change, move: Move, plan: int, outcome: Outcome) -> None:
        change.state = change.state.but(arrived=change.state.arrived + move.units)
        change.mark("entered", move.units)
        change.spend(move.units[0], plan)
        change.go(move.units[0], "enter", move.hexes, plan)

    def veto(self, state: State, move: Move) -> Violation | None:
        if self.compulsory and self.figures.phases[state.phase].kind == "movement":
            for entry in self.moves(state, None):
                if not engine.vetoes(state, entry):
                    unit = self.figures.units[entry.units[0]]
                    message = f"The phase cannot end: {unit} is due, and could enter at {entry.hexes[0]}."
                    return self.broken(message, "compulsory", unit=unit.id)
        return None
