"""Who is looking at a table, and what that lets them see."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from vkit.vassal import traits as t
from vkit.vassal.logs.commands import PlayerId

if TYPE_CHECKING:
    from vkit.vassal import components as c
    from vkit.vassal.state.table import Table


@frozen
class Viewer:
    """A side, or with None an onlooker. With `secrets`, somebody who sees everything."""

    side: str | None = None
    secrets: bool = False

    def may_open(self, map: c.Map) -> bool:
        from vkit.vassal.components import PrivateMap  # without a module, its classes are never imported

        return self.secrets or not isinstance(map, PrivateMap) or map.visible or self.side in map.sides

    def owns(self, table: Table, trait: t.Trait) -> bool:
        """Whether the viewer sees through a mask or an invisibility that is on."""
        if self.side is None or not isinstance(trait, t.Mask | t.Invisible):
            return False
        owner = trait.masked_by if isinstance(trait, t.Mask) else trait.hidden_by
        if trait.access == "sides":
            return owner in trait.sides and self.side in trait.sides
        if trait.access == "side":
            return owner == self.side
        player = table.roster.get(PlayerId(owner))
        return player is not None and player.side == self.side
