"""The properties that a piece has from where it stands: its place, then its zone, its map and the module."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from vkit.vassal import traits as t
from vkit.vassal.expressions import UnknownError
from vkit.vassal.logs.commands import MODULE

if TYPE_CHECKING:
    from vkit.vassal.state.piece import Piece
    from vkit.vassal.state.table import Table

_OF_THE_PLAYER = re.compile(
    r"[Pp]layer(Side|Name|Id)|CurrentLanguage(Name)?|VassalVersion\w+|GameFileName|Ui\w+|Selected|.*_isVisible"
)
_UNSHOWN = {"DrawingMouseover": "false", "DrawingMouseoverIndex": "1"}


def of_piece(table: Table, piece: Piece, name: str) -> str | None:
    """A property that none of the piece's own traits has."""
    pile = table.piles.get(piece.pile or "")
    contents = pile.contents if pile and piece.id in pile.contents else [piece.id]
    match name:
        case "CurrentX" | "CurrentY":
            return str(piece.x if name == "CurrentX" else piece.y)
        case "PieceUID":
            return piece.id
        case "DeckName":
            return piece.deck or ""
        case "StackSize":
            return str(len(contents))
        case "StackPos" | "DeckPosition":
            return str(len(contents) - contents.index(piece.id) if piece.deck or name == "StackPos" else 0)
        case "LocationName" | "CurrentZone" | "CurrentBoard" | "CurrentMap" if piece.map is None:
            return ""
    for mat in (table.pieces.get(cargo.mat) for cargo in piece.find(t.MatCargo)):
        if mat and name.startswith("CurrentMat"):
            if name != "CurrentMat":
                raise UnknownError(f"{name} is not worked out")
            return table.context(mat).property("MatName")
    for link in piece.find(t.Attachment):
        others = [other for id in link.attached if (other := table.pieces.get(id)) and other.map is not None]
        if name in ("AttachCount", f"{link.name}_AttachCount"):
            return str(len(others))
        if others and name.startswith(f"{link.name}_"):
            return table.context(others[0]).text(name[len(link.name) + 1 :], "property")
    value = piece.persistent.get(name)
    return of_point(table, piece.map, piece.x, piece.y, name) if value is None else value


def of_point(table: Table, map: str | None, x: int, y: int, name: str) -> str | None:
    """A property as it is seen from a point."""
    surface = table.surface(map)
    if name == "CurrentMap" and map is not None:
        return table.map_name(map)
    if name in ("LocationName", "CurrentZone", "CurrentBoard"):
        location = surface.name_at(x, y, table.global_property) if surface else None
        if surface is None or location is None:
            raise UnknownError(f"{name} needs the module, with its boards")
        if name == "LocationName":
            return location
        found = surface.zone_at(x, y) if name == "CurrentZone" else surface.board_at(x, y)
        return found.name if found else ""
    zones = (values for scope, values in table.scopes.items() if scope.startswith(f"{map}:"))
    if surface is None and any(name in values for values in zones):
        raise UnknownError(f"{name} belongs to a zone, and only the module has its outline")
    zone = surface and surface.zone_at(x, y)
    return of_map(table, map, name, zone.name if zone else None)


def _of_turn(table: Table, name: str) -> str | None:
    trackers = table.catalogue.trackers if table.catalogue else {}
    for id, state in table.restored("TURN").items() if trackers else ():
        from vkit.vassal.state.turns import levels_of  # it needs the components, as a catalogue does

        for level, value in levels_of(trackers[id], state) if id in trackers else ():
            if name == (level.property or level.name):
                return value
    return None


def of_map(table: Table, map: str | None, name: str, zone: str | None = None) -> str | None:
    """A global property as it is seen from a zone or a map, or with neither from the module."""
    map = map and table.map_name(map)
    first = table.catalogue.scopes if table.catalogue else {}
    for scope in filter(None, (zone and f"{map}:{zone}", map, MODULE)):
        saved, declared = table.scopes.get(scope, {}), first.get(scope, {})
        if declared.get(name) is not None:
            return saved.get(name, declared[name])
        if name in declared and (deck := table.decks.get(name.removesuffix("_numPieces"))):
            return str(len(deck.contents))
        if name in declared or name in saved:
            value = _of_turn(table, name) or saved.get(name)
            if value is None:
                raise UnknownError(f"a save does not hold {name}")
            return value
    unsure = table.catalogue is None or table.catalogue.has_custom_code or _OF_THE_PLAYER.fullmatch(name)
    if unsure and name not in _UNSHOWN:
        raise UnknownError(f"neither the game nor the module holds {name}")
    return _UNSHOWN.get(name)
