"""The blank sheet."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from vkit.core import svg
from vkit.core.pictures import Box, Picture
from vkit.games.rolling_ranch.art import layout as sizes
from vkit.games.rolling_ranch.art.layout import BOX, HEX_HEIGHT, HEX_WIDTH, TABLE_COLUMNS, TABLE_ROW, Layout
from vkit.games.rolling_ranch.art.pieces import building_icon
from vkit.games.rolling_ranch.art.style import ACCENT, CARD, FAINT, INK, PALETTE, PAPER, RULE, icon
from vkit.games.rolling_ranch.rules.figures import (
    ANIMALS,
    BARNS,
    RESOURCES,
    WAREHOUSE_USES,
    WAREHOUSES,
    Figures,
)
from vkit.games.rolling_ranch.rules.sheet import Sheet

BONUSES = {
    "wood": "2 wood",
    "chicken": "a chicken",
    "nail": "1 nail",
    "animal": "any animal",
    "warehouse1": "A die's animal, in any space",
    "warehouse2": "Any animal, on a die's number",
}


def sheet(figures: Figures, sheet: Sheet) -> Picture:
    """A sheet before play. `Layout` says where its parts are."""
    layout = Layout(figures, sheet)
    parts = [
        svg.rect(1, 1, layout.width - 2, layout.height - 2, PAPER, rx=14, stroke=PALETTE["fence"], line=2),
        _panel(layout.header),
        *_pasture(layout, sheet),
        *(part for name in layout.cards for part in _building(layout, figures, name)),
        *_score_table(layout, figures),
        *_score_fields(layout, figures),
    ]
    return Picture(layout.width, layout.height, "".join(parts))


def _panel(box: Box, title: str = "") -> str:
    heading = svg.text(box.x + 12, box.y + 21, title, 14, ACCENT, anchor="start", bold=True)
    return svg.rect(*box, CARD, rx=9, stroke=RULE, line=1.5) + heading


def _pasture(layout: Layout, sheet: Sheet) -> Iterator[str]:
    tints = {pen: PALETTE["pens"][n % len(PALETTE["pens"])] for n, pen in enumerate(sheet.pens)}
    fences: list[tuple[svg.Point, ...]] = []
    for space in sheet.spaces:
        x, y = layout.space(space.row, space.column)
        corners = svg.hexagon(x, y, HEX_WIDTH, HEX_HEIGHT)
        for edge, near in zip(pairwise([*corners, corners[0]]), sheet.board.steps[space.index], strict=True):
            if near is None or (near > space.index and sheet.board.between(space.index, near)):
                fences.append(tuple(sorted(edge)))
        yield svg.polygon(corners, tints[space.pen], stroke=CARD, line=2)
        yield svg.text(x - 4, y - 15, space.pen, 14, FAINT, anchor="end")
        yield svg.text(x - 3, y - 15, space.number, 21, INK, anchor="start", bold=True, fit=28)
    yield svg.lines(fences, PALETTE["fence"], 6)
    yield svg.lines(fences, PALETTE["rail"], 2)
    for post in dict.fromkeys(corner for edge in fences for corner in edge):
        yield svg.circle(*post, 4.5, PALETTE["rail"], stroke=PALETTE["fence"], line=2.5)


def _building(layout: Layout, figures: Figures, name: str) -> Iterator[str]:
    card = layout.cards[name]
    yield _panel(card)
    yield building_icon(name, *layout.building(name), min(card.height - 10, 50))
    title = f"{name[:-1].capitalize()} {name[-1]}"
    yield svg.text(
        card.x + 66, card.y + (23 if name in BARNS else 29), title, 15, INK, anchor="start", bold=True
    )
    for resource in RESOURCES:
        for index in range(getattr(figures.costs[name], resource)):
            x, y = layout.box(name, resource, index)
            yield _box(x, y, 4) + icon(resource, x, y, 20)
    if name in BARNS:
        yield svg.text(card.x + 66, card.y + 39, "on doubles, one of:", 11.5, FAINT, anchor="start")
        width, height = sizes.BONUS_WIDTH, sizes.BONUS_HEIGHT
        for bonus in BARNS[name]:
            x, y = layout.bonus(name, bonus)
            yield svg.rect(x - width / 2, y - height / 2, width, height, PAPER, rx=height / 2, stroke=RULE)
            yield icon(bonus, x - 46, y, 21)
            yield svg.text(x - 30, y + 5, BONUSES[bonus], 14, INK, anchor="start")
    elif name in WAREHOUSES:
        yield svg.text(card.x + 66, card.y + 67, BONUSES[name], 14, INK, anchor="start")
        yield from (_box(*layout.use(name, index), BOX / 2) for index in range(WAREHOUSE_USES))


def _box(x: int, y: int, rounding: float) -> str:
    return svg.rect(x - BOX / 2, y - BOX / 2, BOX, BOX, PAPER, rx=rounding, stroke=FAINT, line=1.5)


def _score_table(layout: Layout, figures: Figures) -> Iterator[str]:
    box = layout.table
    yield _panel(box, "A full pen of one kind")
    others = "Mixed" if figures.unfinished_pens == "table" else "Mixed or unfinished"
    yield svg.text(box.x + box.width - 12, box.y + 21, f"{others}: 1 an animal", 13, FAINT, anchor="end")
    step = (box.width - 84) / min(layout.largest_pen, TABLE_COLUMNS)
    for count in range(layout.largest_pen):
        band, column = divmod(count, TABLE_COLUMNS)
        x, top = box.x + 74 + (column + 0.5) * step, box.y + 24 + band * 4 * TABLE_ROW
        if column == 0:
            yield svg.text(box.x + 12, top + 20, "animals", 13, FAINT, anchor="start")
        yield svg.text(x, top + 20, count + 1, 14, FAINT)
        for row, animal in enumerate(ANIMALS, 1):
            y = top + row * TABLE_ROW
            if column == 0:
                yield svg.rect(box.x + 8, y + 1, box.width - 16, TABLE_ROW - 2, PAPER, rx=5)
                yield icon(animal, box.x + 36, y + TABLE_ROW / 2, 26)
            for points in figures.score[animal][count : count + 1]:
                yield svg.text(x, y + 20, points, 17, INK, bold=True, fit=step - 4)


def _score_fields(layout: Layout, figures: Figures) -> Iterator[str]:
    yield _panel(layout.scores, "Score")
    hints = {
        "pens": ("by the", "table"),
        "warehouses": ("pen's size,", "+1 a use left"),
        "greenhouses": ("1, 2 or 3:", ", ".join(map(str, figures.greenhouses))),
        "mission": ("each goal", "that is met"),
    }
    width, height = sizes.SCORE_WIDTH, sizes.SCORE_HEIGHT
    for category in sizes.SCORES:
        x, y = layout.score(category)
        edge = INK if category == "total" else RULE
        yield svg.text(x, y - 29, category.capitalize(), 11, INK, fit=width + 8)
        yield svg.rect(x - width / 2, y - height / 2, width, height, PAPER, rx=6, stroke=edge, line=2)
        for row, hint in enumerate(hints.get(category, ())):
            yield svg.text(x, y + 38 + row * 14, hint, 11, FAINT, fit=width + 6)
