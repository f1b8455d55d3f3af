"""Which steps stand after undo."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable

import attrs

from vkit.vassal.logs.commands import Step, Undo
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.undo import Played, UndoTracker, effect_of


@attrs.frozen
class Undone:
    """A step that was taken back."""

    step: Step
    by: Step
    at: int
    """How many of the steps that stand came before it."""
    repeated: bool
    """The very same step came again, as when a player watches the opponent's move twice."""


@attrs.frozen
class Standing:
    steps: tuple[Step, ...]
    """The steps that stand, in order."""
    undone: tuple[Undone, ...]
    """Each once, in the order of undoing."""


def resolve_undo(steps: Iterable[Step]) -> Standing:
    """Sort steps into those that stand and those that were undone. The undos themselves are in neither."""
    tracker = UndoTracker()
    standing: dict[object, tuple[int, Step]] = {}
    undone: dict[int, tuple[int, Step, Step, Played, int]] = {}
    for index, step in enumerate(mended(steps)):
        effect = effect_of(step)
        if effect.empty:
            if not effect.undo or not all(isinstance(command, Undo) for command in step.commands):
                standing[index] = index, step
            continue
        played, stands = tracker.follow(step, effect)
        if stands:
            standing[played] = index, played.step
        else:
            since, _ = standing.pop(played)
            undone.pop(id(played.step), None)
            undone[id(played.step)] = since, played.step, step, played, played.times
    places = [index for index, _ in standing.values()]
    return Standing(
        tuple(step for _, step in standing.values()),
        tuple(
            Undone(step, by, bisect_left(places, since), played.times > times)
            for since, step, by, played, times in undone.values()
        ),
    )
