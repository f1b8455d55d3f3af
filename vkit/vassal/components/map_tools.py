"""What a map's toolbar can have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import attrs

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    BLACK,
    IN_MAP,
    RED,
    WHITE,
    Button,
    GatedButton,
    description_field,
    hotkey_field,
    icon_field,
    name_field,
    report_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.fields import Role
from vkit.vassal.kinds import (
    BOARD,
    BOOLEAN,
    COLOR,
    EXPRESSION,
    FILTER,
    IMAGE,
    INTEGER,
    LISTENS_HOTKEY,
    NUMBER,
    TEXT,
    choice,
    list_of,
)
from vkit.vassal.traits.movement import DESTINATION, Destination
from vkit.vassal.values import Color, Key

_NUMBERS = list_of(NUMBER)


def _some(scales: Sequence[float]) -> tuple[float, ...]:
    if not scales:
        raise ValueError("there must be one scale at least")
    return tuple(scales)


_SCALES = attrs.evolve(
    _NUMBERS,
    decode=lambda text: _some(_NUMBERS.decode(text)),
    encode=lambda scales: _NUMBERS.encode(_some(scales)),
)


@component(".module.map.Zoomer", "Map", single=True)
class Zoom(Component):
    """Buttons that zoom the map."""

    levels: Sequence[float] = xml(
        _SCALES,
        "zoomLevels",
        (0.2, 0.25, 0.333, 0.4, 0.5, 0.555, 0.625, 0.75, 1.0, 1.25, 1.6),
        "The scales.",
    )
    start: int = xml(INTEGER, "zoomStart", 3, "The scale at the start, counted from 1 at the largest.")
    in_text: str = xml(EXPRESSION, "inButtonText", "", "The text of the button that zooms in.")
    in_tooltip: str = xml(TEXT, "inTooltip", "Zoom in", "Its tooltip.")
    in_icon: str = xml(IMAGE, "inIconName", "/images/zoomIn.gif", "Its icon.")
    in_hotkey: Key | None = xml(LISTENS_HOTKEY, "zoomInKey", None, "Its key.")
    pick_text: str = xml(EXPRESSION, "pickButtonText", "", "The text of the button that offers the scales.")
    pick_tooltip: str = xml(TEXT, "pickTooltip", "Select Zoom", "Its tooltip.")
    pick_icon: str = xml(IMAGE, "pickIconName", "/images/zoom.png", "Its icon.")
    pick_hotkey: Key | None = xml(LISTENS_HOTKEY, "zoomPickKey", None, "Its key.")
    out_text: str = xml(EXPRESSION, "outButtonText", "", "The text of the button that zooms out.")
    out_tooltip: str = xml(TEXT, "outTooltip", "Zoom out", "Its tooltip.")
    out_icon: str = xml(IMAGE, "outIconName", "/images/zoomOut.gif", "Its icon.")
    out_hotkey: Key | None = xml(LISTENS_HOTKEY, "zoomOutKey", None, "Its key.")


@component(".module.map.ImageSaver", "Map")
class ImageSaver(GatedButton):
    """A button that saves the map as a picture."""

    text: str = text_field("buttonText")
    tooltip: str = tooltip_field("Save map as PNG image")
    icon: str = icon_field("/images/camera.gif")


@component(".module.map.TextSaver", "Map")
class TextSaver(GatedButton):
    """A button that saves a list of the map's pieces."""

    text: str = text_field("buttonText", "Save text")
    tooltip: str = tooltip_field("Save map contents as plain text file")


@component(".module.map.GlobalMap", "Map")
class Overview(Button):
    """A small copy of the whole map."""

    text: str = text_field("buttonText")
    tooltip: str = tooltip_field("Show/Hide overview window")
    icon: str = icon_field("/images/overview.gif")
    hotkey: Key | None = hotkey_field(default=Key(79, 195))
    scale: float = xml(NUMBER, "scale", 0.19444444, "Its scale.")
    color: Color | None = xml(COLOR, "color", BLACK, "The frame around the part that is in view.")


