"""The engine's game state, without the engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

import attrs

from vkit.vassal.logs.commands import (
    MODULE,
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
)
from vkit.vassal.logs.pieces import Body, Piece, Pile, with_properties
from vkit.vassal.logs.placement import Placement

_STARTED = "SETUP_STACK\t"
_ONE_EACH = ("PNOTE\t", "SGKC\t", "EXT\t", "LOCKSPOTAB\t")  # their first field says what they are about
_RESTORED = ("NOTES\t", "PNOTES\t", "TURN", "UNMASK\t", *_ONE_EACH)


@attrs.frozen
class Player:
    """A player. One who moves without being in the roster has a made-up name and no side."""

    name: str
    side: str | None = None


@attrs.frozen
class PieceChange:
    """What a whole step did to one piece. `before` is None if it is new, and `after` if it is gone."""

    before: Piece | None
    after: Piece | None

    @property
    def piece(self) -> Piece:
        """The piece as it was last seen."""
        piece = self.after or self.before
        assert piece is not None
        return piece

    @property
    def moved(self) -> bool:
        """Whether it was there before and after, in different places."""
        return (
            self.before is not None and self.after is not None and self.before.position != self.after.position
        )

    @property
    def properties(self) -> dict[str, tuple[str, str]]:
        """The old and new value of each property that changed."""
        if self.before is None or self.after is None or self.before.body is self.after.body:
            return {}
        old, new = self.before.properties, self.after.properties
        return {name: (old.get(name, ""), value) for name, value in new.items() if old.get(name) != value}


@attrs.frozen
class PropertyChange:
    """A global property was set, perhaps to the value that it had."""

    name: str
    before: str | None = attrs.field(repr=False)
    after: str = attrs.field(repr=False)
    scope: str = MODULE


@attrs.frozen
class Changes:
    """What a step did."""

    step: Step = attrs.field(repr=False)
    pieces: tuple[PieceChange, ...]
    """In the order in which they were first touched."""
    properties: tuple[PropertyChange, ...]
    """Every setting, in order."""
    chat: tuple[str, ...] = attrs.field(repr=False)
    mover: Player | None
    """Vassal names the player only in a step that moves something."""
    shuffled: tuple[Pile, ...] = ()
    """The decks whose cards are in a new order."""


class Table:
    """Everything that stands on the table. `Table(log.opening)` is where a log starts."""

    def __init__(self, opening: Step | None = None) -> None:
        self._placement = Placement()
        self.pieces: Mapping[str, Piece] = self._placement.pieces
        """By id. Stacks and decks are not among them."""
        self.piles: Mapping[str, Pile] = self._placement.piles
        """The stacks and decks, by id."""
        self.properties: dict[str, str] = {}
        """The module's global properties."""
        self.scopes: dict[str, dict[str, str]] = {MODULE: self.properties}
        """The global properties of the module, and of each map and zone."""
        self.boards: dict[str, tuple[BoardPlace, ...]] = {}
        """The boards of each map."""
        self.roster: dict[PlayerId, Player] = {}
        """Who has taken a side."""
        self._strangers: dict[PlayerId, Player] = {}
        self._others: dict[str, Other] = {}
        self._last_id = 0
        if opening is not None:
            self.apply(opening)

    def apply(self, step: Step) -> Changes:
        """Play a step, as Vassal's Step button does."""
        placement = self._placement
        placement.before.clear()
        placement.shuffled.clear()
        properties = []
        chat = []
        mover = None
        for command in step.commands:
            match command:
                case Change():
                    placement.change(command)
                case Move():
                    placement.move(command)
                    mover = mover or command.player
                case Chat():
                    chat.append(command.text)
                case Add():
                    placement.add(command)
                case Remove():
                    placement.remove(command.id)
                case SetProperty(name, new, old, scope):
                    values = self.scopes.setdefault(scope, {})
                    properties.append(PropertyChange(name, values.get(name, old), new, scope))
                    values[name] = new
                case SetBoards():
                    self.boards[command.map] = command.boards
                case Join():
                    self.roster[command.player] = Player(command.name, command.side)
                case Leave():
                    self.roster.pop(command.player, None)
                case Other(text) if text != _STARTED and (not step.number or text.startswith(_RESTORED)):
                    self._others[_subject(text)] = command
        pieces = tuple(
            PieceChange(before, after)
            for id, before in placement.before.items()
            if before != (after := self.pieces.get(id))
        )
        player = None if mover is None else self.player(mover)
        return Changes(step, pieces, tuple(properties), tuple(chat), player, tuple(placement.shuffled))

    def player(self, id: PlayerId) -> Player:
        """The name and side that belong to an id."""
        stranger = Player(f"unnamed player {len(self._strangers) + 1}")
        return self.roster.get(id) or self._strangers.setdefault(id, stranger)

    @property
    def decks(self) -> dict[str, Pile]:
        """The decks by name."""
        return {pile.deck: pile for pile in self.piles.values() if pile.deck is not None}

    def add_deck(self, type: str, map: str, x: int, y: int, *, face_down: bool = True) -> Pile:
        """Put an empty deck on a map. Pieces then added at its point go on top of it."""
        deck = Pile(self._new_id(), type, map, x, y, face_down=face_down)
        self._placement.add(Add(deck.id, type, deck.state))
        return self.piles[deck.id]

    def add(
        self, type: str, state: str, map: str, x: int, y: int, properties: Mapping[str, object] | None = None
    ) -> Piece:
        """Put a new piece on a map, in a stack of its own if it stacks, or on top of a deck at that point."""
        state = with_properties(type, state, properties) if properties else state
        piece = Piece(self._new_id(), Body(type, state), map, x, y)
        self._placement.add(Add(piece.id, type, piece.state))
        if deck := self._placement.deck_at(piece.position):
            self._placement.move(Move(piece.id, map, x, y, deck.contents[-1] if deck.contents else None))
        elif piece.body.layout.stacks:
            stack = Pile(self._new_id(), "stack", map, x, y, [piece.id])
            self._placement.add(Add(stack.id, stack.type, stack.state))
        return self.pieces[piece.id]

    def position(self) -> Iterator[Command]:
        """The commands that restore this table, for `write_save`. At-start stacks are not set out again."""
        for piece in self.pieces.values():
            yield Add(piece.id, piece.type, piece.state)
        for pile in self.piles.values():
            if pile.contents or pile.deck is not None:
                yield Add(pile.id, pile.type, pile.state)
        for id, player in self.roster.items():
            yield Join(id, player.name, player.side or "")
        for map, boards in self.boards.items():
            yield SetBoards(map, boards)
        for scope, values in self.scopes.items():
            zones: list[tuple[str, ...]] = [
                (scope[len(map) + 1 :], board.name, map)
                for map, boards in self.boards.items()
                if scope.startswith(f"{map}:") and scope not in self.boards
                for board in boards
            ]
            for name, value in values.items():
                for zone in zones or [()]:  # the engine ignores a board that lacks the zone
                    yield SetProperty(name, value, None, scope, zone)
        yield from self._others.values()
        yield Other(_STARTED)

    def play(self, steps: Iterable[Step]) -> Table:
        """Apply some steps, and return this table."""
        for step in steps:
            self.apply(step)
        return self

    def _new_id(self) -> str:
        while True:
            self._last_id += 1
            id = str(self._last_id)
            if id not in self.pieces and id not in self.piles:
                return id


def _subject(text: str) -> str:
    """What a command sets, so that a later one replaces it."""
    if not text.startswith(_RESTORED):
        return text
    return "\t".join(text.split("\t", 2)[: 2 if text.startswith(_ONE_EACH) else 1])
