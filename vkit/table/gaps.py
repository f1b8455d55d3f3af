"""What happened between two logs: legal moves that were not recorded, or a break."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from attrs import frozen

from vkit.base.files import cited
from vkit.base.wording import first_few
from vkit.core.entries import Entry, Incident, Play, Resume
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import TABLE
from vkit.core.search import Search, distance_to
from vkit.core.steps import Place
from vkit.core.words import fold, split
from vkit.table.reading import EntryReader, Readers
from vkit.vassal.logs import Table
from vkit.vassal.logs.chain import Run

_NAMED = 5  # differences named in a finding's message; its figures hold them all
_UNEXPLAINED = (
    "A log is missing, or the position was changed: no legal moves of its sender explain that without dice."
)


@frozen
class Ending:
    """Where play stood before a gap."""

    state: Any
    table: Table
    file: str
    rebuilt: bool = False
    """What follows begins at a save by `vkit save`, whose table counts its actions anew."""


def cross(
    ending: Ending, run: Run, reader: EntryReader, readers: Readers, fault: Violation
) -> Iterator[Entry]:
    """Entries that lead to a run's start, where the reader stands. If no moves do, `fault` is the error."""
    place = Place(run.log.file, None, len(run.skipped))
    search = Search(readers.game, key=lambda state: tuple(readers.game.describe(state)))  # it may not hash
    found = _explain(ending, run, readers, search)
    reader.expected = ending.state
    if found is None:
        tried = " The search for moves that explain it was given up." * search.exhausted
        yield Incident(Violation(fault.rule, fault.message + tried, fault.figures), place)
        yield Resume(reader.position(), place)
        return
    plays = [Play(move, outcome, place) for move, outcome in found]
    if plays:
        yield Incident(_unrecorded(plays, ending, run, readers), place, "warning")
    known = [play for play in plays if readers.secrets or not readers.game.secret(play.move)]
    yield from reader.catch_up(known, place)


def _explain(ending: Ending, run: Run, readers: Readers, search: Search) -> Sequence[tuple[Any, Any]] | None:
    """Legal moves of the sender, without dice. Secrets count, or a card could be exchanged unseen."""
    game, later = readers.game, readers.make(run.start(), True)
    try:
        state, goal = _with_secrets(ending, readers), later.position()
    except IllegalMove:
        return None
    sender = next(filter(TABLE.__ne__, (game.actor(play.move) for play in readers.plays(run))), None)
    earlier = None if ending.rebuilt else ending.table
    players = sorted(game.players(later.setup), key=lambda player: player not in game.status(state).actors)
    reached, distance = partial(later.reached, goal=goal), distance_to(game, goal)
    for player in [sender] if sender else players:
        candidates = partial(later.candidates, goal=goal, player=player)
        for line in search.explanations(state, reached, candidates, distance=distance):
            if later.accounts_for(earlier, [move for move, _ in line.plays]):
                return line.plays
    return None


def _with_secrets(ending: Ending, readers: Readers) -> Any:
    describe = readers.game.describe
    open_reader, secret_reader = (readers.make(ending.table, secrets) for secrets in (False, True))
    lines = describe(ending.state)
    shown = {*lines, *describe(open_reader.position())}
    hidden = [line for line in describe(secret_reader.position()) if line not in shown]
    return (
        secret_reader.given(split(fold(line))[1:] for line in (*lines, *hidden)) if hidden else ending.state
    )


def _unrecorded(plays: list[Play], ending: Ending, run: Run, readers: Readers) -> Violation:
    lines, before = [readers.line(play) for play in plays], cited(ending.file, run.log.file)
    moves = ", ".join(f"`{line}`" for line in lines)
    if run.log.steps:
        message = f"{moves} {'were' if lines[1:] else 'was'} not recorded between {before} and this log."
    else:
        save = cited(run.log.file, run.log.file)
        message = f"{save} is a save and no log, so the play after {before} was not recorded: {moves}."
    message += " This was worked out from the table, and is legal."
    if any(play.outcome for play in plays):
        message += " The draw could have been chosen by hand."
    return Violation("gap", message, {"moves": lines, "logs": [ending.file]})


def broken(differences: Sequence[str], after: str, here: str, cause: str = "") -> Violation:
    """The error for a gap that nothing explains."""
    message = f"This log does not start where {cited(after, here)} ends: {listed(differences)}. "
    message += cause or _UNEXPLAINED
    return Violation("chain", message, {"after": after, "differences": list(differences), "logs": [after]})


def listed(texts: Sequence[str]) -> str:
    return first_few(texts, _NAMED, "; ")
