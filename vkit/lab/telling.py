"""The logs of a game that vkit can judge, told as its moves and dice, through the game interface."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from vkit.base.errors import VkitError
from vkit.core.chance import Chance
from vkit.core.entries import Resume
from vkit.core.game import TABLE
from vkit.core.steps import Step
from vkit.core.verdict import Verdict
from vkit.vassal.logs import Dice, Event
from vkit.vassal.logs.story import Story

_OF_THE_MODULE = ("property", "change", "shuffle", "gap", "add", "remove")
_OF_A_MOVE = ("move", "turn", "roll")


class Teller:
    """Adds what a verdict knows to the stories of its logs."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._moves: dict[tuple[str, int], list[tuple[Any, Step]]] = defaultdict(list)
        resumed = {played: entry.state for played, entry in verdict.asides if isinstance(entry, Resume)}
        state = verdict.start
        for index, step in enumerate(verdict.history):
            self._moves[step.place.file, step.place.step or 0].append((resumed.get(index, state), step))
            state = step.state
        self._has_dice = any(step.outcome for step in verdict.history)  # then the moves give them, once
        self._findings: dict[tuple[str, int], list[str]] = defaultdict(list)
        for finding in verdict.findings:
            text = f"{finding.severity} ({finding.rule}): {finding.message}"
            self._findings[finding.file, finding.step or 0].append(text)

    def retold(self, story: Story, *, brief: bool) -> Iterator[Event]:
        """A story with its moves, dice and findings. If `brief`, without the module's own workings."""
        due = deque(sorted(number for file, number in {*self._moves, *self._findings} if file == story.file))
        for number, group in groupby(story.events, lambda event: event.step):
            events = list(group)
            while due and (number is None or due[0] < number):
                yield from self._added(story, due.popleft(), [], brief)
            moved = (story.file, number) in self._moves
            if brief:
                yield from (event for event in events if not _is_working(event, moved))
            else:
                yield from (event for event in events if event.kind != "roll" or not self._has_dice)
            if due and due[0] == number:
                yield from self._added(story, due.popleft(), events, brief)

    def _added(self, story: Story, number: int, events: list[Event], brief: bool) -> Iterator[Event]:
        game, file = self._verdict.game, story.file
        for before, step in self._moves.get((file, number), ()):
            player, line = (
                self._player(step, events),
                game.format(self._verdict.setup, step.move, step.outcome),
            )
            told = [text for event in step.events for text in event.text().splitlines()]
            pieces = ", ".join(dict.fromkeys(event.piece for event in events if event.piece)) or None
            text = story.censor.replace("\n".join([line, *told]))
            yield Event(file, number, "play", player, piece=pieces, name=game.action(step.move), text=text)
            for pool, values in () if brief else zip(self._chance(before, step), step.outcome, strict=False):
                if values and not pool.draw and all(isinstance(value, int) for value in values):
                    plain = sorted(pool.values) == [*range(1, len(pool.values) + 1)]
                    dice = Dice(len(pool.values)) if plain else None
                    yield Event(
                        file, number, "roll", player, name=game.action(step.move), values=values, dice=dice
                    )
        for text in self._findings.get((file, number), ()):
            yield Event(file, number, "finding", text=story.censor.replace(text))

    def _chance(self, state: Any, step: Step) -> Chance:
        if not step.outcome:
            return ()
        with suppress(*() if step.legal else (LookupError, VkitError)):  # the rules owe no dice to a breach
            return self._verdict.game.chance(state, step.move)
        return ()

    def _player(self, step: Step, events: list[Event]) -> str | None:
        """Who made a move. Of the table's, such as a roll for all, only the module's report says so."""
        actor, people = self._verdict.game.actor(step.move), self._verdict.people
        if actor != TABLE:
            return people.get(actor, actor)
        reports = " ".join(f" {event.text} " for event in events if event.kind == "chat" and not event.player)
        named = {name for name in people.values() if f" {name} " in reports}
        return named.pop() if len(named) == 1 else None


def _is_working(event: Event, moved: bool) -> bool:
    """Whether an event is only how the module does a thing. A step that is no move keeps its drags."""
    if event.kind in _OF_THE_MODULE:
        return True
    return moved and (event.kind in _OF_A_MOVE or (event.kind == "chat" and not event.player))
