"""Build, inspect and referee board games on Vassal.

The names here are the public face for judging and playing. `vkit.vassal` is for anybody's modules and logs,
`vkit.core` and `vkit.table` for writing a game, `vkit.lab` for simulations. Each is imported on first use.
"""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` would double the time that `import vkit` takes
if TYPE_CHECKING:
    from vkit._api import accept, build, check, game, save, start, transcribe
    from vkit.base.errors import InputError, VkitError
    from vkit.core.events import IllegalMove
    from vkit.core.position import Position
    from vkit.core.verdict import Finding, Verdict

__version__ = "1.1.0"
__all__ = [
    "Finding",
    "IllegalMove",
    "InputError",
    "Position",
    "Verdict",
    "VkitError",
    "accept",
    "build",
    "check",
    "game",
    "save",
    "start",
    "transcribe",
]

if not TYPE_CHECKING:
    from vkit.base.lazy import exports

    __getattr__, __dir__ = exports(
        __name__,
        {
            "vkit._api": "accept build check game save start transcribe",
            "vkit.base.errors": "InputError VkitError",
            "vkit.core.events": "IllegalMove",
            "vkit.core.position": "Position",
            "vkit.core.verdict": "Finding Verdict",
        },
    )
