"""Commands, expressions and the numbering of hexes that several pieces share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from vkit.games.hex_and_counter.module import layout
from vkit.games.hex_and_counter.module.layout import MAP, SOLO
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, Unit
from vkit.table.script import is_text, lookup, marked
from vkit.vassal.values import named, quote

# To the controller
WEIGH, ATTACK, CANCEL, END = map(named, ("weigh", "attack", "cancel", "end phase"))
LOWER, LEFT, RIGHT, BACK = map(named, ("lower", "shift left", "shift right", "phase back"))

# To a unit
DROPPED, ELIMINATE = map(named, ("dropped", "eliminate"))

CONTROLLER = marked("Controller")
CHOOSING = 'GetString("Attackers").length()+GetString("Defenders").length()>2'

Relation = frozenset[tuple[Hex, Hex]]


class Cells:
    """Numbers the hexes so that a step in any direction is an addition. Cell 0, far from any, is no hex."""

    def __init__(self, f: Figures) -> None:
        self._board = f.board
        qs, rs = zip(*f.board.axial.values(), strict=True)
        left, top = min(qs) - 2, min(rs) - 1
        stride = max(rs) - top + 2
        self.of = {at: (q - left) * stride + r - top for at, (q, r) in f.board.axial.items()}
        self.count = max(self.of.values()) + 1
        self.steps = (1, stride - 1, stride, -1, 1 - stride, -stride)
        self._width = max(map(len, self.of)) + 2

    def line(self, text: Callable[[Hex], str], off_map: str) -> str:
        """A text for each cell in turn."""
        texts = {cell: text(at) for at, cell in self.of.items()}
        return "".join(texts.get(cell, off_map) for cell in range(self.count))

    def names(self) -> str:
        """The value of the property `Cells`."""
        return self.line(lambda at: f"[{at}]".ljust(self._width, "."), "." * self._width)

    def here(self) -> str:
        """The cell of the piece that asks."""
        return f'Math.max(0,GetString("Cells").indexOf("["+GetString("LocationName")+"]"))/{self._width}'

    def among(self, cell: str, hexes: Iterable[Hex]) -> str:
        return _contains(sorted(self.of[at] for at in hexes), cell)

    def related(self, a: str, b: str, pairs: Iterable[tuple[Hex, Hex]]) -> str:
        return _contains(sorted(f"{self.of[x]}>{self.of[y]}" for x, y in pairs), f'{a}+">"+{b}')

    def touch(self, a: str, b: str) -> str:
        return _contains(self.steps[:3], f"Math.abs({a}-{b})")

    def sides(self, test: Callable[[Hex, Hex], object]) -> Relation:
        """The steps between neighbours that pass a test."""
        return frozenset((a, b) for a, near in self._board.neighbours.items() for b in near if test(a, b))


def by_relation(
    f: Figures, units: Iterable[str], relation: Callable[[Unit], Relation]
) -> dict[Relation, list[str]]:
    """The units, sorted by the steps that the map allows them or not. Most games have one such class."""
    found: dict[str, Relation] = {}
    classes: dict[Relation, list[str]] = {}
    for name in units:
        if (like := f.likeness[name]) not in found:
            found[like] = relation(f.units[like])
        classes.setdefault(found[like], []).append(name)
    return classes


def _contains(items: Collection[object], item: str) -> str:
    return f'{quote(layout.listed(map(str, items)))}.contains(","+{item}+",")' if items else "false"


def one_of_units(f: Figures, unit: str, units: Collection[str]) -> str:
    """Whether an id, given as code, is one of these."""
    return "true" if len(units) == len(f.units) else _contains(f.sorted(list(units)), unit)


def in_list(name: str, unit: str) -> str:
    """Whether the list in a property has a unit."""
    return f'GetString("{name}").contains(","+{unit}+",")'


def of_unit(name: str, unit: str) -> str:
    """A number that a unit shows to other pieces: `At`, `Attack`, `Defence` or `Moved`."""
    return f'SumMap("{name}_"+{unit},"{MAP}")'


def pick(index: str, items: Iterable[object]) -> str:
    """The item at an index. None of them may have a space."""
    return f'{quote(" ".join(map(str, items)))}.split(" ")[{index}]'


def seat(f: Figures) -> str:
    """Vassal's name for the active side."""
    return lookup(
        "Active", {number: quote(layout.seats(f)[one]) for one, number in layout.numbers(f).items()}, '""'
    )


def may_play(f: Figures) -> str:
    """Whether the player at this computer plays the active side."""
    return f'(GetString("PlayerSide").equals({seat(f)})||{is_text("PlayerSide", SOLO)})'
