"""What players write in the Notes window."""

from __future__ import annotations

from typing import NamedTuple

from vkit.vassal.codec import decode
from vkit.vassal.logs.commands import Command, Other

_SHARED = {"NOTES": "scenario notes", "PNOTES": "public notes"}


class PlayerNote(NamedTuple):
    title: str
    text: str
    secret: bool


def note_in(command: Command) -> PlayerNote | None:
    """The note that a command writes, unless that is empty."""
    if not isinstance(command, Other):
        return None
    word, _, rest = command.text.partition("\t")
    if word in _SHARED:
        title, text, secret = _SHARED[word], rest, False
    elif word == "PNOTE":
        title, text, secret = "private note", [*decode(rest, "\t"), ""][1], True
    elif word == "SNOTE":
        name, _, hidden, text, *_ = *decode(rest, "\t"), "", "", ""
        title, secret = f"delayed note {name}", hidden != "false"
    else:
        return None
    return PlayerNote(title, "\n".join(decode(text, "|")).strip(), secret) if text else None
