"""Where everything stands on a sheet, in whole pixels."""

from __future__ import annotations

from vkit.core.pictures import Box
from vkit.games.rolling_ranch.rules.figures import BARNS, BUILDINGS, GREENHOUSES, Figures
from vkit.games.rolling_ranch.rules.sheet import Sheet

HEX_WIDTH, HEX_HEIGHT, COLUMN_STEP = 88, 76, 66
BOX, BOX_STEP = 26, 30
BONUS_WIDTH, BONUS_HEIGHT = 138, 26
SCORE_WIDTH, SCORE_HEIGHT = 62, 44
SCORES = ("pens", "warehouses", "greenhouses", "mission", "total")
TABLE_COLUMNS, TABLE_ROW = 12, 28
_MARGIN, _TOP, _GAP, _ICON_ROOM = 16, 88, 6, 64


class Layout:
    """The geometry of a sheet. Its methods give centres."""

    def __init__(self, figures: Figures, sheet: Sheet) -> None:
        self._costs = figures.costs
        pasture_width = (sheet.columns - 1) * COLUMN_STEP + HEX_WIDTH
        left = _MARGIN + max(pasture_width + 12, 430) + 16
        boxes = max(cost.wood + cost.nail for cost in figures.costs.values())
        width = _ICON_ROOM + max(2 * BONUS_WIDTH + 16, boxes * BOX_STEP + 110)
        self._origin = ((left - pasture_width) // 2 + HEX_WIDTH // 2, _TOP + 8 + HEX_HEIGHT // 2)

        self.cards: dict[str, Box] = {}
        """Each building's panel."""
        y = _TOP
        for name in BUILDINGS:
            self.cards[name] = Box(left, y, width, 48 if name in GREENHOUSES else 84)
            y += self.cards[name].height + _GAP
        foot = max(y, _TOP + 22 + sheet.rows * HEX_HEIGHT + HEX_HEIGHT // 2) + 4

        self.largest_pen = max(map(len, sheet.pens.values()))
        bands = -(-self.largest_pen // TABLE_COLUMNS)
        self.table = Box(_MARGIN, foot, left - 2 * _MARGIN, 30 + bands * 4 * TABLE_ROW)
        self.scores = Box(left, foot, width, 30 + 4 * TABLE_ROW)
        self.width = left + width + _MARGIN
        self.height = foot + self.table.height + _MARGIN
        self.header = Box(_MARGIN, _MARGIN, self.width - 2 * _MARGIN, 64)
        """A strip left empty, for the player's name."""

    def space(self, row: int, column: int) -> tuple[int, int]:
        x, y = self._origin
        return x + column * COLUMN_STEP, y + row * HEX_HEIGHT + column % 2 * HEX_HEIGHT // 2

    def building(self, name: str) -> tuple[int, int]:
        card = self.cards[name]
        return card.x + _ICON_ROOM // 2, card.y + card.height // 2

    def box(self, building: str, resource: str, index: int) -> tuple[int, int]:
        """A building's wood or nail box, counted from 0. The row ends at the panel's right edge."""
        card, cost = self.cards[building], self._costs[building]
        after = cost.nail - index if resource == "nail" else cost.nail + cost.wood - index
        return card.x + card.width - after * BOX_STEP + 6, card.y + 24

    def bonus(self, barn: str, bonus: str) -> tuple[int, int]:
        card = self.cards[barn]
        after = len(BARNS[barn]) - BARNS[barn].index(bonus)
        return card.x + card.width - after * (BONUS_WIDTH + 6) + BONUS_WIDTH // 2 - 4, card.y + 62

    def use(self, warehouse: str, index: int) -> tuple[int, int]:
        """The box for a use of a warehouse's bonus, counted from 0."""
        card = self.cards[warehouse]
        return card.x + card.width - (2 - index) * BOX_STEP + 6, card.y + 62

    def score(self, category: str) -> tuple[int, int]:
        step = (self.scores.width - 12) // len(SCORES)
        return self.scores.x + 6 + SCORES.index(category) * step + step // 2, self.scores.y + 76
