"""Checks of the boards and grid locations on which pieces start, or to which they are sent."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from vkit.base.errors import excerpt
from vkit.vassal import codec
from vkit.vassal import components as c
from vkit.vassal.components.slots import Placed
from vkit.vassal.expressions import UnknownError
from vkit.vassal.grids import BoardGeometry, geometry_of
from vkit.vassal.grids.geometry import Point, Size, no_properties
from vkit.vassal.grids.irregular import ZonedGrid
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import fixed_name, has_outside_boards, map_of, unknown

_ANY_BOARD = ("", "<any>")
_OVERHANG = 25  # pixels past the edge at which part of a piece still shows


def boards_and_locations(index: Index) -> Iterator[Sighting]:
    if has_outside_boards(index):
        return
    layouts = geometry_of((found for found, _ in index.every(c.Map)), index.files)
    boards_of = {found: layout.boards for found, layout in layouts.items()}
    added = {board.name for board, place in index.every(c.Board) if map_of(place) is None}
    added |= {custom.configure_name for custom, _ in index.every(c.Custom)}

    for placed, place in index.every(Placed):
        if (home := map_of(place)) is None or (boards := boards_of.get(home)) is None:
            continue
        if placed.board not in (*_ANY_BOARD, *boards):
            if placed.board not in added:
                yield _absent(placed.board, boards, place.further("board"), "so this is never set out")
        elif isinstance(placed, c.AtStartStack) and placed.use_location and placed.location:
            choice = [boards[placed.board]] if placed.board in boards else boards.values()
            if placed.board in boards or not added:
                yield from _off_grid(placed.location, home, choice, place.further("location"))
        elif placed.stored is None and len(boards) == 1:  # the editor's users hide stacks off the map
            size = next(iter(boards.values())).size
            if size and not _shows((placed.x, placed.y), size, home):
                point = f"({placed.x}, {placed.y})"
                message = f"{point} lies beyond the edge of the board, where no player sees it"
                fix = f"Correct x and y, or pad the map. The board is {size[0]} by {size[1]}."
                yield Sighting("off-grid", point, message, fix, place.further("x"), harmless=True)

    for setup, place in index.every(c.BoardSetup):
        if (home := map_of(place)) and (boards := boards_of.get(home)) is not None:
            for token in codec.decode(setup.command.strip(), "\t")[1::3]:
                if (name := codec.decode(token, "/")[0]) not in boards and name not in added:
                    yield _absent(name, boards, place, "so a new game starts without it")

    named = {found.name: found for found in reversed(boards_of)}
    for use in index.expressions:
        if use.field == "grid_location" and not use.owner.board:
            message = "a grid location needs its board, so nothing moves"
            yield Sighting("unknown-board", "", message, "Name the board.", use.place, harmless=True)
        elif use.field == "grid_location" and (location := fixed_name(use)) and use.owner.map in named:
            home = named[use.owner.map]
            if board := boards_of[home].get(use.owner.board):
                yield from _off_grid(location, home, [board], use.place)


def _absent(name: str, boards: Collection[str], place: Spot, outcome: str) -> Sighting:
    """Vassal says nothing, as an extension may bring the board."""
    found = unknown("board", name, boards, place, harmless=True)
    return found._replace(message=f"the map has no board {excerpt(name)}, {outcome}")


def _off_grid(
    location: str, home: c.Map, boards: Collection[BoardGeometry], place: Spot
) -> Iterator[Sighting]:
    cause, harmless = "is not a location of the board's grid", False
    for board in boards:
        if (point := board.point_of(location)) is None:
            continue
        if board.size is None or _shows(point, board.size, home):  # a missing image is reported elsewhere
            return
        cause, harmless = "lies beyond the edge of the board", home.multiple_boards
    yield Sighting("off-grid", location, f"{excerpt(location)} {cause}", _advice(boards), place, harmless)


def _shows(point: Point, size: Size, home: c.Map) -> bool:
    room = (home.padding_x + _OVERHANG, home.padding_y + _OVERHANG)
    return all(-more <= at <= length + more for at, length, more in zip(point, size, room, strict=True))


def _advice(boards: Collection[BoardGeometry]) -> str:
    """How to mend a location, with one that the grid does have."""
    advice = "Correct the location, or the grid and its numbering."
    for board in boards:
        with suppress(UnknownError):
            if (
                board.size
                and board.grid
                and (middle := board.grid.name_at((board.size[0] // 2, board.size[1] // 2), no_properties))
            ):
                return f"{advice} The middle of the board is {excerpt(middle)}."
    if all(board.size and not isinstance(board.grid, ZonedGrid) for board in boards):
        return "No place on the board has a name. Give it a grid with a numbering, or use x and y."
    return advice
