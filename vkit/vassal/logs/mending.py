"""Steps that Vassal wrote only in part.

Vassal empties each command of its subcommands as it writes it. So where one command is in a log twice,
the second copy is only its first part: a step that is watched again after an undo, and a second undo of
one step. The player saw all of it, and the first copy says what that was.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from vkit.vassal.logs.commands import Command, Step, Undo
from vkit.vassal.logs.undo import Effect, Played, UndoTracker, effect_of

_REMEMBERED = 2000  # steps; a stream keeps no more than these in memory


def mended(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps as their player saw them. Those that had to be completed are marked."""
    tracker = UndoTracker()
    copies: dict[tuple[Played, str], Step] = {}
    order: deque[tuple[Played, str]] = deque()
    last_undone: dict[Played | None, Played] = {}
    for step in steps:
        if not step.number:
            yield step
            continue
        effect = effect_of(step)
        part = _own(step)
        if last_undone and len(part) < 2 and not tracker.undoes(effect):
            for top in tracker.tops:
                wanted = (
                    [(top, "undo"), (last_undone.get(top), "redo")]
                    if effect.undo
                    else [(last_undone.get(top), "play")]
                )
                found = (copies.get((played, role)) for played, role in wanted if played is not None)
                if whole := next((copy for copy in found if copy and _begins(copy, part)), None):
                    step = Step(step.file, step.number, whole.commands, mended=True)
                    effect = effect_of(step)
                    break
        if not effect.empty:
            played, stands = tracker.follow(Step(step.file, step.number, ()), effect)
            if not stands:
                last_undone[played.parent] = played
            order.append(key := (played, _role(effect, stands)))
            copies[key] = step
            if len(order) > _REMEMBERED:
                copies.pop(order.popleft(), None)
        yield step


def _role(effect: Effect, stands: bool) -> str:
    return "play" if not effect.undo else "redo" if stands else "undo"


def _own(step: Step) -> list[Command]:
    return [command for command in step.commands if not isinstance(command, Undo)]


def _begins(step: Step, part: list[Command]) -> bool:
    whole = _own(step)
    return len(whole) > len(part) and whole[: len(part)] == part
