"""Anybody's Vassal modules, extensions, saves and logs. Everything here is imported on first use.

    from vkit.vassal import Module, Piece, components as c, traits as t

`components` and `traits` hold the classes that a module is made of. `lint`, `diff`, `source` and `logs` hold
what the commands of those names do.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from vkit.vassal import components, diff, lint, logs, source, traits
    from vkit.vassal.module import Extension, Module, Package
    from vkit.vassal.refreshing import Refreshed, refresh, refresh_setups
    from vkit.vassal.setups import Setup
    from vkit.vassal.traits.piece import Piece
    from vkit.vassal.values import Color, Expression, Key, ctrl, expr, literal, named, quote

__all__ = [
    "Color",
    "Expression",
    "Extension",
    "Key",
    "Module",
    "Package",
    "Piece",
    "Refreshed",
    "Setup",
    "components",
    "ctrl",
    "diff",
    "expr",
    "lint",
    "literal",
    "logs",
    "named",
    "quote",
    "refresh",
    "refresh_setups",
    "source",
    "traits",
]

if not TYPE_CHECKING:
    from importlib import import_module

    from vkit.base.lazy import exports

    _export, __dir__ = exports(
        __name__,
        {
            "vkit.vassal.module": "Extension Module Package",
            "vkit.vassal.traits.piece": "Piece",
            "vkit.vassal.refreshing": "Refreshed refresh refresh_setups",
            "vkit.vassal.setups": "Setup",
            "vkit.vassal.values": "Color Expression Key ctrl expr literal named quote",
        },
    )

    def __getattr__(name: str) -> object:
        if name in ("components", "diff", "lint", "logs", "source", "traits"):
            return import_module(f"{__name__}.{name}")
        return _export(name)
