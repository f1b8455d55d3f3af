"""The commands of a log or save, as typed values. No `repr` shows a password, or text that may hold one."""

from __future__ import annotations

import attrs

from vkit.base.values import value
from vkit.vassal.codec import decode, encode

MODULE = "Module"
"""The scope of a global property that belongs to no map or zone."""

_TYPES_KEPT = 10_000  # a stream must not hold on to all that it has seen


@attrs.frozen
class PlayerId:
    """Who a player is to Vassal: their password. It can be compared and looked up, and is never shown."""

    _password: str = attrs.field(repr=False)

    def reveal(self) -> str:
        """The password in clear, to write into a save."""
        return self._password


@value
class Add:
    """A new piece, stack or deck."""

    id: str
    type: str = attrs.field(repr=False)
    state: str = attrs.field(repr=False)

    def encode(self) -> str:
        return "+/" + encode((self.id, self.type, self.state), "/")


@value
class Remove:
    """A piece, stack or deck taken out of the game."""

    id: str

    def encode(self) -> str:
        return "-/" + self.id


@value
class Change:
    """A new state for a piece, stack or deck."""

    id: str
    new: str = attrs.field(repr=False)
    old: str | None = attrs.field(default=None, repr=False)

    def encode(self) -> str:
        return "D/" + encode((self.id, self.new) if self.old is None else (self.id, self.new, self.old), "/")


@value
class Move:
    """A piece or stack put somewhere else, on top of the piece `under`."""

    id: str
    map: str | None
    x: int
    y: int
    under: str | None = None
    old_map: str | None = None
    old_x: int = 0
    old_y: int = 0
    old_under: str | None = None
    player: PlayerId | None = None

    def encode(self) -> str:
        old = (self.old_map, self.old_x, self.old_y, self.old_under)
        fields = [
            "null" if f is None else str(f) for f in (self.id, self.map, self.x, self.y, self.under, *old)
        ]
        return "M/" + encode(fields if self.player is None else [*fields, self.player.reveal()], "/")


@value
class Chat:
    """A line of the chat window, in Vassal's HTML. Nothing proves who or what wrote it."""

    text: str = attrs.field(repr=False)

    def encode(self) -> str:
        return "CHAT" + self.text


@value
class SetProperty:
    """A global property's value. `old` is None where a save restores it."""

    name: str
    new: str = attrs.field(repr=False)
    old: str | None = attrs.field(default=None, repr=False)
    scope: str = MODULE
    """`Module`, a map's name, or `map:zone`."""
    zone: tuple[str, ...] = ()
    """The zone, board and map by which a save names a zone's property."""

    def encode(self) -> str:
        if self.zone:
            return encode(("GlobalProperty\t", "\t".join((self.name, *self.zone)), self.new, ""), ";")
        if self.old is None:
            return encode(("GlobalProperty\t", self.name, self.new, self.scope), ";")
        return "MutableProperty\t" + encode((self.name, self.old, self.new, self.scope), "\t")


@attrs.frozen
class Join:
    """A player takes a side."""

    player: PlayerId
    name: str
    side: str

    def encode(self) -> str:
        return "PLAYER\t" + encode((self.player.reveal(), self.name, self.side), "\t")


@attrs.frozen
class Leave:
    """A player gives up their side."""

    player: PlayerId

    def encode(self) -> str:
        return "PYREMOVE\t" + encode((self.player.reveal(),), "\t")


@attrs.frozen
class BoardPlace:
    """A board chosen for a map, and its cell in the map's rows and columns of boards."""

    name: str
    column: int = 0
    row: int = 0
    reversed: bool = False


@attrs.frozen
class SetBoards:
    """The boards that make up a map."""

    map: str
    boards: tuple[BoardPlace, ...]

    def encode(self) -> str:
        fields = [self.map + "BoardPicker"]
        for board in self.boards:
            name = encode((board.name, "rev") if board.reversed else (board.name,), "/")
            fields += (name, str(board.column), str(board.row))
        return encode(fields, "\t")


@attrs.frozen
class Undo:
    """The start or the end of the commands that take a step back."""

    starts: bool

    def encode(self) -> str:
        return "UNDO\ttrue" if self.starts else "UNDO\tfalse"


@attrs.frozen
class Other:
    """Any other command, standard or custom. Its text may hold a password."""

    text: str = attrs.field(repr=False)

    def encode(self) -> str:
        return self.text


