"""Warnings about steps that were taken back."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable

from vkit.base.files import cited
from vkit.core.entries import Incident
from vkit.core.events import Violation
from vkit.core.steps import Place
from vkit.table.reading import Seen
from vkit.vassal.logs import Step
from vkit.vassal.logs.chain import Run
from vkit.vassal.logs.history import Undone
from vkit.vassal.state import Table
from vkit.vassal.state.table import Changes

_NEAR = 10  # later rolls among which an undone roll's second try is looked for


def place_of(step: Step) -> Place:
    return Place(step.file, None, step.number)


def warnings(run: Run, table: Table, shown_by: Callable[[Changes], Seen | None]) -> dict[int, list[Incident]]:
    """By the number of standing steps before them. The table is one of its own, at the run's start."""
    seen: dict[Place, Seen | None] = {}
    acted = set()
    for step in run.steps:
        changes = table.apply(step)
        seen[place_of(step)] = shown_by(changes)
        if changes.pieces or changes.properties:
            acted.add(place_of(step))
    shown = [
        (n, step, result) for n, step in enumerate(run.history.steps) if (result := seen[place_of(step)])
    ]
    found = defaultdict(list)
    for undone in (undone for undone in run.history.undone if not undone.repeated):
        if first := seen[place_of(undone.step)]:
            start = bisect_left(shown, undone.at, key=lambda entry: entry[0])
            violation = _second_chance(undone, first, [entry[1:] for entry in shown[start : start + _NEAR]])
        elif undone.step.file != undone.by.file and place_of(undone.step) in acted:
            message = f"This takes back {_cite(undone.step, undone.by)}, which had been sent already."
            violation = Violation("undo", message, {"undone": undone.step.number})
        else:
            continue
        found[undone.at].append(Incident(violation, place_of(undone.by), "warning"))
    return found


def _cite(step: Step, here: Step) -> str:
    return f"step {step.number}" + ("" if step.file == here.file else f" of {cited(step.file, here.file)}")


def _second_chance(undone: Undone, first: Seen, later: list[tuple[Step, Seen]]) -> Violation:
    """The warning for dice or cards that were seen and taken back, with both results."""
    again = [entry for entry in later if entry[1].subject == first.subject] or later
    message = f"This undoes {_cite(undone.step, undone.by)} after its result was seen: {first.subject}"
    message += f" gave {first.result}. "
    if again:
        step, second = again[0]
        message += "What stands" if second.subject == first.subject else "The next result that stands"
        message += f" is {_cite(step, undone.by)}: {second.subject} gave {second.result}."
    else:
        message += "Nothing was rolled or drawn in its place."
    figures = {
        "undone": undone.step.number,
        "first": first.result,
        "second": again[0][1].result if again else None,
    }
    return Violation("undo", message, figures)
