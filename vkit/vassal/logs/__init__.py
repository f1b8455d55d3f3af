"""Vassal's logs and saves: reading and writing them, playing them on a table, undo, and chains of logs."""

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
from vkit.vassal.logs.compare import Difference, compare
from vkit.vassal.logs.container import Metadata, read_metadata
from vkit.vassal.logs.files import Log, read_log, read_steps, write_save
from vkit.vassal.logs.pieces import Piece, Pile, with_properties
from vkit.vassal.logs.table import Changes, PieceChange, Player, PropertyChange, Table
from vkit.vassal.logs.undo import History, Undone, resolve_undo

__all__ = [
    "Add",
    "BoardPlace",
    "Chain",
    "Change",
    "Changes",
    "Chat",
    "Command",
    "Difference",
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
    "Player",
    "PlayerId",
    "PropertyChange",
    "Remove",
    "Run",
    "SetBoards",
    "SetProperty",
    "Step",
    "Table",
    "Undo",
    "Undone",
    "chain_logs",
    "compare",
    "read_log",
    "read_metadata",
    "read_steps",
    "resolve_undo",
    "with_properties",
    "write_save",
]
