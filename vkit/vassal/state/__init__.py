"""A game in play: its pieces, the table that they stand on, what a module says of them, and a builder."""

from typing import TYPE_CHECKING

from vkit.base.lazy import exports

if TYPE_CHECKING:
    from vkit.vassal.state.builder import Builder, new_game
    from vkit.vassal.state.catalogue import Catalogue
    from vkit.vassal.state.context import Context
    from vkit.vassal.state.piece import Piece, Pile
    from vkit.vassal.state.table import Table

__all__ = ["Builder", "Catalogue", "Context", "Piece", "Pile", "Table", "new_game"]

_HOMES = {"builder": "Builder new_game", "catalogue": "Catalogue", "context": "Context"}
_HOMES |= {"piece": "Piece Pile", "table": "Table"}
__getattr__, __dir__ = exports(__name__, {f"{__name__}.{file}": names for file, names in _HOMES.items()})
