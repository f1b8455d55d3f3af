"""Maps, and the boards that are laid out on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from vkit.vassal.grids.geometry import Grid, Point, Size, class_of, flag, whole
from vkit.vassal.grids.irregular import grid_in
from vkit.vassal.logs.commands import BoardPlace, SetBoards, parse_named
from vkit.vassal.xmlfile import Element

OFF_BOARD = "offboard"

SizeOf = Callable[[str], Size | None]
"""Gives the size of the module's image of some name, or None if there is none."""


class Board:
    """A board. `size` is None if its image is missing."""

    def __init__(self, element: Element, size_of: SizeOf) -> None:
        self.name = element.attributes.get("name", "")
        self.reversible = flag(element, "reversible")
        self._element = element
        self._size_of = size_of

    @cached_property
    def size(self) -> Size | None:
        image = self._element.attributes.get("image", "").strip()
        if image:
            return self._size_of(image)
        return whole(self._element, "width", 500), whole(self._element, "height", 500)

    @cached_property
    def grid(self) -> Grid | None:
        return grid_in(self._element, self.size)

    def point_of(self, location: str) -> Point | None:
        """Where an at-start stack with this location stands on the board; None if there is no such place."""
        return None if self.grid is None else self.grid.point_of(location)


class _Laid(NamedTuple):
    board: Board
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


class Map:
    """A map, hand or private window, before its boards are chosen."""

    def __init__(self, element: Element, size_of: SizeOf) -> None:
        self.name = element.attributes.get("mapName", "")
        self.margin = whole(element, "edgeWidth"), whole(element, "edgeHeight")
        parts = [part for child in element.children if _is_picker(child) for part in child.children]
        self.private = class_of(element).endswith(("PrivateMap", "Hand")) and not flag(element, "visible")
        """Only its owner may look at it."""
        self.boards: dict[str, Board] = {}
        self._size_of = size_of
        self.add_boards(parts)
        self._setup = next((part.text for part in parts if part.tag == "setup"), "")
        self._decks = [child for child in element.children if class_of(child).endswith("DrawPile")]

    def add_boards(self, elements: Iterable[Element]) -> None:
        """Offer the boards among some elements. Of two with one name, the first counts."""
        for board in (Board(one, self._size_of) for one in elements if class_of(one).endswith("Board")):
            self.boards.setdefault(board.name, board)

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
            return Surface([], {}, known=False)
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
                _Laid(board, x + self.margin[0], y + self.margin[1], place.reversed and board.reversible)
            )
        origins = {each.board.name: (each.x, each.y) for each in reversed(laid)}
        decks = {}
        for deck in reversed(self._decks):
            x, y = origins.get(deck.attributes.get("owningBoard", ""), self.margin)
            decks[x + whole(deck, "x"), y + whole(deck, "y")] = deck.attributes.get("name", "")
        return Surface(laid, decks, known=bool(laid) or not self.boards)


class Surface:
    """A map with its boards in place. Points are in the map's pixels, as in a log."""

    def __init__(self, boards: list[_Laid], decks: dict[Point, str], *, known: bool) -> None:
        self._boards = boards
        self._decks = decks
        self._known = known

    def name_at(self, x: int, y: int) -> str | None:
        """The engine's `LocationName`. None if it depends on a board or an image that the module lacks."""
        name = self._decks.get((x, y))
        if name is None and (laid := self._board_at((x, y))) and laid.board.grid:
            name = laid.board.grid.name_at(laid.local((x, y)))
        return OFF_BOARD if name is None and self._known else name

    def point_of(self, location: str) -> Point | None:
        """The point of a named location, on the first board that has it."""
        for laid in self._boards:
            if (point := laid.board.point_of(location)) and laid.holds(point := laid.on_map(point)):
                return point
        return None

    def snap(self, x: int, y: int) -> Point:
        """Where a piece dropped here comes to rest."""
        first = self._board_at((x, y))
        if first is None:
            return x, y
        point = first.snap((x, y))
        second = self._board_at(point)
        if second is not None and second is not first:
            point = second.snap(point)
        if self._board_at(point) is not None or first.board.size is None:
            return point
        x, y = (  # one pixel over the edge is put back
            at - 1 if at == start + size else at + 1 if at == start - 1 else at
            for at, start, size in zip(point, (first.x, first.y), first.board.size, strict=True)
        )
        return x, y

    def _board_at(self, point: Point) -> _Laid | None:
        return next((laid for laid in self._boards if laid.holds(point)), None)


def maps_in(root: Element, size_of: SizeOf) -> dict[str, Map]:
    """Every map of a build file, by the names that logs use: its own, and `Map0`, `Map1` and so on."""
    found: dict[str, Map] = {}
    for index, element in enumerate(_map_elements(root)):
        map = Map(element, size_of)
        found.setdefault(map.name or f"Map{index}", map)
        found.setdefault(f"Map{index}", map)
    return found


def _is_picker(element: Element) -> bool:
    return class_of(element).endswith("BoardPicker")


def _map_elements(element: Element) -> Iterator[Element]:
    if "mapName" in element.attributes and any(map(_is_picker, element.children)):
        yield element
    else:
        for child in element.children:
            yield from _map_elements(child)
