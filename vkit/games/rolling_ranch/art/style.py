"""The palette and icons of `modules/rolling-ranch`."""

from vkit.base.files import data_path
from vkit.core.svg import Style

_STYLE = Style(data_path("modules", "rolling-ranch"))

icon = _STYLE.icon
PALETTE = _STYLE.palette
INK: str = PALETTE["ink"]
FAINT: str = PALETTE["faint"]
PAPER: str = PALETTE["paper"]
CARD: str = PALETTE["card"]
RULE: str = PALETTE["rule"]
ACCENT: str = PALETTE["accent"]
PENCIL: str = PALETTE["pencil"]
HIGHLIGHT: str = PALETTE["highlight"]
