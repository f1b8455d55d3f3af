"""The result of adjudication."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from heapq import merge
from operator import itemgetter
from typing import Any, NamedTuple

from attrs import field, frozen

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.files import file_named
from vkit.core.chance import Outcome
from vkit.core.entries import Chat, Entry, Person, Resume
from vkit.core.game import AnyGame
from vkit.core.position import Position
from vkit.core.rulesets import Setup
from vkit.core.steps import Place, Step


@frozen(repr=False)
class History(Sequence[Step]):
    """The steps of a game, kept as bare moves: their states and events are worked out when first asked for.

    Most verdicts are never asked, and holding every state takes longer than judging does.
    """

    game: AnyGame
    plays: Sequence[tuple[Any, Outcome | None]]
    places: Sequence[tuple[str, int | None, int | None]]
    forced: frozenset[int]
    """The index of each move that was illegal."""
    starts: Mapping[int, Any]
    """By a move's index, the state that it was made in, where the move before did not lead to that."""

    @cached_property
    def _steps(self) -> tuple[Step, ...]:
        size = len(self) and len(self) * len(self.game.describe(self.starts[0]))
        if size > limits.HISTORY_SIZE:
            cause = f"its moves times its pieces are past the limit of {limits.HISTORY_SIZE:,}"
            raise InputError(
                f"the game can be judged, but not shown step by step: {cause}", self.places[0][0]
            )
        steps, state = [], None
        for index, ((move, outcome), place) in enumerate(zip(self.plays, self.places, strict=True)):
            legal = index not in self.forced
            carry_out = self.game.apply if legal else self.game.force
            state, events = carry_out(self.starts.get(index, state), move, outcome or ())
            steps.append(Step(move, outcome or (), events, state, Place(*place), legal))
        return tuple(steps)

    def __len__(self) -> int:
        return len(self.plays)

    def __getitem__(self, index: Any) -> Any:
        return self._steps[index]


@frozen
class Finding:
    """Something wrong, or worth a referee's attention. Only an `error` makes a game illegal.

    The other severities are `warning`, `unsure`, and `accepted` for one that a ruling lets stand.
    """

    rule: str
    message: str
    severity: str = "error"
    file: str = ""
    line: int | None = None
    step: int | None = None
    figures: Mapping[str, Any] = field(factory=dict, hash=False)
    played: int = field(default=0, repr=False)
    """How many steps of the verdict's history had been played when it was found."""
    move: Any = field(default=None, repr=False, eq=False)
    """The move that was refused, if one was, and its dice."""
    outcome: Outcome = field(default=(), repr=False, eq=False)
    digest: str = field(default="", repr=False, eq=False)
    """Stands for what happened. A ruling is tied to it."""
    why: str | None = None
    """The reason of the ruling that accepts it."""

    @property
    def id(self) -> str:
        """Its short name, which stays when files are renamed or later logs are added."""
        return self.digest[:6]

    @property
    def place(self) -> Place:
        return Place(self.file, self.line, self.step)

    def to_json(self) -> dict[str, Any]:
        names = ("line", "rule", "message", "severity", "file", "step", "id", "why")
        return {**{name: getattr(self, name) for name in names}, "figures": dict(self.figures)}


class Remark(NamedTuple):
    """A line of the chat, typed after so many steps of the verdict's history."""

    speaker: str
    text: str
    place: Place
    played: int


@frozen
class Verdict:
    """What the referee made of one game."""

    files: tuple[str, ...]
    game: AnyGame
    setup: Setup[Any]
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    """What could not be checked, and what was ignored."""
    start: Any = field(repr=False)
    history: Sequence[Step] = field(repr=False)
    """The moves played. Illegal ones are there only if the referee kept going."""
    state: Any = field(repr=False)
    """The state just before the first error or, if the referee kept going, at the end."""
    headers: Mapping[str, str] = field(factory=dict, repr=False)
    """A record's other headers, such as its title."""
    asides: Sequence[tuple[int, Entry]] = field(default=(), repr=False, eq=False)
    """The entries other than moves and notes that mattered, each after so many steps of the history."""

    @property
    def legal(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    @property
    def partial(self) -> bool:
        """Whether it begins in mid-game, so that how play got there is unchecked."""
        return bool(self.start != self.game.start(self.setup))

    @property
    def people(self) -> dict[str, str]:
        """Who plays each of the game's players, as far as that is known."""
        return {entry.player: entry.name for _, entry in self.asides if isinstance(entry, Person)}

    @property
    def chat(self) -> list[Remark]:
        """What the players typed, also after an error."""
        said = ((played, entry) for played, entry in self.asides if isinstance(entry, Chat))
        return [Remark(entry.speaker, entry.text, entry.place, played) for played, entry in said]

    @property
    def finished(self) -> bool:
        return self.game.status(self.state).finished

    @property
    def winners(self) -> tuple[str, ...]:
        return self.game.status(self.state).winners

    @property
    def position(self) -> Position:
        """The state, ready to be played on from."""
        return Position(self.game, self.setup, self.state)

    def at(self, number: int, file: str | None = None) -> Position:
        """The position after a line of the record, or after a step of a log: the last log, unless named."""
        named = self.files[-1] if file is None else file_named(file, self.files)
        order = {known: index for index, known in enumerate(self.files)}

        def reached(place: Place) -> bool:
            return (order[place.file], place.line or place.step or 0) <= (order[named], number)

        for finding in self.findings:
            if finding.severity == "error" and finding.played == len(self.history) and reached(finding.place):
                raise InputError(f"that position is past an error, at {finding.place}: {finding.message}")
        resumed = ((played, entry) for played, entry in self.asides if isinstance(entry, Resume))
        changes: Iterable[tuple[int, Any]] = merge(resumed, enumerate(self.history), key=itemgetter(0))
        states = [self.start, *(one.state for _, one in changes if reached(one.place))]
        return Position(self.game, self.setup, states[-1])

    def to_json(self, explain: bool = False) -> dict[str, Any]:
        """What `vkit check --json` prints. With `explain`, it lists the chat and every move's events."""
        status = self.game.status(self.state)
        document = {
            "file": self.files[0],
            "files": list(self.files),
            "game": self.game.name,
            "rules": self.setup.rules.name,
            "legal": self.legal,
            "finished": status.finished,
            "winners": list(status.winners),
            "people": self.people,
            "partial": self.partial,
            "findings": [finding.to_json() for finding in self.findings],
            "notes": list(self.notes),
            **self.game.report(self.state),
        }
        if explain:
            document["chat"] = [
                {**said.place._asdict(), "speaker": said.speaker, "text": said.text} for said in self.chat
            ]
            document["moves"] = [
                {
                    **step.place._asdict(),
                    "move": self.game.format(self.setup, step.move, step.outcome),
                    "events": [event.to_json() for event in step.events],
                }
                for step in self.history
            ]
        return document
