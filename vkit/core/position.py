"""A game in progress, played with the lines of its notation."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import field, frozen

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.core import recording
from vkit.core.chance import Outcome, roll
from vkit.core.events import Event, IllegalMove, Violation
from vkit.core.game import TABLE, Game, Status
from vkit.core.rulesets import Setup
from vkit.core.words import fold, player_named, split

if TYPE_CHECKING:
    from random import Random

    import networkx as nx
    import typing_extensions

    from vkit.scene import Picture

    State = typing_extensions.TypeVar("State", default=Any)  # so that a bare `Position` stays a whole type
    Move = typing_extensions.TypeVar("Move", default=Any)
else:
    State, Move = TypeVar("State"), TypeVar("Move")


@frozen(repr=False)
class Position(Generic[State, Move]):
    """A state with its game and set-up. It is immutable: `play` gives a new one."""

    game: Game[Any, State, Move]
    setup: Setup[Any]
    state: State
    events: Sequence[Event] = field(default=(), eq=False)
    """What the move that led here made happen."""

    @property
    def status(self) -> Status:
        return self.game.status(self.state)

    @property
    def legal_moves(self) -> Collection[Move]:
        """Everybody's legal moves as values, to count, search and go through as often as you like."""
        return _LegalMoves(self)

    def moves(self, player: str | None = None) -> Iterator[str]:
        """The legal next lines, of one player or of all. Lines that need dice end before them."""
        return map(self.line, self._moves(player if player in (None, TABLE) else self._named(player)))

    def _moves(self, player: str | None) -> Iterator[Move]:
        everybody = dict.fromkeys((*self.status.actors, *self.game.players(self.setup), TABLE))
        for actor in everybody if player is None else [player]:
            yield from self.game.moves(self.state, actor)

    def line(self, move: Move) -> str:
        """A move as a line of a record, up to its dice."""
        return self.game.format(self.setup, move)

    def parse(self, line: str) -> tuple[Move, Outcome | None]:
        """A line as the game's own move, with its dice if it gives any."""
        words = split(fold(line))
        if not words:
            raise InputError("the line is empty")
        return self.game.parse(self.setup, words)

    def why(self, line: str | Move) -> list[Violation]:
        """The rules that a line or a move breaks: none if it is legal. Dice may be left out."""
        return list(self.game.check(self.state, *self._read(line)))

    def play(self, line: str | Move, rng: Random | None = None) -> Position[State, Move]:
        """The position after a line or a move, or `IllegalMove`. Dice left out are rolled with `rng`."""
        game, state = self.game, self.state
        move, outcome = self._read(line)
        if outcome is None and rng is not None and not game.check(state, move):
            outcome = roll(game.chance(state, move), rng)
        if violations := game.check(state, move, outcome or ()):
            raise IllegalMove(violations)
        return Position(game, self.setup, *game.apply(state, move, outcome or ()))

    def _read(self, line: str | Move) -> tuple[Move, Outcome | None]:
        return self.parse(line) if isinstance(line, str) else (line, None)

    def board(self) -> nx.Graph[Any]:
        """The board as a networkx graph, with what stands on each space."""
        return self.game.board(self.state)

    def graph(self, depth: int = 1) -> nx.MultiDiGraph[Any]:
        """The legal moves to a depth, as a networkx graph of positions whose edges are keyed by their lines.

        A move that needs dice ends at the node `(position, line)`, which carries their `chance`.
        """
        import networkx as nx

        graph: nx.MultiDiGraph[Any] = nx.MultiDiGraph()
        graph.add_node(self, depth=0)
        waiting = [self] if depth > 0 else []
        for here in waiting:
            reached = graph.nodes[here]["depth"] + 1
            for move in here.legal_moves:
                line, chance = here.line(move), self.game.chance(here.state, move)
                there = (here, line) if chance else here.play(move)
                if there not in graph:
                    graph.add_node(there, depth=reached, chance=chance)
                    if isinstance(there, Position) and reached < depth:
                        waiting.append(there)
                graph.add_edge(here, there, line, move=move)
            if len(graph) > limits.GRAPH_POSITIONS:
                raise InputError(f"moves to depth {depth} reach over {limits.GRAPH_POSITIONS:,} positions")
        return graph

    def view(self, player: str | None) -> Position[State, Move]:
        """The position without what is secret from a player or, for None, from an onlooker."""
        viewer = None if player is None or player == TABLE else self._named(player)
        return Position(self.game, self.setup, self.game.view(self.state, viewer))

    def _named(self, player: str) -> str:
        return player_named(self.game.players(self.setup), player)

    def record(self) -> str:
        """A record whose `given` lines set up this position."""
        return recording.text(self.game, self.setup, self.game.describe(self.state))

    def __repr__(self) -> str:
        status, shown = self.status, self.game.describe(self.game.view(self.state, None))
        who = " and ".join(actor or "the table" for actor in status.actors)
        head = f"{self.game.name}, {'finished' if status.finished else f'{who} to move'}"
        return f"<Position {'; '.join([head, *(line.removeprefix('given ') for line in shown)])}>"

    def __str__(self) -> str:
        return self.game.art().text(self.state)

    def picture(self) -> Picture:
        """The board as it stands, with whatever this position holds: take a `view` first to hide secrets."""
        return self.game.art().scene(self.state).flatten()

    def _repr_svg_(self) -> str:
        return self.picture().svg()


@frozen(repr=False)
class _LegalMoves(Collection[Move]):
    """Moves are worked out as they are asked for, since some games have very many."""

    position: Position[Any, Move]

    def __iter__(self) -> Iterator[Move]:
        return self.position._moves(None)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __contains__(self, move: Any) -> bool:
        return not self.position.why(move)

    def __repr__(self) -> str:
        first = list(map(self.position.line, islice(self, 6)))
        return f"<legal moves: {'; '.join(first[:5])}{'; …' if first[5:] else ''}>"
