"""What the table shows, in the rules' terms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from vkit.games.hex_and_counter.module import layout
from vkit.games.hex_and_counter.module.layout import ABSENT, MAP
from vkit.games.hex_and_counter.notation import given
from vkit.games.hex_and_counter.rules.figures import OVER, Figures
from vkit.games.hex_and_counter.rules.state import State
from vkit.vassal.logs.commands import integer
from vkit.vassal.state import Piece, Table
from vkit.vassal.state.table import Changes


class Standing(NamedTuple):
    """A unit's hex, or else what has become of it, and the steps that it has lost while on the map."""

    at: str
    lost: int = 0

    @classmethod
    def of(cls, state: State, unit: str) -> Standing:
        return cls(given.place(state, unit), state.lost.get(unit, 0))


class Observed:
    """The units and the global properties. It lags behind the table until it is told of a step's changes."""

    def __init__(self, figures: Figures, table: Table) -> None:
        self.figures = figures
        self.properties = dict(table.properties)
        words = self.properties.get("Points", "").split()
        self._places = {(integer(x), integer(y)): at for at, x, y in zip(*[iter(words)] * 3, strict=False)}
        self.units = dict.fromkeys(figures.units, Standing(ABSENT))
        self.origins: dict[str, str] = {}
        """Where the units began that have been dragged in the table's first phase."""
        self.doubles: list[str] = []
        """Units that have had two counters, which the module cannot make."""
        self._counters: dict[str, str] = {}
        for piece in table.pieces.values():
            if (unit := self._take(piece)) and piece.stored.get("Since") == self.properties.get("Clock"):
                origin = piece.stored.get("From", "").removeprefix(layout.FROM)
                self.origins[unit] = origin if origin in figures.terrain else ABSENT

    def unit_of(self, piece: Piece) -> str | None:
        unit = piece.stored.get("Unit")
        return unit if unit in self.figures.units else None

    def standing(self, piece: Piece | None) -> Standing:
        """The maps snap every unit to a hex or a box, unless it is dropped beside them."""
        at = self._places.get((piece.x, piece.y), ABSENT) if piece and piece.map == MAP else ABSENT
        return Standing(
            at, integer(piece.stored.get("Lost", "")) if piece and at in self.figures.terrain else 0
        )

    def _take(self, piece: Piece) -> str | None:
        if unit := self.unit_of(piece):
            if self._counters.setdefault(unit, piece.id) != piece.id:
                self.doubles.append(unit)
            self.units[unit] = self.standing(piece)
        return unit

    def update(self, changes: Changes) -> list[str]:
        """Gives the units that now stand otherwise."""
        self.properties.update((change.name, change.after) for change in changes.properties)
        changed = []
        for change in changes.pieces:
            if unit := self.unit_of(change.piece):
                before = self.units[unit]
                if change.after:
                    self._take(change.after)
                else:
                    self.units[unit] = Standing(ABSENT)
                    self._counters.pop(unit, None)
                changed += [unit] * (self.units[unit] != before)
        return changed

    def number(self, name: str) -> int:
        return integer(self.properties.get(name, ""))

    def time(self) -> tuple[int, str]:
        """The turn and the phase."""
        times = layout.schedule(self.figures)
        return times[min(max(self.number("Clock"), 0), len(times) - 1)]

    def lines(self, known: State, units: dict[str, Standing]) -> Iterator[list[str]]:
        """The words of `given` lines for these units now. What no table shows comes from a known state."""
        figures, (turn, phase) = self.figures, self.time()
        same = layout.clock(known) == self.number("Clock")
        yield ["turn", str(turn), *phase.split(), *(known.winners if phase == OVER else ())]
        yield from (["begun"], ["empty"], ["arrived", *known.arrived])
        for name, (at, lost) in units.items():
            spent = ["spent", f"{known.spent[name]}/60"] if same and name in known.spent else []
            yield [name, at.lower(), "lost", str(lost), *spent]
        marks = {
            name: set(on)
            for name, on in known.marks.items()
            if figures.marks[name][1] in ("game", "phase" * same)
        }
        for name, on in self._marks(units):
            marks[name] = marks.get(name, set()) | on
        for name, (_, lasts) in figures.marks.items():
            if marks.get(name) or lasts == "game":
                yield ["mark", name, *(word.lower() for word in sorted(marks.get(name, ())))]

    def _marks(self, units: dict[str, Standing]) -> Iterator[tuple[str, set[str]]]:
        phase, roster = self.figures.phases.get(self.time()[1]), self.figures.units
        fought, lacking = (
            roster.keys() & self.properties.get(name, "").split(",") for name in ("Fought", "Unsupplied")
        )
        if phase is not None:
            yield "attacked", {name for name in fought if roster[name].side == phase.side}
            yield "defended", {name for name in fought if roster[name].side != phase.side}
            yield "unsupplied", lacking
