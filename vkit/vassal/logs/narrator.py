"""Turning one log's steps into events, without giving away what the players cannot see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial

import attrs

from vkit.vassal.codec import decode, unnest
from vkit.vassal.logs.chat import plain, rolls_in, speech
from vkit.vassal.logs.commands import MODULE, Command, Join, Move, Other, SetBoards, Step, Undo
from vkit.vassal.logs.events import Event, Place
from vkit.vassal.logs.guide import Guide
from vkit.vassal.logs.passwords import pattern_for
from vkit.vassal.logs.pieces import Piece
from vkit.vassal.logs.table import Changes, PieceChange, Table
from vkit.vassal.logs.undo import UndoTracker, effect_of, strip_undo

_HIDING = ("ObscuredToOthers", "InvisibleToOthers")
_NOTES = {"NOTES": "scenario notes", "PNOTES": "public notes"}
_TEXTS = ("piece", "name", "before", "after", "text")


class Narrator:
    def __init__(self, file: str, guide: Guide | None, secrets: bool) -> None:
        self._file = file
        self._guide = guide
        self._secrets = secrets
        self._table = Table()
        self._tracker = UndoTracker()
        self._unknown: dict[str, None] = {}
        self._passwords: set[str] = set()
        self._stray = pattern_for((), ())

    def step(self, step: Step) -> list[Event]:
        """Play a step and tell it. Of the opening, only the players and the notes are told."""
        changes = self._table.apply(step)
        self._learn_passwords(step)
        for change in changes.pieces if self._guide else ():
            if change.before is None and self._guide and not self._guide.has(change.piece):
                self._unknown[self._name(change.piece)] = None
        events = list(self._played(changes)) if step.number else []
        for command in dict.fromkeys(c for c in step.commands if isinstance(c, Join | SetBoards | Other)):
            events += self._other(command, step.number)
        return [self._censored(event) for event in events]

    def end(self) -> Iterator[Event]:
        """What stands where, by map and from the top left, and the pieces that the module lacks."""
        event = partial(Event, self._file, None)
        found = []
        for piece in self._table.pieces.values():
            if (place := self._place(piece)) and (self._secrets or not piece.deck):
                id = piece.id if self._visible(piece) else None
                found.append(event("stands", piece=self._name(piece), id=id, place=place))
        for deck in self._table.piles.values():
            if deck.deck is not None and deck.map is not None:
                text = f"a deck of {len(deck.contents)}, face {'down' if deck.face_down else 'up'}"
                if deck.contents and not deck.face_down:
                    text += f", with {self._name(self._table.pieces[deck.contents[-1]])} on top"
                found.append(
                    event("deck", name=deck.deck, place=Place(deck.map, deck.x, deck.y, deck.deck), text=text)
                )
        depth = {id: -index for pile in self._table.piles.values() for index, id in enumerate(pile.contents)}
        found.sort(
            key=lambda e: (
                e.place and (e.place.map, e.place.x, e.place.y),
                e.kind,
                depth.get(e.id or "", 1),
                e.piece,
            )
        )
        found += (event("unknown", piece=name) for name in self._unknown)
        return map(self._censored, found)

    def _played(self, changes: Changes) -> Iterator[Event]:
        step = changes.step
        event = partial(Event, self._file, step.number)
        effect = effect_of(step)
        lines = [plain(line) for line in changes.chat]
        again = False
        kept: set[str] = set()
        if not effect.empty:
            played, stands = self._tracker.follow(Step(step.file, step.number, ()), effect)
            again = stands and played.times > 1
            number = played.step.number
            marked = any(isinstance(command, Undo) for command in step.commands)
            if effect.undo and number != step.number:
                text = (
                    f"step {number} is played again, by undoing its undo"
                    if stands
                    else f"undo of step {number}"
                )
                yield event("undo", text=text, undoes=None if stands else number, chat_only=not marked)
                lines = [line for line in lines if line == strip_undo(line)]
            elif effect.undo:
                yield event("undo", text="undo of an earlier step", chat_only=not marked)
            elif again:
                yield event("repeat", text="the step that was undone comes again")
        if step.mended:
            yield event(
                "warning", text="Vassal wrote only a part of this step, so its replay goes astray here"
            )
        for roll in rolls_in(changes, lines, self._guide.dice if self._guide else {}):
            kept.update(roll.properties)
            if not effect.undo and not again:
                kept.add(roll.line or "")
                yield event(
                    "roll",
                    roll.player,
                    name=roll.name,
                    values=roll.values,
                    chat_only=roll.chat_only,
                    dice=roll.dice,
                )
        for change in changes.pieces:
            yield from self._piece(change, changes)
        for deck in changes.shuffled:
            yield event("shuffle", name=deck.deck)
        for prop in changes.properties:
            if prop.before != prop.after and prop.name not in kept:
                scope = None if prop.scope == MODULE else prop.scope
                yield event("property", name=prop.name, before=prop.before, after=prop.after, text=scope)
        for line in lines:
            if line and line not in kept:
                speaker, text = speech(line)
                yield event("chat", speaker, text=text, chat_only=True)

    def _piece(self, change: PieceChange, changes: Changes) -> Iterator[Event]:
        before, after = change.before, change.after
        origin, place = self._place(before), self._place(after)
        sides = [piece for piece in (before, after) if piece is not None]
        seen = [piece for piece in sides if self._visible(piece)]
        if not seen and origin is None and place is None:
            return
        player = changes.mover.name if changes.mover else None
        name, id = self._name((seen or sides)[0]), seen[0].id if seen else None
        event = partial(Event, self._file, changes.step.number, player=player, piece=name, id=id)
        if before is None or after is None:
            yield event("add" if before is None else "remove", origin=origin, place=place)
            return
        if change.moved and (origin or place):
            yield event("move", origin=origin, place=place)
        for key, (old, new) in change.properties.items():
            public = len(seen) == 2 or (seen and key.startswith(_HIDING))
            if public and not (key == "Moved" and change.moved):
                yield event("change", place=place or origin, name=key, before=old, after=new)
        if not change.properties and not change.moved and len(seen) == 2:
            for kind in _changed_traits(before, after):
                yield event("change", place=place, text=f"its trait {kind} changes")

    def _other(self, command: Command, number: int) -> Iterator[Event]:
        event = partial(Event, self._file, number)
        if isinstance(command, Join):
            yield event("join", command.name, text=command.side)
        elif isinstance(command, SetBoards) and number:
            yield event("boards", name=command.map, text=", ".join(board.name for board in command.boards))
        elif isinstance(command, Other):
            word, _, rest = command.text.partition("\t")
            fields = [*decode(rest, "\t"), "", "", ""]
            if word in _NOTES and rest:
                yield event("note", name=_NOTES[word], text=rest)
            elif word == "PNOTE" and fields[1]:
                yield event("note", name="private note", text=fields[1] if self._secrets else "(hidden)")
            elif word == "SNOTE":
                shown = self._secrets or fields[2] != "true"
                yield event("note", name=f"delayed note {fields[0]}", text=fields[3] if shown else "(hidden)")
            elif word.startswith("TURN") and number:
                yield event("turn", text="the turn counter changes")

    def _visible(self, piece: Piece) -> bool:
        """Whether everybody at the table can tell what the piece is."""
        if self._secrets:
            return True
        deck = self._table.piles.get(piece.pile or "") if piece.deck else None
        private = self._guide is not None and piece.map in self._guide.private
        return not (
            piece.invisible or piece.mask or private or (piece.deck and (deck is None or deck.face_down))
        )

    def _name(self, piece: Piece) -> str:
        if not self._visible(piece):
            return "a card" if piece.deck else "a hidden piece"
        name = piece.full_name.strip() or (self._guide.slot_name(piece) if self._guide else "")
        return name or piece.body.layout.image or "a piece with no name"

    def _place(self, piece: Piece | None) -> Place | None:
        if piece is None or piece.map is None or (piece.invisible and not self._secrets):
            return None
        location = piece.deck
        if location is None and self._guide:
            location = self._guide.location(piece.map, piece.x, piece.y, self._table.boards.get(piece.map))
        return Place(piece.map, piece.x, piece.y, location)

    def _learn_passwords(self, step: Step) -> None:
        ids = {c.player.reveal() for c in step.commands if isinstance(c, Join | Move) and c.player}
        if not ids <= self._passwords and len(self._passwords) < 100:
            self._passwords |= ids
            public = [
                word for player in self._table.roster.values() for word in (player.name, player.side or "")
            ]
            self._stray = pattern_for(self._passwords, public)

    def _censored(self, event: Event) -> Event:
        """An event without any password that a player typed, or that a module copied into a property."""
        for field in _TEXTS if self._stray else ():
            text = getattr(event, field)
            if text and self._stray and self._stray.search(text):
                event = attrs.evolve(event, **{field: self._stray.sub("(hidden)", text)})  # type: ignore[arg-type]
        return event


def _changed_traits(before: Piece, after: Piece) -> list[str]:
    """The kinds of trait whose state differs. The states themselves may hold passwords."""
    layout = after.body.layout
    pairs = zip(layout.kinds[:-1], unnest(before.body.state), unnest(after.body.state), strict=False)
    follows = ("emb2", "footprint")
    return list(Counter(kind[:40] for kind, old, new in pairs if old != new and kind not in follows))
