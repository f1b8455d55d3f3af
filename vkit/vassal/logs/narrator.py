"""Turning one log's steps into events, without giving away what the players cannot see."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

from vkit.base.wording import counted
from vkit.vassal.codec import decode
from vkit.vassal.logs.chat import OBSERVER, bare_name, plain, speech, without_markup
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
    Undo,
)
from vkit.vassal.logs.events import Event, Kind
from vkit.vassal.logs.notes import note_in
from vkit.vassal.logs.passwords import Censor
from vkit.vassal.logs.positions import Difference
from vkit.vassal.logs.rolls import Roll, rolls_in
from vkit.vassal.logs.undo import Played, UndoTracker, effect_of, strip_undo
from vkit.vassal.logs.view import View
from vkit.vassal.logs.wording import change_of, level_names
from vkit.vassal.state.piece import Piece
from vkit.vassal.state.table import Changes, PieceChange, Table

if TYPE_CHECKING:
    from vkit.vassal.state import Catalogue
    from vkit.vassal.state.viewer import Viewer

_HIDING = ("ObscuredToOthers", "InvisibleToOthers")
_FOLLOWERS = ("emb2", "footprint")  # traits whose state only follows something else
_TEXTS = ("piece", "name", "before", "after", "scope", "text")
_texts_of = attrgetter(*_TEXTS)
_COMMON = {Add, Change, Move, Remove, Chat, SetProperty}
_DIFFERENCES_TOLD = 10
_WHY = "a log is missing, or the position was changed"
_NESTED = "the file is damaged: a stack holds another stack, which Vassal answers with an internal error"
_PARTIAL = "Vassal wrote only a part of this step, so its own replay goes astray here"


class Narrator:
    def __init__(
        self,
        file: str,
        catalogue: Catalogue | None,
        censor: Censor,
        viewer: Viewer,
        seats: dict[PlayerId, str],
        *,
        undos: bool = True,
    ) -> None:
        self._seats = seats  # the last name that each password had in this game
        self._file = file
        self._catalogue = catalogue
        self._buttons = None
        if catalogue:
            from vkit.vassal.logs.buttons import Buttons  # without a module, its classes are never imported

            self._buttons = Buttons(catalogue)
        self._censor = censor
        self._secrets = viewer.secrets
        self.table = Table(catalogue=catalogue)
        self._view = View(self.table, viewer)
        self._maps: set[str | None] = {None}
        self._tracker = UndoTracker() if undos else None
        self._players: dict[str, str] = {}
        self._first: dict[Played, int] = {}
        self._unknown: dict[str, None] = {}
        self._number = 0

    def step(self, step: Step) -> list[Event]:
        """Play a step and tell it. Of the opening, only the players, the turn and the notes are told."""
        self._number = step.number
        others: dict[Command, None] = {}
        events = []
        if not _COMMON.issuperset(map(type, step.commands)):
            others = dict.fromkeys(command for command in step.commands if type(command) not in _COMMON)
            leaving = [self.table.roster.get(c.player) for c in others if isinstance(c, Leave)]
            events += [self._event("leave", player=who.name, name=who.side) for who in leaving if who]
            self._players.clear()  # the sides may change
        nested = len(self.table.nested)
        changes = self.table.apply(step)
        if len(self.table.nested) > nested:
            events.append(self._event("warning", text=_NESTED))
        self._view.follow(changes)
        if self._catalogue:
            for change in changes.pieces:
                if change.before is None and not self._catalogue.has(change.piece.body):
                    self._unknown[self._view.name(change.piece)] = None
            maps = {change.piece.map for change in changes.pieces} - self._maps
            self._maps |= maps
            lacking = sorted(map for map in maps if map and map not in self._catalogue.maps)
            events += (self._event("warning", text=f'the module lacks the map "{map}"') for map in lacking)
        if step.number:
            events += self._played(changes)
        if others:
            events += filter(None, map(self._other, others))
            events += (self._event("warning", text=text) for text in map(self._warning, others) if text)
        return self._censored(events)

    def gap(self, earlier: str, differences: Sequence[Difference]) -> list[Event]:
        """That the position is not the one at which an earlier log ended, and the first few differences."""
        found = [difference for difference in differences if difference.property != "Moved"] or [*differences]
        count = counted(len(found), "difference")
        texts = [f"this does not go on from where {earlier} ends ({count}): {_WHY}"]
        texts += [f"meanwhile: {text}" for text in filter(None, map(self._difference, found))]
        return self._censored([self._event("gap", text=text) for text in texts[: _DIFFERENCES_TOLD + 1]])

    def end(self) -> Iterator[Event]:
        """What stands where, and the pieces that the module lacks."""
        unknown = [Event(self._file, None, "unknown", piece=name) for name in self._unknown]
        return iter(self._censored(self._view.position(self._file) + unknown))

    def _event(self, kind: Kind, **fields: Any) -> Event:
        if player := fields.get("player"):
            fields["player"] = self._bare(player)
        return Event(self._file, self._number, kind, **fields)

    def _bare(self, player: str) -> str:
        if player not in self._players:
            self._players[player] = bare_name(
                player, (seat.side or "" for seat in self.table.roster.values())
            )
        return self._players[player]

    def _faces(self, roll: Roll) -> str | None:
        if not roll.symbolic:
            return None
        shown = self._buttons.faces(roll.name, roll.values) if self._buttons else None
        return ", ".join(shown or (f"face {value}" for value in roll.values))

    def _played(self, changes: Changes) -> list[Event]:
        events = []
        lines = [plain(self._censor.replace(line)) for line in changes.chat]
        if echo := self._tracker and self._echo(self._tracker, changes.step):
            events.append(echo)
            if echo.undoes or echo.redoes:  # the rest of its chat is that of the step, which has been told
                lines = [line for line in lines if line == strip_undo(line)]
        if changes.step.mended:
            events.append(self._event("warning", text=_PARTIAL))
        names = (self._bare(player.name) for player in self.table.roster.values())
        rolls = rolls_in(changes, lines, self._buttons, names)
        for roll in () if echo else rolls:
            fields = {"name": roll.name, "values": roll.values, "dice": roll.dice, "text": self._faces(roll)}
            events.append(self._event("roll", player=roll.player, chat_only=roll.chat_only, **fields))
        mover = self._bare(changes.mover.name) if changes.mover else None
        for change in changes.pieces:
            events += self._piece(change, mover)
        for deck in changes.shuffled:
            events.append(self._event("shuffle", name=deck.deck))
        results = {name for roll in rolls for name in roll.properties} if rolls else ()
        for one in changes.properties:
            if one.before != one.after and one.name not in results:
                fields = {"name": one.name, "before": one.before, "after": one.after}
                events.append(
                    self._event("property", scope=None if one.scope == MODULE else one.scope, **fields)
                )
        told = {roll.line for roll in rolls} if rolls and not echo else ()
        for line in lines:
            if line and line not in told:
                speaker, text = speech(line)
                player = speaker and self._bare(speaker)
                events.append(Event(self._file, self._number, "chat", player, text=text, chat_only=True))
        return events

    def _echo(self, tracker: UndoTracker, step: Step) -> Event | None:
        """That a step takes an earlier one back, or plays it again."""
        if (effect := effect_of(step)).empty:
            return None
        played, stands = tracker.follow(Step(step.file, step.number, ()), effect)
        number = self._first.setdefault(played, step.number)
        if not effect.undo:
            again = f"step {number}, which was undone, comes again"
            return self._event("repeat", text=again, redoes=number) if played.times > 1 else None
        undo = partial(self._event, "undo", chat_only=not any(isinstance(c, Undo) for c in step.commands))
        if number == step.number:
            return undo(text="undo of an earlier step")
        if stands:
            return undo(text=f"step {number} is played again, by undoing its undo", redoes=number)
        return undo(text=f"undo of step {number}", undoes=number)

    def _piece(self, change: PieceChange, player: str | None) -> Iterator[Event]:
        before, after, view = change.before, change.after, self._view
        origin, place = view.place(before), view.place(after)
        seen = [piece for piece in (before, after) if piece is not None and view.shows(piece)]
        name = view.name(seen[0], True) if seen else view.name(before or change.piece)
        if before and after and before.deck and after.deck and not view.shows(after):
            seen, name = [], "a card"  # to name the cards as they arrive would give the new order away
        if not seen and origin is None and place is None:
            return
        id, file, number = seen[0].id if seen else None, self._file, self._number
        if before is None or after is None:
            yield Event(file, number, "add" if before is None else "remove", player, name, id, origin, place)
            return
        if (moved := change.moved) and (place or (origin and after.map is None)):
            yield Event(file, number, "move", player, name, id, origin, place)
        for fields in self._changes(before, after, moved, len(seen)) if before.body is not after.body else ():
            yield Event(file, number, "change", player, name, id, None, place or origin, **fields)

    def _changes(self, before: Piece, after: Piece, moved: bool, sides_seen: int) -> list[dict[str, Any]]:
        """The fields of an event for each change to a piece that players can see."""
        properties = after.body.changes_from(before.body)
        dealt = moved and (before.deck or after.deck)
        found = []
        for key, (old, new) in properties.items():
            public = sides_seen > 0 and not dealt if key.startswith(_HIDING) else sides_seen == 2
            if public and not (key == "Moved" and moved):
                slot = after.body.kind.slots[key]
                levels = level_names(after.body.trait(slot.trait)) if slot.form == "level" else []
                text = change_of(key, slot.form, self._shown(old), self._shown(new), levels)
                found.append({"name": key, "before": old, "after": new, "text": text})
        if sides_seen < 2:
            return found
        if found and (name := self._view.name(after, True)) != self._view.name(before, True):
            found[-1]["text"] += f'; it is now "{name}"'
        if not properties and not moved:
            found += [{"text": f"its trait {kind} changes"} for kind in _changed_traits(before, after)]
        return found

    def _difference(self, difference: Difference) -> str | None:
        if difference.piece is None:
            return str(difference)
        events = self._piece(difference.piece, None)
        return next((str(event) for event in events if event.name == difference.property), None)

    def _other(self, command: Command) -> Event | None:
        if isinstance(command, Join):
            return self._event("join", player=command.name, name=command.side)
        if isinstance(command, SetBoards) and self._number:
            return self._event("boards", name=command.map, text=", ".join(b.name for b in command.boards))
        if note := note_in(command):
            shown = self._secrets or not note.secret
            return self._event("note", name=note.title, text=note.text if shown else "(hidden)")
        if isinstance(command, Other) and command.text.startswith("TURN"):
            tracker, _, state = command.text.removeprefix("TURN").partition("\t")
            if counter := self._catalogue and self._catalogue.trackers.get(tracker):
                from vkit.vassal.state.turns import turn_name

                text = turn_name(counter, state, self.table.global_property)
                return self._event("turn", name=counter.name, text=text)
            return self._event("turn", text="the turn counter changes") if self._number else None
        return None

    def _warning(self, command: Command) -> str | None:
        if isinstance(command, Join) and command.side != OBSERVER:
            name = self._bare(command.name)
            if not command.player.reveal():
                return f"{name} holds {command.side} with a blank password, so anybody can claim that side"
            if (earlier := self._seats.setdefault(command.player, name)) != name:
                self._seats[command.player] = name
                return f"{earlier} and {name} share a password, so Vassal takes them for one player"
        elif isinstance(command, Other) and command.text.startswith("EXT\t") and self._catalogue:
            name, version, *_ = *decode(command.text, "\t")[1:], ""
            if name not in self._catalogue.extensions:
                return f"this game uses the extension {name}, version {version}, which was not given"
        return None

    def _shown(self, text: str) -> str:
        """A password is sought before the HTML is taken out, which may break one up, and after."""
        text = self._censor.replace(text)
        return self._censor.replace(without_markup(text)) if "<" in text else text

    def _censored(self, events: list[Event]) -> list[Event]:
        """Events without any password that a player typed, or that a module copied into a property.

        Names and words also lose their HTML. Values, and what players typed, stay as they are.
        """
        whole = "\n".join(filter(None, chain.from_iterable(map(_texts_of, events))))
        return list(map(self._cleaned, events)) if "<" in whole or self._censor.may_find(whole) else events

    def _cleaned(self, event: Event) -> Event:
        clean: dict[str, Any] = {}
        for field in _TEXTS:
            if old := getattr(event, field):
                worded = field in ("piece", "text") and event.kind not in ("chat", "note")
                if (new := self._shown(old) if worded else self._censor.replace(old)) != old:
                    clean[field] = new
        return attrs.evolve(event, **clean) if clean else event


def _changed_traits(before: Piece, after: Piece) -> list[str]:
    """The kinds of trait whose state differs. The states themselves may hold passwords."""
    states = before.body.states, after.body.states
    pairs = zip(after.body.kind.ids[:-1], *states, strict=False)
    return list(dict.fromkeys(kind[:40] for kind, old, new in pairs if old != new and kind not in _FOLLOWERS))
