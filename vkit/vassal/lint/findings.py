"""What the lint can find."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, Literal, NamedTuple

import attrs

from vkit.vassal.components import Component

Severity = Literal["error", "warning", "note"]
EDITION = 2
"""Rises when the lint learns to find more errors, which earlier lists of known faults then lack."""
FIRST_EDITION = "lint:1"
"""Among known faults, this stands for all that edition 1 could not find."""


@attrs.frozen
class Code:
    """A kind of fault."""

    severity: Severity
    """The worst that it can be."""
    meaning: str
    """What is wrong."""


CODES: Mapping[str, Code] = {
    "bad-archive": Code(
        "error", "An entry of the zip file cannot be read, or the build file has the wrong name."
    ),
    "bad-dice": Code("error", "Dice have faces that cannot be used. A warning if they only give nothing."),
    "bad-encoding": Code(
        "error", "The build file or an entry's name is not in the encoding that it should have."
    ),
    "bad-expression": Code(
        "error",
        "An expression or a regular expression does not parse, or calls a function that Vassal lacks.",
    ),
    "bad-image": Code(
        "error",
        "Vassal cannot draw an image. A warning if it is vast, or if only a part is lost.",
    ),
    "bad-key": Code("error", "A key stroke cannot be read. A warning if it passes for a command's name."),
    "bad-piece": Code(
        "error",
        "A definition is no piece, a trait is cut short, a basic piece is not first, or traits are too many.",
    ),
    "bad-setup": Code("error", "A set-up cannot be loaded. A warning if it has no file, or is in no menu."),
    "bad-value": Code("error", "A value is of the wrong type or size. A warning where Vassal makes do."),
    "duplicate-board": Code("warning", "Boards of one map share a name, so only the first can be used."),
    "duplicate-component": Code("warning", "A component is there twice, where Vassal expects one."),
    "duplicate-deck": Code("warning", "Decks share a name by which pieces are sent, so all go to the first."),
    "duplicate-gpid": Code(
        "error", "Slots share a piece id. A warning if only markers that traits place do."
    ),
    "duplicate-grid": Code("warning", "A board or a zone has several grids, so only the last is used."),
    "duplicate-map": Code("error", "Maps share a name, so a saved game puts all their pieces on the first."),
    "duplicate-prototype": Code("warning", "Prototypes share a name, so only the last is used."),
    "endless-loop": Code(
        "error", "Commands send each other, or properties read each other, with no condition."
    ),
    "ignored-field": Code("warning", "A field was given, but another keeps it turned off."),
    "image-case": Code("warning", "The names of images differ only by case."),
    "key-clash": Code("warning", "Two items of a piece's menu share a key, so one item does both."),
    "missing-board": Code("warning", "A map has no board, or borrows those of a map that comes after it."),
    "missing-class": Code("error", "A component's Java class is neither Vassal's nor in the archive."),
    "missing-file": Code("error", "A help page, a sound, a translation or a set-up is not in the archive."),
    "missing-gpid": Code("warning", "A piece has no id, so nothing in a saved game can be refreshed."),
    "missing-image": Code("error", "An image is not in the archive."),
    "missing-prototype": Code("warning", "A prototype is not defined. Vassal leaves its traits out."),
    "module-not-given": Code("note", "An extension was checked without its module, and so only in part."),
    "needs-newer-vassal": Code(
        "error", "It uses what came after the Vassal that it names. A warning if that Vassal passes over it."
    ),
    "off-grid": Code(
        "error", "A grid location does not exist, or lies beyond the map. A warning for an x and y."
    ),
    "prototype-cycle": Code("error", "Prototypes include each other."),
    "stale-setup": Code("warning", "A set-up or save holds pieces that the module has changed since."),
    "suspect-expression": Code(
        "warning", "An expression parses, but is hardly as meant, as with a misspelt name."
    ),
    "unheard-command": Code(
        "warning", "A named command or hotkey is sent, and nothing that it reaches listens to it."
    ),
    "unknown-board": Code(
        "error", "A board is not on the map. A warning where Vassal passes over it, as for a stack."
    ),
    "unknown-deck": Code(
        "error", "A deck does not exist. A warning in a fast match, which just finds nothing."
    ),
    "unknown-map": Code(
        "error", "A map does not exist. A warning where the piece's own map may well be the right one."
    ),
    "unknown-property": Code("error", "A trait sets a global property that does not exist."),
    "unknown-region": Code("error", "A region is not on the map."),
    "unknown-side": Code("warning", "A side is not in the player roster."),
    "unknown-target": Code(
        "error", "The path by which an extension or a trait names a component leads nowhere, or to another."
    ),
    "unknown-trait": Code(
        "error", "A trait is not Vassal's, and the module has no Java class that could read it."
    ),
    "unknown-zone": Code("error", "A zone is not on the map. A warning in a fast match."),
    "unused-image": Code("note", "Nothing names an image: no field, text, expression, page or set-up."),
    "unused-prototype": Code("note", "No piece includes a prototype."),
    "wrong-module": Code("error", "An extension is for a module of another name."),
    "wrong-order": Code(
        "warning", "A stack comes before its map's boards, or a restriction before its command."
    ),
}
"""Every kind of fault, by its code."""


@attrs.frozen
class Finding:
    """One fault. Only an `error` is something that breaks in Vassal."""

    code: str
    """One of `CODES`."""
    severity: Severity
    """`error`, `warning` or `note`."""
    subject: str
    """What is at fault, such as the missing image's name."""
    message: str
    """What is wrong."""
    fix: str
    """What to do about it."""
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
        """The finding as `vkit lint --json` gives it."""
        return attrs.asdict(self, filter=attrs.filters.exclude("component"))

    def __str__(self) -> str:
        lines = [f"{self.severity} {self.code}: {self.message}"]
        lines += [f"  at {' > '.join(path)}" for path in (self.path, *self.other_paths[:2]) if path]
        if len(self.other_paths) > 2:
            lines.append(f"  and at {len(self.other_paths) - 2} more")
        return "\n".join([*lines, f"  fix: {self.fix}"])


class Spot(NamedTuple):
    """Where something is: the line of components from the module down, then steps inside the last."""

    route: tuple[Component, ...]
    inside: tuple[str, ...] = ()

    def further(self, step: str) -> Spot:
        return Spot(self.route, (*self.inside, step))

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
    place: Spot
    harmless: bool = False
    """Vassal carries on without a complaint, so it is at most a warning."""
    choices: Collection[str] = ()
    """The names that the subject may be a misspelling of."""
