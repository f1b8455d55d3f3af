"""A game in progress, played with the lines of its notation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from vkit.base.errors import InputError
from vkit.core import recording
from vkit.core.chance import Outcome, roll
from vkit.core.events import Event, IllegalMove, Violation
from vkit.core.game import TABLE, AnyGame, Status
from vkit.core.rulesets import Setup
from vkit.core.words import fold, player_named, split

if TYPE_CHECKING:
    from random import Random


@frozen
class Position:
    """A state with its game and set-up. It is immutable: `play` gives a new one."""

    game: AnyGame
    setup: Setup[Any]
    state: Any = field(repr=False)
    events: Sequence[Event] = field(default=(), repr=False, eq=False)
    """What the move that led here made happen."""

    @property
    def status(self) -> Status:
        return self.game.status(self.state)

    def moves(self, player: str | None = None) -> Iterator[str]:
        """The legal next lines, of one player or of all. Lines that need dice end before them."""
        actors = dict.fromkeys((*self.status.actors, *self.game.players(self.setup), TABLE))
        chosen = actors if player is None else [player if player == TABLE else self._named(player)]
        moves = (move for actor in chosen for move in self.game.moves(self.state, actor))
        return (self.game.format(self.setup, move) for move in moves)

    def parse(self, line: str) -> tuple[Any, Outcome | None]:
        """A line as the game's own move, with its dice if it gives any."""
        words = split(fold(line))
        if not words:
            raise InputError("the line is empty")
        return self.game.parse(self.setup, words)

    def why(self, line: str) -> list[Violation]:
        """The rules that a line breaks: none if it is legal. Dice may be left out."""
        return list(self.game.check(self.state, *self.parse(line)))

    def play(self, line: str, rng: Random | None = None) -> Position:
        """The position after a line, or `IllegalMove`. Dice that it leaves out are rolled with `rng`."""
        game, state = self.game, self.state
        move, outcome = self.parse(line)
        if outcome is None and rng is not None and not game.check(state, move):
            outcome = roll(game.chance(state, move), rng)
        if violations := game.check(state, move, outcome or ()):
            raise IllegalMove(violations)
        return Position(game, self.setup, *game.apply(state, move, outcome or ()))

    def view(self, player: str | None) -> Position:
        """The position without what is secret from a player or, for None, from an onlooker."""
        viewer = None if player is None or player == TABLE else self._named(player)
        return Position(self.game, self.setup, self.game.view(self.state, viewer))

    def _named(self, player: str) -> str:
        return player_named(self.game.players(self.setup), player)

    def record(self) -> str:
        """A record whose `given` lines set up this position."""
        return recording.text(self.game, self.setup, self.game.describe(self.state))

    def __str__(self) -> str:
        return self.game.art().text(self.state)

    def _repr_svg_(self) -> str:
        return self.game.art().scene(self.state).flatten().svg()
