"""Vassal's logs and saves: reading and writing them, playing them on a table, and telling what happened."""

from typing import TYPE_CHECKING

from vkit.base.lazy import exports

if TYPE_CHECKING:
    from vkit.vassal.logs.chain import Chain, Run, chain_logs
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
    from vkit.vassal.logs.container import Metadata, read_metadata
    from vkit.vassal.logs.dice import Tally, audit_dice
    from vkit.vassal.logs.events import Event, Place
    from vkit.vassal.logs.files import Log, read_log, read_steps, write_save
    from vkit.vassal.logs.guide import Guide
    from vkit.vassal.logs.history import History, Undone, resolve_undo
    from vkit.vassal.logs.pieces import Piece, Pile, with_properties
    from vkit.vassal.logs.positions import Difference, compare
    from vkit.vassal.logs.scrubbing import Scrubbed, scrub
    from vkit.vassal.logs.story import tell, tell_all
    from vkit.vassal.logs.table import Changes, PieceChange, Player, PropertyChange, Table

__all__ = [
    "Add",
    "BoardPlace",
    "Chain",
    "Change",
    "Changes",
    "Chat",
    "Command",
    "Difference",
    "Event",
    "Guide",
    "History",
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
    "Run",
    "Scrubbed",
    "SetBoards",
    "SetProperty",
    "Step",
    "Table",
    "Tally",
    "Undo",
    "Undone",
    "audit_dice",
    "chain_logs",
    "compare",
    "read_log",
    "read_metadata",
    "read_steps",
    "resolve_undo",
    "scrub",
    "tell",
    "tell_all",
    "with_properties",
    "write_save",
]

__getattr__, __dir__ = exports(
    __name__,
    {
        "vkit.vassal.logs.chain": "Chain Run chain_logs",
        "vkit.vassal.logs.commands": "Add BoardPlace Change Chat Command Join Leave Move Other "
        "PlayerId Remove SetBoards SetProperty Step Undo",
        "vkit.vassal.logs.container": "Metadata read_metadata",
        "vkit.vassal.logs.dice": "Tally audit_dice",
        "vkit.vassal.logs.events": "Event Place",
        "vkit.vassal.logs.files": "Log read_log read_steps write_save",
        "vkit.vassal.logs.guide": "Guide",
        "vkit.vassal.logs.pieces": "Piece Pile with_properties",
        "vkit.vassal.logs.positions": "Difference compare",
        "vkit.vassal.logs.scrubbing": "Scrubbed scrub",
        "vkit.vassal.logs.story": "tell tell_all",
        "vkit.vassal.logs.table": "Changes PieceChange Player PropertyChange Table",
        "vkit.vassal.logs.history": "History Undone resolve_undo",
    },
)
