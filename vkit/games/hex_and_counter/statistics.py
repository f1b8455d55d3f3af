"""What a simulation counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vkit.core.statistics import Sample
from vkit.core.steps import Step
from vkit.games.hex_and_counter import aims
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.events import Fought
from vkit.games.hex_and_counter.rules.state import State


def samples(start: State, history: Sequence[Step]) -> Iterator[Sample]:
    last: State = history[-1].state if history else start
    figures, scores = last.figures, standing.scores(last)
    fights = [
        (step.move.side, event) for step in history for event in step.events if isinstance(event, Fought)
    ]
    for side in figures.sides:
        yield Sample("Sides", side, "attacks", sum(attacker == side for attacker, _ in fights))
        yield Sample("Sides", side, "strength lost", standing.losses(last, side, "attack"))
        if scores:
            yield Sample("Sides", side, "points", scores[side]["total"])
    for unit in figures.units.values():
        yield Sample(
            "Units", f"{unit.side} {unit.type}", "eliminated", unit.id in last.eliminated, share=True
        )
        if "exit" in figures.actions:
            yield Sample("Units", f"{unit.side} {unit.type}", "exited", unit.id in last.exited, share=True)
    for at in aims.objectives(figures, next(iter(figures.sides))):
        for side in figures.sides:
            yield Sample(
                "Objectives at the end", at, f"held by {side}", standing.holder(last, at) == side, share=True
            )
