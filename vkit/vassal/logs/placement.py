"""How the engine adds, removes, moves and stacks pieces."""

from __future__ import annotations

from vkit.vassal.codec import nest
from vkit.vassal.logs.commands import Add, Change, Move
from vkit.vassal.logs.layout import traits_in
from vkit.vassal.logs.pieces import Body, Piece, Pile, is_pile, position_in, restated

Position = tuple[str | None, int, int]


class Placement:
    """All the pieces and piles of a game. As in the engine, a command for an unknown id does nothing."""

    def __init__(self) -> None:
        self.pieces: dict[str, Piece] = {}
        self.piles: dict[str, Pile] = {}
        self.before: dict[str, Piece | None] = {}
        """Each piece touched since this was last cleared, as it was then."""
        self.shuffled: list[Pile] = []
        self._piles_at: dict[Position, dict[str, Pile]] = {}  # only those that a piece can join
        self._layers: dict[str, int] = {}

    def add(self, command: Add) -> None:
        self.remove(command.id)
        if is_pile(command.type):
            pile = self.piles[command.id] = Pile(command.id, command.type)
            self._restate(pile, restated(pile, command.state))
        else:
            body = Body(command.type, command.state)
            self._put(Piece(command.id, body, *position_in(body.basic())))

    def remove(self, id: str) -> None:
        if pile := self.piles.pop(id, None):
            self._unlist(pile)
            for piece in pile.contents:
                self._place(self.pieces[piece], (None, pile.x, pile.y))
        elif id in self.pieces:
            self._take_out(self.pieces[id])
            self.before.setdefault(id, self.pieces.pop(id))

    def change(self, command: Change) -> None:
        if pile := self.piles.get(command.id):
            new = restated(pile, command.new)
            if pile.deck is None and command.old is not None:
                _keep_newcomers(pile.contents, restated(pile, command.old).contents, new.contents)
            elif new.contents != pile.contents and sorted(new.contents) == sorted(pile.contents):
                self.shuffled.append(pile)
            self._restate(pile, new)
        elif piece := self.pieces.get(command.id):
            body = Body(piece.type, _merged(piece.body.state, command.old, command.new))
            position = position_in(body.basic())
            stacked = piece.pile is not None and position[0] in (piece.map, None)
            if stacked or (position[0] != piece.map and _names_stale_map(body, command)):
                self._put(Piece(piece.id, body, *piece.position, piece.pile, piece.deck))
            else:
                self._take_out(piece)
                self._put(Piece(piece.id, body, *position))

    def move(self, command: Move) -> None:
        to = command.map, command.x, command.y
        under = self.pieces.get(command.under or "")
        if under is not None and (under.position != to or under.id == command.id):
            under = None
        if pile := self.piles.get(command.id):
            # A stack that joined another is logged as a move of each piece, so this one stayed apart.
            self._unlist(pile)
            pile.map, pile.x, pile.y = to
            self._list(pile)
            for id in pile.contents:
                self._place(self.pieces[id], to, pile)
        elif piece := self.pieces.get(command.id):
            if command.map is None and piece.pile is not None:
                return  # the engine takes only a loose piece off its map
            target = self._pile_of(under) if under else self._joinable(piece, to)
            self._take_out(piece)
            self._place(piece, to, target)
            if target is not None:
                index = 0 if command.under is None else len(target.contents)
                if under and target.contents[-1] != under.id:
                    index = target.contents.index(under.id) + 1
                target.contents.insert(index, piece.id)
                self._list(target)

    def deck_at(self, position: Position) -> Pile | None:
        return next(
            (pile for pile in self._piles_at.get(position, {}).values() if pile.deck is not None), None
        )

    def _joinable(self, piece: Piece, position: Position) -> Pile | None:
        layer = self._layers.get(piece.id)
        for pile in self._piles_at.get(position, {}).values():
            if pile.deck is not None:
                return pile
            if piece.body.layout.stacks and (layer is None or pile.layer in (None, -1, layer)):
                return pile
        return None

    def _restate(self, pile: Pile, new: Pile) -> None:
        self._unlist(pile)
        for id in pile.contents:
            self._place(self.pieces[id], pile.position)
        pile.map, pile.x, pile.y = new.position
        pile.face_down, pile.layer = new.face_down, new.layer
        pile.contents = [id for id in dict.fromkeys(new.contents) if id in self.pieces]
        leaving = set(pile.contents)
        for other in {self._pile_of(self.pieces[id]) for id in pile.contents}:
            if other is not None:
                other.contents = [id for id in other.contents if id not in leaving]
                self._list(other)
        for id in pile.contents:
            self._place(self.pieces[id], pile.position, pile)
        self._list(pile)

    def _pile_of(self, piece: Piece) -> Pile | None:
        return None if piece.pile is None else self.piles[piece.pile]

    def _take_out(self, piece: Piece) -> None:
        if pile := self._pile_of(piece):
            if pile.contents[-1] == piece.id:
                pile.contents.pop()
            else:
                pile.contents.remove(piece.id)
            self._list(pile)

    def _place(self, piece: Piece, position: Position, pile: Pile | None = None) -> None:
        if pile is None:
            self._put(Piece(piece.id, piece.body, *position))
            return
        if pile.layer is not None and pile.layer >= 0:
            self._layers[piece.id] = pile.layer
        self._put(Piece(piece.id, piece.body, *position, pile.id, pile.deck))

    def _put(self, piece: Piece) -> None:
        self.before.setdefault(piece.id, self.pieces.get(piece.id))
        self.pieces[piece.id] = piece

    def _list(self, pile: Pile) -> None:
        if pile.map is not None and (pile.contents or pile.deck is not None):
            self._piles_at.setdefault(pile.position, {})[pile.id] = pile
        else:
            self._unlist(pile)

    def _unlist(self, pile: Pile) -> None:
        here = self._piles_at.get(pile.position)
        if here and here.pop(pile.id, None) and not here:
            del self._piles_at[pile.position]


def _names_stale_map(new: Body, command: Change) -> bool:
    """In old versions the state of a stacked piece named no map, or the one that it was last loose on."""
    basic = new.basic()
    return len(basic) < 5 and basic[0] == Body(new.type, command.old or "").basic()[0]


def _merged(present: str, old: str | None, new: str) -> str:
    """A change sets only the traits whose state it changes."""
    if old is None or old == present:
        return new
    now, before, after = traits_in(present), traits_in(old), traits_in(new)
    if now[:-1] == before[:-1] or not len(now) == len(before) == len(after):
        return new
    traits = [a if a != b else n for n, b, a in zip(now[:-1], before, after, strict=False)]
    try:
        return nest([*traits, after[-1]])
    except ValueError:
        return new


def _keep_newcomers(present: list[str], old: list[str], new: list[str]) -> None:
    """A change to a stack keeps the pieces that it did not know of, each above the one that it was on."""
    known = {*old, *new}
    above: dict[str | None, list[str]] = {}
    anchor = None
    staying = set(new)
    for id in present:
        if id in known:
            anchor = id if id in staying else None
        else:
            above.setdefault(anchor, []).append(id)
    new[:] = above.get(None, []) + [id for base in new for id in (base, *above.get(base, ()))]
