"""Boards, and the grids that name places on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    BLACK,
    name_field,
)
from vkit.vassal.fields import Kind
from vkit.vassal.kinds import (
    BOOLEAN,
    COLOR,
    EXPRESSION,
    IMAGE,
    INTEGER,
    NUMBER,
    TEXT,
    choice,
    each,
)
from vkit.vassal.traits.parts import POINT
from vkit.vassal.values import Color

OUTLINE: Kind[tuple[tuple[int, int], ...]] = Kind(
    "list of points",
    lambda text: tuple(POINT.decode(corner) for corner in text.replace(" ", "").split(";") if corner),
    lambda points: ";".join(each(POINT.encode, points)),
    lambda points: [list(point) for point in points],
    lambda data: tuple(each(POINT.from_data, data)),
)
_COUNTING = choice(numbers="N", letters="A")
_ON_BOARD = "Board ZonedGrid Zone"


@component(".module.map.boardPicker.Board", "BoardPicker")
class Board(Component):
    """A picture, or a plain rectangle, on which pieces stand."""

    name: str = name_field(default="Board", absent="")
    image: str = xml(IMAGE, "image", "", "Its picture, which also gives its size.")
    width: int = xml(INTEGER, "width", 500, "Its width, if it has no image.")
    height: int = xml(INTEGER, "height", 500, "Its height, if it has no image.")
    color: Color | None = xml(COLOR, "color", None, "Its colour, if it has no image.")
    reversible: bool = xml(BOOLEAN, "reversible", False, "Whether players may lay it upside down.")


@component()
class Grid(Component):
    """What gives the places on a board their names."""


@component()
class RegularGrid(Grid):
    """A grid of equal cells."""

    snap: bool = xml(BOOLEAN, "snapTo", True, "Pieces snap to the grid.")
    snap_to_edges: bool = xml(BOOLEAN, "edgesLegal", False, "Pieces may stand on edges.")
    snap_to_corners: bool = xml(BOOLEAN, "cornersLegal", False, "Pieces may stand on corners.")
    visible: bool = xml(BOOLEAN, "visible", False, "Draw the grid.")
    dots_visible: bool = xml(BOOLEAN, "dotsVisible", False, "Draw a dot in each centre.")
    color: Color | None = xml(COLOR, "color", BLACK, "The colour of the lines.")


@component(".module.map.boardPicker.board.HexGrid", _ON_BOARD)
class HexGrid(RegularGrid):
    """Hexes with flat tops. The second column is half a hex lower than the first."""

    x0: int = xml(INTEGER, "x0", 0, "The x of one hex's centre.")
    y0: int = xml(INTEGER, "y0", 32, "The y of that centre.")
    dx: float = xml(
        NUMBER,
        "dx",
        55.42562584220407,
        "The distance between columns. The default makes regular hexes for any `dy`.",
    )
    dy: float = xml(NUMBER, "dy", 64.0, "The distance between the hexes of a column.")
    sideways: bool = xml(BOOLEAN, "sideways", False, "Swap x and y, for hexes with pointed tops.")


@component(".module.map.boardPicker.board.SquareGrid", _ON_BOARD)
class SquareGrid(RegularGrid):
    """Rectangular cells."""

    x0: int = xml(INTEGER, "x0", 24, "The x of one cell's centre.")
    y0: int = xml(INTEGER, "y0", 24, "The y of that centre.")
    dx: float = xml(NUMBER, "dx", 48.0, "A cell's width.")
    dy: float = xml(NUMBER, "dy", 48.0, "A cell's height.")
    range: Literal["metric", "manhattan"] = xml(
        choice(metric="Metric", manhattan="Manhattan"),
        "range",
        "metric",
        "Whether a diagonal step counts one or two.",
    )


@component()
class GridNumbering(Component):
    """Names for the cells of a grid."""

    first: Literal["column", "row"] = xml(
        choice(column="H", row="V"), "first", "column", "The part of a name that comes first."
    )
    separator: str = xml(TEXT, "sep", "", "What stands between the two parts.")
    columns: Literal["numbers", "letters"] = xml(_COUNTING, "hType", "numbers", "How columns are counted.")
    column_zeros: int = xml(INTEGER, "hLeading", 1, "The most leading zeros in a column's number.")
    first_column: int = xml(INTEGER, "hOff", 1, "The number of the first column. The letter A is 0.")
    columns_descend: bool = xml(BOOLEAN, "hDescend", False, "Count columns from the right.")
    rows: Literal["numbers", "letters"] = xml(_COUNTING, "vType", "numbers", "How rows are counted.")
    row_zeros: int = xml(INTEGER, "vLeading", 1, "The most leading zeros in a row's number.")
    first_row: int = xml(INTEGER, "vOff", 1, "The number of the first row. The letter A is 0.")
    rows_descend: bool = xml(BOOLEAN, "vDescend", False, "Count rows from the bottom.")
    location_format: str = xml(EXPRESSION, "locationFormat", "$gridLocation$", "The name of a location.")
    visible: bool = xml(BOOLEAN, "visible", False, "Draw the names.")
    font_size: int = xml(INTEGER, "fontSize", 9, "The size of the names.")
    color: Color | None = xml(COLOR, "color", BLACK, "The colour of the names.")
    text_rotation: int = xml(
        INTEGER, "rotateText", 0, "Degrees by which the names are turned: 0, 90, 180 or 270."
    )
    text_x: int = xml(INTEGER, "hDrawOff", 0, "Pixels by which the names are moved right.")
    text_y: int = xml(INTEGER, "vDrawOff", 0, "Pixels by which the names are moved down.")


@component(".module.map.boardPicker.board.mapgrid.HexGridNumbering", "HexGrid", single=True)
class HexGridNumbering(GridNumbering):
    """Names for hexes."""

    stagger: bool = xml(BOOLEAN, "stagger", True, "Count the rows of every second column one higher.")


@component(".module.map.boardPicker.board.mapgrid.ObliqueHexGridNumbering", "HexGrid", single=True)
class ObliqueHexGridNumbering(HexGridNumbering):
    """Names for hexes whose rows slant: up with `stagger`, and otherwise down. It needs Vassal 3.8."""

    since = "3.8"


@component(".module.map.boardPicker.board.mapgrid.SquareGridNumbering", "SquareGrid", single=True)
class SquareGridNumbering(GridNumbering):
    """Names for rectangular cells."""


@component(".module.map.boardPicker.board.RegionGrid", _ON_BOARD)
class RegionGrid(Grid):
    """An irregular grid of named points."""

    snap: bool = xml(BOOLEAN, "snapto", True, "Pieces snap to the nearest point.")
    visible: bool = xml(BOOLEAN, "visible", False, "Draw the names.")
    font_size: int = xml(INTEGER, "fontsize", 9, "The size of the names.")


@component(".module.map.boardPicker.board.Region", "RegionGrid")
class Region(Component):
    """A named point."""

    name: str = name_field()
    x: int = xml(INTEGER, "originx", 0, "Its x on the board.")
    y: int = xml(INTEGER, "originy", 0, "Its y on the board.")


@component(".module.map.boardPicker.board.ZonedGrid", "Board")
class ZonedGrid(Grid):
    """Zones, and a grid for what lies outside them. Where zones overlap, the first counts."""

    def _usual_children(self) -> list[Component]:
        return [ZoneHighlights()]


@component(".module.map.boardPicker.board.mapgrid.Zone", "ZonedGrid")
class Zone(Component):
    """A named area, which may have a grid of its own."""

    name: str = name_field()
    outline: Sequence[tuple[int, int]] = xml(OUTLINE, "path", (), "Its corners on the board, as (x, y).")
    location_format: str = xml(
        EXPRESSION,
        "locationFormat",
        "$name$",
        "The name of a location; `$gridLocation$` is its grid's name for it.",
    )
    use_board_grid: bool = xml(BOOLEAN, "useParentGrid", False, "Use the zoned grid's own grid inside it.")
    highlighted: bool = xml(BOOLEAN, "useHighlight", False, "Whether it can be highlighted.")
    highlight_property: str = xml(
        TEXT, "highlightProperty", "", "The property whose value names its highlight."
    )


@component(".module.map.boardPicker.board.mapgrid.ZonedGridHighlighter", "ZonedGrid", single=True)
class ZoneHighlights(Component):
    """Holds the ways to highlight zones."""


@component(".module.map.boardPicker.board.mapgrid.ZoneHighlight", "ZoneHighlights")
class ZoneHighlight(Component):
    """A way to highlight a zone."""

    name: str = name_field()
    color: Color | None = xml(COLOR, "color", None, "Its colour.")
    coverage: Literal["zone", "border"] = xml(
        choice(zone="Entire Zone", border="Zone Border"), "coverage", "zone", "What it covers."
    )
    width: int = xml(INTEGER, "width", 1, "The border's width.")
    style: Literal["plain", "striped", "crosshatched", "image"] = xml(
        choice(plain="Plain", striped="Striped", crosshatched="Crosshatched", image="Tiled Image"),
        "style",
        "plain",
        "Its pattern.",
    )
    image: str = xml(IMAGE, "image", "", "The tile, for the style `image`.")
    opacity: int = xml(INTEGER, "opacity", 100, "Its opacity, in percent.")
