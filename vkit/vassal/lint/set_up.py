"""Checks of the boards and grid locations on which pieces start, or to which they are sent."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from vkit.base.errors import excerpt
from vkit.vassal import codec
from vkit.vassal import components as c
from vkit.vassal.boards import geometry_of
from vkit.vassal.components.slots import Placed
from vkit.vassal.grids import Board
from vkit.vassal.lint.findings import Place, Sighting
from vkit.vassal.lint.names import fixed_name, has_outside_boards, map_of, unknown
from vkit.vassal.lint.survey import Survey

_ANY_BOARD = ("", "<any>")
_OVERHANG = 25  # pixels past the edge at which part of a piece still shows


def boards_and_locations(survey: Survey) -> Iterator[Sighting]:
    if survey.module is None or has_outside_boards(survey):
        return
    layouts = geometry_of((found for found, _ in survey.every(c.Map)), survey.files)
    boards_of = {found: layout.boards for found, layout in layouts.items()}
    added = {board.name for board, place in survey.every(c.Board) if map_of(place) is None}
    added |= {custom.configure_name for custom, _ in survey.every(c.Custom)}

    for placed, place in survey.every(Placed):
        if (home := map_of(place)) is None or (boards := boards_of.get(home)) is None:
            continue
        if placed.board not in (*_ANY_BOARD, *boards):
            if placed.board not in added:
                yield _absent(placed.board, boards, place.further("board"), "so this is never set out")
        elif isinstance(placed, c.AtStartStack) and placed.use_location and placed.location:
            choice = [boards[placed.board]] if placed.board in boards else boards.values()
            if placed.board in boards or not added:
                yield from _off_grid(placed.location, home, choice, place.further("location"))

    for setup, place in survey.every(c.BoardSetup):
        if (home := map_of(place)) and (boards := boards_of.get(home)) is not None:
            for token in codec.decode(setup.command.strip(), "\t")[1::3]:
                if (name := codec.decode(token, "/")[0]) not in boards and name not in added:
                    yield _absent(name, boards, place, "so a new game starts without it")

    named = {found.name: found for found in reversed(boards_of)}
    for use in survey.expressions:
        if use.field == "grid_location" and not use.owner.board:
            message = "a grid location needs its board, so nothing moves"
            yield Sighting("unknown-board", "", message, "Name the board.", use.place, harmless=True)
        elif use.field == "grid_location" and (location := fixed_name(use)) and use.owner.map in named:
            home = named[use.owner.map]
            if board := boards_of[home].get(use.owner.board):
                yield from _off_grid(location, home, [board], use.place)


def _absent(name: str, boards: Collection[str], place: Place, outcome: str) -> Sighting:
    """Vassal says nothing, as an extension may bring the board."""
    found = unknown("board", name, boards, place, harmless=True)
    return found._replace(message=f"the map has no board {excerpt(name)}, {outcome}")


def _off_grid(location: str, home: c.Map, boards: Iterable[Board], place: Place) -> Iterator[Sighting]:
    cause, harmless = "is not a location of the board's grid", False
    for board in boards:
        if (point := board.point_of(location)) is None:
            continue
        if board.size is None:
            return  # its image is missing, which is reported
        room = (home.padding_x + _OVERHANG, home.padding_y + _OVERHANG)
        if all(-more <= at <= size + more for at, size, more in zip(point, board.size, room, strict=True)):
            return
        cause, harmless = "lies beyond the edge of the board", home.multiple_boards
    fix = "Correct the location, or the grid and its numbering."
    yield Sighting("off-grid", location, f"{excerpt(location)} {cause}", fix, place, harmless)
