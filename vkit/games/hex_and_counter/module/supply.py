"""Tracing supply at the table, as `Supply.cut_off` does.

The map is a text, with a few letters for each cell, and a regular expression spreads a letter to the
neighbouring cells. A cell's first letter is its state, its second says whether it is a source, and each
further one says from which directions some kind of step may come.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from vkit.games.hex_and_counter.mechanics.supply import Supply
from vkit.games.hex_and_counter.mechanics.zones import Zones
from vkit.games.hex_and_counter.module.common import Cells, Relation, by_relation, in_list, of_unit
from vkit.games.hex_and_counter.module.layout import NOBODY
from vkit.games.hex_and_counter.rules.figures import Figures, Hex
from vkit.table.script import Script, total
from vkit.vassal.values import Key, quote

OPEN, CLOSED, FRIEND, ENEMY, SOURCE = "oxfes"
REACHED, REACHED_CLOSED, CLOSED_SOURCE = "RZX"
_TRACE = 'GetString("Trace")'
_WAVES = 8  # in one change of the property, since every change is logged
_NO_WAY = 0xC0  # the letter for no direction; each direction adds a bit


def tracing(s: Script, f: Figures, cells: Cells) -> list[Key]:
    """Set `Unsupplied`, in a game in which that matters."""
    steps: list[Key] = []
    names = (f"waves{n}" for n in count(1))
    for one in f.every(Supply):
        for side in f.sides if (one.attack_times, one.defence_times, one.move_times) != (1, 1, 1) else ():
            needy = [name for name in f.sorted(one.needy) if f.units[name].side == side]
            classes = by_relation(
                f, needy, lambda unit: cells.sides(lambda a, b: f.allows(unit, b, a, "supply"))
            )
            for outwards, units in classes.items():
                steps += _Trace(f, cells, one, side, outwards).steps(s, units, names)
    return [s.update("Unsupplied", quote(NOBODY)), *steps, s.set("Trace", '""')] if steps else []


class _Trace:
    """One trace, for the units of a side that the map treats alike."""

    def __init__(self, f: Figures, cells: Cells, supply: Supply, side: str, outwards: Relation) -> None:
        self.f, self.cells, self.supply, self.side, self.outwards = f, cells, supply, side, outwards
        zones = f.find(Zones)
        self.enemies = [name for name, unit in f.units.items() if unit.side != side]
        exerting = [
            name for name in self.enemies if zones and "supply" in zones.block and name not in zones.without
        ]
        self.zones = by_relation(
            f, exerting, lambda unit: cells.sides(lambda a, b: f.allows(unit, a, b, "zone"))
        )
        self.friends_cancel = bool(zones and zones.friends_cancel)
        self.roads = cells.sides(lambda a, b: f.board.between(a, b) & supply.along)
        self.anywhere = cells.sides(lambda a, b: True)
        self.columns = [
            one for one in dict.fromkeys([outwards, self.roads, *self.zones]) if one and one != self.anywhere
        ]
        self.width = 2 + len(self.columns)

    def steps(self, s: Script, units: list[str], names: Iterator[str]) -> Iterator[Key]:
        def flood(wave: str) -> Key:
            spreading = f"!{_TRACE}.equals({_TRACE}{wave})"
            return s.search(next(names), spreading, s.set("Trace", _TRACE + wave * _WAVES))

        yield s.set("Trace", self._start())
        if self.roads:
            yield flood(self._spread(REACHED + CLOSED_SOURCE, OPEN, REACHED, self.roads))
        wave = self._spread(REACHED, CLOSED, REACHED_CLOSED, self.outwards)
        wave += self._spread(REACHED, OPEN, REACHED, self.outwards)
        if (length := self.supply.length) is None or length >= len(self.f.terrain):
            yield flood(wave)
        else:
            rounds, rest = divmod(length, _WAVES)
            if rounds:
                yield s.repeat(next(names), 0, rounds, s.set("Trace", _TRACE + wave * _WAVES))
            if rest:
                yield s.set("Trace", _TRACE + wave * rest)
        yield s.update("Unsupplied", total(['GetString("Unsupplied")', *map(self._if_cut_off, units)]))

    def _if_cut_off(self, name: str) -> str:
        at, supplied = of_unit("At", quote(name)), quote(REACHED + REACHED_CLOSED + CLOSED_SOURCE)
        letter = f"{_TRACE}.substring({at}*{self.width}).substring(0,1)"
        known = in_list("Unsupplied", quote(name))
        return f'({at}==0||{supplied}.contains({letter})||{known}?"":{quote(name + ",")})'

    def _start(self) -> str:
        """The map with what is closed, and its sources."""
        f, supply = self.f, self.supply
        code = quote(self.cells.line(self._cell, "#" * self.width))
        if self.friends_cancel and self.zones:
            code += self._put([name for name, unit in f.units.items() if unit.side == self.side], FRIEND)
        for reach, units in self.zones.items():
            code += self._put(units, ENEMY) + self._spread(ENEMY, OPEN, CLOSED, reach) + _swap(ENEMY, CLOSED)
        exerting = {name for units in self.zones.values() for name in units}
        code += self._put([name for name in self.enemies if name not in exerting], CLOSED) + _swap(
            FRIEND, OPEN
        )
        code += self._put(list(f.sorted(supply.depots)), SOURCE, offset=1) + _swap(
            OPEN + SOURCE, REACHED + SOURCE
        )
        return code + _swap(
            CLOSED + SOURCE, (REACHED_CLOSED if supply.capturable else CLOSED_SOURCE) + SOURCE
        )

    def _cell(self, at: Hex) -> str:
        of, steps = self.cells.of, self.cells.steps
        ways = (
            sum(
                1 << steps.index(of[at] - of[near])
                for near in self.f.board.neighbours[at]
                if (near, at) in relation
            )
            for relation in self.columns
        )
        return (
            OPEN
            + (SOURCE if at in self.supply.sources else "-")
            + "".join(chr(_NO_WAY + way) for way in ways)
        )

    def _put(self, units: list[str], letter: str, offset: int = 0) -> str:
        """Write a letter in each unit's cell."""
        places = (f"({of_unit('At', quote(name))}*{self.width}+{offset})" for name in units)
        return "".join(f'.replaceFirst("(?<=^.{{"+{place}+"}}).","{letter}")' for place in places)

    def _spread(self, sources: str, old: str, new: str, relation: Relation) -> str:
        """Change a letter in each cell to which the relation leads from one of the source letters."""
        of, ways = self.cells.of, []
        for step in self.cells.steps:
            apart = abs(step) * self.width
            way = f"(?<=[{sources}].{{{apart}}})" if step > 0 else f"(?=.{{{apart - 1}}}[{sources}])"
            if relation == self.anywhere:
                ways.append(way)
            elif ends := {b for a, b in relation if of[b] - of[a] == step}:
                column = 2 + self.columns.index(relation)
                letters = "".join(sorted({self._cell(at)[column] for at in ends}))
                ways.append(f"{way}(?=.{{{column - 1}}}[{letters}])")
        return f'.replaceAll("{old}(?:{"|".join(ways)})","{new}")' if ways else ""


def _swap(old: str, new: str) -> str:
    return f'.replace("{old}","{new}")'
