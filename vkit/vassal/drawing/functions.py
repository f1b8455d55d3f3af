"""The functions by which an expression looks beyond its piece: at other maps, zones and pieces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial

from vkit.vassal import components as c
from vkit.vassal.expressions import UnknownError, parse_int
from vkit.vassal.state import Piece, Table
from vkit.vassal.state.context import Context

_TOTAL = re.compile("(Sum|Count)(Stack|Location|Zone|Map)")
_PLACES = {"Location": "LocationName", "Zone": "CurrentZone", "Map": "CurrentMap"}


def rests_on(name: str) -> str | None:
    """The global that decides the answer to a look-up. None if other pieces do."""
    function, *arguments = name.split("\t")
    return name if not arguments else arguments[0] if function.startswith("Get") else None


class Functions:
    """Answers what a piece asks of its surroundings. A call comes as a name and arguments, parted by tabs."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str], tuple[object, dict[str | None, list[Piece]]]] = {}

    def context(self, table: Table, piece: Piece, given: Mapping[str, str | None] | None = None) -> Context:
        keep_zeros = table.catalogue is not None and table.catalogue.keeps_zeros
        return Context(piece.body, partial(self.look_up, table, piece), given, keep_zeros)

    def look_up(self, table: Table, piece: Piece, name: str) -> str | None:
        if "\t" not in name:
            return table.outer_property(piece, name)
        here = table.map_name(piece.map or "")
        match name.split("\t"):
            case ["GetMapProperty", key, map]:
                return _global(table, key, map, None)
            case ["GetZoneProperty", key, zone, *map] if len(map) < 2:
                return _global(table, key, "".join(map) or here, zone)
            case [function, *arguments] if found := _TOTAL.fullmatch(function):
                return str(self._total(table, piece, found[1] == "Sum", found[2], arguments))
        raise UnknownError(f"{name.split()[0]} is not evaluated")

    def _total(self, table: Table, piece: Piece, sums: bool, over: str, arguments: list[str]) -> int:
        """Any condition ends the arguments. Of the rest, a sum's property comes first, and a count's last."""
        condition = arguments.pop() if arguments[-1].lstrip().startswith("{") else ""
        if "$" in condition or "\\" in condition:
            raise UnknownError("a condition with $ or a backslash in it is not evaluated")
        while arguments and not arguments[-1]:
            arguments.pop()
        key = ""
        is_map = table.catalogue is not None and "".join(arguments) in table.catalogue.maps
        if arguments and sums:
            key = arguments.pop(0)
        elif arguments and not (is_map if over == "Map" else len(arguments) == 2):
            key = arguments.pop()
        contexts = (self.context(table, one) for one in self._pieces(table, piece, over, arguments))
        chosen = (it for it in contexts if not condition or it.text(condition) == "true")
        values = (_own(it, key) if key else "counted" for it in chosen)
        return sum(parse_int(value) or 0 for value in values) if sums else sum(map(bool, values))

    def _pieces(self, table: Table, piece: Piece, over: str, where: Sequence[str]) -> Iterable[Piece]:
        if over == "Stack" and not where:
            pile = table.piles.get(piece.pile or "")
            return [table.pieces[id] for id in pile.contents] if pile else [piece]
        if over == "Stack" or len(where) not in (0, 1 if over == "Map" else 2):
            raise UnknownError(f"this total over a {over.lower()} is not evaluated")
        place = partial(table.outer_property, name=_PLACES[over])
        map = where[-1] if where else table.map_name(piece.map or "")
        return self._by_place(table, map, over, place).get(where[0] if where else place(piece), ())

    def _by_place(
        self, table: Table, map: str, over: str, place: Callable[[Piece], str | None]
    ) -> dict[str | None, list[Piece]]:
        revision = table, table.revision(map)
        if self._places.get((map, over), (None,))[0] != revision:
            places: dict[str | None, list[Piece]] = {}
            for thing in table.on(map):
                pieces = [thing] if isinstance(thing, Piece) else [table.pieces[id] for id in thing.contents]
                if pieces:
                    places.setdefault(place(pieces[0]), []).extend(pieces)
            self._places[map, over] = revision, places
        return self._places[map, over][1]


def _own(context: Context, key: str) -> str:
    """A property of a piece that is counted. What the game does not hold, the piece is taken to lack."""
    try:
        return context.property(key) or ""
    except UnknownError:
        if key in context.outside:
            return ""
        raise


def _global(table: Table, key: str, map: str, zone: str | None) -> str:
    component = table.catalogue.maps.get(map) if table.catalogue else None
    if component is None or (zone is not None and zone not in _zones(component)):
        return ""
    return table.global_property(key, map, zone) or ""


@lru_cache(maxsize=64)
def _zones(map: c.Map) -> set[str]:
    return {zone.name for zone in map.find_all(c.Zone)}
