"""What a game tells a simulation."""

from __future__ import annotations

from attrs import frozen


@frozen
class Sample:
    """One observation for a cell of a report's table: `Sample("Units", "cavalry", "hits an attack", 14, 6)`.

    A cell shows the sum of its values over the sum of its `per`, with an interval that treats games as
    independent. A `share` is shown as a percentage. Two rulesets' rows are compared if they have the same
    name or, for what a ruleset may rename, the same `key`.
    """

    table: str
    row: str
    column: str
    value: float
    per: float = 1
    share: bool = False
    key: str = ""
