"""Play, simulate, replay and print any game, through the game interface alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vkit.core.bots import BotError, RandomBot
    from vkit.core.game import Bot
    from vkit.lab.printing import print_pdf
    from vkit.lab.replay import replay_html, replay_logs_html
    from vkit.lab.simulation.estimates import Estimate
    from vkit.lab.simulation.report import Report
    from vkit.lab.simulation.results import Results
    from vkit.lab.simulation.run import simulate

__all__ = [
    "Bot",
    "BotError",
    "Estimate",
    "RandomBot",
    "Report",
    "Results",
    "print_pdf",
    "replay_html",
    "replay_logs_html",
    "simulate",
]

if not TYPE_CHECKING:
    from vkit.base.lazy import exports

    __getattr__, __dir__ = exports(
        __name__,
        {
            "vkit.core.bots": "BotError RandomBot",
            "vkit.core.game": "Bot",
            "vkit.lab.printing": "print_pdf",
            "vkit.lab.replay": "replay_html replay_logs_html",
            "vkit.lab.simulation.estimates": "Estimate",
            "vkit.lab.simulation.report": "Report",
            "vkit.lab.simulation.results": "Results",
            "vkit.lab.simulation.run": "simulate",
        },
    )
