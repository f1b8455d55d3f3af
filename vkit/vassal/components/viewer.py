"""The pop-up that shows what is under the mouse."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    BLACK,
    IN_MAP,
    description_field,
)
from vkit.vassal.kinds import (
    BOOLEAN,
    COLOR,
    EXPRESSION,
    FILTER,
    INTEGER,
    KEY,
    NUMBER,
    TEXT,
    TEXTS,
    choice,
)
from vkit.vassal.values import Color, Key


@component(".module.map.CounterDetailViewer", IN_MAP)
class MouseOverViewer(Component):
    """Shows the pieces under the mouse."""

    description: str = description_field()
    version: str = xml(
        TEXT, "version", "4", "The form of these settings; Vassal converts older ones.", absent=""
    )
    delay: int = xml(INTEGER, "delay", 700, "Milliseconds before it appears.")
    hotkey: Key | None = xml(KEY, "hotkey", Key(32, 130), "The key that shows it at once.")
    min_pieces: int = xml(
        INTEGER, "minDisplayPieces", 2, "The fewest pieces for which it appears: 0, 1 or 2."
    )
    always_below_zoom: float = xml(
        NUMBER, "zoomlevel", 1.0, "Below this zoom it appears for a single piece too."
    )
    centered: bool = xml(BOOLEAN, "centerAll", False, "Centre it on the mouse.")
    offset_y: int = xml(INTEGER, "verticalOffset", 0, "Pixels by which it is moved up.")
    background: Color | None = xml(COLOR, "bgColor", None, "Its background.")
    text_color: Color | None = xml(COLOR, "fgColor", BLACK, "The colour of its text.")
    border_color: Color | None = xml(COLOR, "borderColor", BLACK, "The colour of its borders.")
    border_thickness: int = xml(INTEGER, "borderThickness", 2, "The outer border's width.")
    inner_border_thickness: int = xml(INTEGER, "borderInnerThickness", 2, "The inner borders' width.")
    draw_pieces: bool = xml(BOOLEAN, "showgraph", True, "Draw the pieces.")
    draw_single_piece: bool = xml(
        BOOLEAN, "showgraphsingle", False, "Draw a piece that is alone; only for version 1."
    )
    piece_zoom: float = xml(NUMBER, "graphicsZoom", 1.0, "The scale of the pieces.")
    piece_gap: int = xml(INTEGER, "borderWidth", 0, "Pixels between the pieces.")
    center_pieces: bool = xml(BOOLEAN, "centerPiecesVertically", False, "Centre pieces of different heights.")
    unrotate_pieces: bool = xml(BOOLEAN, "unrotatePieces", False, "Draw the pieces upright.")
    show_text: bool = xml(BOOLEAN, "showtext", False, "Show the texts.")
    show_single_text: bool = xml(
        BOOLEAN, "showtextsingle", False, "Show text for a piece that is alone; only for version 1."
    )
    html: bool = xml(BOOLEAN, "enableHTML", False, "The texts are HTML.")
    font_size: int = xml(INTEGER, "fontSize", 9, "The size of the texts.")
    center_text: bool = xml(BOOLEAN, "centerText", False, "Centre the texts.")
    text_padding: int = xml(INTEGER, "extraTextPadding", 0, "Extra pixels around the texts.")
    summary: str = xml(EXPRESSION, "summaryReportFormat", "$LocationName$", "The text above the pieces.")
    piece_text: str = xml(EXPRESSION, "counterReportFormat", "", "The text below each piece.")
    empty_text: str = xml(
        EXPRESSION, "emptyHexReportForma", "$LocationName$", "The text for an empty location."
    )
    summary_offset: int = xml(INTEGER, "verticalTopText", 5, "Pixels by which the summary is moved up.")
    piece_text_offset: int = xml(
        INTEGER, "verticalBottomText", 10, "Pixels by which the pieces' texts are moved down."
    )
    stretch_summary: bool = xml(
        BOOLEAN, "stretchWidthSummary", False, "Make the summary as wide as the pieces."
    )
    stretch_pieces: bool = xml(
        BOOLEAN, "stretchWidthPieces", False, "Make the pieces' box as wide as the summary."
    )
    combine_piece_texts: bool = xml(
        BOOLEAN, "combineCounterSummary", False, "Put all the pieces' texts in one box."
    )
    first_piece_text_only: bool = xml(
        BOOLEAN, "onlyShowFirstSummary", False, "Show only the first piece's text."
    )
    include: Literal["top-layer", "all-layers", "listed-layers", "other-layers", "condition"] = xml(
        choice(
            top_layer="from top-most layer only",
            all_layers="from all layers",
            listed_layers="from listed layers only",
            other_layers="from layers other than those listed",
            condition="by using a property filter",
        ),
        "display",
        "top-layer",
        "Which pieces it shows.",
    )
    layers: Sequence[str] = xml(TEXTS, "layerList", (), "The layers, for `listed-layers` and `other-layers`.")
    condition: str = xml(FILTER, "propertyFilter", "", "The pieces, for `condition`.")
    top_of_stack_only: bool = xml(BOOLEAN, "showOnlyTopOfStack", False, "Show only the top piece of a stack.")
    include_unstackable: bool = xml(BOOLEAN, "showNoStack", False, "Show pieces that do not stack.")
    include_move_when_selected: bool = xml(
        BOOLEAN, "showMoveSelectde", False, "Show pieces that move only when selected."
    )
    include_immovable: bool = xml(BOOLEAN, "showNonMovable", False, "Show pieces that cannot move.")
    include_overlapping: bool = xml(
        BOOLEAN, "showOverlap", False, "Show all the pieces that overlap the first."
    )
    include_decks: bool = xml(BOOLEAN, "showDeck", False, "Show the top cards of a deck.")
    include_face_down: bool = xml(BOOLEAN, "showDeckMasked", False, "Show a deck's face-down cards too.")
    deck_depth: int = xml(INTEGER, "showDeckDepth", 1, "How many cards of a deck it shows.")
    terrain: Literal["never", "always", "with-pieces"] = xml(
        choice("never", "always", with_pieces="ifOne"),
        "showTerrainBeneath",
        "never",
        "When it shows the board under the pieces.",
    )
    terrain_snaps: bool = xml(BOOLEAN, "showTerrainSnappy", True, "Centre that patch on the grid.")
    terrain_width: int = xml(INTEGER, "showTerrainWidth", 150, "The patch's width.")
    terrain_height: int = xml(INTEGER, "showTerrainHeight", 150, "The patch's height.")
    terrain_zoom: float = xml(NUMBER, "showTerrainZoom", 1.0, "The patch's scale.")
    terrain_text: str = xml(EXPRESSION, "showTerrainText", "$LocationName$", "The text below the patch.")
    exclusive: bool = xml(
        BOOLEAN, "stopAfterShowing", False, "While it shows, the map's later viewers do not."
    )
