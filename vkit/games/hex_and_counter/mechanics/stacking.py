"""How many units a hex holds."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.core.events import Violation
from vkit.games.hex_and_counter.mechanics.movement import Movement
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, How, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic, Obstacle
from vkit.games.hex_and_counter.rules.parameters import Kind, parameter
from vkit.games.hex_and_counter.rules.state import Move, State


def _sizes(node: Node, figures: Figures) -> dict[str, int]:
    return {
        name: size.integer(0, 1000)
        for words, size in node.items()
        for name in kinds.UNITS.read(Node(words, size.key, size.documents), figures)
    }


class Stacking(Mechanic):
    """A hex holds only so many units. Units pass through friends. Every table must be met."""

    parts = {
        "separable": "With a limit checked at the phase's end, a line is refused if units that have yet to "
        "move could then not mend every stack, each by one step to a different empty hex.",
        "alone": "Some units share no hex, even in passing.",
    }
    repeats = True
    vetoes = ("move", "enter", "end")

    limit: int = parameter(kinds.POSITIVE, "The most units, or points, in a hex.")
    sizes: dict[str, int] = parameter(
        Kind("whole numbers by units", _sizes),
        "For a limit in points: what units count for, as `{ division = 3 }`. The rest count 1.",
        {},
    )
    measure: str = parameter(
        kinds.one_of("count", "attack", "defence"), "Or the rest count this factor, as it stands.", "count"
    )
    checked: str = parameter(kinds.one_of("move", "phase"), "At the end of which the limit holds.", "move")
    free: frozenset[str] = parameter(kinds.UNITS, "Units that do not count.", [])
    alone: frozenset[str] = parameter(
        kinds.UNITS, "Units that enter no occupied hex, and whose hex none enters.", []
    )

    def prepare(self, node: Node) -> None:
        self.by_points = bool(self.sizes) or self.measure != "count"
        if self.by_points and self.checked == "phase":
            raise node["checked"].error("a limit in points can be checked only after each move")

    def uses(self, part: str) -> bool:
        return self.checked == "phase" if part == "separable" else super().uses(part)

    def _counted(self, state: State, side: str, at: Hex) -> list[str]:
        return [name for name in state.stacks[side].get(at, ()) if name not in self.free]

    def has_room(self, state: State, unit: Unit, at: Hex) -> bool:
        if unit.id in self.free:
            return True
        if self.by_points:
            return self._points(state, unit, at) <= self.limit
        return len(self._counted(state, unit.side, at)) < self.limit

    def _points(self, state: State, unit: Unit, at: Hex) -> int:
        """What a hex would hold with the unit in it. One that is being rebuilt has its last step."""
        total = 0
        for name in {unit.id, *self._counted(state, unit.side, at)}:
            factors = unit.steps[-1] if name in state.eliminated else state.factors(name)
            total += self.sizes.get(name, 1 if self.measure == "count" else getattr(factors, self.measure))
        return total

    def closed(self, state: State, unit: Unit, how: How) -> Obstacle | None:
        if how == "supply" or not self.alone:
            return None
        own = state.stacks[unit.side]
        if unit.id in self.alone:
            return Obstacle(own, self.number("alone"), "is occupied")
        taken = [at for name in self.alone if (at := state.units.get(name, "")) in own]
        return Obstacle(taken, self.number("alone"), "holds a unit that shares with none") if taken else None

    def _overfull(self, state: State) -> list[Hex]:
        return sorted(at for at in state.crowded if len(self._counted(state, state.side, at)) > self.limit)

    def veto(self, state: State, move: Move) -> Violation | None:
        if move.action == "end":
            if self.checked == "move" or self.figures.phases[state.phase].kind != "movement":
                return None
            for at in self._overfull(state):
                if any(not ways.prevented(state, self.figures.units[name], "move") for name in state.at(at)):
                    return self.broken(
                        f"The phase cannot end with {', '.join(state.at(at))} all in {at}.", hex=at
                    )
            return None
        unit, to = self.figures.units[move.units[0]], move.hexes[-1]
        if self.checked == "move":
            if not state.at(to) or self.has_room(state, unit, to):
                return None
            excess = f" points, not {self._points(state, unit, to)}" if self.by_points else ""
            message = f"{unit} cannot stop in {to}, with {', '.join(state.at(to))}: a hex holds {self.limit}"
            message += f"{excess}."
            return self.broken(message, unit=unit.id, hex=to)
        if not state.crowded and to not in state.stacks[unit.side]:
            return None
        after = state.put(unit.id, to)
        stuck = self._stuck(after, unit.id if move.action == "move" else "")
        if stuck is None or (stuck != to and self._stuck(state, "") == stuck):
            return None
        return self.broken(
            f"With {unit} in {to}, the stack in {stuck} could not be separated.", "separable", hex=stuck
        )

    def _stuck(self, state: State, moved: str) -> Hex | None:
        """A stack that cannot be mended. Each unit is matched with a place in it or beside it."""
        places: dict[str, list[tuple[Hex, int]]] = {}
        taken: dict[tuple[Hex, int], str] = {}

        def seat(name: str, tried: set[tuple[Hex, int]]) -> bool:
            for place in sorted(places[name], key=taken.__contains__):
                if place not in tried:
                    tried.add(place)
                    if place not in taken or seat(taken[place], tried):
                        taken[place] = name
                        return True
            return False

        for at in self._overfull(state):
            for name in self._counted(state, state.side, at):
                unit = self.figures.units[name]
                places[name] = [(at, slot) for slot in range(self.limit)]
                if name != moved and not ways.prevented(state, unit, "move"):
                    steps = self.figures.the(Movement).first_steps(state, unit)
                    places[name] += [(to, 0) for to in steps if not state.at(to)]
                if not seat(name, set()):
                    return at
        return None
