"""The engine's game state, without the engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import attrs

from vkit.vassal.codec import decode
from vkit.vassal.expressions import UnknownError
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
from vkit.vassal.state import surroundings
from vkit.vassal.state.body import Body
from vkit.vassal.state.context import Context
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.placement import Placement

if TYPE_CHECKING:
    from vkit.vassal.grids import Surface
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
        """The old and new value of each stored property that changed."""
        if self.before is None or self.after is None or self.before.body is self.after.body:
            return {}
        old, new = self.before.stored, self.after.stored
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
    """Everything that stands on the table. `Table(log.opening)` is where a log starts.

    With the module's catalogue it also knows locations, and which pieces can stack.
    """

    def __init__(self, opening: Step | None = None, catalogue: Catalogue | None = None) -> None:
        self.catalogue = catalogue
        """What the module says, if it was given."""
        self._placement = Placement(self._stacks_on, self._layer_of)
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
        self.started = False
        """Whether the module's decks and at-start stacks have been set out."""
        self.nested: Sequence[Pile] = self._placement.nested
        """The piles that were said to hold another pile, which Vassal cannot load."""
        self._surfaces: dict[tuple[str, tuple[BoardPlace, ...] | None], Surface] = {}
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
                case Other(text):
                    if text == _STARTED:
                        self.started = True
                    elif (subject := _subject(text)) or not step.number:
                        self._others[subject or text] = command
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

    def map_name(self, map: str) -> str:
        """A map's name. Old logs call it `Map0` instead."""
        return self.catalogue.maps[map].name if self.catalogue and map in self.catalogue.maps else map

    def surface(self, map: str | None) -> Surface | None:
        """A map with its boards in place. None without the module, or if that lacks the map."""
        if self.catalogue is None or map is None or map not in self.catalogue.maps:
            return None
        geometry = self.catalogue.geometry(map)
        key = map, self.boards.get(geometry.chooser) or self.boards.get(map)
        if key not in self._surfaces:
            self._surfaces[key] = geometry.lay_out(key[1])
        return self._surfaces[key]

    def location(self, piece: Piece) -> str | None:
        """The name of a piece's deck, or of the point where it stands. None if that has no known name."""
        surface = None if piece.deck else self.surface(piece.map)
        name = surface.name_at(piece.x, piece.y, self.global_property) if surface else piece.deck
        return name if name and (piece.deck or name != "offboard") else None

    def global_property(self, name: str, map: str | None = None, zone: str | None = None) -> str | None:
        """A property as the module, a map or a zone sees it. Raises UnknownError rather than guess."""
        return surroundings.of_map(self, map, name, zone)

    def context(self, piece: Piece, given: Mapping[str, str | None] | None = None) -> Context:
        """A piece's properties and name where it stands. `given` are such as `PlayerSide`."""
        keep_zeros = self.catalogue is not None and self.catalogue.keeps_zeros
        return Context(piece.body, partial(surroundings.of_piece, self, piece), given, keep_zeros)

    def name(self, piece: Piece) -> str:
        """A piece's name as Vassal gives it when it is not masked, without what cannot be known."""
        return self.context(piece).name(exact=False).strip()

    def restored(self, word: str) -> dict[str, str]:
        """The rest of each command such as `EXT` or `TURN` that a save would restore, by its subject."""
        texts = (command.text for command in self._others.values() if command.text.startswith(word))
        return dict(text[len(word) :].removeprefix("\t").partition("\t")[::2] for text in texts)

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
            for name, value in values.items():
                for zone in zones or [()]:  # the engine ignores a board that lacks the zone
                    yield SetProperty(name, value, None, scope, zone)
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

    def _stacks_on(self, map: str) -> bool:
        return self.catalogue is None or self.catalogue.maps.get(map) not in self.catalogue.unstacked

    def _layer_of(self, piece: Piece, map: str) -> int | None:
        if self.catalogue is None or map not in self.catalogue.maps:
            return None
        if (layers := self.catalogue.layers.get(self.catalogue.maps[map])) is None:
            return 0
        with suppress(UnknownError):
            name = self.context(piece).property(layers.property)
            return layers.layers.index(name) if name in layers.layers else len(layers.layers)
        return None


def _subject(text: str) -> str | None:
    """What a command sets, so that a later one replaces it. None if a save does not restore it."""
    word, tab, _ = text.partition("\t")
    if word.startswith("TURN"):
        return word
    if not tab or word not in _SUBJECTS:
        return None
    fields = [*decode(text, "\t"), ""]
    return f"{word}\t{fields[_SUBJECTS[word]]}"
