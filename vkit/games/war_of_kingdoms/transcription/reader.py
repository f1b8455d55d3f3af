"""From a log's steps to the referee."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from vkit.base.errors import InputError
from vkit.core.events import IllegalMove, Violation
from vkit.core.referee import Referee
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.games.war_of_kingdoms.module import layout
from vkit.games.war_of_kingdoms.module.layout import NUMBERS, SEATS, SOLO
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules import turn
from vkit.games.war_of_kingdoms.rules.figures import ENEMY, SIDES, Figures
from vkit.games.war_of_kingdoms.rules.state import State, empty
from vkit.games.war_of_kingdoms.transcription import breaks, claims
from vkit.games.war_of_kingdoms.transcription.drags import Drop, Trail, meanings
from vkit.games.war_of_kingdoms.transcription.sight import Sight, Token
from vkit.games.war_of_kingdoms.transcription.stamps import Stamp, stamps_in
from vkit.table import Reader, Seen
from vkit.table.seats import Seats
from vkit.vassal.logs import Changes, Difference, Table


class LogReader(Reader):
    """Drags and corrections are held back until the next stamp: what is put right again is no fault."""

    def __init__(self, setup: Setup[Figures], table: Table, secrets: bool) -> None:
        super().__init__(setup, table, secrets)
        self._sight = Sight(setup.figures, table)
        self._seats = Seats(table, SEATS, SOLO)
        self._serial = self._sight.number("Serial")
        self._cards = {unit.id for side in SIDES for unit in setup.figures.roster(side)}
        self._drops = count(1)
        self._trails: dict[str, Trail] = {}
        self._touched: dict[str, Place] = {}  # the last step in which a hand changed a hex or a side
        self._typed: set[str] = set()  # sides whose dice were reported as set by hand
        self._unplayed_cities = self._shows_only_cities()
        self._errors = 0
        self._astray = False

    def position(self) -> State:
        figures = self.setup.figures
        if self._unplayed_cities:
            return empty(figures, turn.MACHINE.initial, figures.start_gold)
        return self._sight.position()

    def read(self, changes: Changes, referee: Referee, place: Place) -> None:
        self._play_cities(referee, place)
        stamps = stamps_in(changes)
        if not stamps and all(change.name != "Active" for change in changes.properties):
            self._hold(changes, referee, place)
            return
        self._settle(referee, place)
        if not stamps:  # the turn was given back by hand, and the drags that follow depend on it
            self._sight.update(changes)
            self._touched["active"] = place
            self._settle(referee, place)
            return
        self._sight.update(changes)
        for index, stamp in enumerate(stamps):
            self._act(stamp, referee, place, automatic=index > 0)
        self._compare(referee, place, by_hand=False)

    def finish(self, referee: Referee, place: Place) -> None:
        self._play_cities(referee, place)
        self._settle(referee, place)
        referee.notes += self._seats.notes

    def seen(self, changes: Changes) -> Seen | None:
        return next((Seen(one.subject, one.shown) for one in stamps_in(changes) if one and one.result), None)

    def differences(self, found: Sequence[Difference]) -> list[str]:
        return list(breaks.differences(self.setup.figures, found, self._sight.number("Turn")))

    def _shows_only_cities(self) -> bool:
        """Whether nothing has happened but placing structures, which can be judged from where they stand."""
        sight, figures = self._sight, self.setup.figures
        phase = sight.properties.get("Phase")
        early = phase == layout.CITY or (
            phase == layout.ARMY and sight.active == SIDES[0] and sight.number("Due")
        )
        plain = all(
            one.undrawn
            or (one.side and one.ratings is None and one.strength == figures.full_strength(one.kind))
            for one in sight.tokens.values()
        )
        return bool(early) and plain and set(sight.gold().values()) == {figures.start_gold}

    def _play_cities(self, referee: Referee, place: Place) -> None:
        """Play the cities of the opening position, as in the set-up that is ready to play."""
        if not self._unplayed_cities:
            return
        self._unplayed_cities = False
        sight, opening = self._sight, Place(place.file, None, 0)
        for unit in sorted(self._cards.difference(*map(sight.undrawn, SIDES))):
            referee.report([_deck_edit(unit, taken=True)], opening)
        for side in SIDES:
            for id, one in sight.tokens.items():
                if one.side == side and one.at:
                    self._trails[id] = Trail(None, one, [Drop(one.at, None, opening, next(self._drops))])
            if sight.properties.get("Phase") == layout.ARMY or NUMBERS[side] < sight.number("Active"):
                self._play_drags(referee)
                referee.play(m.End(side), (), opening)

    def _hold(self, changes: Changes, referee: Referee, place: Place) -> None:
        sight = self._sight
        before = {change.piece.id: sight.tokens.get(change.piece.id) for change in changes.pieces}
        sight.update(changes)
        hands = [change.after for change in changes.properties if change.name == "Hand"]
        seat = hands[-1] if hands else changes.mover.side if changes.mover else None
        for id, old in before.items():
            if (new := sight.tokens.get(id)) != old:
                self._follow(self._trails.setdefault(id, Trail(old, old)), new, seat, place)
        for side, number in NUMBERS.items():
            edits = [c for c in changes.properties if c.name == f"Dice{number}"]
            if edits and edits[0].before != edits[-1].after:
                self._typed.add(side)
                was, now = edits[0].before or "", edits[-1].after
                message = f"{side.capitalize()}'s dice were changed by hand, from [{was}] to [{now}]."
                self._settle(referee, place)
                referee.report(
                    [Violation("dice", message, {"side": side, "before": was, "after": now})], place
                )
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

    def _settle(self, referee: Referee, place: Place) -> None:
        """Pass on the drags and corrections that were held back."""
        if self._trails or self._touched:
            self._play_drags(referee)
            self._compare(referee, place, by_hand=True)
            self._touched.clear()

    def _play_drags(self, referee: Referee) -> None:
        trails, self._trails = list(self._trails.values()), {}
        for meant in meanings(trails, referee.state):
            move, place = meant.move, meant.drop.place
            for seat in dict.fromkeys(drop.seat for drop in meant.trail.shifts()):
                self._check_seat(seat, move, referee, place)
            referee.play(move, (), place)
        for trail in trails:
            first, last = (one.unit if one and one.undrawn else None for one in (trail.first, trail.last))
            if first != last and (unit := first or last) in self._cards:
                referee.report([_deck_edit(unit, taken=bool(first))], trail.drops[-1].place)

    def _act(self, stamp: Stamp | None, referee: Referee, place: Place, automatic: bool) -> None:
        """Play a stamp. An `automatic` one, the draw after an end, comes from the ending side's seat."""
        try:
            if stamp is None:
                raise InputError("its fields are not the module's")
            move, outcome = referee.game.parse(self.setup, stamp.words())
        except InputError as error:
            referee.report([Violation("edit", f"An action's stamp cannot be read: {error.cause}.")], place)
            return
        if not (automatic and stamp.action == "draw"):
            self._check_seat(stamp.seat, move, referee, place)
        elif referee.state.winner:  # the end that led to this draw has been refused already
            return
        referee.report(self._stale(stamp), place)
        self._serial = max(self._serial, stamp.serial)
        referee.play(move, outcome, place)

    def _check_seat(self, seat: str | None, move: m.Move, referee: Referee, place: Place) -> None:
        deed = f"the move `{referee.game.format(self.setup, move)}`"
        referee.report(self._seats.check(seat, move.side, deed), place)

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

    def _compare(self, referee: Referee, place: Place, by_hand: bool) -> None:
        """Claim what the table shows. What merely follows from a refused move is not claimed too."""
        sight = self._sight
        self._astray |= any(found.severity == "error" for found in referee.findings[self._errors :])
        for words in claims.departures(sight, referee.state):
            touched = self._touched.get(words[0]) or self._touched.get(" ".join(words[:2]))
            if (by_hand and touched) or not self._astray:
                self._claim(referee, words, touched or place)
        for at in sight.figures.map.sorted(sight.forest() ^ referee.state.forest) if by_hand else ():
            fault = Violation("edit", f"The terrain of {at} was changed by hand.", {"hex": at})
            referee.report([fault], self._touched.get(at, place))
        self._astray |= any(found.severity == "error" for found in referee.findings[self._errors :])
        self._errors = len(referee.findings)
        if self._astray:
            try:
                referee.resume(sight.position())
                self._astray = False
            except IllegalMove:  # such as two pieces in a hex: join the table when they have parted
                pass

    def _claim(self, referee: Referee, words: list[str], place: Place) -> None:
        try:
            referee.claim([word.lower() for word in words], place)
        except InputError as error:
            referee.report(
                [Violation("edit", f"The table shows what no game can have: {error.cause}.")], place
            )


def _deck_edit(unit: str, taken: bool) -> Violation:
    deed = "taken from its deck by hand, not drawn at random" if taken else "put back in its deck"
    return Violation("edit", f"{unit} was {deed}.", {"unit": unit})
