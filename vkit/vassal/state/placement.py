"""How the engine adds, removes, moves and stacks pieces."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from itertools import count, islice

from vkit.vassal.logs.commands import Add, Change, Move
from vkit.vassal.state.body import Body
from vkit.vassal.state.piece import Piece, Pile, is_pile, position_in, read_pile

Position = tuple[str | None, int, int]

_MOST_TRIED = 200  # of the things at one point, so that a heap of loose pieces takes linear time
MADE = "made-"  # starts the id of a stack that the engine makes without logging it


class Placement:
    """All the pieces and piles of a game. As in the engine, a command for an unknown id does nothing.

    `stacks_on` says whether pieces stack on a map, and `layer_of` gives a piece's layer there, if known.
    `raises_on` says whether what moved last comes to the front there. Unless the table is `drawable`, which
    takes its module, no time is spent on what else does.
    """

    def __init__(
        self,
        stacks_on: Callable[[str], bool],
        layer_of: Callable[[Piece, str], int | None],
        raises_on: Callable[[str], bool],
        drawable: bool,
    ) -> None:
        self.pieces: dict[str, Piece] = {}
        self.piles: dict[str, Pile] = {}
        self.standing: dict[str, dict[str, None]] = defaultdict(dict)
        """The loose pieces, decks and stacks of pieces on each map, from the bottom up."""
        self.revisions: dict[str | None, int] = defaultdict(int)
        self.watchers: list[set[str | None]] = []
        """Each set gets the id of every piece and pile that changes."""
        self.before: dict[str, Piece | None] = {}
        """Each piece touched since this was last cleared, as it was then."""
        self.shuffled: list[Pile] = []
        self.nested: list[Pile] = []
        """The piles that were said to hold another pile."""
        self._stacks_on, self._layer_of, self._raises_on = stacks_on, layer_of, raises_on
        self._drawable = drawable
        self._where: dict[str, Position] = {}
        self._at: dict[Position, dict[str, None]] = {}
        self._layers: dict[str, int] = {}
        self._made = (f"{MADE}{number}" for number in count(1))

    def add(self, command: Add) -> None:
        if command.id in self.pieces or command.id in self.piles:
            self.remove(command.id)
        if is_pile(command.type):
            pile = self.piles[command.id] = read_pile(command.id, command.type, command.state)
            self._fill(pile, pile.contents)
        else:
            body = Body(command.type, command.state)
            self._put(Piece(command.id, body, *position_in(body.basic())))

    def remove(self, id: str) -> None:
        if pile := self.piles.pop(id, None):
            self._stand(id, None)
            for piece in pile.contents:
                self._place(self.pieces[piece], (None, pile.x, pile.y))
        elif id in self.pieces:
            self._raise(id)
            self.revisions[self.pieces[id].map] += 1
            self._take_out(self.pieces[id])
            self._stand(id, None)
            self.before.setdefault(id, self.pieces.pop(id))

    def change(self, command: Change) -> None:
        if pile := self.piles.get(command.id):
            new = read_pile(pile.id, pile.type, command.new, pile.layer)
            if pile.deck is None and command.old is not None:
                _keep_newcomers(
                    pile.contents, read_pile(pile.id, pile.type, command.old).contents, new.contents
                )
            elif new.contents != pile.contents and sorted(new.contents) == sorted(pile.contents):
                self.shuffled.append(pile)
            self._restate(pile, new)
        elif piece := self.pieces.get(command.id):
            body = piece.body.changed(command.old, command.new)
            basic = body.basic()
            stacked = piece.pile is not None and basic[0] in (piece.map, "null")
            # A place that the change leaves alone is not set, and in old logs it may be stale.
            if stacked or (command.old is not None and Body(piece.type, command.old).basic() == basic):
                self._put(Piece(piece.id, body, piece.map, piece.x, piece.y, piece.pile, piece.deck))
            else:
                self._take_out(piece)
                self._put(Piece(piece.id, body, *position_in(basic)))
            if self._drawable and body.kind.dynamic:
                self._reinsert(self.pieces[piece.id], command)

    def _reinsert(self, piece: Piece, command: Change) -> None:
        """Setting a dynamic property puts a piece that stands alone on its map anew, and so in front."""
        alone = piece.pile is None or (piece.deck is None and len(self.piles[piece.pile].contents) == 1)
        if alone and piece.body.kind.sets_dynamic(command.old or "", command.new):
            self._to_front(piece.pile or piece.id)

    def move(self, command: Move) -> None:
        self._move(command)
        self._raise(command.id)

    def _raise(self, id: str) -> None:
        """The last-move highlighter brings a piece's pile to the front. An invisible one must not show so."""
        if piece := self.pieces.get(id):
            id = "" if piece.invisible else piece.pile or id
        if id in self._where and self._raises_on(self._where[id][0] or ""):
            self._to_front(id)

    def _to_front(self, id: str) -> None:
        if id in self._where:
            map = self._where[id][0] or ""
            self.standing[map][id] = self.standing[map].pop(id)
            self.revisions[map] += 1

    def _move(self, command: Move) -> None:
        to = command.map, command.x, command.y
        under = self.pieces.get(command.under or "")
        if under is not None and (under.position != to or under.id == command.id):
            under = None
        if pile := self.piles.get(command.id):
            if pile.deck is None and pile.contents and self._merge(pile, to, under):
                return
            pile.map, pile.x, pile.y = to
            self._list(pile)
            for id in pile.contents:
                self._place(self.pieces[id], to, pile)
        elif piece := self.pieces.get(command.id):
            if command.map is None and piece.pile is not None:
                return  # the engine takes only a loose piece off its map
            self._drop(piece, to, under, bottom=command.under is None)

    def _merge(self, stack: Pile, to: Position, under: Piece | None) -> bool:
        """Move a stack's pieces onto what is at a point. It stays apart if its layer is unknown."""
        top = self.pieces[stack.contents[-1]]
        target = under or self.joinable(top, to)
        if target is None or stack is target or target.id in stack.contents:
            return False
        if under is None and self._layer(top, to[0] or "") is None:
            return False
        for id in list(stack.contents):
            self._drop(self.pieces[id], to, under, bottom=False)
            under = under and self.pieces[id]
        return True

    def _drop(self, piece: Piece, to: Position, under: Piece | None, *, bottom: bool) -> None:
        """Join a pile or a loose piece. Failing that, a piece that was loose gets a stack of its own."""
        target = self.piles.get(under.pile or "", under) if under else self.joinable(piece, to)
        if isinstance(target, Piece):
            target = None if target.id == piece.id else self._new_stack(target)
        elif target is None and piece.pile is None and self.can_stack(piece, to[0]):
            self._new_stack(Piece(piece.id, piece.body, *to))
            return
        if target is None or target.id != piece.pile:
            self._take_out(piece)
        else:
            target.contents.remove(piece.id)
        self._place(piece, to, target)
        if target is not None:
            index = 0 if bottom else len(target.contents)
            if under and target.contents[-1] != under.id:
                index = target.contents.index(under.id) + 1
            target.contents.insert(index, piece.id)

    def can_stack(self, piece: Piece, map: str | None) -> bool:
        return map is not None and piece.body.kind.stacks and self._stacks_on(map)

    def joinable(self, piece: Piece, position: Position) -> Piece | Pile | None:
        """What a piece joins if it is put at a point."""
        map = position[0] or ""
        for id in islice(self._at.get(position, ()), _MOST_TRIED):
            other = self.piles.get(id) or self.pieces[id]
            if isinstance(other, Pile) and other.deck is not None:
                return other
            top = other if isinstance(other, Piece) else self.pieces[other.contents[-1]]
            if self.can_stack(piece, map) and (top is not other or top.body.kind.stacks):
                layers = [self._layer(one, map) for one in (piece, top)]
                if None in layers or layers[0] == layers[1]:
                    return other
        return None

    def _layer(self, piece: Piece, map: str) -> int | None:
        """Without the module, a piece's layer is that of the last stack that it was in."""
        layer = self._layer_of(piece, map)
        return self._layers.get(piece.id) if layer is None else layer

    def _new_stack(self, piece: Piece) -> Pile:
        id = next(id for id in self._made if id not in self.piles)
        pile = self.piles[id] = Pile(id, "stack", *piece.position, [piece.id])
        self._place(piece, piece.position, pile)
        self._list(pile)
        return pile

    def _restate(self, pile: Pile, new: Pile) -> None:
        staying = set(new.contents)
        for id in [id for id in pile.contents if id not in staying]:
            self._place(self.pieces[id], pile.position)
        pile.map, pile.x, pile.y = new.position
        pile.face_down, pile.layer = new.face_down, new.layer
        self._fill(pile, new.contents)

    def _fill(self, pile: Pile, ids: list[str]) -> None:
        """Make these a pile's contents, and take them out of any other."""
        pieces = {id: self.pieces[id] for id in ids if id in self.pieces}
        if len(pieces) < len(ids) and not self.piles.keys().isdisjoint(ids):
            self.nested.append(pile)
        pile.contents, position, emptied = list(pieces), pile.position, {None, pile.id}
        for piece in pieces.values():
            if piece.pile not in emptied:
                emptied.add(piece.pile)
                other = self.piles[piece.pile or ""]
                other.contents = [id for id in other.contents if id not in pieces]
                self._list(other)
            self._place(piece, position, pile)
        self._list(pile)

    def _take_out(self, piece: Piece) -> None:
        if piece.pile is not None:
            pile = self.piles[piece.pile]
            if pile.contents[-1] == piece.id:
                pile.contents.pop()
            else:
                pile.contents.remove(piece.id)
            self._list(pile)

    def _place(self, piece: Piece, position: Position, pile: Pile | None = None) -> None:
        map, x, y = position
        if pile is None:
            self._put(Piece(piece.id, piece.body, map, x, y))
            return
        if pile.layer is not None and pile.layer >= 0:
            self._layers[piece.id] = pile.layer
        self._put(Piece(piece.id, piece.body, map, x, y, pile.id, pile.deck))

    def _put(self, piece: Piece) -> None:
        old = self.pieces.get(piece.id)
        self.before.setdefault(piece.id, old)
        self.pieces[piece.id] = piece
        self.revisions[piece.map] += 1
        for ids in self.watchers:
            ids.update((piece.id, piece.pile))
        if old and old.map != piece.map:
            self.revisions[old.map] += 1
        if piece.pile is None or piece.id in self._where:
            self._stand(piece.id, None if piece.pile else piece.position)

    def _list(self, pile: Pile) -> None:
        self.revisions[pile.map] += 1
        for ids in self.watchers:
            ids.add(pile.id)
        self._stand(pile.id, pile.position if pile.contents or pile.deck is not None else None)
        if not pile.contents and pile.id.startswith(MADE):
            del self.piles[pile.id]

    def _stand(self, id: str, position: Position | None) -> None:
        old = self._where.get(id)
        if old == position:
            return
        if old is not None:
            del self._where[id], self._at[old][id]
            if not self._at[old]:
                del self._at[old]
            if position is None or position[0] != old[0]:
                del self.standing[old[0] or ""][id]
                self.revisions[old[0]] += 1
        if position is not None and position[0] is not None:
            self._where[id] = position
            self._at.setdefault(position, {})[id] = self.standing[position[0]][id] = None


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
