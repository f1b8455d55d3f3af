"""A verdict's game as the lines of a record."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator

from vkit.core import asides
from vkit.core.entries import Entry, Note, Person
from vkit.core.steps import Place
from vkit.core.verdict import Verdict


def lines(verdict: Verdict) -> Iterator[str]:
    """The opening position, and then every entry, with its place in the log and what was found in it."""
    game, setup = verdict.game, verdict.setup
    before: dict[int, list[Entry]] = defaultdict(list)
    before[0] += (Person(player, name, Place()) for player, name in verdict.people.items())
    before[0] += (Note(note, Place()) for note in verdict.notes)
    for played, entry in verdict.asides:
        before[played] += () if isinstance(entry, Person) else [entry]
    refusals: dict[int, list[str]] = defaultdict(list)
    for found in (finding for finding in verdict.findings if finding.move is not None):
        refusals[found.played].append(_comment(f"{found.severity} {found.rule}: {found.message}"))

    def placed(line: str, place: Place) -> str:
        log = f"{os.path.basename(place.file)}, " if len(verdict.files) > 1 else ""
        where = f"{log}line {place.line}" if place.step is None else f"{log}step {place.step}"
        return f"{line:<47} {_comment(where)}" if place.file else line

    if verdict.partial:
        yield from game.describe(verdict.start)
    for played, step in enumerate((*verdict.history, None)):
        for entry in before[played]:
            first, *rest = asides.write(game, entry)
            yield from (placed(first, entry.place), *rest)
        if step is not None:
            yield from refusals[played]
            yield placed(game.format(setup, step.move, step.outcome or None), step.place)


def _comment(text: str) -> str:
    return f"# {' '.join(text.split())}"
