"""Map windows, and the parts that every map has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal import codec
from vkit.vassal.components.base import TEXT_INSIDE, Component, component, xml
from vkit.vassal.components.common import (
    ALWAYS_NEVER_OR_PREFERENCE,
    BLACK,
    IN_MAP,
    IN_MODULE,
    RED,
    SIDES,
    WHITE,
    Folder,
    GatedButton,
    description_field,
    hotkey_field,
    icon_field,
    name_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.components.map_tools import Flare, ImageSaver, Zoom
from vkit.vassal.components.properties import GlobalProperties
from vkit.vassal.components.viewer import MouseOverViewer
from vkit.vassal.kinds import (
    BOOLEAN,
    COLOR,
    EXPRESSION,
    FILTER,
    IMAGE,
    INTEGER,
    KEY,
    LISTENS_HOTKEY,
    MAP,
    NUMBER,
    SENDS,
    TEXT,
    TEXTS,
    choice,
)
from vkit.vassal.values import Color, Key

_MOVES = "$pieceName$ moves $previousLocation$ &rarr; $location$ *"


@component(".module.Map", IN_MODULE)
class Map(Component):
    """A window with boards. The module's first map is docked in the main window."""

    name: str = name_field("mapName", "Main Map", absent="")
    description: str = description_field()
    background: Color | None = xml(COLOR, "backgroundcolor", WHITE, "The colour around the boards.")
    padding_x: int = xml(INTEGER, "edgeWidth", 0, "Space left and right of the boards.")
    padding_y: int = xml(INTEGER, "edgeHeight", 0, "Space above and below the boards.")
    multiple_boards: bool = xml(
        BOOLEAN, "allowMultiple", False, "Whether several boards can lie side by side."
    )
    selection_color: Color | None = xml(COLOR, "color", BLACK, "The border of a selected piece.")
    selection_thickness: int = xml(INTEGER, "thickness", 3, "That border's width.")
    has_button: bool = xml(BOOLEAN, "launch", False, "Open it from a toolbar button, in a window of its own.")
    text: str = text_field("buttonName", "Map")
    tooltip: str = tooltip_field()
    icon: str = icon_field("/images/map.gif")
    hotkey: Key | None = hotkey_field()
    show_hotkey: Key | None = xml(LISTENS_HOTKEY, "showKey", None, "The key that shows the window.")
    hide_hotkey: Key | None = xml(LISTENS_HOTKEY, "hideKey", None, "The key that hides the window.")
    move_key: Key | None = xml(
        SENDS, "moveKey", None, "The command sent to each piece that ends a move here."
    )
    report_changed_only: bool = xml(
        BOOLEAN, "onlyReportChangedLocation", False, "Report a move only if the location's name changed."
    )
    move_within_report: str = xml(
        EXPRESSION, "moveWithinFormat", _MOVES, "The report of a move within the map."
    )
    move_to_report: str = xml(EXPRESSION, "moveToFormat", _MOVES, "The report of a move from another map.")
    create_report: str = xml(
        EXPRESSION, "createFormat", "$pieceName$ created in $location$ *", "The report of a new piece."
    )
    change_report: str = xml(EXPRESSION, "changeFormat", "$message$", "The report of a change to a piece.")
    mark_moved: Literal["always", "never", "preference"] = xml(
        ALWAYS_NEVER_OR_PREFERENCE,
        "markMoved",
        "always",
        "Mark the pieces that move, if they have the trait for it.",
    )
    unmark_text: str = xml(
        EXPRESSION, "markUnmovedText", "", "The text of the button that clears those marks."
    )
    unmark_tooltip: str = xml(
        TEXT, "markUnmovedTooltip", "Mark all pieces on this map as not moved", "That button's tooltip."
    )
    unmark_icon: str = xml(IMAGE, "markUnmovedIcon", "/images/unmoved.gif", "That button's icon.")
    unmark_hotkey: Key | None = xml(
        LISTENS_HOTKEY, "markUnmovedHotkey", None, "The key that presses that button."
    )
    unmark_report: str = xml(EXPRESSION, "markUnmovedReport", "", "What that button says in the chat.")

    def _usual_children(self) -> list[Component]:
        return [
            BoardPicker(),
            Stacking(),
            ForwardToKeyBuffer(),
            Scroller(),
            ForwardToChatter(),
            MenuDisplayer(),
            MapCenterer(),
            StackExpander(),
            PieceMover(),
            KeyBufferer(),
            ImageSaver(),
            MouseOverViewer(),
            Flare(),
            Zoom(),
            GlobalProperties(),
            SelectionHighlighters(),
            LastMoveHighlighter(),
        ]


