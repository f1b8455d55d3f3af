"""What the replay page shows, as JSON values. Nothing secret gets past this file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

import attrs

from vkit.core import rulebook
from vkit.core.events import Event
from vkit.core.game import TABLE
from vkit.core.steps import Place, Step
from vkit.core.verdict import Finding, Verdict
from vkit.lab.replay.film import Film

_SECRET = "This move is secret until the game ends."
_SECRET_CLAIM = "This claim is false. The truth is not given here, because it may depend on a secret."


def story(verdict: Verdict, secrets: bool) -> dict[str, Any]:
    game, art, film = verdict.game, verdict.game.art(), Film()
    steps = _steps(verdict)
    frames = []
    charts: dict[str, dict[str, list[tuple[int, float]]]] = {}
    for number, step in enumerate(steps):
        view = step.state if secrets else game.view(step.state, None)
        hidden = not secrets and _is_secret(verdict, step.move, step.state)
        events = () if hidden else step.events
        outcome = None if hidden else step.outcome or None
        frame = {
            "line": "Start" if step.move is None else game.format(verdict.setup, step.move, outcome),
            "turn": _turn(verdict, steps[max(number - 1, 0)], step),
            "place": _place(step.place),
            "illegal": not step.legal,
            "told": [_SECRET] if hidden else list(_told(events)),
            **film.add(art.scene(view, step.move, events)),
        }
        frames.append({key: value for key, value in frame.items() if value})
        for chart, values in art.series(view).items():
            for player, value in values.items():
                points = charts.setdefault(chart, {}).setdefault(player, [])
                if not points or points[-1][1] != value:
                    points.append((number, value))
    title, rules = verdict.headers.get("title"), PurePath(verdict.setup.rules.name).name
    about = (title and game.title, f"rules: {rules}", verdict.headers.get("date"), _result(verdict))
    return {
        "title": title or game.title,
        "about": " · ".join(filter(None, about)),
        "legal": verdict.legal,
        "quoting": "The rule" if rules == game.rulesets[0] else f"The rule, which {rules} may change",
        "notes": verdict.notes,
        "findings": [_finding(verdict, finding, steps, secrets) for finding in verdict.findings],
        "charts": [(chart, list(lines.items())) for chart, lines in charts.items()],
        "steps": frames,
        "pictures": list(film.pictures),
        "sprites": list(film.sprites),
    }


def _steps(verdict: Verdict) -> list[Step]:
    """The start, the moves played, and then the refused move that stopped play, if there is one."""
    steps = [Step(None, (), (), verdict.start), *verdict.history]
    for finding in verdict.findings:
        if finding.move is not None and finding.played == len(verdict.history):
            return [
                *steps,
                Step(finding.move, finding.outcome, (), verdict.state, finding.place, legal=False),
            ]
    return steps


def _turn(verdict: Verdict, previous: Step, step: Step) -> int:
    """A player's move belongs to the turn that it may end, and the table's roll to the one that it begins."""
    by_table = step.move is None or verdict.game.actor(step.move) == TABLE
    return verdict.game.status((step if by_table else previous).state).turn


def _is_secret(verdict: Verdict, move: object, state: object) -> bool:
    return move is not None and verdict.game.secret(move) and not verdict.game.status(state).finished


def _told(events: Sequence[Event]) -> Iterator[object]:
    """Sentences, and rolls. A roll against a threshold says all that its event's sentence does."""
    for event in events:
        rolls = event.rolls()
        yield from map(attrs.asdict, rolls)
        if all(roll.threshold is None for roll in rolls):
            yield from event.text().splitlines()


def _place(place: Place) -> str:
    """A place without its folder, which is the business of whoever made the page."""
    name = PurePath(place.file).name
    return str(place._replace(file=name)) if place.step is None else f"in Vassal: step {place.step} of {name}"


def _result(verdict: Verdict) -> str:
    if not verdict.finished:
        return "not finished"
    return f"won by {' and '.join(verdict.winners)}" if verdict.winners else "a draw"


def _finding(verdict: Verdict, finding: Finding, steps: Sequence[Step], secrets: bool) -> dict[str, Any]:
    step = finding.played + (finding.move is not None)
    state, message = steps[step].state, finding.message
    if not secrets and _is_secret(verdict, finding.move, state):
        message = _SECRET
    elif not secrets and finding.rule == "claim" and verdict.game.view(state, None) != state:
        message = _SECRET_CLAIM
    return {
        "step": step,
        "rule": finding.rule,
        "severity": finding.severity,
        "message": message,
        "place": _place(finding.place),
        "quote": rulebook.load(verdict.game).quote(finding.rule),
    }