Command = Add | Remove | Change | Move | Chat | SetProperty | Join | Leave | SetBoards | Undo | Other
"""Any command. Each has `encode()`, which gives its text in a log."""


@value
class Step:
    """What one press of Vassal's Step button plays. Steps count from 1; step 0 is the opening position."""

    file: str
    number: int
    commands: tuple[Command, ...]
    mended: bool = False
    """Vassal wrote, and replays, only the first of these commands; the rest are from an earlier copy."""


class Parser:
    """Turns text into commands. Pieces of one type share one string, and moves share their player."""

    def __init__(self) -> None:
        self._types: dict[str, str] = {}
        self._players: dict[str, PlayerId] = {}

    def parse(self, text: str) -> Command:
        """One command. A `ValueError`, which may quote a password, means that it is malformed."""
        start = text[:2]
        if start == "M/":
            return self._move(text)
        if start != "D/" and start != "+/":
            if text[:4] == "CHAT":
                return Chat(text[4:])
            return Remove(text[2:]) if start == "-/" else parse_named(text)
        # Types and states are long, so where nothing is quoted it pays to find just the two slashes.
        head, _, second = text[2:].rpartition("/")
        piece, slash, first = head.partition("/")
        if not slash or head[-1] == "\\" or "\\" in piece or ("'" in text and "/'" in text):
            return _unpacked(text)
        if start == "D/":
            return _unpacked(text) if "/" in first else Change(piece, first, second)
        type = self._types.get(first)
        if type is None:
            type = first.replace("\\/", "/")
            if first.count("/") != len(first) - len(type):
                return _unpacked(text)
            if len(self._types) > _TYPES_KEPT:
                self._types.clear()
            self._types[first] = type
        return Add(piece, type, second)

    def _move(self, text: str) -> Move:
        fields = decode(text, "/") if "\\" in text or "'" in text else text.split("/")
        player: PlayerId | None
        if len(fields) == 11:
            _, piece, to, x, y, under, source, old_x, old_y, old_under, password = fields
            player = self._players.get(password) or self._players.setdefault(password, PlayerId(password))
        else:
            _, piece, to, x, y, under, source, old_x, old_y, old_under = fields[:10]
            player = PlayerId(fields[10]) if fields[10:] else None
        return Move(
            piece,
            None if to == "null" else to,
            int(x),
            int(y),
            None if under == "null" else under,
            None if source == "null" else source,
            int(old_x),
            int(old_y),
            None if old_under == "null" else old_under,
            player,
        )


def _unpacked(text: str) -> Add | Change:
    kind, piece, first, *rest = decode(text, "/")
    if kind == "D":
        return Change(piece, first, *rest[:1])
    state, *_ = rest
    return Add(piece, first, state)


def integer(text: str, default: int = 0) -> int:
    """A number read as the engine reads one: anything that is not a 32-bit integer is the default."""
    try:
        number = int(text)
    except ValueError:
        return default
    return number if -(2**31) <= number < 2**31 else default


def parse_named(text: str) -> Command:
    """Any command but chat and the four for pieces."""
    word, tab, rest = text.partition("\t")
    if not tab:
        return Other(text)
    if word == "MutableProperty":
        name, old, new, scope, *_ = *decode(rest, "\t"), "", "", ""
        return SetProperty(name, new, old, scope or MODULE)
    if word == "GlobalProperty":
        _, name, new, scope, *_ = *decode(text, ";"), "", "", ""
        name, *zone = name.rsplit("\t", 3) if name.count("\t") >= 3 else [name]
        return SetProperty(name, new, None, f"{zone[2]}:{zone[0]}" if zone else scope or MODULE, tuple(zone))
    if word == "UNDO":
        return Undo(rest == "true")
    if word == "PLAYER":
        password, name, side, *_ = decode(rest, "\t")
        return Join(PlayerId(password), name, side)
    if word == "PYREMOVE":
        return Leave(PlayerId(decode(rest, "\t")[0]))
    if word.endswith("BoardPicker"):
        fields = [*decode(rest, "\t"), "", ""]
        boards = []
        for at in range(0, len(fields) - 2, 3):
            name, *flags = decode(fields[at], "/")
            boards.append(
                BoardPlace(name, integer(fields[at + 1]), integer(fields[at + 2]), "rev" in flags[:1])
            )
        return SetBoards(word.removesuffix("BoardPicker"), tuple(boards))
    return Other(text)
