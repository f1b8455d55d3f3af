"""Where pieces are defined, and the stacks and decks in which they start."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.components.base import TEXT_INSIDE, Component, component, xml
from vkit.vassal.components.common import (
    BLACK,
    IN_MAP,
    SIDES,
    Folder,
    description_field,
    name_field,
    report_field,
)
from vkit.vassal.fields import Kind, Role, field
from vkit.vassal.kinds import (
    BOARD,
    BOOLEAN,
    COLOR,
    DECK,
    EXPRESSION,
    FILTER,
    INTEGER,
    LISTENS_HOTKEY,
    SENDS_HOTKEY,
    TEXT,
    TEXTS,
    choice,
    expect,
    list_of,
)
from vkit.vassal.records import Part, kind_of, part
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Color, Key


@part
class SortKey(Part):
    """A property by which a deck is sorted."""

    DELIMITER = "|"
    property: str = field(TEXT, "", "The property.")
    descending: bool = field(BOOLEAN, False, "Put the greatest first.")
    numeric: bool = field(BOOLEAN, False, "Compare the values as numbers.")


DEFINITION: Kind[Piece | None] = Kind(
    "piece",
    lambda text: Piece.deferred(text.strip(" \t\r\n")) if text.strip() else None,
    lambda piece: "" if piece is None else expect(piece, Piece, "a Piece").encode(),
    lambda piece: "" if piece is None else piece.encode(),
    lambda data: Piece.decode(data) if expect(data, str, "text") else None,
    role=Role.PIECE,
)
_IN_DECK = "Deck DeckFolder"
_WHEN = {"always": "Always", "never": "Never", "menu": "Via right-click Menu"}


@component(".widget.PieceSlot", "Palette Container AtStartStack")
class PieceSlot(Component):
    """One piece, in a palette or an at-start stack."""

    name: str = xml(TEXT, "entryName", "", "Its name in lists. That of the piece, if none is given.")
    piece: Piece | None = xml(DEFINITION, TEXT_INSIDE, None, "The piece.")
    gpid: str = xml(
        TEXT.refers(Role.GPID),
        "gpid",
        "",
        "The id by which saved games find it. Derived if not given; any word will do.",
    )
    width: int = xml(INTEGER, "width", 60, "Its width in a palette.")
    height: int = xml(INTEGER, "height", 60, "Its height in a palette.")

    def __attrs_post_init__(self) -> None:
        if not self.name and isinstance(self.piece, Piece):
            self.name = self.piece.name
        if self._children:
            super().__attrs_post_init__()


@component(".widget.CardSlot", _IN_DECK)
class Card(PieceSlot):
    """One card of a deck."""


@component(".module.PrototypesContainer", "Module", single=True)
class Prototypes(Component):
    """Holds the prototypes."""


@component(".module.folder.PrototypeFolder", "Prototypes PrototypeFolder")
class PrototypeFolder(Folder):
    """A folder of prototypes."""


@component(".module.PrototypeDefinition", "Prototypes PrototypeFolder")
class PrototypeDefinition(Component):
    """Traits that many pieces share."""

    name: str = name_field()
    description: str = description_field()
    piece: Piece | None = xml(DEFINITION, TEXT_INSIDE, None, "The traits.")

    def __attrs_post_init__(self) -> None:
        if self.piece is None:  # Vassal reports a definition with no text as bad data
            self.piece = Piece()
        super().__attrs_post_init__()


@component()
class Placed(Component):
    """Something that stands on a map at the start."""

    name: str = name_field()
    board: str = xml(BOARD, "owningBoard", "", "The board that it belongs to. Without one, any board.")
    x: int = xml(INTEGER, "x", 100, "Its x on the board.")
    y: int = xml(INTEGER, "y", 100, "Its y on the board.")


@component(".module.map.SetupStack", IN_MAP)
class AtStartStack(Placed):
    """Pieces that are on the map when a game begins."""

    location: str = xml(TEXT, "location", "", "A grid location, instead of x and y.")
    use_location: bool = xml(
        BOOLEAN, "useGridLocation", False, "Whether `location` counts. Giving a location turns it on."
    )

    def __attrs_post_init__(self) -> None:
        self.use_location = self.use_location or bool(self.location)
        super().__attrs_post_init__()


@component(".module.map.DrawPile", IN_MAP)
class Deck(Placed):
    """A pile from which cards are drawn."""

    description: str = description_field()
    width: int = xml(INTEGER, "width", 40, "Its width when empty.")
    height: int = xml(INTEGER, "height", 40, "Its height when empty.")
    outline: bool = xml(BOOLEAN, "draw", False, "Draw an outline when it is empty.")
    outline_color: Color | None = xml(COLOR, "color", BLACK, "That outline's colour.")
    max_shown: int = xml(INTEGER, "maxStack", 10, "The most cards drawn in the pile.")
    face_down: Literal["always", "never", "menu", "menu-starts-up"] = xml(
        choice(**_WHEN, menu_starts_up="MenuDefaultUp"), "faceDown", "always", "When its cards are face down."
    )
    draw_face_up: bool = xml(BOOLEAN, "drawFaceUp", False, "Cards are drawn face up.")
    flip_hotkey: Key | None = xml(LISTENS_HOTKEY, "faceFlipHotkey", None, "The key that turns it over.")
    face_up_text: str = xml(TEXT, "faceUpMessage", "Face up", "The menu item that turns it face up.")
    face_up_hotkey: Key | None = xml(LISTENS_HOTKEY, "faceUpHotkey", None, "Its key.")
    face_up_report: str = xml(EXPRESSION, "faceUpReportFormat", "", "Its report.")
    face_down_text: str = xml(TEXT, "faceDownMessage", "Face down", "The menu item that turns it face down.")
    face_down_hotkey: Key | None = xml(LISTENS_HOTKEY, "faceDownHotkey", None, "Its key.")
    face_down_report: str = xml(EXPRESSION, "faceDownFormat", "", "Its report.")
    shuffle: Literal["always", "never", "menu"] = xml(
        choice(**_WHEN), "shuffle", "always", "When it is shuffled; `always` makes every draw random."
    )
    shuffle_text: str = xml(TEXT, "shuffleCommand", "Shuffle", "The menu item that shuffles it.")
    shuffle_hotkey: Key | None = xml(LISTENS_HOTKEY, "shuffleHotkey", None, "Its key.")
    shuffle_report: str = xml(EXPRESSION, "shuffleFormat", "", "Its report.")
    reversible: bool = xml(BOOLEAN, "reversible", True, "Whether its order can be reversed.")
    reverse_text: str = xml(TEXT, "reverseCommand", "Reverse", "The menu item for that.")
    reverse_hotkey: Key | None = xml(LISTENS_HOTKEY, "reverseHotkey", None, "Its key.")
    reverse_report: str = xml(EXPRESSION, "reverseFormat", "", "Its report.")
    draw_several: bool = xml(BOOLEAN, "allowMultiple", True, "Whether several cards can be drawn at once.")
    draw_several_text: str = xml(
        TEXT, "drawMultipleMessage", "Draw multiple cards", "The menu item for that."
    )
    draw_specific: bool = xml(BOOLEAN, "allowSelect", True, "Whether players can pick cards from a list.")
    draw_specific_text: str = xml(
        TEXT, "drawSpecificMessage", "Draw specific cards", "The menu item for that."
    )
    list_format: str = xml(EXPRESSION, "selectDisplayProperty", "$BasicName$", "A card's line in that list.")
    list_order: str = xml(TEXT, "selectSortProperty", "", "The property by which that list is sorted.")
    signals_empty: bool = xml(BOOLEAN, "hotkeyOnEmpty", False, "Send a hotkey when it runs out.")
    empty_hotkey: Key | None = xml(SENDS_HOTKEY, "emptyHotkey", None, "That hotkey.")
    can_send: bool = xml(BOOLEAN, "reshufflable", False, "Whether all its cards can be sent to another deck.")
    send_to: str = xml(DECK, "reshuffleTarget", "", "That deck.")
    send_text: str = xml(TEXT, "reshuffleCommand", "", "The menu item for that.")
    send_hotkey: Key | None = xml(LISTENS_HOTKEY, "reshuffleHotkey", None, "Its key.")
    send_report: str = xml(EXPRESSION, "reshuffleMessage", "", "Its report.")
    can_save: bool = xml(BOOLEAN, "canSave", False, "Whether it can be saved to a file and loaded.")
    save_text: str = xml(TEXT, "saveMessage", "Save Deck", "The menu item that saves it.")
    save_hotkey: Key | None = xml(LISTENS_HOTKEY, "saveHotkey", None, "Its key.")
    save_report: str = xml(EXPRESSION, "saveReportFormat", "Deck Saved", "Its report.")
    load_text: str = xml(TEXT, "loadMessage", "Load Deck", "The menu item that loads it.")
    load_hotkey: Key | None = xml(LISTENS_HOTKEY, "loadHotkey", None, "Its key.")
    load_report: str = xml(EXPRESSION, "loadReportFormat", "Deck Loaded", "Its report.")
    counting: bool = xml(BOOLEAN, "expressionCounting", False, "Count the cards that meet conditions.")
    counts: Sequence[str] = xml(
        TEXTS, "countExpressions", (), "Each as `name:condition`, for the property `deck_name`."
    )
    restricted: bool = xml(BOOLEAN, "restrictOption", False, "Only some pieces may be dropped on it.")
    accepts: str = xml(FILTER, "restrictExpression", "", "Those pieces.")
    private: bool = xml(BOOLEAN, "deckRestrictAccess", False, "Only some sides may use it.")
    sides: Sequence[str] = xml(SIDES, "deckOwners", (), "Those sides.")


@component(".module.folder.DeckSubFolder", _IN_DECK)
class DeckFolder(Folder):
    """A folder in a deck."""


@component()
class DeckCommand(Component):
    """An item in a deck's menu."""

    description: str = description_field()
    menu_text: str = xml(TEXT, "menuText", "", "The menu item.")
    hotkey: Key | None = xml(LISTENS_HOTKEY, "hotkey", None, "Its key.")
    report: str = report_field()


