"""The pictures, which the module, the replay page and the printed game share."""

from __future__ import annotations

from collections.abc import Sequence

from noughts import Board, Mark, Noughts, State
from vkit.core import Art, Component, Event, Picture, Scene, Setup, Sprite, svg

CELL = 100
MARKS = {
    "x": svg.centred(80, 80, svg.lines([[(-28, -28), (28, 28)], [(-28, 28), (28, -28)]], "#b3402e", 12)),
    "o": svg.centred(80, 80, svg.circle(0, 0, 28, "none", stroke="#24578c", line=12)),
}
LAST = svg.centred(CELL, CELL, svg.rect(-47, -47, 94, 94, "none", stroke="#f0b400", line=5))


def centre(board: Board, square: str) -> tuple[int, int]:
    row, column = divmod(board.squares.index(square), board.size)
    return column * CELL + CELL // 2, row * CELL + CELL // 2


def grid(board: Board) -> Picture:
    body = ""
    for square in board.squares:
        x, y = (at - CELL // 2 for at in centre(board, square))
        body += svg.rect(x, y, CELL, CELL, "#fbf7ec", stroke="#444") + svg.text(
            x + 13, y + 14, square, 11, "#666"
        )
    return Picture(board.size * CELL, board.size * CELL, body)


class Pictures(Art[State, Mark]):
    def scene(self, state: State, move: Mark | None = None, events: Sequence[Event] = ()) -> Scene:
        paper, board = grid(state.board), state.board
        marks = (
            MARKS[state.owner(s)].at(*centre(board, s)) for s in board.squares if state.owner(s) in MARKS
        )
        last = [LAST.at(*centre(board, move.square))] if move and move.square in board.squares else []
        return Scene(paper.width, paper.height, (Sprite(paper, 0, 0), *last, *marks))

    def text(self, state: State) -> str:
        return Noughts().summary(state)

    def components(self, setup: Setup[Board]) -> Sequence[Component]:
        return [Component("Boards", grid(setup.figures), width_mm=80, copies=4)]
