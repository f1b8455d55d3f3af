"""What a game implements to have a Vassal module whose logs can be judged."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import frozen

from vkit.base.errors import InputError
from vkit.core.game import AnyGame
from vkit.core.referee import Referee
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.vassal.logs import Changes, Difference, Table

if TYPE_CHECKING:
    from vkit.vassal.module import Module


@frozen
class Seen:
    """Dice or cards that a step showed: `Seen("red's attack from C3", "1 4 10 vs 2 8")`."""

    subject: str
    result: str


class Reader(ABC):
    """Follows one unbroken stretch of play, and hands the referee what the table's changes mean.

    It is given only the steps that stand, each once: undo and repeated steps are resolved before.
    """

    def __init__(self, setup: Setup[Any], table: Table, secrets: bool) -> None:
        self.setup = setup
        self.table = table
        """The table as the last step left it."""
        self.secrets = secrets
        """Whether to read what nobody has revealed."""

    @abstractmethod
    def position(self) -> Any:
        """The table as a state of the game. Raises `IllegalMove` if no state can stand for it."""

    @abstractmethod
    def read(self, changes: Changes, referee: Referee, place: Place) -> None:
        """Pass on a step's moves, claims and incidents, with the referee's `play`, `claim` and `report`.

        If the referee keeps going after an error, `referee.resume(self.position())` joins the table again.
        """

    def finish(self, referee: Referee, place: Place) -> None:  # noqa: B027
        """The stretch has ended at this place: pass on what was held back, such as an unfinished move."""

    def seen(self, changes: Changes) -> Seen | None:
        """The dice or cards that a step showed, so that undoing it can be reported.

        Answer from the changes and the table alone: undone steps are shown to a reader of their own.
        """
        return None

    def differences(self, found: Sequence[Difference]) -> list[str]:
        """How the table differs from the last log's end, in the game's words. None means no finding."""
        return [str(difference) for difference in found]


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
