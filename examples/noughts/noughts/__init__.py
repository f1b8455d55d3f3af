"""Noughts and Crosses: the rules and their notation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from vkit import IllegalMove, InputError
from vkit.core import (
    Art,
    Event,
    Game,
    Line,
    Machine,
    Node,
    Outcome,
    Setup,
    Status,
    Transition,
    Violation,
    unknown,
)

PLAYERS = ("x", "o")
COLUMNS = "ABCDEFGHI"


@frozen
class Board:
    squares: tuple[str, ...]
    size: int
    lines: tuple[frozenset[str], ...]


@frozen
class Mark:
    player: str
    square: str


@frozen
class State:
    board: Board
    marks: frozenset[Mark] = frozenset()

    def owner(self, square: str) -> str:
        return next((mark.player for mark in self.marks if mark.square == square), "empty")

    def has_line(self, player: str) -> bool:
        own = {mark.square for mark in self.marks if mark.player == player}
        return any(line <= own for line in self.board.lines)


class Noughts(Game[Board, State, Mark]):
    name = "noughts"
    title = "Noughts and Crosses"
    folder = Path(__file__).parent / "rules"
    rulesets = ("classic",)
    machine = Machine(
        "x",
        [
            Transition("x", ("mark",), "o"),
            Transition("o", ("mark",), "x"),
            *(Transition(player, ("mark",), "over", when="line or full board") for player in PLAYERS),
        ],
    )

    def configure(self, rules: Node, options: Mapping[str, str]) -> Board:
        size = rules.only(["size", "line"])["size"].integer(2, 9)
        length = rules["line"].integer(2, size)
        names = {(x, y): f"{COLUMNS[x]}{y + 1}" for y in range(size) for x in range(size)}
        steps = ((1, 0), (0, 1), (1, 1), (1, -1))
        rays = ([(x + n * dx, y + n * dy) for n in range(length)] for x, y in names for dx, dy in steps)
        lines = tuple(frozenset(names[cell] for cell in ray) for ray in rays if ray[-1] in names)
        return Board(tuple(names.values()), size, lines)

    def players(self, setup: Setup[Board]) -> Sequence[str]:
        return PLAYERS

    def start(self, setup: Setup[Board]) -> State:
        return State(setup.figures)

    def status(self, state: State) -> Status:
        count = len(state.marks)
        winners = tuple(filter(state.has_line, PLAYERS))
        if winners or count == len(state.board.squares):
            return Status("over", (), count, finished=True, winners=winners)
        return Status(PLAYERS[count % 2], (PLAYERS[count % 2],), count + 1)

    def moves(self, state: State, player: str) -> Iterator[Mark]:
        marks = (Mark(player, square) for square in state.board.squares)
        return (mark for mark in marks if not self.check(state, mark))

    def check(self, state: State, move: Mark, outcome: Outcome | None = None) -> list[Violation]:
        phase = self.status(state).phase
        if "mark" not in self.machine.allowed[phase]:
            return [Violation("N2.1", "The game is over.")]
        turn = [] if move.player == phase else [Violation("N1.1", f"It is {phase}'s turn.")]
        return turn + self._room(state, move)

    def _room(self, state: State, mark: Mark) -> list[Violation]:
        if mark.square in state.board.squares and state.owner(mark.square) == "empty":
            return []
        return [Violation("N1.2", f"{mark.square} is not an empty square.", {"square": mark.square})]

    def apply(self, state: State, move: Mark, outcome: Outcome = ()) -> tuple[State, Sequence[Event]]:
        return State(state.board, state.marks | {move}), ()

    def actor(self, move: Mark) -> str:
        return move.player

    def action(self, move: Mark) -> str:
        return "mark"

    def parse(self, setup: Setup[Board], words: list[str]) -> tuple[Mark, None]:
        if len(words) != 2:
            raise InputError('expected a player and a square, as in "x B2"')
        if words[0] not in PLAYERS:
            raise unknown("player", words[0], PLAYERS)
        return Mark(words[0], words[1].upper()), None

    def format(self, setup: Setup[Board], move: Mark, outcome: Outcome | None = None) -> str:
        return f"{move.player} {move.square}"

    def given(self, setup: Setup[Board], lines: Sequence[Line]) -> State:
        state = self.start(setup)
        for number, words in lines:
            try:
                mark, _ = self.parse(setup, words)
            except InputError as error:
                raise error.at(None, number) from None
            if violations := self._room(state, mark):
                raise IllegalMove(violations, number)
            state, _ = self.apply(state, mark)
        return state

    def describe(self, state: State) -> list[str]:
        return sorted(f"given {mark.player} {mark.square}" for mark in state.marks)

    def claim(self, state: State, words: list[str]) -> Violation | None:
        if len(words) != 2:
            raise InputError('expected a square and x, o or empty, as in "claim B2 x"')
        owner = state.owner(words[0].upper())
        return None if owner == words[1] else Violation("claim", f"{words[0].upper()} is {owner}.")

    def report(self, state: State) -> dict[str, Any]:
        return {"position": {square: state.owner(square) for square in state.board.squares}}

    def summary(self, state: State, explain: bool = False) -> str:
        cells, size = [state.owner(s).replace("empty", ".") for s in state.board.squares], state.board.size
        rows = ([str(y + 1), *cells[y * size : (y + 1) * size]] for y in range(size))
        return "\n".join(map(" ".join, [[" ", *COLUMNS[:size]], *rows]))

    def art(self) -> Art[State, Mark]:
        from noughts.art import Pictures

        return Pictures()

    def tabletop(self) -> object:
        from noughts.table import NoughtsTable

        return NoughtsTable()
