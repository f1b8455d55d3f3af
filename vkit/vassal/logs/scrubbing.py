"""A copy of a log with the players' passwords replaced."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

import attrs

from vkit.base.errors import InputError
from vkit.base.files import StrPath, guarded
from vkit.base.wording import counted
from vkit.vassal.codec import UnwritableError, nest
from vkit.vassal.logs.commands import Add, Change, Chat, Command, Other, Parser, SetProperty
from vkit.vassal.logs.container import read_metadata, write_container
from vkit.vassal.logs.files import ESCAPE, STEP_PREFIX, read_raw, read_steps
from vkit.vassal.logs.notes import PlayerNote, note_in
from vkit.vassal.logs.passwords import Censor, Passwords, Rewriter
from vkit.vassal.state.body import traits_in
from vkit.vassal.state.table import Table

_NEW_PASSWORD = re.compile(r"scrubbed-[\w-]+")
_NUMBER_OR_FLAG = re.compile(r"true|false|-?[0-9.]+;?")
_ADDRESS = re.compile(r"SEMAIL\t[^@]*@")
_ALWAYS_REMAINS = "the players' names, the chat, and whatever is in hands and private windows"


@attrs.frozen
class Scrubbed:
    """What `scrub` did, and what the copy still gives away."""

    passwords: tuple[tuple[str | None, str], ...]
    """Each player's name, if the roster has it, and new password."""
    remaining: tuple[str, ...]
    """The secrets that are still in the copy, each as a phrase."""


@guarded()
def scrub(path: StrPath, output: StrPath) -> Scrubbed:
    """Write a copy that Vassal replays like the original. New passwords follow from players' names."""
    passwords = Passwords(read_steps(path))
    remaining = _secrets_in(path)
    writer = _Writer(passwords)
    metadata = read_metadata(path)
    try:
        write_container(
            output, writer.chunks(path), attrs.evolve(metadata, description=writer.text(metadata.description))
        )
    except UnwritableError:  # its message quotes the value, which may be a password
        raise InputError("a piece's state or a note is damaged, so it cannot be rewritten", path) from None
    if writer.left:
        remaining.append(
            f"a password that is also a name, part of one or a number, in {counted(writer.left, 'command')}"
        )
    players = tuple((name, writer.new[old]) for old, name in passwords.names.items())
    return Scrubbed(players, (*remaining, _ALWAYS_REMAINS))


def _secrets_in(path: StrPath) -> list[str]:
    """The secrets that are not passwords."""
    table = Table()
    masked, invisible, decks = set(), set(), set()
    notes: set[PlayerNote] = set()
    addresses: set[Other] = set()
    for step in read_steps(path):
        notes.update(note for note in map(note_in, step.commands) if note and note.secret)
        addresses.update(c for c in step.commands if isinstance(c, Other) and _ADDRESS.match(c.text))
        for piece in (change.piece for change in table.apply(step).pieces):
            if piece.invisible:
                invisible.add(piece.id)
            elif piece.deck:
                decks.add(piece.pile)
            elif piece.mask:
                masked.add(piece.id)
    return [
        phrase.format(counted(len(found), noun))
        for phrase, found, noun in (
            ("{}", masked, "masked piece"),
            ("{}", invisible, "invisible piece"),
            ("the cards of {}, in order", decks, "deck"),
            ("{}", notes, "private or delayed note"),
            ("{} for dice", addresses, "email address"),
        )
        if found
    ]


class _Writer:
    def __init__(self, passwords: Passwords) -> None:
        self.new: dict[str, str] = {}
        self.left = 0
        """How many commands still hold an old password."""
        used: Counter[str] = Counter()
        for password, name in passwords.names.items():
            word = "-".join(re.findall(r"\w+", name or "")) or "unnamed"
            used[word] += 1
            self.new[password] = f"scrubbed-{word}" + (f".{used[word]}" if used[word] > 1 else "")
        self._rewriter = Rewriter(lambda password: self.new.get(password, password))
        self._strays = Censor((old for old in passwords.private if old != self.new[old]), passwords.public)
        self._all = Censor(old for old in passwords.names if old != self.new[old])

    def chunks(self, path: StrPath) -> Iterator[bytes]:
        """The log's text with its nesting as it was, and only the commands that hold a password rewritten."""
        parse = Parser().parse
        separator = ""
        for raw in read_raw(path):
            text = raw.rstrip("\\").removeprefix(STEP_PREFIX)
            command = parse(text)
            clean = self._rewriter.rewrite(command)
            if suspect := self._all.finds(raw):
                clean = self._without_strays(clean)
            if clean != command:
                start = len(STEP_PREFIX) * raw.startswith(STEP_PREFIX)
                raw = raw[:start] + clean.encode() + raw[start + len(text) :]
            self.left += suspect and self._all.finds(_NEW_PASSWORD.sub("", raw))
            yield (separator + raw).encode("utf-8", "replace")
            separator = ESCAPE

    def text(self, text: str) -> str:
        """Free text with new passwords for the old. One that is new already stays, whatever it contains."""
        parts = re.split(f"({_NEW_PASSWORD.pattern})", text)
        parts[::2] = (self._strays.replace(part, self.new.__getitem__) for part in parts[::2])
        return "".join(parts)

    def _without_strays(self, command: Command) -> Command:
        """Also replace a password that was typed, or that a custom trait or command holds."""
        match command:
            case Chat(text) | Other(text):
                return attrs.evolve(command, text=self.text(text))
            case SetProperty(new=new, old=old):
                return attrs.evolve(command, new=self.text(new), old=old and self.text(old))
            case Add():
                return attrs.evolve(command, state=self._state(command.state))
            case Change():
                return Change(command.id, self._state(command.new), command.old and self._state(command.old))
        return command

    def _state(self, state: str) -> str:
        """A number or a flag that happens to equal a password stays, and so does the piece's place."""
        *old, place = traits_in(state)
        new = [trait if _NUMBER_OR_FLAG.fullmatch(trait) else self.text(trait) for trait in old]
        return state if new == old else nest([*new, place])