@component(".module.map.HidePiecesButton", "Map")
class HidePiecesButton(Component):
    """A button that hides all the pieces for a look at the board."""

    text: str = text_field("buttonText")
    tooltip: str = tooltip_field("Hide all pieces on this map")
    hotkey: Key | None = hotkey_field()
    showing_icon: str = xml(
        IMAGE, "showingIcon", "/images/globe_unselected.gif", "Its icon while the pieces show."
    )
    hidden_icon: str = xml(
        IMAGE, "hiddenIcon", "/images/globe_selected.gif", "Its icon while they are hidden."
    )


@component(".module.map.PieceRecenterer", "Map")
class RecenterButton(GatedButton):
    """A button that moves all the pieces to the middle of the map."""

    text: str = text_field(default="Recenter")
    tooltip: str = tooltip_field("Recenter")
    icon: str = icon_field("/images/recenter.gif")


@component(".module.map.MoveCameraButton", "Map")
class MoveCameraButton(GatedButton):
    """A button that centres the view on a place or a piece."""

    text: str = text_field(default="Center On Position")
    tooltip: str = tooltip_field("Centers the view on specified position")
    icon: str = icon_field("/images/recenter.gif")
    destination: Destination = xml(DESTINATION, "moveCameraMode", "point", "What it centres on.")
    board: str = xml(
        EXPRESSION.refers(Role.BOARD), "boardName", "", "The board, for `grid-location` and `point`."
    )
    location: str = xml(EXPRESSION, "gridLocation", "", "The grid location.")
    zone: str = xml(EXPRESSION.refers(Role.ZONE), "zoneName", "", "The zone.")
    region: str = xml(EXPRESSION.refers(Role.REGION), "regionName", "", "The region.")
    x: str = xml(EXPRESSION, "xPos", "", "The point's x.")
    y: str = xml(EXPRESSION, "yPos", "", "The point's y.")
    condition: str = xml(FILTER, "propertyFilter", "", "The pieces to choose from.")
    offset_x: str = xml(EXPRESSION, "xOffset", "0", "Pixels added to x.")
    offset_y: str = xml(EXPRESSION, "yOffset", "0", "Pixels added to y.")
    zoom: str = xml(EXPRESSION, "zoom", "", "The scale to change to.")


@component(".module.map.LOS_Thread", IN_MAP)
class LineOfSight(GatedButton):
    """A thread that players draw across the map."""

    name: str = name_field("threadName", "Thread")
    text: str = text_field("label", "Thread")
    tooltip: str = tooltip_field("Show LOS thread")
    icon: str = icon_field("/images/thread.gif", "iconName")
    report: str = report_field(
        "report", "$playerId$ Checked LOS from $FromLocation$ to $AllLocationsChecked$"
    )
    stays: Literal["ctrl-click", "never", "always"] = xml(
        choice(ctrl_click="Ctrl-Click & Drag", never="Never", always="Always"),
        "persistence",
        "ctrl-click",
        "When the thread stays on the map.",
    )
    staying_icon: str = xml(IMAGE, "persistentIconName", "", "The button's icon while it stays.")
    shared: Literal["when-staying", "never", "always"] = xml(
        choice(when_staying="When Persisting", never="Never", always="Always"),
        "global",
        "always",
        "When opponents see it.",
    )
    snap_start: bool = xml(BOOLEAN, "snapStart", False, "Its start snaps to the grid.")
    snap_end: bool = xml(BOOLEAN, "snapEnd", False, "Its end snaps to the grid.")
    draw_range: bool = xml(BOOLEAN, "drawRange", False, "Show its length.")
    pixels_per_unit: int = xml(INTEGER, "scale", 0, "Pixels in a unit of range; 0 to count cells.")
    rounding: Literal["up", "down", "nearest"] = xml(
        choice(up="Up", down="Down", nearest="Nearest whole number"),
        "round",
        "nearest",
        "How a range is rounded.",
    )
    range_color: Color | None = xml(COLOR, "rangeFg", WHITE, "The colour of the range.")
    range_background: Color | None = xml(COLOR, "rangeBg", BLACK, "The colour behind the range.")
    hide_pieces: bool = xml(BOOLEAN, "hideCounters", False, "Fade the pieces while it is drawn.")
    hidden_opacity: int = xml(INTEGER, "hideOpacity", 0, "Their opacity then, in percent.")
    thickness: int = xml(INTEGER, "losThickness", 1, "The thread's width.")
    color: Color | None = xml(
        COLOR, "threadColor", None, "The thread's colour; without one, each player chooses."
    )