@component(".module.PrivateMap", IN_MODULE)
class PrivateMap(Map):
    """A map that only some sides can use."""

    sides: Sequence[str] = xml(SIDES, "side", (), "The sides that own it.")
    visible: bool = xml(BOOLEAN, "visible", False, "Whether the other players can see it.")
    same_boards_as: str = xml(MAP, "useBoards", "", "A map whose boards it uses.")


@component(".module.PlayerHand", IN_MODULE)
class PlayerHand(PrivateMap):
    """A private map on which stacks lie spread out, like a hand of cards."""

    def _usual_children(self) -> list[Component]:
        usual = [HandStacking() if isinstance(c, Stacking) else c for c in super()._usual_children()]
        return [child for child in usual if not isinstance(child, StackExpander | MouseOverViewer)]


@component(".widget.WidgetMap", "MapWidget", single=True)
class WidgetMap(Map):
    """A map inside a chart window."""


@component(".module.folder.MapSubFolder", IN_MAP)
class MapFolder(Folder):
    """A folder in a map."""


@component(".module.map.BoardPicker", "Map", single=True)
class BoardPicker(Component):
    """Holds a map's boards. Players choose among several unless there is a `BoardSetup`."""

    title: str = xml(TEXT, "title", "Choose Boards", "The dialog's title.")
    prompt: str = xml(TEXT, "boardPrompt", "Select board", "The dialog's prompt.")
    add_row_text: str = xml(TEXT, "addRowText", "Add row", "Stored and never read.")
    add_column_text: str = xml(TEXT, "addColumnText", "Add column", "Stored and never read.")
    cell_width: int = xml(INTEGER, "slotWidth", 350, "The width of a board's preview.")
    cell_height: int = xml(INTEGER, "slotHeight", 125, "The height of a board's preview.")
    cell_scale: float = xml(NUMBER, "slotScale", 0.2, "The scale of a board's preview.")
    max_columns: int = xml(INTEGER, "maxColumns", 0, "The most columns of boards; 0 for any number.")


@component("setup", "BoardPicker", single=True)
class BoardSetup(Component):
    """The boards with which a new game starts."""

    command: str = xml(TEXT, TEXT_INSIDE, "", "The command that lays them out. `BoardSetup.of` makes it.")

    @classmethod
    def of(cls, map_name: str, *rows: Sequence[str]) -> BoardSetup:
        """The set-up with these rows of boards, by name."""
        tokens = [f"{map_name}BoardPicker"]
        for y, row in enumerate(rows):
            for x, board in enumerate(row):
                tokens += [codec.escape(board, "/"), str(x), str(y)]
        return cls(command=codec.encode(tokens, "\t"))


@component(".module.map.StackMetrics", "Map", single=True)
class Stacking(Component):
    """How a map's stacks are drawn."""

    disabled: bool = xml(BOOLEAN, "disabled", False, "Pieces never stack.")
    expanded_x: int = xml(INTEGER, "exSepX", 6, "Pixels across between the pieces of an open stack.")
    expanded_y: int = xml(INTEGER, "exSepY", 18, "Pixels up between the pieces of an open stack.")
    collapsed_x: int = xml(INTEGER, "unexSepX", 2, "Pixels across between the pieces of a closed stack.")
    collapsed_y: int = xml(INTEGER, "unexSepY", 4, "Pixels up between the pieces of a closed stack.")
    color: Color | None = xml(
        COLOR, "color", None, "Draw the lower pieces of a closed stack blank, in this colour."
    )
    top_key: Key | None = xml(KEY, "top", Key(38), "The key that moves a piece to the top of its stack.")
    bottom_key: Key | None = xml(KEY, "bottom", Key(40), "The key that moves it to the bottom.")
    up_key: Key | None = xml(KEY, "up", Key(39), "The key that moves it up.")
    down_key: Key | None = xml(KEY, "down", Key(37), "The key that moves it down.")


