"""Where in a source folder a component, and so a lint finding, comes from."""

import re
from collections.abc import Sequence
from pathlib import Path

import attrs

from vkit.base.csvfile import Row
from vkit.base.tomlfile import Node
from vkit.vassal.lint import Finding

Written = Node | str
"""A TOML value, or else `file:line`."""


@attrs.frozen
class Origin:
    """The table or the row that a component was made from."""

    place: Written
    traits: Sequence[Written] = ()
    """The same for each trait of its piece."""
    entry: Node | None = None
    """Its entry in its parent's table, if it has one. That may only name the file that holds its table."""
    pieces: Node | None = None
    """The `Pieces` table whose rows made it."""
    row: tuple[Path, Row] | None = None

    def line_of(self, finding: Finding) -> str:
        """`file:line`, as near to the faulty value as the finding's path leads."""
        steps = list(finding.path)
        if (label := finding.component.label) in steps:
            steps = steps[len(steps) - steps[::-1].index(label) :]
        place = self.place
        trait = re.match(r"trait (\d+) ", steps[0]) if steps else None
        if trait and int(trait[1]) <= len(self.traits):
            place, steps = self.traits[int(trait[1]) - 1], steps[1:]
        if isinstance(place, str):
            return place
        keys = [key for step in steps for key in step.split(".")]
        error = Node(None, (*place.key, *keys), place.documents).error("")
        return f"{error.file}:{error.line or 1}"
