"""What a game implements to have a Vassal module whose logs can be judged."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from vkit.base.errors import InputError
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.table.reading import Reader
from vkit.vassal.logs import Table

if TYPE_CHECKING:
    from vkit.vassal.module import Module


class Tabletop(ABC):
    """A game's Vassal module, the reader of its logs, and the writer of its saves."""

    layout: ClassVar[int] = 1
    """Raise it when a change to the module would alter how logs are read, and keep reading the old ones."""

    @abstractmethod
    def module(self, setup: Setup[Any]) -> Module:
        """A new module. vkit adds the properties by which its logs are recognised."""

    @abstractmethod
    def reader(self, setup: Setup[Any], table: Table, secrets: bool, layout: int) -> Reader:
        """A reader for a table that a module of this layout, or an earlier one, has set out."""

    def table(self, setup: Setup[Any], state: Any, module: Module) -> Table:
        """The state set out with this module's pieces, ready to be saved."""
        raise InputError("this game's positions cannot be written as Vassal saves")

    def chosen(self, properties: Mapping[str, str]) -> Mapping[str, str]:
        """The options that players chose at the table, from the last values of the global properties.

        A zone's property is named as `Map:Zone:name`.
        """
        return {}

    def clock(self, table: Table) -> int:
        """A number that grows as a game goes on. It orders logs when one between them is missing."""
        return 0


def tabletop_of(game: AnyGame) -> Tabletop:
    tabletop = game.tabletop()
    if not isinstance(tabletop, Tabletop):
        raise TypeError(f"{type(game).__name__}.tabletop() must give a vkit.table.Tabletop")
    return tabletop
