"""One scenario of a game folder, typed: the map, the units and the mechanics."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from vkit.base.errors import InputError, NoModuleError, excerpt
from vkit.core.board import Costs
from vkit.core.events import Violation
from vkit.core.hexes import Hexes, hex_place
from vkit.core.machine import Machine

Mechanic = Any
"""Mechanics know states, which know their figures, so the figures cannot know the mechanics' class."""
Hex = str
How = Literal["move", "enter", "rebuild", "retreat", "advance", "supply", "zone", "attack"]
"""The ways in which a unit, or its influence, gets into a hex."""
Kind = TypeVar("Kind")

POINT = 60
"""Costs are counted in sixtieths of a movement point, so that halves, thirds and quarters add up exactly."""
OVER = "over"
"""The phase of a finished game."""


class Factors(NamedTuple):
    attack: int
    defence: int
    move: int

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Unit(NamedTuple):
    """A row of the units' file. `steps` has its factors at full strength, and then after each loss."""

    id: str
    name: str
    side: str
    type: str
    steps: tuple[Factors, ...]
    hex: Hex
    turn: int
    entry: tuple[Hex, ...]
    images: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


class Phase(NamedTuple):
    """A phase of the turn. Its `kind` is `movement`, `combat` or `replacement`."""

    name: str
    side: str
    kind: str


def hex_name(word: str) -> Hex:
    """A hex's name as vkit spells it. A spreadsheet may have dropped its first zero."""
    name = f"0{word}" if word.isdigit() and len(word) in (3, 5) else word.upper()
    if hex_place(name) is None:
        raise InputError(f"{excerpt(word)} is not the name of a hex, such as 0512 or E12")
    return name


def points(cost: int) -> str:
    """A cost in movement points, as people write it."""
    return f"{round(cost / POINT, 2):g}"


class _Near(dict[Hex, tuple[Hex, ...]]):
    def __init__(self, costs: Costs[Hex]) -> None:
        self.costs = costs

    def __missing__(self, at: Hex) -> tuple[Hex, ...]:
        return self.setdefault(at, tuple([near for near, _ in self.costs[at]]))


