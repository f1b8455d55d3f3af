"""Maps, and the boards that are laid out on them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from vkit.vassal import components as c
from vkit.vassal.archive import Content, chunks_of
from vkit.vassal.entries import image_entry
from vkit.vassal.expressions import LookUp, UnknownError
from vkit.vassal.grids.geometry import Grid, Point, Size, no_properties
from vkit.vassal.grids.irregular import Zone, ZonedGrid, grid_in
from vkit.vassal.grids.sizes import image_size
from vkit.vassal.logs.commands import BoardPlace, SetBoards, parse_named

OFF_BOARD = "offboard"


class BoardGeometry:
    """A board. `size` is None if its image is missing."""

    def __init__(self, component: c.Board, files: Mapping[str, Content]) -> None:
        self.component, self.name, self._files = component, component.name, files

    @cached_property
    def size(self) -> Size | None:
        if not self.component.image.strip():
            return self.component.width, self.component.height
        entry = image_entry(self._files, self.component.image)
        return image_size(next(chunks_of(self._files[entry]), b"")) if entry else None

    @cached_property
    def grid(self) -> Grid | None:
        return grid_in(self.component, self.size)

    def point_of(self, location: str) -> Point | None:
        """Where an at-start stack with this location stands on the board; None if there is no such place."""
        return None if self.grid is None else self.grid.point_of(location)


class LaidBoard(NamedTuple):
    board: BoardGeometry
    x: int
    y: int
    reversed: bool

    def holds(self, point: Point) -> bool:
        width, height = self.board.size or (2**31, 2**31)
        return 0 <= point[0] - self.x < width and 0 <= point[1] - self.y < height

    def local(self, point: Point) -> Point:
        return self._turned((point[0] - self.x, point[1] - self.y))

    def snap(self, point: Point) -> Point:
        if self.board.grid is None:
            return point
        return self.on_map(self.board.grid.snap(self.local(point)))

    def on_map(self, point: Point) -> Point:
        x, y = self._turned(point)
        return x + self.x, y + self.y

    def _turned(self, point: Point) -> Point:
        size = self.board.size
        return (size[0] - point[0], size[1] - point[1]) if self.reversed and size else point


class MapGeometry:
    """A map, hand or private window, before its boards are chosen."""

    def __init__(self, map: c.Map, files: Mapping[str, Content], lender: MapGeometry | None = None) -> None:
        self.name = map.name
        self._decks = map.find_all(c.Deck)
        self.chooser: str = lender.chooser if lender else map.name
        """The map whose choice of boards counts: a private window may use another's."""
        self.margin: Point = lender.margin if lender else (map.padding_x, map.padding_y)
        self._setup: str = (
            lender._setup if lender else "".join(one.command for one in map.find_all(c.BoardSetup)[:1])
        )
        self.boards: dict[str, BoardGeometry] = lender.boards if lender else {}
        for board in () if lender else map.find_all(c.Board):
            self.boards.setdefault(board.name, BoardGeometry(board, files))

    def default_boards(self) -> tuple[BoardPlace, ...]:
        """The boards that a new game has without asking."""
        if "BoardPicker\t" in self._setup and isinstance(setup := parse_named(self._setup), SetBoards):
            return setup.boards
        return tuple(map(BoardPlace, self.boards)) if len(self.boards) == 1 else ()

    def lay_out(self, places: Iterable[BoardPlace] | None = None) -> Surface:
        """The map with some boards, by default those of a new game."""
        chosen = [p for p in (self.default_boards() if places is None else places) if p.name in self.boards]
        sizes = {(place.column, place.row): self.boards[place.name].size for place in chosen}
        exact = len(chosen) < 2 and not any(place.reversed for place in chosen)
        if None in sizes.values() and not exact:
            return Surface([], self.margin, known=False)
        laid = []
        for place in chosen:
            board = self.boards[place.name]
            x = sum(
                s[0] for (column, row), s in sizes.items() if s and row == place.row and column < place.column
            )
            y = sum(
                s[1] for (column, row), s in sizes.items() if s and column == place.column and row < place.row
            )
            laid.append(
                LaidBoard(
                    board,
                    x + self.margin[0],
                    y + self.margin[1],
                    place.reversed and board.component.reversible,
                )
            )
        surface = Surface(laid, self.margin, known=bool(laid) or not self.boards)
        for deck in reversed(self._decks):
            x, y = surface.origin(deck.board) or self.margin
            surface.decks[x + deck.x, y + deck.y] = deck.name
        return surface


class Surface:
    """A map with its boards in place. Points are in the map's pixels, as in a log."""

    def __init__(self, boards: list[LaidBoard], margin: Point, *, known: bool) -> None:
        self.boards, self.known = boards, known
        self.decks: dict[Point, str] = {}
        ends = [(it.x + it.board.size[0], it.y + it.board.size[1]) for it in boards if it.board.size]
        right, bottom = map(max, zip(margin, margin, *ends, strict=True))
        self.size = right + margin[0], bottom + margin[1]

    def name_at(self, x: int, y: int, look_up: LookUp = no_properties) -> str | None:
        """The engine's `LocationName`, given the module's properties. None if it cannot be known."""
        name = self.decks.get((x, y))
        if name is None and (laid := self._laid_at((x, y))) and laid.board.grid:
            try:
                name = laid.board.grid.name_at(laid.local((x, y)), look_up)
            except UnknownError:
                return None
        return OFF_BOARD if name is None and self.known else name

    def board_at(self, x: int, y: int) -> BoardGeometry | None:
        return laid.board if (laid := self._laid_at((x, y))) else None

    def zone_at(self, x: int, y: int) -> Zone | None:
        laid = self._laid_at((x, y))
        return (
            laid.board.grid.zone_at(laid.local((x, y)))
            if laid and isinstance(laid.board.grid, ZonedGrid)
            else None
        )

    def origin(self, board: str) -> Point | None:
        """The top left corner of the first board of a name."""
        return next(((laid.x, laid.y) for laid in self.boards if laid.board.name == board), None)

    def point_of(self, location: str) -> Point | None:
        """The point of a named location, on the first board that has it."""
        for laid in self.boards:
            if (point := laid.board.point_of(location)) and laid.holds(point := laid.on_map(point)):
                return point
        return None

    def snap(self, x: int, y: int) -> Point:
        """Where a piece dropped here comes to rest."""
        first = self._laid_at((x, y))
        if first is None:
            return x, y
        point = first.snap((x, y))
        second = self._laid_at(point)
        if second is not None and second is not first:
            point = second.snap(point)
        if self._laid_at(point) is not None or first.board.size is None:
            return point
        x, y = (  # one pixel over the edge is put back
            at - 1 if at == start + size else at + 1 if at == start - 1 else at
            for at, start, size in zip(point, (first.x, first.y), first.board.size, strict=True)
        )
        return x, y

    def _laid_at(self, point: Point) -> LaidBoard | None:
        return next((laid for laid in self.boards if laid.holds(point)), None)


def geometry_of(maps: Iterable[c.Map], files: Mapping[str, Content]) -> dict[c.Map, MapGeometry]:
    """The boards and grids of a module's maps, given in order: one can borrow only from one before it."""
    found, named = {}, dict[str, MapGeometry]()
    for map in maps:
        lender = (
            named.get(map.same_boards_as) if isinstance(map, c.PrivateMap) and map.same_boards_as else None
        )
        found[map] = MapGeometry(map, files, lender)
        named.setdefault(map.name, found[map])
    return found
