"""What the rules say about a move: why it is refused, or what it did."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import attrs
from attrs import field, frozen

from vkit.base.errors import VkitError


@frozen
class Violation:
    """A broken rule: its number, a sentence that a player can act on, and its figures as JSON values."""

    rule: str
    message: str
    figures: Mapping[str, Any] = field(factory=dict)


class IllegalMove(VkitError):
    """A move, or a `given` line, that the rules refuse."""

    def __init__(self, violations: Sequence[Violation], line: int | None = None) -> None:
        super().__init__(violations, line)
        self.violations = tuple(violations)
        self.line = line

    def __str__(self) -> str:
        return " ".join(f"{violation.rule}: {violation.message}" for violation in self.violations)


@frozen
class Roll:
    """Dice as they are shown to a person. Dice at or under the threshold, if there is one, are hits."""

    label: str
    dice: tuple[int, ...]
    threshold: int | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    hits: int | None = None


@frozen
class Event:
    """Something that a move made happen. A game's events are frozen subclasses that hold the figures."""

    kind: ClassVar[str] = "event"

    def text(self) -> str:
        """The event in words, with its figures. It is empty if the move's own line says it all."""
        return ""

    def rolls(self) -> Sequence[Roll]:
        """The dice behind the event."""
        return ()

    def to_json(self) -> dict[str, Any]:
        return {"event": self.kind, **_plain(self)}


def _plain(value: Any) -> Any:
    """A value as JSON holds it. Whatever has named fields becomes an object."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value)
    return [_plain(inner) for inner in value] if isinstance(value, tuple | list) else value
