"""Setting a table out with a module's own pieces, as Vassal would."""

from __future__ import annotations

from collections.abc import Mapping

from vkit.base.errors import InputError, unknown
from vkit.vassal import components as c
from vkit.vassal.codec import encode
from vkit.vassal.entries import file_entry
from vkit.vassal.fields import fields_of
from vkit.vassal.logs.commands import BoardPlace
from vkit.vassal.logs.files import read_stored
from vkit.vassal.state.body import Room
from vkit.vassal.state.catalogue import Catalogue
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.table import Table
from vkit.vassal.traits.piece import Piece as Definition

_DECK_TYPE = """outline outline_color width height face_down shuffle draw_several draw_specific reversible
send_text send_to send_report name shuffle_report reverse_report face_down_report draw_face_up can_save
shuffle_hotkey send_hotkey max_shown counts counting commands signals_empty empty_hotkey list_format
list_order restricted accepts shuffle_text reverse_text reverse_hotkey draw_several_text draw_specific_text
face_up_text face_down_text face_up_hotkey face_up_report flip_hotkey face_down_hotkey save_text
save_hotkey save_report load_text load_hotkey load_report private sides""".split()  # noqa: SIM905
_DECK_COMMAND = "name key condition deck_count report name target suppress_reports suppress_sounds parameters"


class Builder:
    """Adds to a table, by default an empty one. Each map without boards gets those of a new game."""

    def __init__(self, catalogue: Catalogue, table: Table | None = None) -> None:
        self.catalogue = catalogue
        self._room = Room()
        self.table = table or Table(catalogue=catalogue)
        for map in catalogue.find_all(c.Map):
            geometry = catalogue.geometry(map.name)
            if boards := geometry.default_boards():
                self.table.boards.setdefault(geometry.chooser, boards)

    def use_boards(self, map: str, *rows: list[str]) -> None:
        """Choose a map's boards, row by row. A map with one board needs no choice."""
        boards = self.catalogue.geometry(map).boards
        for name in (name for row in rows for name in row if name not in boards):
            raise unknown("board", name, boards)
        places = (BoardPlace(name, x, y) for y, row in enumerate(rows) for x, name in enumerate(row))
        self.table.boards[map] = tuple(places)

    def put(
        self,
        source: c.PieceSlot | Definition,
        map: str,
        at: str | tuple[float, float],
        properties: Mapping[str, object] | None = None,
    ) -> Piece:
        """Drop a slot's piece, or one that no slot holds, at a location or point, with properties set."""
        geometry = self.catalogue.geometry(map)
        surface = self.table.surface(geometry.name)
        point = at if not isinstance(at, str) else surface.point_of(at) if surface else None
        if point is None:
            raise InputError(f'the map "{map}" has no location "{at}"')
        definition, gpid = (source, "") if isinstance(source, Definition) else (source.piece, source.gpid)
        assert definition is not None
        body = self._room.take(self.catalogue.expand(definition, gpid))
        x, y = round(point[0]), round(point[1])  # Vassal reads a fraction as 0
        return self.table.add(body.type, body.state, map, x, y, properties, merge=True)

    def deck(self, deck: c.Deck, map: str, point: tuple[int, int] | None = None) -> Pile:
        """Put down a deck with no cards. What is put at its point joins it."""
        x, y = point or (deck.x, deck.y)
        return self.table.add_deck(deck_type(deck), map, x, y, face_down=deck.face_down in ("always", "menu"))

    def start(self, stacks: bool = True) -> Table:
        """Add what a new game has: the properties' first values, the decks and the at-start stacks.

        Cards lie in the module's order, where Vassal might shuffle them.
        """
        names = {one.name for one in self.catalogue.find_all(c.GlobalProperty)}
        for scope, first in self.catalogue.scopes.items():
            values = {name: value for name, value in first.items() if name in names and value is not None}
            for name, value in values.items():
                self.table.scopes.setdefault(scope, {}).setdefault(name, value)
        for map in [] if self.table.started else self.catalogue.find_all(c.Map):
            for one in map.walk():
                wanted = isinstance(one, c.Deck) or stacks
                if (
                    isinstance(one, c.AtStartStack | c.Deck)
                    and wanted
                    and (point := self.point_of(one, map.name))
                ):
                    self._set_out(one, map.name, point)
        self.table.started = True
        return self.table

    def point_of(self, placed: c.AtStartStack | c.Deck, map: str) -> tuple[int, int] | None:
        """Where a deck or an at-start stack stands. None if its board is not on the map."""
        geometry = self.catalogue.geometry(map)
        chosen = self.table.boards.get(geometry.chooser, ())
        origin = geometry.lay_out(chosen).origin(placed.board) if placed.board else geometry.margin
        point: tuple[int, int] = placed.x, placed.y
        if isinstance(placed, c.AtStartStack) and placed.use_location:
            names = placed.board, *(place.name for place in chosen), *geometry.boards
            board = next((geometry.boards[name] for name in names if name in geometry.boards), None)
            point = (board and board.point_of(placed.location)) or point
        return origin and (origin[0] + point[0], origin[1] + point[1])

    def _set_out(self, placed: c.AtStartStack | c.Deck, map: str, point: tuple[int, int]) -> None:
        slots = placed.find_all(c.PieceSlot)
        bodies = [self._room.take(self.catalogue.expand(one.piece, one.gpid)) for one in slots if one.piece]
        deck = self.deck(placed, map, point) if isinstance(placed, c.Deck) else None
        self.table.add_pile(bodies, map, *point, deck)


def new_game(catalogue: Catalogue, setup: str | None = None) -> Table:
    """The table as a new game starts, or as one of the module's set-ups has it."""
    table = Table(catalogue=catalogue)
    if setup is not None:
        setups = {one.name: one for one in reversed(catalogue.find_all(c.PredefinedSetup)) if not one.is_menu}
        if setup not in setups:
            raise unknown("set-up", setup, setups)
        if setups[setup].use_file and (file := setups[setup].file):
            if (entry := file_entry(catalogue.module.files, file)) is None:
                raise InputError(f'the module lacks {file}, the file of the set-up "{setup}"')
            table.apply(read_stored(catalogue.module.files[entry], entry).opening)
    return Builder(catalogue, table).start()


def deck_type(deck: c.Deck) -> str:
    """The type of a deck in play, which repeats its definition."""
    commands = (_encoded(one, _DECK_COMMAND.split(), "|") for one in deck.find_all(c.DeckKeyCommand))
    return "deck;" + _encoded(deck, _DECK_TYPE, ";", commands=encode(list(commands), ","))


def _encoded(owner: c.Component, names: list[str], delimiter: str, **known: str) -> str:
    fields = fields_of(type(owner))
    texts = (
        known[name] if name in known else fields[name].kind.encode(getattr(owner, name)) for name in names
    )
    return encode(list(texts), delimiter)
