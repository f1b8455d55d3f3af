"""States and moves. Both are immutable and can be hashed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from vkit.core.frozenmap import FrozenMap
from vkit.games.hex_and_counter.rules.figures import OVER, Factors, Figures, Hex, Unit

_NONE: frozenset[str] = frozenset()
_set, _take = dict.__setitem__, dict.pop  # to fill in a new FrozenMap, which saves copying it twice


class Move(NamedTuple):
    """A line of a record. `hexes` is a destination or a path, and `targets` are an attack's defenders."""

    side: str
    action: str
    units: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()
    targets: tuple[str, ...] = ()
    column: str = ""


class Debt(NamedTuple):
    """Something that a result still calls for. `side` decides it, and it concerns `units`.

    A mechanic declares the kinds that it settles, and says what `hexes` and `amount` mean for them.
    """

    kind: str
    side: str
    units: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()
    amount: int = 0
    optional: bool = False


class State(NamedTuple):
    figures: Figures
    turn: int
    phase: str
    units: FrozenMap[str, Hex]
    """Where each unit on the map is."""
    stacks: FrozenMap[str, FrozenMap[Hex, tuple[str, ...]]]
    """The same by side and hex. `put` keeps it in step."""
    crowded: frozenset[Hex] = _NONE
    """The hexes that hold several units."""
    eliminated: frozenset[str] = _NONE
    exited: frozenset[str] = _NONE
    arrived: tuple[str, ...] = ()
    """Reinforcements, in the order in which they entered."""
    lost: FrozenMap[str, int] = FrozenMap()
    """The steps that units on the map have lost."""
    spent: FrozenMap[str, int] = FrozenMap()
    """What units that may still go on have paid in this phase."""
    marks: FrozenMap[str, frozenset[str]] = FrozenMap()
    """What mechanics remember, such as who has `moved`. No mark is empty."""
    owed: tuple[Debt, ...] = ()
    """The first is due now."""
    winners: tuple[str, ...] = ()

    @property
    def side(self) -> str:
        """Whose phase it is: nobody's, once the game is over."""
        return "" if self.phase == OVER else self.figures.phases[self.phase].side

    def marked(self, name: str) -> frozenset[str]:
        return self.marks.get(name, _NONE)

    def factors(self, unit: str) -> Factors:
        """What a unit's counter shows now."""
        return self.figures.units[unit].steps[self.lost.get(unit, 0)]

    def at(self, where: Hex) -> tuple[str, ...]:
        """The units in a hex."""
        first, second = self.stacks.values()
        return first.get(where) or second.get(where, ())

    def enemies(self, side: str) -> FrozenMap[Hex, tuple[str, ...]]:
        return self.stacks[self.figures.enemy[side]]

    def army(self, side: str) -> list[Unit]:
        """A side's units on the map, in the order of their file."""
        return [unit for unit in self.figures.units.values() if unit.side == side and unit.id in self.units]

    def waiting(self, unit: Unit) -> bool:
        """Whether a unit is a reinforcement that has yet to enter."""
        name = unit.id
        return bool(unit.entry) and not (name in self.units or name in self.eliminated or name in self.exited)

    def put(self, name: str, to: Hex | None) -> State:
        """The state with a unit in another hex or, for None, off the map. No rule is asked."""
        side, crowded, origin = self.figures.units[name].side, self.crowded, self.units.get(name)
        units, stacks, by_side = FrozenMap(self.units), FrozenMap(self.stacks[side]), FrozenMap(self.stacks)
        if origin is not None:
            if len(stack := _take(stacks, origin)) > 1:
                _set(stacks, origin, tuple([other for other in stack if other != name]))
            if len(stack) == 2:
                crowded -= {origin}
            if to is None:
                _take(units, name)
        if to is not None:
            _set(units, name, to)
            _set(stacks, to, self.figures.sorted((*stacks[to], name)) if to in stacks else (name,))
            if len(stacks[to]) == 2:
                crowded |= {to}
        _set(by_side, side, stacks)
        return self.but(units=units, stacks=by_side, crowded=crowded)

    def but(self, **changes: object) -> State:
        """A copy with other values in some fields: `_replace`, at a third of the cost."""
        values: list[object] = list(self)
        for name in changes:
            values[_FIELDS[name]] = changes[name]
        return tuple.__new__(State, values)

    def with_lost(self, name: str, steps: int) -> State:
        """The state in which a unit has lost so many steps."""
        return self.but(lost=FrozenMap({unit: n for unit, n in {**self.lost, name: steps}.items() if n}))

    def with_mark(self, name: str, words: Iterable[str]) -> State:
        """The state with a mark on just these units, hexes or sides."""
        marks = {**self.marks, name: frozenset(words)}
        if not marks[name]:
            del marks[name]
        return self.but(marks=FrozenMap(marks))

    def __hash__(self) -> int:
        return hash((self.turn, self.phase, self.units, self.marks, self.owed))

    def __repr__(self) -> str:
        return f"<State of {self.figures.title}: turn {self.turn}, {self.phase}, {len(self.units)} units>"


_FIELDS = {name: index for index, name in enumerate(State._fields)}


def placed(figures: Figures, units: dict[str, Hex]) -> State:
    """The first phase of the first turn, with the units in these hexes."""
    stacks: dict[str, dict[Hex, tuple[str, ...]]] = {side: {} for side in figures.sides}
    for name in figures.sorted(list(units)):
        own = stacks[figures.units[name].side]
        own[units[name]] = (*own.get(units[name], ()), name)
    crowded = frozenset(at for own in stacks.values() for at, stack in own.items() if len(stack) > 1)
    by_side = FrozenMap({side: FrozenMap(own) for side, own in stacks.items()})
    return State(figures, 1, figures.machine.initial, FrozenMap(units), by_side, crowded)
