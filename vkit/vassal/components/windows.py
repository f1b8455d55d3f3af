"""Palettes, charts and the other windows of a module."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    FILE,
    IN_MODULE,
    SIDES,
    Button,
    GatedButton,
    description_field,
    icon_field,
    name_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.components.maps import WidgetMap
from vkit.vassal.kinds import (
    BOOLEAN,
    EXPRESSION,
    FILTER,
    IMAGE,
    INTEGER,
    LISTENS_HOTKEY,
    NUMBER,
    TEXTS,
    choice,
)
from vkit.vassal.values import Key

_IN_WINDOW = "Palette ChartWindow Container"
_IN_CHARTS = "ChartWindow Container"


def _scale_field() -> Any:
    return xml(NUMBER, "scale", 1.0, "The scale of the pieces in it.")


@component(".module.PieceWindow", IN_MODULE)
class Palette(Button):
    """An endless supply of pieces. It holds one container."""

    name: str = name_field()
    description: str = description_field()
    text: str = text_field(default="Pieces")
    hidden: bool = xml(BOOLEAN, "hidden", False, "Players cannot open it.")
    scale: float = _scale_field()
    docked_width: int = xml(INTEGER, "defaultWidth", 0, "Its width in the main window; 0 to fit.")


@component(".module.ChartWindow", "Module")
class ChartWindow(Button):
    """A window of charts. It holds one chart or container."""

    name: str = name_field(default="Charts", absent="Chart Window Menu")
    description: str = description_field()
    text: str = text_field(default="Charts", absent="Chart Window Menu")
    tooltip: str = tooltip_field(absent="Chart Window Menu")


@component(inside=_IN_WINDOW)
class Container(Component):
    """Arranges pieces, charts or other containers."""

    name: str = name_field("entryName")


@component(".widget.TabWidget")
class Tabs(Container):
    """Shows each child on a tab."""

    description: str = description_field()


@component(".widget.PanelWidget")
class Panel(Container):
    """Shows its children side by side."""

    description: str = description_field()
    vertical: bool = xml(BOOLEAN, "vert", False, "Lay them out downwards.")
    fixed: bool = xml(BOOLEAN, "fixed", False, "Lay them out in a table of equal cells.")
    columns: int = xml(INTEGER, "nColumns", 3, "That table's columns.")
    scale: float = _scale_field()


@component(".widget.BoxWidget")
class DropDown(Container):
    """Shows the child chosen in a drop-down list."""

    width: int = xml(INTEGER, "width", 0, "Its width; 0 to fit.")
    height: int = xml(INTEGER, "height", 0, "Its height; 0 to fit.")


@component(".widget.ListWidget")
class ScrollList(Container):
    """Shows the child chosen in a scrolling list."""

    description: str = description_field()
    scale: float = _scale_field()
    width: int = xml(INTEGER, "width", 0, "Its width; 0 to fit.")
    height: int = xml(INTEGER, "height", 0, "Its height; 0 to fit.")
    divider: int = xml(INTEGER, "divider", -1, "Where the list begins; -1 to fit.", absent=0)


@component(".widget.Chart", _IN_CHARTS)
class Chart(Component):
    """A picture in a chart window."""

    name: str = name_field("chartName")
    description: str = description_field()
    image: str = xml(IMAGE, "fileName", "", "The picture.")


@component(".widget.HtmlChart", _IN_CHARTS)
class HtmlChart(Component):
    """A page in a chart window."""

    name: str = name_field("chartName")
    description: str = description_field()
    file: str = xml(FILE, "fileName", "", "The HTML file in the module.")


@component(".widget.MapWidget", _IN_CHARTS)
class MapWidget(Component):
    """Holds a map in a chart window."""

    name: str = name_field("entryName")
    description: str = description_field()

    def _usual_children(self) -> list[Component]:
        return [WidgetMap()]


@component(".module.NotesWindow", "Module")
class NotesWindow(Button):
    """Public, private and delayed notes."""

    text: str = text_field("buttonText", "Notes")
    tooltip: str = tooltip_field("Notes")
    icon: str = icon_field("/images/notes.gif")
    description: str = description_field()


@component(".module.Inventory", IN_MODULE)
class Inventory(GatedButton):
    """A window that lists the pieces in play."""

    name: str = name_field(default="Inventory")
    text: str = text_field(default="Inventory")
    tooltip: str = tooltip_field("Show inventory of all pieces")
    icon: str = icon_field("/images/inventory.gif")
    condition: str = xml(FILTER, "include", "", "The pieces that it lists.")
    group_by: Sequence[str] = xml(TEXTS, "groupBy", (), "The properties by which they are put in folders.")
    folder_format: str = xml(EXPRESSION, "nonLeafFormat", "$PropertyValue$", "A folder's label.")
    folders_only: bool = xml(BOOLEAN, "foldersOnly", False, "List no single pieces.")
    piece_format: str = xml(EXPRESSION, "leafFormat", "$PieceName$", "A piece's label.")
    sort: bool = xml(BOOLEAN, "sortPieces", True, "Sort the pieces.")
    sort_format: str = xml(EXPRESSION, "sortFormat", "$PieceName$", "The text by which they are sorted.")
    sorting: Literal["alpha", "length", "numeric"] = xml(
        choice("alpha", "length", "numeric"), "sorting", "alpha", "How that text is compared."
    )
    center_on_piece: bool = xml(BOOLEAN, "centerOnPiece", True, "Choosing a piece centres its map on it.")
    forward_keys: bool = xml(BOOLEAN, "forwardKeystroke", True, "Key strokes go to the chosen piece.")
    show_menu: bool = xml(BOOLEAN, "showMenu", True, "A right click shows the piece's menu.")
    draw_pieces: bool = xml(BOOLEAN, "drawPieces", True, "Draw the pieces.")
    zoom_buttons: bool = xml(BOOLEAN, "zoomOn", False, "Offer three scales.")
    zoom: float = xml(NUMBER, "pieceZoom", 0.25, "The scale of the pieces.")
    zoom_closer: float = xml(NUMBER, "pieceZoom2", 0.33, "The second scale.")
    zoom_closest: float = xml(NUMBER, "pieceZoom3", 0.4, "The third scale.")
    sides: Sequence[str] = xml(SIDES, "sides", (), "The sides that may open it; all if empty.")
    when_open: Literal["hide", "refresh"] = xml(
        choice(hide="functionHide", refresh="functionRefresh"),
        "launchFunction",
        "hide",
        "What the button does while it is open.",
    )
    refresh_hotkey: Key | None = xml(LISTENS_HOTKEY, "refreshHotkey", None, "The key that refreshes it.")
