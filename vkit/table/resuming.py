"""Play that goes on from a save by `vkit save`.

Such a save is set out anew, so it shares no piece with the logs before it. Its game id says where it belongs.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from vkit.core.entries import Entry, Incident, Note, Play
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.referee import Referee
from vkit.core.steps import Place
from vkit.core.words import digest
from vkit.table.gaps import listed
from vkit.table.reading import Readers


class SavePoint(NamedTuple):
    """Where in a game a save was written. Logs that go back to no such save have the default."""

    number: int = 0
    """It counts the game's saves."""
    findings: int = 0
    """How many findings came before."""
    position: str = ""

    @classmethod
    def parse(cls, text: str) -> SavePoint:
        found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})-(\w+)", text)
        return cls(int(found[1]), int(found[2]), found[3]) if found else cls()

    def __str__(self) -> str:
        return "-".join(map(str, self))


def position_digest(game: AnyGame, state: Any) -> str:
    return digest(game.describe(game.view(state, None)))[:12]


def cut(
    entries: Sequence[Entry], point: SavePoint, readers: Readers, place: Place
) -> tuple[list[Entry], Any]:
    """The entries up to a save's position, with a finding on any that it takes back, and the state there."""
    game, setup = readers.game, readers.setup
    referee = Referee(game, setup, game.start(setup), keep_going=True)
    states, counts = [referee.state], [0]
    for entry in entries:
        referee.take(entry)
        states.append(referee.state)
        counts.append(len(referee.findings))
    end = None
    for index in reversed(range(len(states))):  # the last that the save can have been written at
        if position_digest(game, states[index]) == point.position:
            end = index
            if counts[index] <= point.findings:
                break
    if end is None:
        return list(entries), referee.state
    later = zip(entries[end:], states[end:], strict=False)
    plays = [(entry, state) for entry, state in later if isinstance(entry, Play)]
    moves = [readers.line(play) for play, _ in plays]
    found = [f"{finding.rule}: {finding.message.rstrip('.')}" for finding in referee.findings[counts[end] :]]
    kept = [*entries[:end], *(entry for entry in entries[end:] if isinstance(entry, Note))]
    if moves or found:
        message = "Play went back to a save of an earlier position."
        message += f" That takes back {listed([f'`{move}`' for move in moves])}." if moves else ""
        message += f" It sets aside what was found there: {listed(found)}." if found else ""
        rolled = any(_is_roll(game, state, play) for play, state in plays)
        ended = game.status(referee.state).finished and not game.status(states[end]).finished
        cause = "Dice had been seen" if rolled else "The game had ended" if ended else ""
        message += f" {cause}, so a ruling must allow it." if cause else ""
        logs = list(dict.fromkeys(entry.place.file for entry in entries[end:]))
        violation = Violation("chain", message, {"moves": moves, "logs": logs})
        kept.append(Incident(violation, place, "error" if cause else "warning"))
    return kept, states[end]


def _is_roll(game: AnyGame, state: Any, play: Play) -> bool:
    """The outcome of an illegal move counts as dice, for the rules do not say what it is."""
    if not play.outcome or game.secret(play.move):
        return False
    return bool(game.check(state, play.move)) or not all(pool.draw for pool in game.chance(state, play.move))
