"""The course of a game at the terminal: who is asked, what is shown, and what each command does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from vkit.base.errors import InputError
from vkit.base.tables import table
from vkit.base.wording import who_wins
from vkit.core import rulebook
from vkit.core.bots import consult
from vkit.core.chance import Outcome
from vkit.core.events import IllegalMove
from vkit.core.game import TABLE, Status
from vkit.core.steps import Step
from vkit.core.words import fold, split
from vkit.lab import seating
from vkit.lab.playing.prompt import COMMANDS, Prompt
from vkit.lab.playing.session import Session

_ALIASES = {"exit": "quit", "?": "help", "rules": "rule"}


class Terminal(Protocol):
    """Where the people sit."""

    def show(self, text: str) -> None: ...

    def draw(self, board: str, colours: Mapping[str, str]) -> None:
        """Show a position, with colours for some of its words."""

    def offer(self, lines: Sequence[str]) -> None:
        """Show a list of moves."""

    def ask(self, prompt: Prompt) -> str | None:
        """The next line, or None at the end of input."""

    def confirm(self, question: str) -> bool: ...

    def flash(self, text: str) -> None:
        """Show a secret, and hide it again."""


class Dialogue:
    """Runs a session until its game ends or the people stop. With `own_dice`, they type shared rolls."""

    def __init__(self, session: Session, terminal: Terminal, own_dice: bool = False) -> None:
        self.session, self.game, self.terminal, self.own_dice = session, session.game, terminal, own_dice
        self.viewer = session.people[0] if len(session.people) == 1 else None
        """Whose secrets the screen may show: nobody's, if several people share it."""
        self._declined: set[tuple[str, int]] = set()
        self._news = ""
        """What a person's dice did. It is shown under the next board, which would push it off the screen."""

    def run(self) -> None:
        session = self.session
        if session.people and session.status.actors:
            self.terminal.show(f'{self.game.title}, saved in {session.path}. Type a move, "moves" or "help".')
        while self._advance():
            pass
        self._tell()
        status = session.status
        if status.finished:
            self._board()
            if (summary := self.game.summary(self._public())) != self.game.art().text(self._public()):
                self.terminal.show(summary)
            self.terminal.show(f"{who_wins(status.winners) or 'The game is drawn'}.")
        elif not session.people:
            self.terminal.show(f"The game is unfinished after {self.game.turn_cap} turns.")
        self.terminal.show(f"The record is in {session.path}.")

    def _advance(self) -> bool:
        """Make or ask for one move. False if nobody is left to move, or the people have stopped."""
        session, game = self.session, self.game
        state, status = session.state, session.status
        if not session.people and status.turn > game.turn_cap:
            return False
        for deal in () if status.finished else game.deals(state):
            return self._play(deal)
        # People move before bots, and so gain nothing from seeing moves that are meant to be simultaneous.
        for actor in sorted(status.actors, key=lambda actor: (actor == TABLE, actor in session.bots)):
            if actor in session.bots:
                move = consult(game, state, status, actor, session.bots[actor], session.rng())
                if move is not None:
                    return self._play(move)
            elif actor == TABLE and not (self.own_dice and session.people):
                return self._play(next(game.moves(state, TABLE)))
            elif actor not in status.optional:
                forced = None if self.own_dice else session.forced(state, actor)
                return self._converse(actor, status) if forced is None else self._play(forced)
            elif (actor, status.turn) not in self._declined:
                return self._converse(actor, status)
        return False

    def _play(self, move: Any, outcome: Outcome | None = None) -> bool:
        self._tell()
        step = self.session.play(move, outcome)
        told = [line for event in step.events for line in event.text().splitlines() if not self._hidden(step)]
        self._news = "\n    ".join([self._line(step), *told])
        if not step.outcome or self.game.secret(move) or self.game.actor(move) not in self.session.people:
            self._tell()
        return True

    def _tell(self) -> None:
        if self._news:
            self.terminal.show(self._news)
        self._news = ""

    def _hidden(self, step: Step) -> bool:
        return self.game.secret(step.move) and self.game.actor(step.move) != self.viewer

    def _line(self, step: Step) -> str:
        if self._hidden(step):
            return f"{self.game.format(self.session.setup, step.move)} (secret)"
        return self.game.format(self.session.setup, step.move, step.outcome)

    def _public(self) -> Any:
        return self.game.view(self.session.state, self.viewer)

    def _board(self, player: str = TABLE) -> None:
        """Show what a player needs of the position, or else all of it."""
        art, view = self.game.art(), self._public()
        board = art.text(view) if player == TABLE else art.text_for(view, player)
        self.terminal.draw(f"\n{board}\n", art.colours(view))

    def _converse(self, player: str, status: Status) -> bool:
        """Ask a person until something changes."""
        prompt, state = Prompt(self.session, player), self.session.state
        self._board(player)
        self._tell()
        if player in status.optional:
            self.terminal.show(f'{player} may still move, as in "{prompt.lines[0]}", or type "done".')
        declined = len(self._declined)
        while self.session.state is state and len(self._declined) == declined:
            text = self.terminal.ask(prompt)
            if text is None or not self._obey(prompt, text):
                return False
        return True

    def _obey(self, prompt: Prompt, text: str) -> bool:
        """Act on one typed line. False if it asks to stop."""
        try:
            words = split(fold(text))
            if len(words) == 1:
                words = [_ALIASES.get(words[0], words[0])]
            command = prompt.command(words) if words else None
            if command == "quit":
                return False
            if command is not None:
                getattr(self, f"_do_{command}")(prompt, words[1:])
            elif words:
                self._move(prompt, *prompt.read(words))
        except IllegalMove as refusal:
            self.terminal.show("\n".join(f"Refused. {v.rule}: {v.message}" for v in refusal.violations))
        except InputError as error:
            if error.file is not None:  # the record cannot be saved
                raise
            self.terminal.show(f"Not understood: {error.cause}")
        return True

    def _move(self, prompt: Prompt, move: Any, outcome: Outcome | None) -> None:
        game, state = self.game, self.session.state
        if game.actor(move) in self.session.bots:
            return self.terminal.show(f"Refused. A bot plays {game.actor(move)}.")
        if game.timeless(move) and game.secret(move):  # trying such lines would give a secret away
            return self.terminal.show('Refused. Secrets are dealt for you; type "peek" to see yours.')
        rolls = outcome is None and not game.check(state, move) and game.chance(state, move)
        if rolls and (odds := game.preview(prompt.view, move)):
            self.terminal.show(odds)
            if not self.terminal.confirm("Roll?"):
                return None
        self._play(move, outcome)
        return None

    # The commands

    def _do_moves(self, prompt: Prompt, words: list[str]) -> None:
        lines = prompt.matching(words) if words else prompt.overview()
        self.terminal.offer(lines or ["No legal move holds those words."])

    def _do_odds(self, prompt: Prompt, words: list[str]) -> None:
        self.terminal.show(prompt.advice(words) if words else 'Type "odds" and then a move.')

    def _do_hint(self, prompt: Prompt, words: list[str]) -> None:
        session, move = self.session, None
        if prompt.player != TABLE:
            bot = seating.make(self.game, seating.best(self.game))
            move = consult(self.game, session.state, session.status, prompt.player, bot, session.rng())
        if move is None:
            self.terminal.show(prompt.lines[0] if prompt.player == TABLE else "done")
        else:
            self.terminal.show(self.game.format(session.setup, move))

    def _do_board(self, prompt: Prompt, words: list[str]) -> None:
        self._board()

    def _do_score(self, prompt: Prompt, words: list[str]) -> None:
        self.terminal.show(self.game.summary(self._public(), explain=True))

    def _do_peek(self, prompt: Prompt, words: list[str]) -> None:
        if prompt.view == self._public():
            self.terminal.show("You have no secret that the board does not show.")
        else:
            self.terminal.flash(self.game.art().text_for(prompt.view, prompt.player))

    def _do_rule(self, prompt: Prompt, words: list[str]) -> None:
        book = rulebook.load(self.game)
        self.terminal.show(rulebook.plain(book.find(words[0]) if words else book.markdown).removeprefix("- "))

    def _do_done(self, prompt: Prompt, words: list[str]) -> None:
        status = self.session.status
        if prompt.player in status.optional:
            self._declined.add((prompt.player, status.turn))
        else:
            self.terminal.show('A move is still needed. Type "moves" to list them.')

    def _do_undo(self, prompt: Prompt, words: list[str]) -> None:
        steps = self.session.undo(self.own_dice)
        self._declined.clear()
        after = f", and the {len(steps) - 1} after it" if len(steps) > 1 else ""
        self.terminal.show(
            f'Took back "{self._line(steps[0])}"{after}.' if steps else "There is nothing to undo."
        )

    def _do_help(self, prompt: Prompt, words: list[str]) -> None:
        example = f', as in "{prompt.lines[0]}"' if prompt.lines else ""
        self.terminal.show(
            f"Type a move as a record has it{example}. Your name and the dice may be left out."
        )
        self.terminal.show(table([f"  {name} {takes}", does] for name, (takes, does) in COMMANDS.items()))
