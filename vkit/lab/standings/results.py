"""Each game's result, and each player's count of them."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any, Literal

from attrs import field, frozen

from vkit.base.wording import who_wins
from vkit.core.verdict import Verdict

Progress = Literal["finished", "unfinished", "disputed", "partial", "solo"]
COLUMNS = ("played", "won", "drawn", "lost", "unfinished", "disputed", "partial")


@frozen
class Result:
    """What the standings need of a verdict."""

    files: tuple[str, ...]
    game: str
    title: str
    people: tuple[str, ...]
    winners: tuple[str, ...]
    state: Progress
    why: str
    """The first finding against a disputed game."""
    course: str = field(repr=False)
    """Equal for a game's logs and its transcript."""
    replay: str | None = None
    """The address of its page, from the page of standings."""

    @classmethod
    def of(cls, verdict: Verdict, strict: bool = False) -> Result:
        """With `strict`, a warning or an unsure finding makes a dispute, as an error does."""
        sides = verdict.game.players(verdict.setup)
        people = verdict.people or {side: side for side in sides}
        doubts = ("error", "warning", "unsure") if strict else ("error",)
        against = next((finding for finding in verdict.findings if finding.severity in doubts), None)
        distinct = tuple({name.casefold(): name for name in people.values()}.values())
        state: Progress = "disputed" if against else "finished" if verdict.finished else "unfinished"
        if verdict.partial:
            state = "partial"
        elif len(distinct) == 1 and len(people) == len(sides):
            state = "solo"
        winners = () if against else tuple(people.get(side, side) for side in verdict.winners)
        why = f"{against.place}: {against.rule}: {against.message}" if against else ""
        course = json.dumps([verdict.game.name, len(verdict.history), verdict.game.report(verdict.state)])
        return cls(
            verdict.files, verdict.game.name, verdict.game.title, distinct, winners, state, why, course
        )

    @property
    def name(self) -> str:
        """The folder and name of its last file, which two games with one opening do not share."""
        return "/".join(PurePath(self.files[-1]).parts[-2:])

    def column(self, person: str) -> str:
        """Where this game counts for one of its players."""
        if self.state != "finished":
            return self.state
        return "won" if person in self.winners else "lost" if self.winners else "drawn"

    def __str__(self) -> str:
        won = who_wins(self.winners)
        if self.state == "finished":
            return won or "a draw"
        return f"{self.state} ({won})" if won else self.state

    def to_json(self) -> dict[str, Any]:
        about = {"files": list(self.files), "players": list(self.people), "winners": list(self.winners)}
        return {**about, "state": self.state, "dispute": self.why or None}


@frozen
class Standings:
    """The ladder of one game."""

    game: str
    title: str
    rows: dict[str, dict[str, int]]
    """Each player's count in each of `COLUMNS`, the leader first."""
    results: list[Result]

    def to_json(self) -> dict[str, Any]:
        players = [{"player": name, **counts} for name, counts in self.rows.items()]
        return {"game": self.game, "players": players, "games": [one.to_json() for one in self.results]}


def transcripts(results: Sequence[Result]) -> dict[Result, Result]:
    """The records that tell the same game as some logs do, each with the result of those logs."""
    typed = {result for result in results if result.files[0].lower().endswith(".game")}
    logged = {result.course: result for result in results if result not in typed}
    return {
        result: logged[result.course] for result in results if result in typed and result.course in logged
    }


def standings(results: Iterable[Result]) -> list[Standings]:
    """A ladder for each game that was played. Names that differ only in case are one player's."""
    by_game = defaultdict(list)
    for result in results:
        by_game[result.game, result.title].append(result)
    return [
        Standings(game, title, _rows(played), played) for (game, title), played in sorted(by_game.items())
    ]


def _rows(results: list[Result]) -> dict[str, dict[str, int]]:
    spelling: dict[str, str] = {}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for result in results:
        for person in () if result.state == "solo" else result.people:
            own = counts[spelling.setdefault(person.casefold(), person)]
            own[result.column(person)] += 1
            own["played"] += result.state != "partial"
    ranked = sorted(
        counts.items(), key=lambda row: (-row[1]["won"], -row[1]["drawn"], row[1]["lost"], row[0])
    )
    return {name: {column: own[column] for column in COLUMNS} for name, own in ranked}
