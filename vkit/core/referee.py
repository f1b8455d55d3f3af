"""The one adjudicator. Records and Vassal logs both hand it entries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import merge
from itertools import repeat
from operator import itemgetter
from typing import Any

from vkit.base.files import StrPath
from vkit.base.wording import first_few
from vkit.core import rulesets
from vkit.core.chance import Outcome
from vkit.core.entries import Accept, Chat, Claim, Entry, Incident, Note, Person, Play, Resume, Start
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.core.verdict import Finding, History, Verdict
from vkit.core.words import digest


class Referee:
    """Follows one game. After the first error it is `stopped` and takes no more, unless it keeps going."""

    def __init__(
        self,
        game: AnyGame,
        setup: Setup[Any],
        state: Any,
        keep_going: bool = False,
        *,
        rulings: Mapping[str, str] | None = None,
        evidence: Callable[[str], str] | None = None,
    ) -> None:
        """`rulings` holds a reason for each finding that may stand, by the finding's digest.

        `evidence` gives a digest of what a log holds. Without it, findings are tied to their positions.
        """
        self.game = game
        self.setup = setup
        self.start = self.state = state
        self.keep_going = keep_going
        self.stopped = False
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self.may_resume = False
        """Whether something has been found since play last resumed."""
        self._rulings = rulings or {}
        self._evidence = evidence
        self._accept: tuple[int, Accept] | None = None
        self._digests: Counter[str] = Counter()
        self._plays: list[tuple[Any, Outcome | None]] = []
        self._places: list[tuple[str, int | None, int | None]] = []
        self._forced: set[int] = set()
        self._starts = {0: state}
        self._asides: list[tuple[int, Entry]] = []

    def take(self, entry: Entry) -> None:
        """Judge the next entry. Who played, and what they said, is kept even after an error."""
        match entry:
            case Play(move, outcome, place):
                self.play(move, outcome, place)
            case Claim(words, place):
                self.claim(words, place)
            case Incident(violation, place, severity):
                self.report([violation], place, severity)
            case Note(text):
                self.notes.append(text)
            case Chat() | Person():
                self._asides.append((len(self._plays), entry))
            case Accept():
                self._drop_accept()
                self._accept = len(self._plays), entry
            case Start(state) if not self.stopped:
                self.start = self.state = self._starts[0] = state
            case Resume(state) if not self.stopped and state != self.state:
                self._asides.append((len(self._plays), entry))
                self.state = self._starts[len(self._plays)] = state
                self.may_resume = False

    def play(self, move: Any, outcome: Outcome | None, place: Place) -> bool:
        """Judge a move, and play it if it is legal. An illegal one is forced, if play goes on."""
        if self.stopped:
            return False
        game, outcome = self.game, outcome or ()
        if violations := game.check(self.state, move, outcome):
            self._find(Play(move, outcome, place), violations)
        if not self.stopped:
            if violations:
                self._forced.add(len(self._plays))
            self.state = (game.force if violations else game.apply)(self.state, move, outcome)[0]
            self._plays.append((move, outcome))
            self._places.append(place)
        return not violations

    def play_lines(self, plays: Sequence[tuple[Any, Outcome | None]], file: str, lines: list[int]) -> None:
        """`play` for each of a record's moves, only quicker."""
        rest, done = iter(plays), 0
        while done < len(plays) and not self.stopped:
            self.state, played = self.game.advance(self.state, rest)
            self._plays += plays[done : done + played]
            self._places += zip(repeat(file), lines[done : done + played], repeat(None))
            if (done := done + played) < len(plays):
                self.play(*plays[done], Place(file, lines[done]))
                done += 1

    def claim(self, words: list[str], place: Place) -> bool:
        """Judge what the table showed, given as the words of a `claim` line."""
        violation = self.game.claim(self.state, words)
        if violation is not None:
            figures = {**violation.figures, "claim": " ".join(words)}
            if not self.stopped:
                self._find(Claim(words, place), [Violation(violation.rule, violation.message, figures)])
        return violation is None

    def report(self, violations: Iterable[Violation], place: Place, severity: str = "error") -> None:
        """Record findings at a place, as errors or as warnings."""
        for violation in () if self.stopped else violations:
            self._find(Incident(violation, place, severity), [violation], severity)

    def _find(
        self, entry: Play | Claim | Incident, violations: Sequence[Violation], severity: str = "error"
    ) -> None:
        played, stated = len(self._plays), None
        if self._accept and self._accept[0] == played:
            stated, self._accept = self._accept[1].why, None
        move, outcome = (entry.move, entry.outcome) if isinstance(entry, Play) else (None, ())
        reasons = []
        for one in violations:
            key = self._digest(entry, one, severity)
            reasons.append(why := self._rulings.get(key, stated))
            level = severity if why is None else "accepted"
            self.findings.append(
                Finding(
                    one.rule, one.message, level, *entry.place, one.figures, played, move, outcome, key, why
                )
            )
            self.stopped |= level == "error" and not self.keep_going
        if None not in reasons:
            self._asides.append((played, Accept(why or "", entry.place)))
        if not isinstance(entry, Play):
            self._asides.append((played, entry))
        self.may_resume = True

    def _digest(self, entry: Play | Claim | Incident, found: Violation, severity: str) -> str:
        """What a finding is tied to: all that its logs hold or, in a record, the position. Never a name."""
        game, place = self.game, entry.place
        parts = [game.name, found.rule, severity]
        if isinstance(entry, Play):
            parts.append(
                game.format(self.setup, entry.move, None if game.secret(entry.move) else entry.outcome)
            )
        elif isinstance(entry, Claim):
            parts += entry.words
        if self._evidence and place.step is not None:
            parts += [str(place.step), *map(self._evidence, (place.file, *found.figures.get("logs", ())))]
        else:
            parts += [found.message] * isinstance(entry, Incident)
            parts += [*self.setup.options.values(), *game.describe(game.view(self.state, None))]
        self._digests[first := digest(parts)] += 1
        return digest([first, str(self._digests[first])])

    def _drop_accept(self) -> None:
        if self._accept:
            place, self._accept = self._accept[1].place, None
            unused = Violation("ruling", "This ruling matches nothing: the next line has no finding.")
            self.report([unused], place, "warning")

    def insist(self, agreed: StrPath, place: Place) -> None:
        """Find whether the game is played under other figures than those of the agreed rules."""
        changed = rulesets.differences(self.setup.rules.data, rulesets.load(self.game, agreed).data)
        if changed:
            texts = [f"{key} is {_brief(ours)}, not {_brief(due)}" for key, ours, due in changed]
            shown = first_few(texts, 3, "; ")
            message = f"The game is played under {self.setup.rules.name}, not the agreed {agreed}: {shown}."
            self.report([Violation("rules", message, {"keys": [key for key, _, _ in changed]})], place)

    def resume(self, state: Any) -> None:
        """Go on from the table's position, after an error that set it apart from the rules'."""
        self.take(Resume(state, Place()))

    def overhear(self, call: Callable[[Referee], None]) -> list[Entry]:
        """The entries that a function hands this referee through its other methods."""
        played, kept = len(self._plays), len(self._asides)
        call(self)
        plays = [
            (index, Play(move, outcome or (), Place(*self._places[index])))
            for index, (move, outcome) in enumerate(self._plays[played:], played)
        ]
        return [entry for _, entry in merge(self._asides[kept:], plays, key=itemgetter(0))]

    def verdict(self, files: Sequence[str], headers: Mapping[str, str] | None = None) -> Verdict:
        self._drop_accept()
        return Verdict(
            tuple(files),
            self.game,
            self.setup,
            tuple(self.findings),
            tuple(dict.fromkeys(self.notes)),
            self.start,
            History(self.game, [*self._plays], [*self._places], frozenset(self._forced), {**self._starts}),
            self.state,
            headers or {},
            tuple(self._asides),
        )


def _brief(value: Any) -> str:
    text = "absent" if value is None else repr(value)
    return text if len(text) <= 40 else f"{text[:40]}…"
