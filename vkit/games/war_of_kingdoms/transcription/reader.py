"""From a log's steps to entries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import count
from typing import cast

from attrs import evolve

from vkit.base.errors import InputError
from vkit.base.files import cited
from vkit.core.entries import Entry, Incident, Play
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.core.search import Candidate
from vkit.core.steps import Place
from vkit.core.words import fold, split
from vkit.games.war_of_kingdoms.module.layout import NUMBERS, SEATS, SOLO
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.figures import ENEMY, SIDES, Figures
from vkit.games.war_of_kingdoms.rules.state import State
from vkit.games.war_of_kingdoms.transcription import breaks, claims, gaps, openings
from vkit.games.war_of_kingdoms.transcription.drags import Drop, Trail, dragged_moves, trails_of, unfinished
from vkit.games.war_of_kingdoms.transcription.observed import Observed, Token
from vkit.games.war_of_kingdoms.transcription.stamps import Stamp, stamps_in
from vkit.table import EntryReader, Seen
from vkit.table.seats import Seats
from vkit.vassal.logs import Changes, Difference, Table
from vkit.vassal.logs.commands import integer

_DRAGS = m.PlaceStructure, m.Deploy, m.March


class LogReader(EntryReader):
    """Drags and corrections are held back until the next stamp: what is put right again is no fault."""

    def __init__(self, game: AnyGame, setup: Setup[Figures], table: Table, secrets: bool) -> None:
        super().__init__(game, setup, table, secrets)
        self._observed = Observed(setup.figures, table)
        self.seats = Seats(table, SEATS, SOLO)
        self._serial = self._observed.number("Serial")
        self._cards = {unit.id for side in SIDES for unit in setup.figures.roster(side)}
        self._drops = count(1)
        self._trails: dict[str, Trail] = {}
        self._touched: dict[str, Place] = {}  # the last step in which a hand changed a hex or a side
        self._typed: set[str] = set()  # sides whose dice were reported as set by hand
        self._marches: dict[str, tuple[m.March, Place]] = {}  # the last legal move to each hex

    def position(self) -> State:
        """A unit that is known to have moved or acted has done so, though a hand took off its mark."""
        shown, known = self._state_of(self._observed), self.expected
        if (shown.turn, shown.active) != (known.turn, known.active) or shown.phase != "units":
            return shown
        own = shown.units(shown.active).keys()
        return evolve(shown, moved=shown.moved | (known.moved & own), acted=shown.acted | (known.acted & own))

    def _state_of(self, observed: Observed) -> State:
        lines = self.game.describe(observed.position())
        return cast(State, self.given(split(fold(line))[1:] for line in lines))

    def opening(self, place: Place) -> Iterator[Entry]:
        observed = self._observed
        if not openings.in_set_up(observed):
            self._trails, earlier = unfinished(observed, place), copy(observed)
            earlier.tokens = observed.tokens | {
                id: one.first for id, one in self._trails.items() if one.first
            }
            yield from self.start_at(self._state_of(earlier), place)
            return
        plays = list(openings.plays(observed, place))
        drawn = (play.outcome[0] for play in plays if play.outcome)
        for unit in sorted(self._cards.difference(*map(observed.undrawn, SIDES), *drawn)):
            yield Incident(_deck_edit(unit, taken=True), place)
        seated = {player.side for player in self.table.roster.values()}
        unseated = [side for side in SIDES if seated.isdisjoint((SEATS[side], SOLO))]
        for violation in openings.warnings(self.game, self.setup, observed, plays, unseated):
            yield Incident(violation, place, "warning")
        self._touched = dict.fromkeys(openings.oddities(observed), place)
        yield from self._hold_last_drags(plays, place)

    def candidates(self, state: State, goal: State, player: str) -> Iterator[Candidate]:
        return gaps.candidates(state, goal, player, self._observed.in_drawn_order)

    def reached(self, state: State, goal: State) -> bool:
        return gaps.reached(state, goal)

    def accounts_for(self, earlier: Table | None, moves: Sequence[m.Move]) -> bool:
        """An attack that missed leaves the position as it was, but every stamp is counted."""
        before = integer(earlier.properties.get("Serial", "")) if earlier else 0
        return self._serial - before == sum(not isinstance(move, _DRAGS) for move in moves)

    def catch_up(self, plays: Sequence[Play], place: Place) -> Iterator[Entry]:
        """The table still shows who made the last drag and the last stamp."""
        properties = self._observed.properties
        stamp = Stamp.parse(properties.get("Stamp", ""))
        dragged = [play.move for play in plays if isinstance(play.move, _DRAGS)]
        stamped = [play.move for play in plays if not isinstance(play.move, (*_DRAGS, m.Draw))]
        for seat, moves in ((properties.get("Hand"), dragged), (stamp.seat if stamp else None, stamped)):
            yield from self._check_seat(seat or None, moves[-1], place) if moves else ()
        yield from self._hold_last_drags(plays, place)

    def _hold_last_drags(self, plays: Sequence[Play], place: Place) -> Iterator[Entry]:
        done = max((n + 1 for n, play in enumerate(plays) if not isinstance(play.move, _DRAGS)), default=0)
        yield from plays[:done]
        self._trails = trails_of([play.move for play in plays[done:]], self._observed, place)

    def entries(self, changes: Changes, place: Place) -> Iterator[Entry]:
        stamps = stamps_in(changes)
        if not stamps and all(change.name != "Active" for change in changes.properties):
            yield from self._hold(changes, place)
            return
        yield from self._settle(place)
        self._observed.update(changes)
        for index, stamp in enumerate(stamps):
            yield from self._act(stamp, place, automatic=index > 0)
        if not stamps:  # the turn was given back by hand, and the drags that follow depend on it
            self._touched["active"] = place
        yield from self._compare(place)

    def last_entries(self, place: Place) -> Iterator[Entry]:
        return self._settle(place)

    def seen(self, changes: Changes) -> Seen | None:
        shown = (one for one in stamps_in(changes) if one and one.result)
        return next((Seen(one.subject, one.shown, dice=one.action != "draw") for one in shown), None)

    def differences(self, found: Sequence[Difference]) -> list[str]:
        return list(breaks.differences(self.setup.figures, found, self._observed.number("Turn")))

    def _hold(self, changes: Changes, place: Place) -> Iterator[Entry]:
        observed = self._observed
        before = {change.piece.id: observed.tokens.get(change.piece.id) for change in changes.pieces}
        observed.update(changes)
        hands = [change.after for change in changes.properties if change.name == "Hand"]
        seat = hands[-1] if hands else changes.mover.side if changes.mover else None
        for id, old in before.items():
            if (new := observed.tokens.get(id)) != old:
                self._follow(self._trails.setdefault(id, Trail(old, old)), new, seat, place)
        for side, number in NUMBERS.items():
            edits = [c for c in changes.properties if c.name == f"Dice{number}"]
            if edits and edits[0].before != edits[-1].after:
                self._typed.add(side)
                was, now = edits[0].before or "", edits[-1].after
                message = f"{side.capitalize()}'s dice were changed by hand, from [{was}] to [{now}]."
                yield from self._settle(place)
                yield Incident(Violation("dice", message, {"side": side, "before": was, "after": now}), place)
            if any(change.name == f"Gold{number}" for change in changes.properties):
                self._touched[f"{side} gold"] = place

    def _follow(self, trail: Trail, new: Token | None, seat: str | None, place: Place) -> None:
        old, trail.last = trail.last, new
        if not (old and new) or (old.at, old.undrawn) != (new.at, new.undrawn):
            trail.drops.append(Drop(new.at if new else None, seat, place, next(self._drops)))
        dragged = old and new and new.solid and (new.at not in (None, old.at) or old.undrawn != new.undrawn)
        for one in (old, new):
            if one is not None and not dragged:
                self._touched[one.at or f"{one.side} reserve"] = place

    def _settle(self, place: Place) -> Iterator[Entry]:
        """The drags and corrections that were held back."""
        if self._trails or self._touched:
            yield from self._play_drags()
            yield from self._compare(place)

    def _play_drags(self) -> Iterator[Entry]:
        trails, self._trails = list(self._trails.values()), {}
        for dragged in dragged_moves(trails, self.expected):
            move, place = dragged.move, dragged.drop.place
            for seat in dict.fromkeys(drop.seat for drop in dragged.trail.shifts()):
                yield from self._check_seat(seat, move, place)
            earlier = self.faults
            yield Play(move, (), place)
            if isinstance(move, m.March) and self.faults == earlier:
                self._marches[move.target] = move, place
        for trail in trails:
            first, last = (one.unit if one and one.undrawn else None for one in (trail.first, trail.last))
            if first != last and (unit := first or last) in self._cards:
                yield Incident(_deck_edit(unit, taken=bool(first)), trail.drops[-1].place)

    def _act(self, stamp: Stamp | None, place: Place, automatic: bool) -> Iterator[Entry]:
        """Play a stamp. An `automatic` one, the draw after an end, comes from the ending side's seat."""
        try:
            if stamp is None:
                raise InputError("its fields are not the module's")
            move, outcome = self.game.parse(self.setup, stamp.words())
        except InputError as error:
            yield Incident(Violation("edit", f"An action's stamp cannot be read: {error.cause}."), place)
            return
        if not (automatic and stamp.action == "draw"):
            yield from self._check_seat(stamp.seat, move, place)
        elif self.expected.winner:  # the end that led to this draw has been refused already
            return
        yield from (Incident(violation, place) for violation in self._stale(stamp))
        self._serial = max(self._serial, stamp.serial)
        yield Play(move, outcome or (), place)

    def _check_seat(self, seat: str | None, move: m.Move, place: Place) -> Iterator[Entry]:
        act = f"the move `{self.game.format(self.setup, move)}`"
        if isinstance(move, m.March) and move.origin in self._marches:
            last, made = self._marches[move.origin]
            if (last.side, last.origin) == (move.side, move.target):
                where = f"{cited(made.file, place.file)}, step {made.step}"
                act += f", which took back the legal move `{self.game.format(self.setup, last)}` of {where}"
        return self.seats.check(seat, move.side, act, place)

    def _stale(self, stamp: Stamp) -> list[Violation]:
        """The faults of an action whose dice Vassal did not roll for it."""
        subject = stamp.subject[0].upper() + stamp.subject[1:]
        if stamp.serial <= self._serial:
            message = f"{subject} repeats the serial number {stamp.serial}: an old action was copied."
            return [Violation("dice", message, {"serial": stamp.serial})]
        faults = []
        rolls = zip((stamp.side, ENEMY[stamp.side]), (stamp.result, stamp.back), stamp.rolled, strict=False)
        for side, dice, serial in rolls:
            if dice and serial != stamp.serial and (serial or side not in self._typed):
                source = f"rolled for action {serial}" if serial else "set by hand"
                used = f"{side}'s dice [{' '.join(dice)}], which were {source}"
                message = f"{subject}, action {stamp.serial}, uses {used}."
                faults.append(
                    Violation("dice", message, {"serial": stamp.serial, "rolled": serial, "side": side})
                )
            self._typed.discard(side)
        return faults

    def _compare(self, place: Place) -> Iterator[Entry]:
        """Claim what the table shows. What merely follows from an earlier fault is not claimed too."""
        observed, touched, explained = self._observed, self._touched, bool(self.faults)
        for words in claims.departures(observed, self.expected):
            by_hand = touched.get(words[0]) or touched.get(" ".join(words[:2]))
            if by_hand or not explained:
                yield self.claim([word.lower() for word in words], by_hand or place)
        for at in observed.figures.map.sorted(observed.forest() ^ self.expected.forest) if touched else ():
            fault = Violation("edit", f"The terrain of {at} was changed by hand.", {"hex": at})
            yield from [Incident(fault, touched[at])] if at in touched else ()
        touched.clear()
        yield from self.rejoin(place)


def _deck_edit(unit: str, taken: bool) -> Violation:
    how = "taken from its deck by hand, not drawn at random" if taken else "put back in its deck"
    return Violation("edit", f"{unit} was {how}.", {"unit": unit})
