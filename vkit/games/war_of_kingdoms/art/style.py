"""The palette and icons of `modules/war-of-kingdoms`."""

from __future__ import annotations

from typing import NamedTuple

from vkit.base.files import data_path
from vkit.core.svg import Style

_STYLE = Style(data_path("modules", "war-of-kingdoms"))


class Livery(NamedTuple):
    """The colours of a counter."""

    face: str
    rim: str
    figure: str


icon = _STYLE.icon
ICONS = frozenset(_STYLE.icons)
PALETTE = _STYLE.palette
INK: str = PALETTE["ink"]
FAINT: str = PALETTE["faint"]
PAPER: str = PALETTE["paper"]
FRAME: str = PALETTE["frame"]
HIGHLIGHT: str = PALETTE["highlight"]
LIVERIES: dict[str | None, Livery] = {
    None if side == "nobody" else side: Livery(**colours) for side, colours in PALETTE["counters"].items()
}
FACTION_LIVERIES = tuple(Livery(**colours) for colours in PALETTE["factions"])
