"""What a table gives a piece from where it stands: its place, then its zone, its map and the module."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from vkit.vassal import traits as t
from vkit.vassal.expressions import UnknownError
from vkit.vassal.logs.commands import MODULE, BoardPlace, Other
from vkit.vassal.state.context import Context
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.placement import Placement

if TYPE_CHECKING:
    from vkit.vassal.grids import Surface
    from vkit.vassal.state.catalogue import Catalogue

_OF_THE_PLAYER = re.compile(
    r"[Pp]layer(Side|Name|Id)|CurrentLanguage(Name)?|VassalVersion\w+|GameFileName|Ui\w+|Selected|.*_isVisible"
)
_UNSHOWN = {"DrawingMouseover": "false", "DrawingMouseoverIndex": "1"}
_OF_THE_MAT = {"": "MatName"} | {word: word for word in ("BasicName", "PieceName", "LocationName")}
_OF_THE_MAT |= {word: f"Current{word}" for word in ("X", "Y", "Zone", "Board", "Map")}
"""For each `CurrentMat…`, the mat's own property."""


class Surroundings:
    """The part of a `Table` that answers questions. What it cannot know raises UnknownError."""

    def __init__(self, catalogue: Catalogue | None) -> None:
        self.catalogue = catalogue
        """What the module says, if it was given."""
        self._placement = Placement(self._stacks_on, self.layer, self._raises_on, catalogue is not None)
        self.pieces: Mapping[str, Piece] = self._placement.pieces
        """By id. Stacks and decks are not among them."""
        self.piles: Mapping[str, Pile] = self._placement.piles
        """The stacks and decks, by id."""
        self.properties: dict[str, str] = {}
        """The module's global properties."""
        self.scopes: dict[str, dict[str, str]] = {MODULE: self.properties}
        """The global properties of the module, and of each map and zone."""
        self.boards: dict[str, tuple[BoardPlace, ...]] = {}
        """The boards of each map."""
        self._others: dict[str, Other] = {}
        self._marks_moves: dict[str, bool] = {}
        self._surfaces: dict[tuple[str, tuple[BoardPlace, ...] | None], Surface] = {}

    @property
    def decks(self) -> dict[str, Pile]:
        """The decks by name."""
        return {pile.deck: pile for pile in self.piles.values() if pile.deck is not None}

    def restored(self, word: str) -> dict[str, str]:
        """The rest of each command such as `EXT` or `TURN` that a save would restore, by its subject."""
        texts = (command.text for command in self._others.values() if command.text.startswith(word))
        return dict(text[len(word) :].removeprefix("\t").partition("\t")[::2] for text in texts)

    def map_name(self, map: str) -> str:
        """A map's name. Old logs call it `Map0` instead."""
        return self.catalogue.maps[map].name if self.catalogue and map in self.catalogue.maps else map

    def surface(self, map: str | None) -> Surface | None:
        """A map with its boards in place. None without the module, or if that lacks the map."""
        if self.catalogue is None or map is None or map not in self.catalogue.maps:
            return None
        geometry = self.catalogue.geometry(map)
        key = map, self.boards.get(geometry.chooser) or self.boards.get(map)
        if key not in self._surfaces:
            self._surfaces[key] = geometry.lay_out(key[1])
        return self._surfaces[key]

    def location(self, piece: Piece) -> str | None:
        """The name of a piece's deck, or of the point where it stands. None if that has no known name."""
        if piece.deck or (surface := self.surface(piece.map)) is None:
            return piece.deck
        name = surface.name_at(piece.x, piece.y, self.global_property)
        return name if name and name != "offboard" else None

    def layer(self, piece: Piece, map: str) -> int | None:
        """The number of a piece's layer on a map, from the lowest. None if it is not known."""
        if self.catalogue is None or map not in self.catalogue.maps:
            return None
        if (layers := self.catalogue.layers.get(self.catalogue.maps[map])) is None:
            return 0
        with suppress(UnknownError):
            name = self.context(piece).property(layers.property)
            return layers.layers.index(name) if name in layers.layers else len(layers.layers)
        return None

    def context(self, piece: Piece, given: Mapping[str, str | None] | None = None) -> Context:
        """A piece's properties and name where it stands. `given` are such as `PlayerSide`."""
        keep_zeros = self.catalogue is not None and self.catalogue.keeps_zeros
        return Context(piece.body, partial(self.outer_property, piece), given, keep_zeros)

    def name(self, piece: Piece) -> str:
        """A piece's name as Vassal gives it when it is not masked, without what cannot be known."""
        body = piece.body
        if body.name is not None or not body.kind.renamable:
            return body.kind.name.strip() if body.name is None else body.name
        context = self.context(piece)
        name = context.name(exact=False).strip()
        body.name = None if context.outside else name
        return name

    def global_property(self, name: str, map: str | None = None, zone: str | None = None) -> str | None:
        """A property as the module, a map or a zone sees it. None if there is no such property."""
        map = map and self.map_name(map)
        first = self.catalogue.scopes if self.catalogue else {}
        for scope in filter(None, (zone and f"{map}:{zone}", map, MODULE)):
            saved, declared = self.scopes.get(scope, {}), first.get(scope, {})
            if declared.get(name) is not None:
                return saved.get(name, declared[name])
            if name in declared and (deck := self.decks.get(name.removesuffix("_numPieces"))):
                return str(len(deck.contents))
            if name in declared or name in saved:
                if (value := self._of_turn(name) or saved.get(name)) is None:
                    raise UnknownError(f"a save does not hold {name}")
                return value
        unsure = self.catalogue is None or self.catalogue.has_custom_code or _OF_THE_PLAYER.fullmatch(name)
        if unsure and name not in _UNSHOWN:
            raise UnknownError(f"neither the game nor the module holds {name}")
        return _UNSHOWN.get(name)

    def outer_property(self, piece: Piece, name: str) -> str | None:
        """A property that none of the piece's own traits has."""
        match name:
            case "CurrentX" | "CurrentY":
                return str(piece.x if name == "CurrentX" else piece.y)
            case "PieceUID":
                return piece.id
            case "DeckName":
                return piece.deck or ""
            case "StackSize" | "StackPos" | "DeckPosition":
                pile = self.piles.get(piece.pile or "")
                ids = pile.contents if pile and piece.id in pile.contents else [piece.id]
                below = 0 if name == "StackSize" else ids.index(piece.id)
                return str(len(ids) - below if piece.deck or name != "DeckPosition" else 0)
            case "LocationName" | "CurrentZone" | "CurrentBoard" | "CurrentMap":
                return "" if piece.map is None else self._of_point(piece.map, piece.x, piece.y, name)
        for cargo in piece.find(t.MatCargo) if name.startswith("CurrentMat") else ():
            if mat := self.pieces.get(cargo.mat):
                if not (
                    asked := name if "Prop" in name else _OF_THE_MAT.get(name.removeprefix("CurrentMat"))
                ):
                    raise UnknownError(f"{name} is not worked out")
                return self.context(mat).text(asked, "property")
        for link in piece.find(t.Attachment):
            others = [it for id in link.attached if (it := self.pieces.get(id)) and it.map is not None]
            if name in ("AttachCount", f"{link.name}_AttachCount"):
                return str(len(others))
            if others and name.startswith(f"{link.name}_"):
                return self.context(others[0]).text(name[len(link.name) + 1 :], "property")
        if (value := piece.persistent.get(name)) is not None:
            return value
        surface = self.surface(piece.map)
        zones = (values for scope, values in self.scopes.items() if scope.startswith(f"{piece.map}:"))
        if surface is None and any(name in values for values in zones):
            raise UnknownError(f"{name} belongs to a zone, and only the module has its outline")
        zone = surface.zone_at(piece.x, piece.y) if surface else None
        return self.global_property(name, piece.map, zone.name if zone else None)

    def _of_point(self, map: str, x: int, y: int, name: str) -> str:
        if name == "CurrentMap":
            return self.map_name(map)
        surface = self.surface(map)
        if surface is None or (location := surface.name_at(x, y, self.global_property)) is None:
            raise UnknownError(f"{name} needs the module, with its boards")
        found = surface.zone_at(x, y) if name == "CurrentZone" else surface.board_at(x, y)
        return location if name == "LocationName" else found.name if found else ""

    def _of_turn(self, name: str) -> str | None:
        trackers = self.catalogue.trackers if self.catalogue else {}
        for id, state in self.restored("TURN").items() if trackers else ():
            from vkit.vassal.state.turns import levels_of  # it needs the components, as a catalogue does

            for level, value in levels_of(trackers[id], state) if id in trackers else ():
                if name == (level.property or level.name):
                    return value
        return None

    def _raises_on(self, map: str) -> bool:
        if self.catalogue is not None and map in self.catalogue.maps and map not in self._marks_moves:
            from vkit.vassal.components import LastMoveHighlighter

            marks = self.catalogue.maps[map].children
            self._marks_moves[map] = all(it.enabled for it in marks if isinstance(it, LastMoveHighlighter))
        return self._marks_moves.get(map, True)

    def _stacks_on(self, map: str) -> bool:
        return self.catalogue is None or self.catalogue.maps.get(map) not in self.catalogue.unstacked
