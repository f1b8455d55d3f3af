"""What happened in a log, one fact at a time, and each fact as a sentence or as data."""

from __future__ import annotations

from typing import Any, Literal

import attrs

from vkit.vassal.logs.guide import Dice

Kind = Literal[
    "add", "remove", "move", "change", "property", "shuffle", "boards", "join", "note", "turn",
    "chat", "roll", "undo", "repeat", "gap", "warning", "stands", "deck", "unknown",
]  # fmt: skip


@attrs.frozen
class Place:
    """A point on a map. `location` is its name there: a deck's or, given the module, the grid's."""

    map: str
    x: int
    y: int
    location: str | None = None

    def __str__(self) -> str:
        return f"{self.point} on {self.map}"

    @property
    def point(self) -> str:
        return self.location or f"({self.x}, {self.y})"


@attrs.frozen
class Event:
    """One fact. The fields that do not apply to its kind are None."""

    file: str
    step: int | None
    """None for what is true at the end of the file."""
    kind: Kind
    player: str | None = None
    piece: str | None = None
    id: str | None = None
    origin: Place | None = None
    place: Place | None = None
    name: str | None = None
    """Of a property, a dice button, a deck or a map."""
    before: str | None = None
    after: str | None = None
    text: str | None = None
    values: tuple[int, ...] | None = None
    undoes: int | None = None
    """The number of the step that an undo takes back."""
    chat_only: bool = False
    """It rests on the chat alone, which proves nothing."""
    dice: Dice | None = attrs.field(default=None, repr=False)

    def __str__(self) -> str:
        return self._sentence() + (" [chat only]" if self.chat_only and self.kind != "chat" else "")

    def to_json(self) -> dict[str, Any]:
        """The fields that apply, without the file."""
        data = attrs.asdict(self, filter=lambda field, value: value is not None and field.name != "dice")
        del data["file"]
        return data

    def _sentence(self) -> str:
        at = f" at {self.place}" if self.place else ""
        by = f"{self.player} " if self.player else ""
        change = f'"{self.after}"' if self.before is None else f'"{self.before}" -> "{self.after}"'
        match self.kind:
            case "add":
                return f"{by}adds {self.piece}{at}" if by else f"{self.piece} is added{at}"
            case "remove":
                return f"{self.piece} is removed" + (f" from {self.origin}" if self.origin else "")
            case "move":
                same = self.origin and self.place and self.origin.map == self.place.map
                source = self.origin.point if self.origin and same else self.origin or "nowhere"
                way = f"from {source} to {self.place or 'nowhere'}"
                if same and str(self.origin) == str(self.place):
                    way = f"within {self.place}"
                return f"{by}moves {self.piece} {way}" if by else f"{self.piece} moves {way}"
            case "change":
                return f"{self.piece}{at}: {self.text or f'{self.name} {change}'}"
            case "property":
                return f"{self.name}{f' of {self.text}' if self.text else ''}: {change}"
            case "roll":
                return f"{by or 'somebody '}rolls {self.name}: {', '.join(map(str, self.values or ()))}"
            case "chat":
                return f"chat: {f'<{self.player}> ' if self.player else ''}{self.text}"
            case "join":
                return f"{by}plays {self.text}"
            case "shuffle":
                return f"the deck {self.name} is put in a new order"
            case "boards":
                return f"{self.name} has the boards {self.text}"
            case "stands":
                return f"{self.place}: {self.piece}"
            case "deck":
                return f"{self.place}: {self.text}"
            case "unknown":
                return f"the module has no piece {self.piece}"
        return f"{self.name}: {self.text}" if self.name else str(self.text)
