"""What a person can type in one position: moves, with or without their own name, and commands."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from vkit.base.errors import InputError, excerpt, guess
from vkit.core.chance import Outcome
from vkit.core.words import fold, quote, split, unquote
from vkit.lab.playing.session import Session

COMMANDS = {
    "moves": ("[WORDS]", "list the legal moves, or those that hold these words"),
    "odds": ("MOVE", "say whether a move is legal, with its price and odds"),
    "hint": ("", "show what the best bot would do"),
    "board": ("", "show the whole position"),
    "score": ("", "show how the game stands, in detail"),
    "peek": ("", "show your secrets, then wipe them from the screen"),
    "rule": ("NUMBER", "quote a rule"),
    "done": ("", "leave an optional move unused"),
    "undo": ("", "take back the last typed move, and all that followed it"),
    "help": ("", "show this list"),
    "quit": ("", "stop; the game is saved"),
}
_FEW_MOVES = 36  # that fit on a screen
_MOST_MOVES = 20_000  # that are listed or completed


class Prompt:
    """The position as the person who is asked sees it."""

    def __init__(self, session: Session, player: str) -> None:
        self.session, self.game, self.player = session, session.game, player
        self.view = self.game.view(session.state, player or None)
        self.label = f"{player or 'table'}> "
        self._name = quote(player)

    @cached_property
    def lines(self) -> list[str]:
        """The legal moves, in the record's notation."""
        moves = islice(self.game.moves(self.view, self.player), _MOST_MOVES)
        return [self.game.format(self.session.setup, move) for move in moves]

    @cached_property
    def _words(self) -> list[list[str]]:
        return [split(line) for line in self.lines]

    def _own(self, words: list[str]) -> list[str]:
        """The words without the player's name in front."""
        return words[1:] if words and fold(unquote(words[0])) == fold(self.player) else words

    @cached_property
    def _kinds(self) -> dict[str, list[str]]:
        """The legal moves, by the word that they begin with."""
        kinds: dict[str, list[str]] = {}
        for line, words in zip(self.lines, self._words, strict=True):
            kinds.setdefault("".join(self._own(words)[:1]), []).append(line)
        return kinds

    def matching(self, wanted: list[str]) -> list[str]:
        """The legal moves that hold all of these folded words."""
        pairs = zip(self.lines, self._words, strict=True)
        return [line for line, words in pairs if set(wanted) <= set(map(fold, words))]

    def overview(self) -> list[str]:
        """The legal moves or, if they are many, the first few of each kind."""
        if len(self.lines) <= _FEW_MOVES:
            return self.lines
        shown, each = [], max(_FEW_MOVES // len(self._kinds), 3)
        for kind, lines in self._kinds.items():
            rest = f'  {len(lines) - each} more: "moves {kind}"'
            shown += lines if len(lines) <= each + 1 else [*lines[:each], rest]
        return shown

    def command(self, words: list[str]) -> str | None:
        """The command that these folded words begin with. A player may share a command's name."""
        if words[0] in COMMANDS:
            try:
                self.game.parse(self.session.setup, words)
            except InputError:
                return words[0]
        return None

    def read(self, words: list[str]) -> tuple[Any, Outcome | None]:
        """The move that these folded words name. The name of the person who is asked may be left out."""
        setup = self.session.setup
        try:
            return self.game.parse(setup, words)
        except InputError as error:
            if unquote(words[0]) in map(fold, self.game.players(setup)):
                raise
            as_typed = error
        try:
            return self.game.parse(setup, [fold(self._name), *words])
        except InputError as error:
            hint = guess(words[0], COMMANDS) if len(words) == 1 else ""
            if hint and "Did you mean" not in error.cause:
                raise InputError(f"there is no such move or command.{hint}") from None
            if excerpt(words[0]) in error.cause and excerpt(words[0]) not in as_typed.cause:
                raise as_typed from None  # the first word belongs to a line that needs no name
            raise

    def advice(self, words: list[str]) -> str:
        """Why a move is refused or, if it is legal, what to know before making it."""
        move, outcome = self.read(words)
        if violations := self.game.check(self.view, move, outcome):
            return "\n".join(f"{violation.rule}: {violation.message}" for violation in violations)
        return self.game.preview(self.view, move) or "Legal."

    def glance(self, text: str) -> str:
        """The advice on a line that is being typed, if it is a move already; or else what may be typed."""
        with suppress(InputError):
            words = split(fold(text))
            if words and not self.command(words):
                return self.advice(words)
        return f"Moves: {', '.join(self._kinds)}. Tab completes."

    def completions(self, text: str) -> list[str]:
        """The words that can follow the finished words of this text and begin like its last."""
        before, _, start = text.rpartition(" ")
        try:
            typed = split(fold(before))
        except InputError:
            return []
        options = [] if typed else list(COMMANDS)
        typed = self._own(typed[1:] if typed[:1] in (["odds"], ["moves"]) else typed)
        own = (self._own(words) for words in self._words)
        following = [
            w[len(typed)] for w in own if len(w) > len(typed) and list(map(fold, w[: len(typed)])) == typed
        ]
        return [word for word in dict.fromkeys(following + options) if fold(word).startswith(fold(start))]
