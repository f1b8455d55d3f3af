"""A verdict as text."""

from __future__ import annotations

from collections.abc import Iterator

import click

from vkit.core.verdict import Finding, Verdict

keep_going_option = click.option(
    "--keep-going", is_flag=True, help="Go on after an error, and list every one."
)
secrets_option = click.option(
    "--secrets", is_flag=True, help="Also read what a log holds but nobody revealed."
)


def finding_line(finding: Finding) -> str:
    rule = finding.rule if finding.severity == "error" else f"{finding.severity} ({finding.rule})"
    return f"{finding.place}: {rule}: {finding.message}"


def headline(verdict: Verdict) -> str:
    """The verdict in one line."""
    count, winners = len(verdict.history), verdict.winners
    more = len(verdict.files) - 1
    files = verdict.files[0] + (f" and {more} more log{'s' * (more > 1)}" if more else "")
    if not verdict.finished:
        result = "not finished"
    elif len(winners) == 1:
        result = f"{winners[0]} wins"
    else:
        result = f"{' and '.join(winners)} share the win" if winners else "a draw"
    played = f"{verdict.game.title} ({verdict.setup.rules.name}), {count} move{'s' * (count != 1)}"
    return f"{files}: {'legal' if verdict.legal else 'illegal'}. {played}, {result}."


def explanation(verdict: Verdict) -> Iterator[str]:
    """Each move that did more than its line says, with what it did."""
    for step in verdict.history:
        if told := [line for event in step.events for line in event.text().splitlines()]:
            yield f"{step.place}: {verdict.game.format(verdict.setup, step.move, step.outcome)}"
            yield from (f"    {line}" for line in told)


def report(verdict: Verdict, explain: bool, summary: bool) -> Iterator[str]:
    if explain:
        yield from explanation(verdict)
    yield from map(finding_line, verdict.findings)
    yield headline(verdict)
    yield from (f"Note: {note}" for note in verdict.notes)
    if summary or explain:
        yield verdict.game.summary(verdict.state, explain)
