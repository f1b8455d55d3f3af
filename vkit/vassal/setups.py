"""Saved games made without Vassal, for predefined set-ups."""

from __future__ import annotations

import copy
import tempfile
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from vkit.base import limits
from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.grids import MapGeometry as Map
from vkit.vassal.grids import geometry_of
from vkit.vassal.logs import BoardPlace, Metadata, Move, Other, Step, Table, write_save
from vkit.vassal.module import Module
from vkit.vassal.pieces import Piece

_STACKS_ARE_SET_OUT = Other("SETUP_STACK\t")


class Setup:
    """A position that a module can offer in its File menu.

    It holds only what is placed here. Vassal adds the module's decks and at-start stacks when it loads it,
    and shuffles the decks anew each time.
    """

    def __init__(self, module: Module) -> None:
        self.module = module
        """The module that it is for."""
        self._table = Table()
        self.properties = self._table.properties
        """Global properties that start with another value than the module gives them."""
        maps = module.find_all(c.Map)
        self._maps = {one.name: found for one, found in geometry_of(maps, module.files).items()}
        self._layer_properties = {one.name: it.property for one in maps for it in one.find_all(c.PieceLayers)}
        self._tops: dict[tuple[str, tuple[int, int], str | None], str] = {}
        self._prototypes = {found.name: found.piece for found in module.find_all(c.PrototypeDefinition)}

    def use_boards(self, map: str, *rows: list[str]) -> None:
        """Choose a map's boards, row by row. A map with one board needs no choice."""
        boards = self._map(map).boards
        for name in (name for row in rows for name in row if name not in boards):
            raise unknown("board", name, boards)
        places = (
            BoardPlace(name, column=x, row=y) for y, row in enumerate(rows) for x, name in enumerate(row)
        )
        self._table.boards[map] = tuple(places)

    def place(
        self,
        slot: c.PieceSlot,
        map: str,
        at: str | tuple[float, float],
        properties: Mapping[str, object] | None = None,
    ) -> None:
        """Put a copy of a slot's piece at a grid location or a point, with some properties changed."""
        layout = self._map(map)
        if isinstance(at, str):
            point = layout.lay_out(self._table.boards.get(map)).point_of(at)
            if point is None:
                raise InputError(f'the map "{map}" has no location "{at}"')
            at = point
        at = round(at[0]), round(at[1])  # Vassal reads a fraction as 0
        if not slot.gpid.isdigit():
            self.module.assign_ids()
        if slot.piece is None or slot.piece.basic is None or not slot.gpid:
            raise InputError(f"{slot.label} must hold a standard piece, and be in the module")
        piece = in_play(slot.piece, slot.gpid, self._prototypes)
        placed = self._table.add(piece.encode_type(), piece.encode_state(), map, at[0], at[1], properties)
        if placed.pile is not None:
            spot = map, at, placed.properties.get(self._layer_properties.get(map, ""))
            if spot in self._tops:
                self._table.apply(Step("", 1, (Move(placed.id, map, at[0], at[1], self._tops[spot]),)))
            self._tops[spot] = placed.id

    def write(self, path: StrPath) -> None:
        """Write it as a saved game."""
        for name, layout in self._maps.items():
            if layout.default_boards():
                self._table.boards.setdefault(name, layout.default_boards())
        commands = (command for command in self._table.position() if command != _STACKS_ARE_SET_OUT)
        write_save(
            path, commands, Metadata(self.module.name, self.module.version, self.module.vassal_version)
        )

    def add(self, name: str, menu: c.PredefinedSetup | None = None) -> c.PredefinedSetup:
        """Put it in the module, as an item of the File menu or of a menu of set-ups."""
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder, "setup.vsav")
            self.write(draft)
            content = draft.read_bytes()
        stem = "".join(letter if letter.isalnum() else "-" for letter in name) or "setup"
        while f"{stem}.vsav" in self.module.files:
            stem += "-"
        file = self.module.add_file(f"{stem}.vsav", content)
        return (menu or self.module).add(c.PredefinedSetup(name=name, file=file))

    def _map(self, name: str) -> Map:
        if name not in self._maps:
            raise unknown("map", name, self._maps)
        return self._maps[name]


def in_play(piece: Piece, gpid: str, prototypes: Mapping[str, Piece | None]) -> Piece:
    """A standard piece as it stands in a game: its prototypes' traits in their place, and no comments."""
    basic = copy.copy(piece.basic)
    assert basic is not None
    basic.gpid = gpid
    traits = [basic, *islice(_expanded(piece, prototypes, ()), limits.MOST_TRAITS)]
    if len(traits) > limits.MOST_TRAITS:
        raise InputError(f'with its prototypes, "{piece.name}" has more than {limits.MOST_TRAITS} traits')
    return Piece(traits)


def _expanded(piece: Piece, known: Mapping[str, Piece | None], inside: tuple[str, ...]) -> Iterator[t.Trait]:
    for trait in piece.traits[1:]:
        if isinstance(trait, t.Prototype):
            if trait.name in inside:
                raise InputError(f'the prototype "{trait.name}" includes itself')
            if prototype := known.get(trait.name):
                yield from _expanded(_filled(prototype, trait.parameters), known, (*inside, trait.name))
        elif not isinstance(trait, t.Comment):
            yield trait


def _filled(prototype: Piece, parameters: Mapping[str, str]) -> Piece:
    if not parameters:
        return prototype
    text = prototype.encode()
    for name, value in parameters.items():
        text = text.replace(f"${name}$", value)
    return Piece.decode(text)
