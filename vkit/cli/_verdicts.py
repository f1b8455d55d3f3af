"""A verdict as text."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

import click

from vkit.base.wording import counted, who_wins
from vkit.cli._options import modules_option
from vkit.core.verdict import Finding, Verdict

keep_going_option = click.option(
    "--keep-going", is_flag=True, help="Go on after an error, and list every one."
)
secrets_option = click.option(
    "--secrets", is_flag=True, help="Also read what a log holds but nobody revealed."
)


def finding_line(finding: Finding) -> str:
    rule = finding.rule if finding.severity == "error" else f"{finding.severity} ({finding.rule})"
    line = f"{finding.place}: {rule}: {finding.message}" + (f" [{finding.id}]" if finding.id else "")
    return line if finding.why is None else f"{line} The ruling: {finding.why}"


def same_options(game: str | None, module: Sequence[str]) -> str:
    """What another command needs, to judge the same logs."""
    words = ["--game", game, *(word for one in module for word in ("--module", one))] if game else []
    return "".join(f" {shlex.quote(word)}" for word in words)


def finding_lines(verdict: Verdict, options: str = "") -> Iterator[str]:
    """Each finding and, after an error, how the players can go on."""
    yield from map(finding_line, verdict.findings)
    error = next((finding for finding in verdict.findings if finding.severity == "error"), None)
    if error is None or not error.id:
        return
    if error.rule == "rules":  # only `--rules` finds it, so there is nothing for a ruling to cover
        yield "To judge the game under its own rules, leave out --rules."
        return
    if error.step is None:
        way, where = "correct the line", error.file
    else:
        way = "have the turn sent again" if options else "play on from the position that `vkit save` writes"
        folders = dict.fromkeys(os.path.dirname(file) or "." for file in verdict.files)
        where = (
            error.file if len(verdict.files) == 1 else next(iter(folders)) if len(folders) == 1 else "FOLDER"
        )
    ruling = f'vkit accept {shlex.quote(where)} {error.id} --why "..."{options}'
    yield f"To go on, {way} or, if the players agree to let it stand: {ruling}"


def _named(verdict: Verdict, side: str) -> str:
    person = verdict.people.get(side, side)
    return person if person.casefold() == side.casefold() else f"{person} ({side})"


def headline(verdict: Verdict) -> str:
    """The verdict in one line."""
    status = verdict.game.status(verdict.state)
    count, winners = len(verdict.history), [_named(verdict, side) for side in status.winners]
    more = len(verdict.files) - 1
    files = verdict.files[0] + (f" and {counted(more, 'more log')}" if more else "")
    result = (who_wins(winners) or "a draw") if status.finished else "not finished"
    played = f"{verdict.game.title} ({verdict.setup.rules.name}), {counted(count, 'move')}"
    unsure = any(finding.severity == "unsure" for finding in verdict.findings)
    judged = "illegal" if not verdict.legal else "legal as far as vkit can tell" if unsure else "legal"
    return f"{files}: {judged}. {played}, {result}."


def reservations(verdict: Verdict) -> list[str]:
    """Why a legal game is not beyond doubt."""
    counts = Counter(finding.severity for finding in verdict.findings)
    names = {"warning": "warning", "unsure": "unsure finding", "accepted": "accepted finding"}
    found = [counted(counts[key], name) for key, name in names.items() if counts[key]]
    return found + ["it begins in mid-game"] * verdict.partial


def explanation(verdict: Verdict) -> Iterator[str]:
    """Each move that did more than its line says, with what it did."""
    for step in verdict.history:
        if told := [line for event in step.events for line in event.text().splitlines()]:
            yield f"{step.place}: {verdict.game.format(verdict.setup, step.move, step.outcome)}"
            yield from (f"    {line}" for line in told)


def report(verdict: Verdict, explain: bool, summary: bool, options: str = "") -> Iterator[str]:
    if explain:
        yield from explanation(verdict)
    yield from finding_lines(verdict, options)
    yield headline(verdict)
    if any(_named(verdict, side) != person for side, person in verdict.people.items()):
        yield f"Players: {', '.join(_named(verdict, side) for side in verdict.people)}."
    yield from (f"Note: {note}" for note in verdict.notes)
    if summary or explain:
        yield verdict.game.summary(verdict.state, explain)


game_option = click.option(
    "--game", metavar="FOLDER", help="The hex game whose rules judge the logs of somebody else's module."
)
module_option = modules_option("With --game: the module that recorded the logs.", "module")