@component(".module.map.HandMetrics", "Map", single=True)
class HandStacking(Stacking):
    """How the cards of a hand are spread."""

    expanded_x: int = xml(INTEGER, "exSepX", 12, "Pixels across between the cards.")
    expanded_y: int = xml(INTEGER, "exSepY", 0, "Pixels up between the cards.")
    collapsed_x: int = xml(INTEGER, "unexSepX", 12, "The same across, for a closed stack.")
    collapsed_y: int = xml(INTEGER, "unexSepY", 0, "The same up, for a closed stack.")


@component(".module.map.ForwardToKeyBuffer", "Map", single=True)
class ForwardToKeyBuffer(Component):
    """Sends key strokes to the selected pieces."""


@component(".module.map.ForwardToChatter", "Map", single=True)
class ForwardToChatter(Component):
    """Sends other typing to the chat."""


@component(".module.map.Scroller", "Map", single=True)
class Scroller(Component):
    """Scrolls the map with the arrow keys."""


@component(".module.map.MenuDisplayer", "Map", single=True)
class MenuDisplayer(Component):
    """Shows a piece's menu on a right click."""


@component(".module.map.MapCenterer", "Map", single=True)
class MapCenterer(Component):
    """Centres the map on a right click."""


@component(".module.map.StackExpander", "Map", single=True)
class StackExpander(Component):
    """Opens a stack on a double click."""


@component(".module.map.PieceMover", "Map", single=True)
class PieceMover(Component):
    """Lets players drag pieces."""


@component(".module.map.KeyBufferer", "Map", single=True)
class KeyBufferer(Component):
    """Lets players select pieces."""


@component(".module.map.SelectionHighlighters", "Map", single=True)
class SelectionHighlighters(Component):
    """Holds further ways to mark selected pieces."""


@component(".module.map.SelectionHighlighter", "SelectionHighlighters")
class SelectionHighlighter(Component):
    """A mark on the selected pieces that meet a condition."""

    name: str = name_field()
    condition: str = xml(FILTER, "match", "", "The pieces that it marks.")
    color: Color | None = xml(COLOR, "color", RED, "The border's colour.")
    thickness: int = xml(INTEGER, "thickness", 3, "The border's width.")
    use_image: bool = xml(BOOLEAN, "useImage", False, "Draw an image instead of a border.")
    image: str = xml(IMAGE, "image", "", "That image.")
    x: int = xml(INTEGER, "xoffset", 0, "Pixels by which the image is moved right.")
    y: int = xml(INTEGER, "yoffset", 0, "Pixels by which the image is moved down.")


@component(".module.map.HighlightLastMoved", "Map", single=True)
class LastMoveHighlighter(Component):
    """Marks the piece that moved last."""

    enabled: bool = xml(BOOLEAN, "enabled", True, "Whether it is on.")
    color: Color | None = xml(COLOR, "color", RED, "The border's colour.")
    thickness: int = xml(INTEGER, "thickness", 2, "The border's width.")


@component(".module.map.LayeredPieceCollection", "Map", single=True)
class PieceLayers(Component):
    """Draws pieces in layers. Pieces in different layers never stack."""

    description: str = description_field()
    property: str = xml(TEXT, "property", "Layer", "The piece's property that names its layer.")
    layers: Sequence[str] = xml(
        TEXTS, "layerOrder", (), "The layers, lowest first. Other pieces are drawn above them all."
    )


@component(".module.map.LayerControl", "PieceLayers")
class LayerControl(GatedButton):
    """A button that shows, hides or reorders layers."""

    text: str = text_field(default="Reset layers")
    tooltip: str = tooltip_field("Reset layers")
    description: str = description_field()
    action: Literal["rotate-up", "rotate-down", "show", "hide", "toggle", "reset"] = xml(
        choice(
            rotate_up="Rotate Layer Order Up",
            rotate_down="Rotate Layer Order Down",
            show="Make Layer Active",
            hide="Make Layer Inactive",
            toggle="Switch Layer between Active and Inactive",
            reset="Reset All Layers",
        ),
        "command",
        "reset",
        "What it does.",
    )
    skip_empty: bool = xml(BOOLEAN, "skip", True, "Skip layers with no pieces when rotating.")
    layers: Sequence[str] = xml(TEXTS, "layers", (), "The layers that it affects, by name or number.")
