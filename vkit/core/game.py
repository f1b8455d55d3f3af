"""The interface that a game implements, and through which everything else knows it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

from attrs import frozen

from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath, read_text
from vkit.base.tomlfile import Node
from vkit.core import rulesets
from vkit.core.chance import Chance, Outcome
from vkit.core.events import Event, Violation
from vkit.core.machine import Machine
from vkit.core.rulesets import Option, Ruleset, Setup
from vkit.core.words import Line

if TYPE_CHECKING:
    from random import Random

    import networkx as nx

    from vkit.core.pictures import Art
    from vkit.core.statistics import Sample
    from vkit.core.steps import Step

Figures = TypeVar("Figures")
State = TypeVar("State")
Move = TypeVar("Move")

TABLE = ""
"""The actor of a move that is nobody's, such as a roll shared by all."""


@frozen
class Status:
    """Where a game stands.

    `actors` are those who may move now, `TABLE` last; resigning out of turn does not count. Those who are
    also `optional` need not. `phase` is one of the game's machine, and `turn` counts turns or rounds.
    """

    phase: str
    actors: tuple[str, ...]
    turn: int = 0
    optional: tuple[str, ...] = ()
    finished: bool = False
    winners: tuple[str, ...] = ()


class Game(ABC, Generic[Figures, State, Move]):
    """A game's rules and notation. States and moves are immutable values, and no method uses chance.

    A game is a value too. The attributes below may be set on the class or on each instance, and two games are
    equal if their class and their own attributes are.
    """

    name: str
    """As in a record's `game:` header."""
    title: str
    folder: Path
    """Holds `rulebook.md`, and a TOML file for each ruleset."""
    rulesets: tuple[str, ...]
    """The built-in rulesets. The first is the default."""
    options: tuple[Option, ...] = ()
    machine: Machine
    turn_name: str = "turn"
    """What the game calls that which `Status.turn` counts."""
    turn_cap: int = 200
    """A game between bots is left unfinished after so many turns."""
    countless: tuple[str, ...] = ()
    """Actions that may have too many moves to list. `moves` gives them last, and lists of moves cut them."""
    family: str = ""
    """For a game that is data, the name of the installed game that plays such data."""

    # Before play

    def open(self, folder: Path) -> AnyGame | None:
        """The game that a folder holds, if it is of this one's family."""
        return None

    def under(self, rules: Ruleset) -> AnyGame:
        """The game that these rules make. Only a game with a `family` may be another than this."""
        return self

    def header(self, beside: Path) -> str:
        """What names the game in a record that is kept in this folder."""
        return self.name

    def built_in(self, name: str) -> Ruleset:
        """One of the `rulesets`."""
        return rulesets.built_in(self, name)

    def rulebook(self) -> str:
        """The numbered rules, in Markdown."""
        return read_text(self.folder / "rulebook.md")

    def setup(self, rules: StrPath | Ruleset | None = None, **options: str) -> Setup[Figures]:
        """Agree on a ruleset, by its name or the path of its file, and on the options."""
        known = {option.name: option.default for option in self.options}
        for name in options.keys() - known.keys():
            raise unknown(f"option of {self.title}:", name, known)
        chosen = tuple(option_texts({**known, **options}).items())
        if not isinstance(rules, Ruleset):
            rules = rulesets.load(self, self.rulesets[0] if rules is None else rules)
        build = _configure if rules.path or not rules.documents else _configure_built_in
        return build(self, rules, chosen)

    def extend(self, base: dict[str, Any], changes: Node, folder: Path) -> dict[str, Any]:
        """Lay a rules file, which is in the folder, over the data that it extends, changing neither."""
        return rulesets.merge(base, changes.value)

    @abstractmethod
    def configure(self, rules: Node, options: Mapping[str, str]) -> Figures:
        """Check the figures and options and give them typed. Raises `rules[key].error()` or `OptionError`."""

    def complete(self, rules: Ruleset, options: Mapping[str, str], rng: Random) -> Mapping[str, str]:
        """The options, with those chosen that a new game needs and the user left open."""
        return options

    def vary(self, rules: Ruleset, options: Mapping[str, str], rng: Random) -> Mapping[str, str]:
        """The options of one game of a simulation, which may also vary those that have a default."""
        return self.complete(rules, options, rng)

    def check_setup(self, setup: Setup[Figures]) -> Sequence[Violation]:
        """The rules that the choice of options itself breaks."""
        return ()

    @abstractmethod
    def players(self, setup: Setup[Figures]) -> Sequence[str]:
        """The players' names, in seat order."""

    @abstractmethod
    def start(self, setup: Setup[Figures]) -> State:
        """The first state."""

    # The rules

    @abstractmethod
    def status(self, state: State) -> Status:
        """Who may act, or the result."""

    def phase(self, state: State, player: str) -> str:
        """A player's own phase, in a game whose players go through its machine side by side."""
        return self.status(state).phase

    @abstractmethod
    def moves(self, state: State, player: str) -> Iterator[Move]:
        """The legal moves of a player or of `TABLE`, without their dice."""

    def deals(self, state: State) -> Iterable[Move]:
        """Secret deals still to make. A table makes them before play; a record may leave them out."""
        return ()

    def chance(self, state: State, move: Move) -> Chance:
        """The dice or draw that a legal move needs."""
        return ()

    @abstractmethod
    def check(self, state: State, move: Move, outcome: Outcome | None = None) -> Sequence[Violation]:
        """The rules that a move breaks, the most basic first. With no outcome, its dice are not judged."""

    @abstractmethod
    def apply(self, state: State, move: Move, outcome: Outcome = ()) -> tuple[State, Sequence[Event]]:
        """The state after a move that `check` accepts, and what happened."""

    def advance(self, state: State, plays: Iterable[tuple[Move, Outcome | None]]) -> tuple[State, int]:
        """The state after these moves, up to the first that is illegal, and how many were played.

        A game overrides this only to be quicker: no events are wanted, and no states on the way.
        """
        check, apply, played = self.check, self.apply, 0
        for move, outcome in plays:
            if check(state, move, outcome or ()):
                break
            state = apply(state, move, outcome or ())[0]
            played += 1
        return state, played

    def force(self, state: State, move: Move, outcome: Outcome) -> tuple[State, Sequence[Event]]:
        """Carry out an illegal move as far as it makes sense, so that a referee can judge what follows."""
        return state, ()

    def view(self, state: State, player: str | None) -> State:
        """The state without what is secret from a player or, for None, from an onlooker."""
        return state

    @abstractmethod
    def actor(self, move: Move) -> str:
        """Whose move it is."""

    @abstractmethod
    def action(self, move: Move) -> str:
        """The move's action in the game's machine. Bots never choose `"resign"`."""

    def secret(self, move: Move) -> bool:
        """Whether only the move's actor may see its outcome and events before the game ends."""
        return False

    def timeless(self, move: Move) -> bool:
        """Whether the move's line may also stand among `given` lines, and is then read as one."""
        return False

    # Notation. Words come folded to lower case, and quoted names with their quotes: see `vkit.core.words`.

    @abstractmethod
    def parse(self, setup: Setup[Figures], words: list[str]) -> tuple[Move, Outcome | None]:
        """Read a line of play. The outcome is None if the line gives no dice. Raises `InputError`."""

    @abstractmethod
    def format(self, setup: Setup[Figures], move: Move, outcome: Outcome | None = None) -> str:
        """Write a line of play. With no outcome, it ends where the dice would begin."""

    @abstractmethod
    def given(self, setup: Setup[Figures], lines: Sequence[Line]) -> State:
        """The state that `given` lines set up. Raises `InputError` or `IllegalMove`, with the line."""

    @abstractmethod
    def describe(self, state: State) -> Sequence[str]:
        """Whole `given` lines that read back as this state."""

    @abstractmethod
    def claim(self, state: State, words: list[str]) -> Violation | None:
        """Judge a `claim` line: a false one breaks the rule `claim`. Raises `InputError`."""

    # Reports

    @abstractmethod
    def report(self, state: State) -> dict[str, Any]:
        """The game's own fields of a verdict's JSON, such as `position` or `scores`."""

    @abstractmethod
    def summary(self, state: State, explain: bool = False) -> str:
        """The position or the scores, for the end of a verdict."""

    def preview(self, state: State, move: Move) -> str:
        """What to know before a legal move, such as its odds."""
        return ""

    # Optional parts. Import them inside the method, so that judging a record stays quick to start.

    def board(self, state: State) -> nx.Graph[Any]:
        """The board for networkx, with what stands on each space. `Board.graph` makes one."""
        raise InputError(f"{self.title} has no board")

    def bots(self) -> Mapping[str, Callable[[], Bot]]:
        """The game's own bots by name, the best first. Every game also has the random one."""
        return {}

    def samples(self, setup: Setup[Figures], start: State, history: Sequence[Step]) -> Iterable[Sample]:
        """What a simulation should count in one game, read from its events."""
        return ()

    def art(self) -> Art[State, Move]:
        """The game's pictures."""
        from vkit.core.plain_art import PlainArt

        return PlainArt(self.title, self.summary)

    def tabletop(self) -> ModuleMaker:
        """The game's `vkit.table.Tabletop`: its Vassal module, and the reader of that module's logs."""
        raise InputError(f"{self.title} has no Vassal module")

    def _attributes(self) -> dict[str, Any]:
        """The instance's own, but for those that it has only cached."""
        own, cls = vars(self).items(), type(self)
        return {key: value for key, value in own if not isinstance(getattr(cls, key, None), cached_property)}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._attributes() == other._attributes()

    def __hash__(self) -> int:
        return hash((type(self), self.name))

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


AnyGame = Game[Any, Any, Any]


class Bot(Protocol):
    """A player. A new one is made for each seat of each game, so it may keep plans."""

    def choose(self, game: AnyGame, view: Any, player: str, rng: Random) -> Any:
        """A legal move. An actor who is `optional` in the status may return None to do nothing."""


class ModuleMaker(Protocol):
    """All that this layer knows of a `vkit.table.Tabletop`."""

    layout: ClassVar[int]

    def module(self, setup: Setup[Any]) -> Any: ...


def _configure(game: AnyGame, rules: Ruleset, options: tuple[tuple[str, str], ...]) -> Setup[Any]:
    return Setup(rules, dict(options), game.configure(rules.root(), dict(options)))


_configure_built_in = lru_cache(maxsize=32)(_configure)


def option_texts(options: Mapping[str, object]) -> dict[str, str]:
    """Options as a record's headers have them. One that is None is left open."""
    for name, value in options.items():
        if not isinstance(value, str | int | None):
            raise InputError(f"{name} is a number, or text as in a record's header, not {value!r}")
    return {name: str(value) for name, value in options.items() if value is not None}