@component(".module.map.deck.DeckSortKeyCommand", _IN_DECK)
class DeckSortCommand(DeckCommand):
    """Sorts a deck."""

    order: Sequence[SortKey] = xml(
        list_of(kind_of(SortKey)), "sortParameters", (), "What it sorts by, first key first."
    )


@component(".module.map.deck.DeckSendKeyCommand", _IN_DECK)
class DeckSendCommand(DeckCommand):
    """Sends cards to another deck."""

    deck: str = xml(DECK, "targetDeck", "", "The other deck.")
    use_expression: bool = xml(BOOLEAN, "variableDeck", False, "Let an expression name the deck.")
    deck_expression: str = xml(EXPRESSION.refers(Role.DECK), "deckExpression", "{}", "That expression.")
    matching_only: bool = xml(BOOLEAN, "sendMatching", False, "Send only the cards that meet a condition.")
    condition: str = xml(EXPRESSION, "matchExpression", "{}", "That condition.")
    limited: bool = xml(BOOLEAN, "limitTotal", False, "Send at most a number of cards.")
    limit: str = xml(EXPRESSION, "limitExpression", "{}", "That number.")
    stops: bool = xml(BOOLEAN, "stop", False, "Stop at the first card that meets a condition.")
    stop_at: str = xml(EXPRESSION, "stopExpression", "{}", "That condition.")
    include_last: bool = xml(BOOLEAN, "stopAlso", False, "Send that card too.")
    apply_move_key: bool = xml(BOOLEAN, "applyOnMove", False, "Send the cards the other map's `move_key`.")
