"""A copy of a log with the players' passwords replaced."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

import attrs

from vkit.base.errors import InputError
from vkit.base.files import StrPath, refuse_overwrite
from vkit.vassal.codec import UnwritableError, nest, unnest
from vkit.vassal.logs.commands import Add, Change, Chat, Command, Join, Other, Parser, SetProperty
from vkit.vassal.logs.container import read_metadata, write_container
from vkit.vassal.logs.files import ESCAPE, STEP_PREFIX, read_steps, tokens
from vkit.vassal.logs.passwords import Passwords, pattern_for
from vkit.vassal.logs.pieces import Piece
from vkit.vassal.logs.table import Table


@attrs.frozen
class Scrubbed:
    """What `scrub` did, and what the copy still gives away."""

    passwords: tuple[tuple[str, str], ...]
    """Each player's name and new password."""
    remaining: tuple[str, ...]


def scrub(path: StrPath, output: StrPath) -> Scrubbed:
    """Write a copy that Vassal replays like the original. New passwords follow from players' names."""
    refuse_overwrite(output, [path])
    try:
        names, remaining = _survey(path)
        writer = _Writer(names)
        write_container(output, writer.chunks(path), read_metadata(path))
    except UnwritableError:  # its message quotes the value, which may be a password
        raise InputError("a piece's state or a note is damaged, so it cannot be rewritten", path) from None
    if writer.left:
        remaining.append(
            f"a password that is also a name or another ordinary word, in {_count(writer.left, 'command')}"
        )
    return Scrubbed(
        tuple((names[old] or "an unnamed player", new) for old, new in writer.new.items()), tuple(remaining)
    )


def _survey(path: StrPath) -> tuple[dict[str, str], list[str]]:
    """Each password with its player's name, and the secrets that are not passwords."""
    names: dict[str, str] = {}

    def note(password: str) -> str:
        names.setdefault(password, "")
        return password

    finder, table = Passwords(note), Table()
    secret: dict[str, set[str]] = {"masked piece": set(), "invisible piece": set()}
    notes: Counter[str] = Counter()
    for step in read_steps(path):
        for command in step.commands:
            finder.replaced(command)
            if isinstance(command, Join) and command.player.reveal() in names:
                names[command.player.reveal()] = command.name
            elif isinstance(command, Other) and command.text.startswith(("PNOTE\t", "SNOTE\t")):
                notes["note"] += bool(command.text.split("\t", 2)[2:3] != [""])
        for change in table.apply(step).pieces:
            _note_secret(change.piece, secret)
    remaining = [_count(len(ids), what) for what, ids in secret.items() if ids]
    if decks := [pile for pile in table.piles.values() if pile.deck is not None and pile.contents]:
        remaining.append(f"the cards of {_count(len(decks), 'deck')}, in order")
    if notes["note"]:
        remaining.append(_count(notes["note"], "private or delayed note"))
    return names, remaining


def _note_secret(piece: Piece, secret: dict[str, set[str]]) -> None:
    if piece.invisible:
        secret["invisible piece"].add(piece.id)
    elif piece.mask and not piece.deck:
        secret["masked piece"].add(piece.id)


class _Writer:
    def __init__(self, names: dict[str, str]) -> None:
        self.new: dict[str, str] = {}
        self.left = 0
        used: Counter[str] = Counter()
        for password, name in names.items():
            word = "-".join(re.findall(r"\w+", name)) or "unnamed"
            used[word] += 1
            self.new[password] = f"scrubbed-{word}" + (f".{used[word]}" if used[word] > 1 else "")
        changing = [old for old, new in self.new.items() if old != new]
        self._passwords = Passwords(lambda password: self.new.get(password, password))
        self._in_text = pattern_for(changing, names.values())
        self._anywhere = pattern_for(changing, ())

    def chunks(self, path: StrPath) -> Iterator[bytes]:
        """The log's text with its nesting as it was, and only the commands that hold a password rewritten."""
        parse = Parser().parse
        separator = ""
        for raw in tokens(path):
            text = raw.rstrip("\\").removeprefix(STEP_PREFIX)
            command = parse(text)
            clean = self._without_strays(self._passwords.replaced(command))
            if clean != command:
                start = len(STEP_PREFIX) * raw.startswith(STEP_PREFIX)
                raw = raw[:start] + clean.encode() + raw[start + len(text) :]
            self.left += bool(self._anywhere and self._anywhere.search(re.sub(r"scrubbed-[\w-]+", "", raw)))
            yield (separator + raw).encode("utf-8", "replace")
            separator = ESCAPE

    def _without_strays(self, command: Command) -> Command:
        """Also replace a password that was typed, or that a custom trait or command holds."""
        match command:
            case Chat(text) | Other(text):
                return attrs.evolve(command, text=self._text(text))
            case SetProperty():
                return attrs.evolve(
                    command, new=self._text(command.new), old=command.old and self._text(command.old)
                )
            case Add():
                return attrs.evolve(command, state=self._state(command.state))
            case Change():
                return Change(command.id, self._state(command.new), command.old and self._state(command.old))
        return command

    def _text(self, text: str) -> str:
        return self._in_text.sub(lambda match: self.new[match[0]], text) if self._in_text else text

    def _state(self, state: str) -> str:
        if self._in_text is None or not self._in_text.search(state):
            return state
        *traits, place = unnest(state)
        return nest([*(self._text(trait) if _is_free(trait) else trait for trait in traits), place])


def _is_free(state: str) -> bool:
    """Whether a trait's state is more than a number or flag that happens to equal a password."""
    return not re.fullmatch(r"true|false|-?[0-9.]+;?", state)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
