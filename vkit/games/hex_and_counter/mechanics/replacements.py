"""Steps that are made good, and units that come back."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.base.tomlfile import Node
from vkit.base.wording import counted
from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.hex_and_counter.mechanics.supply import Supply
from vkit.games.hex_and_counter.mechanics.zones import in_enemy_zone
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import standing, ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


def _stronger(state: State, name: str) -> State:
    """The state with one more step for a unit, which is then not eliminated."""
    lost = state.lost.get(name, len(state.figures.units[name].steps))
    return state.with_lost(name, lost - 1).but(eliminated=state.eliminated - {name})


class Replacements(Mechanic):
    """In its replacement phase a side gets steps, at most one for each unit. Those not used are lost.

    `restore` gives a step to a reduced unit on the map. `rebuild` brings an eliminated unit back with its
    last step, to a hex that has room for it, and it then no longer counts as a loss.
    """

    parts = {
        "place": "A unit is rebuilt only in one of its side's hexes.",
        "supplied": "A unit takes a step only where it is in supply.",
    }
    actions = {"restore": Action("replacement", "unit"), "rebuild": Action("replacement", "unit hex")}
    vetoes = ("restore", "rebuild")
    marks = {"replaced": ("unit", "phase")}

    steps: dict[str, int] = parameter(
        kinds.table("side", lambda figures: figures.sides, kinds.COUNT), "The steps for each such phase."
    )
    units: frozenset[str] = parameter(kinds.UNITS, "Who may take them.", "all")
    turns: frozenset[int] = parameter(kinds.TURNS, "Only in these turns.", [])
    hexes: dict[str, frozenset[Hex]] = parameter(
        kinds.table("side", lambda figures: figures.sides, kinds.HEXES), "Where units are rebuilt.", {}
    )
    held: frozenset[Hex] = parameter(kinds.HEXES, "More such hexes, for the side that holds them.", [])
    in_zones: bool = parameter(kinds.FLAG, "A unit in an enemy zone may take a step.", False)
    supplied: bool = parameter(kinds.FLAG, "The unit must be in supply, by `[[supply]]`.", False)

    def prepare(self, node: Node) -> None:
        phases = self.figures.phases.values()
        for side in self.steps:
            if not any((phase.side, phase.kind) == (side, "replacement") for phase in phases):
                raise node["steps"].error(f'add "{side} replacement" to the phases of [turns]')
        if self.supplied and not self.figures.find(Supply):
            raise node["supplied"].error("this needs a [[supply]] table")

    def beyond_modules(self, published: bool) -> str:
        return "[replacements]"

    def _places(self, state: State, side: str) -> set[Hex]:
        return {*self.hexes.get(side, ()), *(at for at in self.held if standing.holder(state, at) == side)}

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        side = state.side
        places = sorted(self._places(state, side) - state.enemies(side).keys())
        for name in self.figures.sorted(self.units):
            if self.figures.units[name].side == side:
                if name in state.eliminated:
                    yield from (Move(side, "rebuild", (name,), (at,)) for at in places)
                elif name in state.lost:
                    yield Move(side, "restore", (name,))

    def plan(self, state: State, move: Move, debt: Debt | None) -> None:
        """Only what cannot be done is refused here, so that a ruling can let the rest stand."""
        unit = self.figures.units[move.units[0]]
        if move.action == "restore":
            if unit.id not in state.lost:
                raise self.refusal(f"{unit} is at full strength.", unit=unit.id)
        elif unit.id not in state.eliminated:
            raise self.refusal(f"{unit} is not eliminated.", unit=unit.id)
        elif (at := move.hexes[0]) in state.enemies(unit.side):
            raise self.refusal(f"{unit} cannot be rebuilt in {at}, which holds an enemy.", "place", hex=at)

    def veto(self, state: State, move: Move) -> Violation | None:
        unit, taken = self.figures.units[move.units[0]], state.marked("replaced")
        steps = self.steps.get(unit.side, 0) if not self.turns or state.turn in self.turns else 0
        if unit.id not in self.units:
            return self.broken(f"{unit} takes no replacements.", unit=unit.id)
        if unit.id in taken:
            return self.broken(f"{unit} has already taken a step in this phase.", unit=unit.id)
        if len(taken) >= steps:
            message = (
                f"{unit.side.capitalize()} gets {counted(steps, 'step')} in this phase, and has none left."
            )
            return self.broken(message, unit=unit.id)
        at = move.hexes[0] if move.hexes else state.units[unit.id]
        misplaced = self._misplaced if move.action == "rebuild" else self._outgrown
        if violation := misplaced(state, unit, at):
            return violation
        if not self.in_zones and in_enemy_zone(state, unit.side, at):
            return self.broken(f"{unit} cannot take a step in {at}, which is in an enemy zone.", hex=at)
        for supply in self.figures.every(Supply) if self.supplied else ():
            if unit.id in supply.needy and at not in supply.supplied(state.put(unit.id, at), unit):
                return self.broken(f"{unit} cannot take a step in {at}, out of supply.", "supplied", hex=at)
        return None

    def _misplaced(self, state: State, unit: Unit, at: Hex) -> Violation | None:
        if at not in self._places(state, unit.side):
            return self.broken(f"{at} is not a hex in which {unit.side} may rebuild now.", "place", hex=at)
        if not ways.has_room(state, unit, at):
            return self.broken(f"{at} has no room for {unit}.", "place", hex=at)
        return ways.blocked(ways.closed(state, unit, "rebuild"), unit, at, "be rebuilt in")

    def _outgrown(self, state: State, unit: Unit, at: Hex) -> Violation | None:
        before = state.put(unit.id, None)
        if ways.has_room(before, unit, at) and not ways.has_room(_stronger(before, unit.id), unit, at):
            return self.broken(f"{at} has no room for {unit} with another step.", hex=at)
        return None

    def play(self, change: Change, move: Move, plan: None, outcome: Outcome) -> None:
        name = move.units[0]
        change.state = _stronger(change.state, name)
        change.mark("replaced", move.units)
        done = f"rebuilt in {move.hexes[0]} as" if move.hexes else "restored to"
        change.announce(self.rule, f"{name} is {done} {change.state.factors(name)}.")
        if move.hexes:
            change.go(name, "rebuild", move.hexes)
