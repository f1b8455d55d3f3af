"""Where things stand on one scenario's table: a panel on the left, and then the map."""

from __future__ import annotations

from pathlib import Path

from vkit.core.rulesets import Setup
from vkit.core.words import fold
from vkit.games.hex_and_counter.art.layout import Layout
from vkit.games.hex_and_counter.module.common import Cells
from vkit.games.hex_and_counter.module.layout import ELIMINATED, EXITED
from vkit.games.hex_and_counter.rules.figures import Figures, Unit
from vkit.games.hex_and_counter.rules.state import State
from vkit.scene import Box
from vkit.table.parts import Point

WIDTH, MARGIN = 400, 14
STATUS, ADVICE, BUTTONS, TRACKS = 92, 182, 262, 322
"""How far down the panel these are."""
TURN, TURNS_ACROSS, PHASE, PILE, SLOT, SLOTS_ACROSS, CAPTION = 37, 10, 24, 96, 62, 6, 28


class Scenario:
    """The panel is measured as beside drawn hexes. `scaled` gives the point beside the author's own map."""

    def __init__(self, setup: Setup[Figures], folder: Path | None) -> None:
        self.f = f = setup.figures
        f.check_for_module()
        self.folder = folder
        names = [fold(name) for name in setup.rules.data.get("scenarios", ())]
        chosen = fold(setup.options.get("scenario", ""))
        self.number = names.index(chosen) + 1 if chosen else 0
        self.panel, self.map = (f"{name} {self.number}" if self.number else name for name in ("Panel", "Map"))
        """The names of its two boards."""
        self.grid, self.cells = Layout(f, folder, pictured=True), Cells(f)
        self.scale = self.grid.scale
        self.phases_top = TRACKS + -(-f.turns // TURNS_ACROSS) * TURN + 8
        top = self.phases_top + len(f.phases) * PHASE + 12
        fates = [ELIMINATED, *[EXITED] * ("exit" in f.actions)]
        width = (WIDTH - MARGIN) // len(fates)
        self.boxes = {
            fate: Box(MARGIN + n * width, top, width - MARGIN, PILE) for n, fate in enumerate(fates)
        }
        self.captions: dict[int, Unit] = {}
        """By its height, the first unit under each heading of the arrivals."""
        self._slots: dict[str, Point] = {}
        self.height = self._line_up(top + PILE) + MARGIN

    def _line_up(self, y: int) -> int:
        waves: dict[object, list[Unit]] = {}
        for unit in sorted((one for one in self.f.units.values() if one.entry), key=lambda one: one.turn):
            waves.setdefault((unit.turn, unit.side, unit.entry), []).append(unit)
        for units in waves.values():
            y += CAPTION
            self.captions[y - 6] = units[0]
            for index, unit in enumerate(units):
                row, column = divmod(index, SLOTS_ACROSS)
                self._slots[unit.id] = MARGIN + column * SLOT + SLOT // 2, y + row * SLOT + SLOT // 2
            y += -(-len(units) // SLOTS_ACROSS) * SLOT
        return y

    def size(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def scaled(self, x: float, y: float) -> Point:
        return round(x * self.scale), round(y * self.scale)

    def hex(self, at: str) -> Point:
        x, y = self.grid.centre(at)
        return self.size(WIDTH) + x, y

    def pile(self, fate: str, side: str) -> Point:
        box = self.boxes[fate]
        return self.scaled(box.x + box.width * (1 + 2 * list(self.f.sides).index(side)) / 4, box.y + 58)

    def point(self, state: State, unit: Unit) -> Point:
        """Where a unit stands. One that takes no part lies at the foot of the panel."""
        if unit.id in state.units:
            return self.hex(state.units[unit.id])
        fate = ELIMINATED if unit.id in state.eliminated else EXITED if unit.id in state.exited else ""
        if fate in self.boxes:
            return self.pile(fate, unit.side)
        return self.scaled(*self._slots.get(unit.id, (MARGIN + SLOT // 2, self.height + SLOT // 2)))

    def points(self) -> str:
        """The value of the property `Points`."""
        piles = [(fate, self.pile(fate, side)) for fate in self.boxes for side in self.f.sides]
        return " ".join(
            f"{at} {x} {y}" for at, (x, y) in (*((at, self.hex(at)) for at in self.f.terrain), *piles)
        )
