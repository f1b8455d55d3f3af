"""A move as it was played, and where it is written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from vkit.core.chance import Outcome
from vkit.core.events import Event


class Place(NamedTuple):
    """A line of a record, or a step of a Vassal log. Step 0 is the log's opening position."""

    file: str = ""
    line: int | None = None
    step: int | None = None

    def __str__(self) -> str:
        if self.step is not None:
            return f"{self.file}: step {self.step}"
        return self.file if self.line is None else f"{self.file}:{self.line}"


class Step(NamedTuple):
    """A move that was played, what it did, and the state after it."""

    move: Any
    outcome: Outcome
    events: Sequence[Event]
    state: Any
    place: Place = Place()
    legal: bool = True
