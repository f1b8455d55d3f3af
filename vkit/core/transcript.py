"""A verdict's game as the lines of a record."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator

from vkit.core.steps import Place
from vkit.core.verdict import Finding, Verdict


def lines(verdict: Verdict) -> Iterator[str]:
    """The opening position, every move with its step in the log, and what was found on the way."""
    game, setup = verdict.game, verdict.setup
    found: dict[int, list[Finding]] = defaultdict(list)
    for finding in verdict.findings:
        found[finding.played].append(finding)

    def where(place: Place) -> str:
        log = f"{os.path.basename(place.file)}, " if len(verdict.files) > 1 else ""
        return f"{log}line {place.line}" if place.step is None else f"{log}step {place.step}"

    def remarks(played: int) -> Iterator[str]:
        for finding in found[played]:
            remark = _comment(f"{where(finding.place)}: {finding.severity} {finding.rule}: {finding.message}")
            yield f"claim {finding.figures['claim']}  {remark}" if "claim" in finding.figures else remark

    yield from map(_comment, verdict.notes)
    if verdict.start != game.start(setup):
        yield from game.describe(verdict.start)
    for played, step in enumerate(verdict.history):
        yield from remarks(played)
        yield f"{game.format(setup, step.move, step.outcome or None):<47} {_comment(where(step.place))}"
    yield from remarks(len(verdict.history))


def _comment(text: str) -> str:
    return f"# {' '.join(text.split())}"
