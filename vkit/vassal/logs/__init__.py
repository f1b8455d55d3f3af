"""Anybody's logs and saves, at three levels.

`tell` gives what happened as events, which `audit_dice` can count. A `Table` plays steps as the engine does.
`read_steps`, `read_log` and `write_save` deal in Vassal's own commands, and `read_raw` in their text.
"""

from typing import TYPE_CHECKING

from vkit.base.lazy import exports

if TYPE_CHECKING:
    from vkit.vassal.logs.commands import (
        Add,
        BoardPlace,
        Change,
        Chat,
        Command,
        Join,
        Leave,
        Move,
        Other,
        PlayerId,
        Remove,
        SetBoards,
        SetProperty,
        Step,
        Undo,
    )
    from vkit.vassal.logs.container import Metadata
    from vkit.vassal.logs.dice import Tally, audit_dice
    from vkit.vassal.logs.events import Event, Place
    from vkit.vassal.logs.files import Log, read_log, read_raw, read_steps, write_save
    from vkit.vassal.logs.positions import Difference
    from vkit.vassal.logs.rolls import Dice
    from vkit.vassal.logs.scrubbing import Scrubbed, scrub
    from vkit.vassal.logs.story import tell
    from vkit.vassal.state.piece import Piece, Pile
    from vkit.vassal.state.table import Changes, PieceChange, Player, PropertyChange, Table

__all__ = [
    "Add",
    "BoardPlace",
    "Change",
    "Changes",
    "Chat",
    "Command",
    "Dice",
    "Difference",
    "Event",
    "Join",
    "Leave",
    "Log",
    "Metadata",
    "Move",
    "Other",
    "Piece",
    "PieceChange",
    "Pile",
    "Place",
    "Player",
    "PlayerId",
    "PropertyChange",
    "Remove",
    "Scrubbed",
    "SetBoards",
    "SetProperty",
    "Step",
    "Table",
    "Tally",
    "Undo",
    "audit_dice",
    "read_log",
    "read_raw",
    "read_steps",
    "scrub",
    "tell",
    "write_save",
]

__getattr__, __dir__ = exports(
    __name__,
    {
        "vkit.vassal.logs.commands": "Add BoardPlace Change Chat Command Join Leave Move Other "
        "PlayerId Remove SetBoards SetProperty Step Undo",
        "vkit.vassal.logs.container": "Metadata",
        "vkit.vassal.logs.dice": "Tally audit_dice",
        "vkit.vassal.logs.events": "Event Place",
        "vkit.vassal.logs.files": "Log read_log read_raw read_steps write_save",
        "vkit.vassal.state.piece": "Piece Pile",
        "vkit.vassal.logs.positions": "Difference",
        "vkit.vassal.logs.rolls": "Dice",
        "vkit.vassal.logs.scrubbing": "Scrubbed scrub",
        "vkit.vassal.logs.story": "tell",
        "vkit.vassal.state.table": "Changes PieceChange Player PropertyChange Table",
    },
)
