"""A simulation's result, in the forms that people read."""

from __future__ import annotations

from attrs import frozen

from vkit.lab.simulation import page, text
from vkit.lab.simulation.results import Summary


@frozen
class Report(Summary):
    """What a simulation found. With two rulesets, `differences` are those of `against` less `results`."""

    def text(self) -> str:
        """The report for a terminal."""
        return text.write(self)

    def html(self) -> str:
        """The report as a page with charts, which needs no other file."""
        return page.write(self)
