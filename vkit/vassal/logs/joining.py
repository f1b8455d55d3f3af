"""A chain of logs written as one log, which Vassal replays from start to end.

Vassal changes some things without logging them, such as which stack a piece is in, and a later log's commands
rely on them. So a step before each log sets out whatever its opening has otherwise. It also crosses a gap.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

import attrs

from vkit.base.files import StrPath
from vkit.base.wording import counted
from vkit.vassal.logs.chain import Chain
from vkit.vassal.logs.commands import (
    Add,
    Change,
    Chat,
    Command,
    Join,
    Leave,
    Other,
    Remove,
    SetBoards,
    SetProperty,
    Step,
)
from vkit.vassal.logs.files import Log, write_save
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.placement import MADE
from vkit.vassal.state.table import Table

_JOINED = "Joined by vkit"


def write_joined(chain: Chain, path: StrPath) -> int:
    """Write the line of play that a chain follows, each step once. Gives the number of steps."""
    steps = [[_writable(command) for command in step] for step in _steps(chain)]
    first, last = chain.logs[0], chain.logs[-1]
    metadata = attrs.evolve(first.metadata, description=_JOINED, saved=last.metadata.saved)
    write_save(path, map(_writable, first.opening.commands), metadata, steps)
    return len(steps)


def cautions(logs: Iterable[Log]) -> list[str]:
    """What a verdict must say of the joined logs among these."""
    return [
        f"{log.file} was written by `vkit join`. It lacks any version of a turn that was set aside, and shows"
        " a gap as a change by hand, so judge the original logs."
        for log in logs
        if log.metadata.description == _JOINED
    ]


def _writable(command: Command) -> Command:
    """Only old versions of Vassal could store a remark that ends in a backslash."""
    return Chat(f"{command.text} ") if isinstance(command, Chat) and command.text.endswith("\\") else command


def _steps(chain: Chain) -> Iterator[tuple[Command, ...]]:
    table = Table(chain.logs[0].opening)
    new = {id(step) for run in chain.runs for step in run.steps}
    gaps = {run.log.file: len(run.differences) for run in chain.runs}
    copies = {log.file for log in chain.copies}

    def played(steps: tuple[Step, ...]) -> Iterator[tuple[Command, ...]]:
        for step in steps:
            if id(step) in new:
                table.apply(step)
                yield step.commands

    for number, log in enumerate(log for log in chain.logs if log.file not in copies):
        caught_up = max((step.number for step in log.steps if id(step) not in new), default=0)
        yield from played(log.steps[:caught_up])
        if number and log.file not in chain.repeats:
            name = os.path.basename(log.file).translate(dict.fromkeys(map(ord, "<>&\x1b"), "_"))
            gap = gaps.get(log.file)
            note = f"* {name} begins" + (f", after a gap of {counted(gap, 'difference')}." if gap else ".")
            wanted = Table(log.opening).play(log.steps[:caught_up])
            bridge = (Chat(note), *_bridge(table, wanted, f"joined{number}"))
            table.apply(Step(log.file, 1, bridge))
            yield bridge
        yield from played(log.steps[caught_up:])


def _bridge(table: Table, wanted: Table, prefix: str) -> Iterator[Command]:
    """The commands that turn one table into another."""
    anew = {id for id, piece in wanted.pieces.items() if not _stays(table.pieces.get(id), piece)}
    yield from (Remove(id) for id in table.pieces if id in anew or id not in wanted.pieces)
    for id, piece in wanted.pieces.items():
        if id in anew:
            yield Add(id, piece.type, piece.state)
        elif piece.body.state != table.pieces[id].body.state and piece.state != table.pieces[id].state:
            yield Change(id, piece.state, table.pieces[id].state)
    yield from _piles(table, wanted, anew, prefix)
    for scope, values in wanted.scopes.items():
        old = table.scopes.get(scope, {})
        for name, value in values.items():
            if old.get(name) != value:
                yield SetProperty(name, value, old.get(name, ""), scope)
    yield from (Leave(player) for player in table.roster if player not in wanted.roster)
    known = {command for command in table.position() if isinstance(command, Join | SetBoards | Other)}
    for command in wanted.position():
        if isinstance(command, Join | SetBoards | Other) and command not in known:
            yield command


def _stays(old: Piece | None, new: Piece) -> bool:
    """Whether a change of state is enough. It cannot move a piece, nor take it out of a stack."""
    if old is None or (old.pile and not new.pile):
        return False
    return (old.position, old.type) == (new.position, new.type)


def _piles(table: Table, wanted: Table, anew: set[str], prefix: str) -> Iterator[Command]:
    def content(pile: Pile) -> tuple[object, ...]:
        return pile.position, pile.face_down, *pile.contents

    there = {content(pile) for pile in table.piles.values()}
    for pile in wanted.piles.values():
        whole, old = anew.isdisjoint(pile.contents), table.piles.get(pile.id)
        if pile.id.startswith(MADE):  # the engine makes this stack as it replays, under an id of its own
            if not (whole and content(pile) in there):
                yield Add(prefix + pile.id, pile.type, pile.state)
        elif old is None:
            yield from [Add(pile.id, pile.type, pile.state)] if pile.contents or pile.deck is not None else []
        elif not whole or content(old) != content(pile):
            yield Change(pile.id, pile.state)
    gone = (pile for pile in table.piles.values() if pile.deck is not None and pile.id not in wanted.piles)
    yield from (Remove(pile.id) for pile in gone)
