"""What the lint can find."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Literal, NamedTuple

import attrs

from vkit.vassal.components import Component

Severity = Literal["error", "warning", "note"]

CODES: dict[str, Severity] = {
    "bad-encoding": "warning",
    "bad-expression": "error",
    "bad-key": "error",
    "bad-piece": "error",
    "bad-value": "error",
    "duplicate-gpid": "error",
    "duplicate-map": "error",
    "duplicate-prototype": "warning",
    "image-case": "warning",
    "missing-class": "error",
    "missing-file": "error",
    "missing-gpid": "warning",
    "missing-image": "error",
    "missing-prototype": "warning",
    "module-not-given": "note",
    "off-grid": "error",
    "prototype-cycle": "error",
    "suspect-expression": "warning",
    "unheard-command": "warning",
    "unknown-board": "error",
    "unknown-deck": "error",
    "unknown-map": "error",
    "unknown-region": "error",
    "unknown-target": "error",
    "unknown-trait": "error",
    "unknown-zone": "error",
    "unused-image": "note",
}
"""Every code, with the worst severity that it can have."""


@attrs.frozen
class Finding:
    """One fault. Only an `error` is something that breaks in Vassal."""

    code: str
    severity: Severity
    subject: str
    """What is at fault, such as the missing image's name."""
    message: str
    fix: str
    path: tuple[str, ...]
    """The components, and then the trait and the field, that lead to it."""
    other_paths: tuple[tuple[str, ...], ...] = ()
    """The further places that have the same fault."""
    component: Component = attrs.field(kw_only=True, eq=False, repr=False)
    """The last component of `path` itself."""

    @property
    def identity(self) -> str:
        """Stays the same while the fault does, wherever its pieces are moved."""
        return f"{self.code}:{self.subject}"

    def to_json(self) -> dict[str, Any]:
        return attrs.asdict(self, filter=attrs.filters.exclude("component"))

    def __str__(self) -> str:
        lines = [f"{self.severity} {self.code}: {self.message}"]
        lines += [f"  at {' > '.join(path)}" for path in (self.path, *self.other_paths[:2]) if path]
        if len(self.other_paths) > 2:
            lines.append(f"  and at {len(self.other_paths) - 2} more")
        return "\n".join([*lines, f"  fix: {self.fix}"])


class Place(NamedTuple):
    """Where something is: the line of components from the module down, then steps inside the last."""

    route: tuple[Component, ...]
    inside: tuple[str, ...] = ()

    def further(self, step: str) -> Place:
        return Place(self.route, (*self.inside, step))

    @property
    def path(self) -> tuple[str, ...]:
        shown = [step.label for step in self.route[1:-1] if not step.single or step.configure_name]
        return (*shown, self.route[-1].label, *self.inside)


class Sighting(NamedTuple):
    """A fault at one place. Sightings with one code and subject make one finding."""

    code: str
    subject: str
    message: str
    fix: str
    place: Place
    harmless: bool = False
    """Vassal carries on without a complaint, so it is at most a warning."""
    choices: Collection[str] = ()
    """The names that the subject may be a misspelling of."""