@component(".module.map.MapShader", IN_MAP)
class MapShader(Button):
    """Shades the map, or the areas of effect that name it."""

    name: str = name_field(default="Shading")
    text: str = text_field("buttonText", "Shade")
    tooltip: str = tooltip_field("Shade")
    on_map_toolbar: bool = xml(
        BOOLEAN, "addToMapToolbar", False, "Put the button on the map's toolbar, not the module's."
    )
    always_on: bool = xml(BOOLEAN, "alwaysOn", False, "It is always on, and has no button.")
    starts_on: bool = xml(BOOLEAN, "startsOn", False, "It is on at the start.")
    shades: Literal["all-boards", "other-boards", "listed-boards"] = xml(
        choice(
            all_boards="Yes",
            other_boards="No, exclude Boards in list",
            listed_boards="No, only shade Boards in List",
        ),
        "boards",
        "all-boards",
        "The boards that it shades.",
    )
    boards: Sequence[str] = xml(list_of(BOARD), "boardList", (), "The list of boards.")
    type: Literal["foreground", "background"] = xml(
        choice(foreground="Foreground", background="Background"),
        "type",
        "foreground",
        "Whether pieces add shade or cut it away.",
    )
    over_pieces: bool = xml(BOOLEAN, "drawOver", False, "Draw it over the pieces.")
    pattern: Literal["25%", "50%", "75%", "solid", "image"] = xml(
        choice("25%", "50%", "75%", solid="100% (Solid)", image="Custom Image"),
        "pattern",
        "25%",
        "Its pattern.",
    )
    color: Color | None = xml(COLOR, "color", BLACK, "Its colour.")
    image: str = xml(IMAGE, "image", "", "The tile, for the pattern `image`.")
    scale_image: bool = xml(BOOLEAN, "scaleImage", False, "The tile zooms with the map.")
    opacity: int = xml(INTEGER, "opacity", 100, "Its opacity, in percent.")
    border: bool = xml(BOOLEAN, "border", False, "Draw a border.")
    border_color: Color | None = xml(COLOR, "borderColor", BLACK, "The border's colour.")
    border_width: int = xml(INTEGER, "borderWidth", 1, "The border's width.")
    border_opacity: int = xml(INTEGER, "borderOpacity", 100, "The border's opacity, in percent.")


@component(".module.map.Flare", IN_MAP)
class Flare(Component):
    """A pulsing circle with which a player points at the map."""

    name: str = name_field("flareName", "Map Flare")
    description: str = description_field()
    click: Literal["alt", "ctrl", "alt-shift", "ctrl-shift", "ctrl-alt", "ctrl-alt-shift"] = xml(
        choice(
            alt="keyAlt",
            ctrl="keyCtrl",
            alt_shift="keyAltShift",
            ctrl_shift="keyCtrlShift",
            ctrl_alt="keyCtrlAlt",
            ctrl_alt_shift="keyCtrlAltShift",
        ),
        "flareKey",
        "alt",
        "The keys held while clicking.",
    )
    size: int = xml(INTEGER, "circleSize", 100, "Its diameter.")
    color: Color | None = xml(COLOR, "circleColor", RED, "Its colour.")
    scales: bool = xml(BOOLEAN, "circleScale", True, "It zooms with the map.")
    pulses: int = xml(INTEGER, "flarePulses", 6, "How often it pulses.")
    pulses_per_second: int = xml(INTEGER, "flarePulsesPerSec", 3, "How fast it pulses.")
    report: str = report_field()
