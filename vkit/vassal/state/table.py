"""The engine's game state, without the engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import attrs

from vkit.base.values import value
from vkit.vassal.codec import decode
from vkit.vassal.logs.commands import (
    MODULE,
    Add,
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
from vkit.vassal.state.body import Body
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.surroundings import Surroundings

if TYPE_CHECKING:
    from vkit.vassal.state.catalogue import Catalogue

_STARTED = "SETUP_STACK\t"
_SUBJECTS = {"NOTES": 0, "PNOTES": 0, "UNMASK": 0, "CLOCKCONTROL": 0, "CLOCK": 2}
_SUBJECTS |= dict.fromkeys(("PNOTE", "SNOTE", "SGKC", "EXT", "LOCKSPOTAB"), 1)
"""The other commands that a save restores, and the field that says what each is about."""


@attrs.frozen
class Player:
    """A player. One who moves without being in the roster has a made-up name and no side."""

    name: str
    side: str | None = None


@value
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
        old, new = self.before, self.after
        return old is not None and new is not None and (old.x, old.y, old.map) != (new.x, new.y, new.map)

    @property
    def properties(self) -> dict[str, tuple[str, str]]:
        """The old and new value of each stored property that changed."""
        if self.before is None or self.after is None or self.before.body is self.after.body:
            return {}
        return self.after.body.changes_from(self.before.body)


@attrs.frozen
class PropertyChange:
    """A global property was set, perhaps to the value that it had."""

    name: str
    before: str | None = attrs.field(repr=False)
    after: str = attrs.field(repr=False)
    scope: str = MODULE


@value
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


class Table(Surroundings):
    """Everything that stands on the table. `Table(log.opening)` is where a log starts.

    With the module's catalogue it also knows locations, and which pieces can stack.
    """

    def __init__(self, opening: Step | None = None, catalogue: Catalogue | None = None) -> None:
        super().__init__(catalogue)
        self.roster: dict[PlayerId, Player] = {}
        """Who has taken a side."""
        self.started = False
        """Whether the module's decks and at-start stacks have been set out."""
        self.nested: Sequence[Pile] = self._placement.nested
        """The piles that were said to hold another pile, which Vassal cannot load."""
        self._strangers: dict[PlayerId, Player] = {}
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
            if type(command) is Change:  # several times as quick as `match`, for the common commands
                placement.change(command)
            elif type(command) is Move:
                placement.move(command)
                mover = mover or command.player
            elif type(command) is Chat:
                chat.append(command.text)
            elif type(command) is Add:
                placement.add(command)
            elif type(command) is SetProperty:
                name, new, values = command.name, command.new, self.scopes.setdefault(command.scope, {})
                properties.append(PropertyChange(name, values.get(name, command.old), new, command.scope))
                values[name] = new
            else:
                self._apply_rare(command, step)
        pieces = [
            PieceChange(before, after)
            for id, before in placement.before.items()
            if before != (after := self.pieces.get(id))
        ]
        player = None if mover is None else self.player(mover)
        return Changes(step, tuple(pieces), tuple(properties), tuple(chat), player, tuple(placement.shuffled))

    def _apply_rare(self, command: Command, step: Step) -> None:
        match command:
            case Remove():
                self._placement.remove(command.id)
            case SetBoards():
                self.boards[command.map] = command.boards
            case Join():
                self.roster[command.player] = Player(command.name, command.side)
            case Leave():
                self.roster.pop(command.player, None)
            case Other(text):
                if text == _STARTED:
                    self.started = True
                elif (subject := _subject(text)) or not step.number:
                    self._others[subject or text] = command

    def player(self, id: PlayerId) -> Player:
        """The name and side that belong to an id."""
        known = self.roster.get(id) or self._strangers.get(id)
        return known or self._strangers.setdefault(id, Player(f"unnamed player {len(self._strangers) + 1}"))

    def on(self, map: str) -> list[Piece | Pile]:
        """The loose pieces, stacks and decks of a map, in the order in which they came there."""
        return [self.piles.get(id) or self.pieces[id] for id in self.ids_on(map)]

    def ids_on(self, map: str) -> list[str]:
        """Their ids."""
        lists = (ids for name, ids in self._placement.standing.items() if self.map_name(name) == map)
        return list(chain.from_iterable(lists))

    def watch(self) -> set[str | None]:
        """A set that from now on gets the id of every piece and pile that changes. Its holder empties it."""
        self._placement.watchers.append(ids := set[str | None]())
        return ids

    def revision(self, map: str) -> int:
        """A number that grows whenever something on a map changes, comes or goes."""
        return sum(n for name, n in self._placement.revisions.items() if name and self.map_name(name) == map)

    def add_deck(self, type: str, map: str, x: int, y: int, *, face_down: bool = True) -> Pile:
        """Put an empty deck on a map. Pieces then added at its point go on top of it."""
        deck = Pile(self._new_id(), type, map, x, y, face_down=face_down)
        self._placement.add(Add(deck.id, type, deck.state))
        return self.piles[deck.id]

    def add(
        self,
        type: str,
        state: str,
        map: str,
        x: int,
        y: int,
        properties: Mapping[str, object] | None = None,
        *,
        merge: bool = False,
    ) -> Piece:
        """Put a new piece on a map, in a stack of its own if it stacks, or on top of a deck at that point.

        With `merge` it also goes on top of a stack that is there, if Vassal would put it there.
        """
        body = Body(type, state).with_values(properties) if properties else Body(type, state)
        pile = self._placement.joinable(Piece("", body), (map, x, y))
        joins = isinstance(pile, Pile) and (merge or pile.deck is not None)
        return self.add_pile([body], map, x, y, pile if isinstance(pile, Pile) and joins else None)[0]

    def add_pile(
        self, bodies: Iterable[Body], map: str, x: int, y: int, pile: Pile | None = None
    ) -> list[Piece]:
        """Put new pieces on top of a pile. Without one, those that stack make a new stack."""
        pieces = [Piece(self._new_id(), body, map, x, y) for body in bodies]
        for piece in pieces:
            self._placement.add(Add(piece.id, piece.type, piece.state))
            if pile is not None:
                self._placement.move(Move(piece.id, map, x, y, pile.contents[-1] if pile.contents else None))
        if pile is None and (ids := [piece.id for piece in pieces if piece.body.kind.stacks]):
            stack = Pile(self._new_id(), "stack", map, x, y, ids)
            self._placement.add(Add(stack.id, stack.type, stack.state))
        return [self.pieces[piece.id] for piece in pieces]

    def position(self, *, started: bool = True) -> Iterator[Command]:
        """The commands that restore this table. Unless `started`, Vassal adds the at-start stacks to them."""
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
            for name, text in values.items():
                for zone in zones or [()]:  # the engine ignores a board that lacks the zone
                    yield SetProperty(name, text, None, scope, zone)
        yield from self._others.values()
        if started:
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


def _subject(text: str) -> str | None:
    """What a command sets, so that a later one replaces it. None if a save does not restore it."""
    word, tab, _ = text.partition("\t")
    if word.startswith("TURN"):
        return word
    if not tab or word not in _SUBJECTS:
        return None
    fields = [*decode(text, "\t"), ""]
    return f"{word}\t{fields[_SUBJECTS[word]]}"
