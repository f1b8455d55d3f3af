"""What a module's turn counter shows."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from vkit.vassal import components as c
from vkit.vassal.codec import decode
from vkit.vassal.components.turns import TurnLevel
from vkit.vassal.expressions import LookUp, UnknownError, evaluate
from vkit.vassal.logs.commands import integer

_LEVELS = 15  # that a format can name
_FIELDS = 4  # of a level's state, before the states of its own levels


def levels_of(tracker: c.Component, state: str) -> Iterator[tuple[TurnLevel, str]]:
    """The levels that are current in some state, from the outermost, each with its value."""
    current, *states = decode(state, "|")
    while True:
        levels = [child for child in tracker.children if isinstance(child, TurnLevel)]
        if not 0 <= (index := integer(current)) < min(len(levels), len(states)):
            return
        tracker, fields = levels[index], decode(states[index], ";")
        value, current, states = fields[0], [*fields, ""][1], fields[_FIELDS:]
        if isinstance(tracker, c.TurnList):
            value = dict(enumerate(tracker.items)).get(integer(value), "")
        yield levels[index], value


def turn_name(tracker: c.TurnTracker, state: str, look_up: LookUp) -> str:
    """The counter's text, such as `Turn 3 Combat`. Bare values stand for a format that is unknown."""
    names = [
        _filled(level.format, look_up, value=value) or value for level, value in levels_of(tracker, state)
    ]
    shown = {f"level{index + 1}": name for index, name in enumerate(names + [""] * _LEVELS)}
    return " ".join(_filled(tracker.format, look_up, **shown).split()) or " ".join(names)


def _filled(format: str, look_up: LookUp, **own: str) -> str:
    with suppress(UnknownError):
        return evaluate(format, lambda name: own[name] if name in own else look_up(name), localized=True)
    return ""
