"""The Vassal module, the reader of its logs, and its saves."""

from __future__ import annotations

from collections.abc import Iterator

from noughts import PLAYERS, Board, Mark, Noughts, State, art
from vkit.core import Entry, Incident, Place, Play, Setup, Violation
from vkit.table import EntryReader, Reader, Tabletop
from vkit.vassal import components as c
from vkit.vassal import logs, traits
from vkit.vassal.module import Module
from vkit.vassal.traits.piece import Piece

MAP = "Board"


class NoughtsTable(Tabletop):
    def module(self, setup: Setup[Board]) -> Module:
        board = setup.figures
        module = Module(name="Noughts and Crosses", version="1")
        squares = c.RegionGrid()
        for square in board.squares:
            x, y = art.centre(board, square)
            squares.add(c.Region(name=square, x=x, y=y))
        picture = module.add_image("board.svg", art.grid(board).svg())
        module.add(c.Map(name=MAP)).add(c.Board(name=MAP, image=picture, children=[squares]))
        palette = module.add(c.Palette(name="Marks", text="Marks")).add(c.Panel())
        for player in PLAYERS:
            module.add(c.Side(name=player))
            image = module.add_image(f"{player}.svg", art.MARKS[player].svg())
            palette.add(c.PieceSlot(piece=Piece([traits.BasicPiece(name=player, image=image)])))
        return module

    def reader(self, setup: Setup[Board], table: logs.Table, secrets: bool, layout: int) -> Reader:
        return NoughtsReader(Noughts(), setup, table, secrets)

    def table(self, setup: Setup[Board], state: State, module: Module) -> logs.Table:
        table = logs.Table()
        table.boards[MAP] = (logs.BoardPlace(MAP),)
        for square in state.board.squares:
            if state.owner(square) in PLAYERS and (
                piece := module.find(c.PieceSlot, state.owner(square)).piece
            ):
                table.add(piece.encode_type(), piece.encode_state(), MAP, *art.centre(state.board, square))
        return table


class NoughtsReader(EntryReader):
    """A piece that appears on the board is a move. Nothing else may happen to a piece."""

    def mark(self, piece: logs.Piece) -> Mark:
        board = self.setup.figures
        squares = (square for square in board.squares if art.centre(board, square) == (piece.x, piece.y))
        return Mark(piece.name, next(squares, "outside"))

    def position(self) -> State:
        return State(self.setup.figures, frozenset(map(self.mark, self.table.pieces.values())))

    def entries(self, changes: logs.Changes, place: Place) -> Iterator[Entry]:
        for change in changes.pieces:
            if change.before is None:
                yield Play(self.mark(change.piece), (), place)
            elif change.moved or change.after is None:
                square = self.mark(change.before).square
                yield Incident(Violation("N1.3", f"The mark in {square} was taken away."), place)
        yield from self.rejoin(place)
