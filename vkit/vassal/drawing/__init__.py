"""Any module's maps, drawn as Vassal draws them."""

from vkit.vassal.drawing.painter import Painter
from vkit.vassal.drawing.snapshot import Snapshot

__all__ = ["Painter", "Snapshot"]