class Figures:
    """`sides` gives each side's colour and `types` each type's symbol. The reader fills in the rest."""

    board: Hexes[Hex]
    terrain: dict[Hex, str]
    units: dict[str, Unit]
    phases: dict[str, Phase]
    machine: Machine
    turns: int

    def __init__(
        self,
        title: str,
        credit: str,
        sides: Mapping[str, str],
        types: Mapping[str, str],
        recipe: tuple[Callable[[str], Figures], str],
    ) -> None:
        self.title, self.credit, self.sides, self.types = title, credit, sides, types
        self.enemy = dict(zip(sides, reversed(list(sides)), strict=True))
        self.mechanics: list[Mechanic] = []
        self.having: dict[str, list[Mechanic]] = defaultdict(list)
        """By the name of a fixed point, the mechanics that have something to say there."""
        self.classes: list[frozenset[str]] = []
        """Each set of units that a mechanic picks out."""
        self._recipe = recipe
        self._near: dict[tuple[str, How], _Near] = {}
        self._found: dict[type, Any] = {}
        self._costs: dict[tuple[str, How], Costs[Hex]] = {}

    def add(self, mechanic: Mechanic) -> None:
        self.mechanics.append(mechanic)
        self._found.setdefault(type(mechanic), mechanic)
        for point in mechanic.fixed_points():
            self.having[point].append(mechanic)

    def find(self, kind: type[Kind]) -> Kind | None:
        """The game's first mechanic of this class, if it has one."""
        return self._found.get(kind)

    def the(self, kind: type[Kind]) -> Kind:
        """A mechanic that the game is known to have."""
        found: Kind = self._found[kind]
        return found

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [mechanic for mechanic in self.mechanics if isinstance(mechanic, kind)]

    def check_for_module(self, published: bool = False) -> None:
        """Refuse rules that a module's pieces and logs cannot follow."""
        for mechanic in self.having["beyond_modules"]:
            if what := mechanic.beyond_modules(published):
                task = "judge a published module's logs" if published else "build a module or judge its logs"
                raise NoModuleError(
                    f"{self.title} has {what}, with which vkit cannot {task}; "
                    "take that out of game.toml, or play from typed records"
                )

    @cached_property
    def actions(self) -> dict[str, Mechanic]:
        """The mechanic that judges each action, when the action pays no debt."""
        return {action: mechanic for mechanic in self.mechanics for action in mechanic.actions}

    @cached_property
    def creditors(self) -> dict[str, Mechanic]:
        """The mechanic that settles each kind of debt."""
        return {kind: mechanic for mechanic in self.mechanics for kind in mechanic.debts}

    @cached_property
    def marks(self) -> dict[str, tuple[str, str]]:
        return {name: mark for mechanic in self.mechanics for name, mark in mechanic.marks.items()}

    @cached_property
    def lasting(self) -> dict[str, frozenset[str]]:
        """The marks that last for an `attack`, a `phase` or the `game`."""
        spans = {name: lasts for name, (_, lasts) in self.marks.items()}
        return {
            span: frozenset(name for name in spans if spans[name] == span)
            for span in ("attack", "phase", "game")
        }

    @cached_property
    def named(self) -> dict[tuple[int, int], Hex]:
        """Each hex, by the two numbers in its name."""
        return {place: at for at in self.terrain if (place := hex_place(at))}

    @cached_property
    def order(self) -> dict[str, int]:
        """Each unit's place in its file."""
        return {name: index for index, name in enumerate(self.units)}

    def sorted(self, units: Sequence[str] | frozenset[str] | set[str]) -> tuple[str, ...]:
        return tuple(sorted(units, key=self.order.__getitem__))

    def barred(self, unit: Unit, a: Hex, b: Hex, how: How) -> Violation | None:
        """Why the map itself forbids this step between neighbours, if it does."""
        return next(filter(None, (one.bars(unit, a, b, how) for one in self.having["bars"])), None)

    @cached_property
    def likeness(self) -> dict[str, str]:
        """For each unit, the first of those that no mechanic tells from it. They share their tables."""
        first: dict[object, str] = {}
        return {
            name: first.setdefault((unit.side, unit.type, *[name in some for some in self.classes]), name)
            for name, unit in self.units.items()
        }

    def costs(self, unit: Unit, how: How = "move") -> Costs[Hex]:
        """The steps that the map allows a unit. A move has its price, and any other step counts 1."""
        key = self.likeness[unit.id], how
        if key not in self._costs:
            pricing = self.having["price"] if how == "move" else []

            def cost(a: Hex, b: Hex) -> int | None:
                price = POINT if how == "move" else 1
                for mechanic in pricing:
                    price = mechanic.price(unit, a, b, price)
                return None if self.barred(unit, a, b, how) else price

            least = min([POINT if how == "move" else 1, *(mechanic.cheapest for mechanic in pricing)])
            self._costs[key] = Costs(self.board, cost, least)
        return self._costs[key]

    def near(self, name: str, how: How) -> Mapping[Hex, tuple[Hex, ...]]:
        """For each hex, the neighbours that the map lets a unit get into in this way."""
        try:
            return self._near[name, how]
        except KeyError:
            shared = self._near.setdefault(
                (self.likeness[name], how), _Near(self.costs(self.units[name], how))
            )
            return self._near.setdefault((name, how), shared)

    def allows(self, unit: Unit, a: Hex, b: Hex, how: How) -> bool:
        return b in self.near(unit.id, how)[a]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figures) and self._recipe == other._recipe

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe[0], (self._recipe[1],)

    def __repr__(self) -> str:
        return f"<Figures of {self.title}>"
