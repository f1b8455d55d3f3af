"""Readers, which turn what changed on the table into entries."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from vkit.base.errors import InputError
from vkit.core import search
from vkit.core.entries import Claim, Entry, Incident, Note, Play, Resume, Start
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import AnyGame
from vkit.core.referee import Referee
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.core.words import Line
from vkit.table.seats import Seats
from vkit.vassal.logs import Changes, Difference, Step, Table
from vkit.vassal.logs.chain import Run

_MID_GAME = (
    "The log does not begin at the start of a game. It is judged from its opening position:"
    " the set-up, and the moves, dice and draws that led there, could not be checked."
)


@frozen
class Seen:
    """Dice or cards that a step showed: `Seen("red's attack from C3", "1 4 10 vs 2 8")`."""

    subject: str
    result: str
    dice: bool = True
    """False for cards. A turn that is sent again may draw others, but not roll again."""


class Reader(ABC):
    """Follows one unbroken stretch of play, and calls a referee of its own. See also `EntryReader`.

    It is given only the steps that stand, each once: undo and repeated steps are resolved before.
    """

    def __init__(self, setup: Setup[Any], table: Table, secrets: bool) -> None:
        self.setup = setup
        self.table = table
        """The table as the last step left it."""
        self.secrets = secrets
        """Whether to read what nobody has revealed."""

    @abstractmethod
    def position(self) -> Any:
        """The table as a state of the game. Raises `IllegalMove` if no state can stand for it."""

    @abstractmethod
    def read(self, changes: Changes, referee: Referee, place: Place) -> None:
        """Pass on a step's moves, claims and incidents, with the referee's `play`, `claim` and `report`.

        If the referee keeps going after an error, `referee.resume(self.position())` joins the table again.
        """

    def finish(self, referee: Referee, place: Place) -> None:  # noqa: B027
        """The stretch has ended at this place: pass on what was held back, such as an unfinished move."""

    def seen(self, changes: Changes) -> Seen | None:
        """The dice or cards that a step showed, so that undoing it can be reported.

        Answer from the changes and the table alone: undone steps are shown to a reader of their own.
        """
        return None

    def differences(self, found: Sequence[Difference]) -> list[str]:
        """How the table differs from the last log's end, in the game's words. None means no finding."""
        return [str(difference) for difference in found]


class EntryReader(Reader):
    """A reader that yields entries, and knows no referee. Write `position` and `entries`."""

    def __init__(self, game: AnyGame, setup: Setup[Any], table: Table, secrets: bool) -> None:
        super().__init__(setup, table, secrets)
        self.game = game
        self.expected = game.start(setup)
        """Where the entries that it has yielded lead by the rules. It changes with each `yield`."""
        self.faults = 0
        """How many illegal moves, claims and errors it has yielded since play last resumed."""
        self.upcoming: deque[Step] = deque()
        """The step that is being read, and those after it."""
        self.seats = Seats(table, {player: player for player in game.players(setup)}, solo="")
        """Who may act for whom. Replace it if Vassal's sides are not called as the players are."""

    @abstractmethod
    def entries(self, changes: Changes, place: Place) -> Iterable[Entry]:
        """What a step means. Entries may be held back for a later step."""

    def last_entries(self, place: Place) -> Iterable[Entry]:
        """What was held back when the stretch ends."""
        return ()

    def opening(self, place: Place) -> Iterable[Entry]:
        """What came before the first log. Raises `IllegalMove` if no game can have its position."""
        return self.start_at(self.position(), place)

    def start_at(self, state: Any, place: Place) -> Iterable[Entry]:
        return () if state == self.expected else (Start(state, place), Note(_MID_GAME, place))

    # A gap before this table is filled by a search. `goal` is the table's position, with its secrets.

    def candidates(self, state: Any, goal: Any, player: str) -> Iterable[search.Candidate]:
        """The moves of the log's sender that are worth trying."""
        return search.moves_of(self.game, state, player)

    def reached(self, state: Any, goal: Any) -> bool:
        return bool(state == goal)

    def accounts_for(self, earlier: Table | None, moves: Sequence[Any]) -> bool:
        """Whether these moves, which give the position, are all that happened since an earlier table.

        That is None for a table just as `vkit save` writes it.
        """
        return earlier is None or bool(moves)

    def catch_up(self, plays: Sequence[Play], place: Place) -> Iterable[Entry]:
        """The entries for moves made before this table. Those that the log may complete are held back."""
        return plays

    # For use in `entries`

    def claim(self, words: list[str], place: Place) -> Entry:
        """The entry for something that the table shows otherwise than `expected` has it."""
        try:
            self.game.claim(self.expected, words)
        except InputError as error:
            return Incident(impossible(error), place)
        return Claim(words, place)

    def rejoin(self, place: Place) -> Iterator[Entry]:
        """After faults, go on from the table's position, as soon as that is one that a game can have."""
        try:
            yield from [Resume(self.position(), place)] if self.faults else ()
        except IllegalMove:
            return

    def given(self, lines: Iterable[list[str]]) -> Any:
        """The state of these `given` lines' words. A position that is read so can be stated in a record."""
        try:
            return self.game.given(self.setup, [Line(0, words) for words in lines])
        except InputError as error:
            raise IllegalMove([impossible(error)]) from None

    def follow(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Pass entries on, and keep `expected` and `faults` up to date."""
        game = self.game
        for entry in entries:
            match entry:
                case Play(move, outcome):
                    illegal = bool(game.check(self.expected, move, outcome))
                    self.expected = (game.force if illegal else game.apply)(self.expected, move, outcome)[0]
                    self.faults += illegal
                case Claim() | Incident(severity="error"):
                    self.faults += 1
                case Start(state) | Resume(state):
                    self.expected, self.faults = state, 0
            yield entry

    def read(self, changes: Changes, referee: Referee, place: Place) -> None:
        for entry in self.follow(self.entries(changes, place)):
            referee.take(entry)

    def finish(self, referee: Referee, place: Place) -> None:
        for entry in self.follow(self.last_entries(place)):
            referee.take(entry)


@frozen
class Readers:
    """How the logs of one game are read."""

    game: AnyGame
    setup: Setup[Any]
    secrets: bool
    make: Callable[[Table, bool], EntryReader]
    """Gives a reader for a table, with or without its secrets."""
    clock: Callable[[Table], int]

    def reader(self, table: Table) -> EntryReader:
        return self.make(table, self.secrets)

    def plays(self, run: Run) -> Iterator[Play]:
        """The moves in the first log of a run, secret ones too, as a reader of its own sees them."""
        reader = self.make(run.start(), True)
        steps = [step for step in run.history.steps if step.file == run.log.file]

        def entries() -> Iterator[Entry]:
            yield Start(reader.position(), Place())
            for step in steps:
                yield from reader.entries(reader.table.apply(step), Place(step.file, None, step.number))
            yield from reader.last_entries(Place(run.log.file))

        with suppress(IllegalMove):
            yield from (entry for entry in reader.follow(entries()) if isinstance(entry, Play))

    def line(self, play: Play) -> str:
        """A move as a message may quote it."""
        hidden = self.game.secret(play.move) and not self.secrets
        return self.game.format(self.setup, play.move, None if hidden else play.outcome or None)


def impossible(error: InputError) -> Violation:
    return Violation("edit", f"The table shows what no game can have: {error.cause}.")


class Relay(EntryReader):
    """Yields what a plain `Reader` tells a referee that is kept for it alone."""

    def __init__(self, game: AnyGame, reader: Reader) -> None:
        super().__init__(game, reader.setup, reader.table, reader.secrets)
        self.seen, self.differences = reader.seen, reader.differences  # type: ignore[method-assign]
        self._reader = reader
        self._referee = Referee(game, self.setup, self.expected, keep_going=True)

    def position(self) -> Any:
        return self._reader.position()

    def entries(self, changes: Changes, place: Place) -> Iterable[Entry]:
        return self._heard(lambda referee: self._reader.read(changes, referee, place), place)

    def last_entries(self, place: Place) -> Iterable[Entry]:
        return self._heard(lambda referee: self._reader.finish(referee, place), place)

    def _heard(self, call: Callable[[Referee], None], place: Place) -> Iterator[Entry]:
        referee = self._referee
        referee.state, referee.notes = self.expected, []
        yield from (one if one.place.file else evolve(one, place=place) for one in referee.overhear(call))
        yield from (Note(note, place) for note in referee.notes)
