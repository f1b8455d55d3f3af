"""From a log's steps to the referee."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve

from vkit.base.errors import InputError
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import AnyGame
from vkit.core.referee import Referee
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.core.words import Line
from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.rules import effects
from vkit.games.rolling_ranch.rules.moves import Collect, Mission, Roll
from vkit.games.rolling_ranch.rules.state import Match, State
from vkit.games.rolling_ranch.transcription import breaks, claims, faults, stamps
from vkit.games.rolling_ranch.transcription.deeds import Deed, as_moves
from vkit.games.rolling_ranch.transcription.sight import Sight, seat_numbers
from vkit.games.rolling_ranch.transcription.stamps import Stamp, Throw
from vkit.table import Reader, Seen
from vkit.table.seats import Seats
from vkit.vassal.logs import Changes, Difference, Table
from vkit.vassal.logs.commands import MODULE, integer

_MOVES = ("rescue", "cross", "pass", "build", "breed")
_DICE = ("Round", "Blue", "Yellow")


class _Fault(NamedTuple):
    time: int
    place: Place
    violations: Sequence[Violation]


class LogReader(Reader):
    """Moves are held back until the round ends or a hand corrects something, for a collection may go on.

    The reader's own view of the dice and the seats therefore takes in a step only after it has been read.
    """

    def __init__(self, game: AnyGame, setup: Setup[Match], table: Table, secrets: bool) -> None:
        super().__init__(setup, table, secrets)
        self._game = game
        self._throw = self._shown_throw()
        scopes = {n: table.scopes.get(names.scope(n), {}) for n in seat_numbers(table.properties)}
        self._sights = {
            names.scope(number): Sight(setup.figures, number, values)
            for number, values in scopes.items()
            if values.get("Player") in setup.figures.players
        }
        self._sides = {number: values.get("Side", "") for number, values in scopes.items()}
        self._sides[names.ANYONE] = names.HOT_SEAT
        self._seats = Seats(
            table, {s.player: self._sides[s.number] for s in self._sights.values()}, names.HOT_SEAT
        )
        self._cards = {sight.player: self._card(sight) for sight in self._sights.values()}
        self._time = 0
        self._deeds: dict[Sight, list[Deed]] = defaultdict(list)
        self._faults: list[_Fault] = []
        self._touched: dict[Sight, Place] = {}
        self._leftovers: dict[tuple[str, str | None], tuple[int, int]] = {}
        self._known: dict[Sight, set[str]] = defaultdict(set)  # departures that need no further finding
        self._note_leftovers()

    def position(self) -> State:
        number, blue, yellow = map(str, self._throw)
        rolled = self._throw.round > 0
        lines = [["round", number], ["roll", blue, yellow]] if rolled else []
        for sight in self._sights.values():
            mission = sight.count("Mission") or (self._cards[sight.player] if self.secrets else None)
            lines += ([sight.word, *words] for words in sight.givens(rolled, mission))
        try:
            state: State = self._game.given(self.setup, [Line(0, words) for words in lines])
        except InputError as error:
            raise IllegalMove([faults.impossible(error)]) from None
        return state

    def read(self, changes: Changes, referee: Referee, place: Place) -> None:
        self._time += 1
        rolls = [one.after for one in changes.properties if one.name == "Roll" and one.scope == MODULE]
        orders = list(self._orders(changes))
        by_hand = [fault for sight, stamp in orders if (fault := faults.of_correction(sight, stamp))]
        throw = self._shown_throw()
        if throw != self._throw and not rolls:
            by_hand.append(faults.turned(self._throw, throw))
        if rolls or by_hand:
            self._settle(referee)
        errors = len(referee.findings)
        for roll in rolls:
            self._roll(Throw.parse(roll), throw, referee, place)
        for sight, stamp in orders:
            if stamp is not None:
                self._hold(sight, stamp, place)
        self._take_in(changes, place)
        if by_hand:
            self._play_held(referee)
            referee.report(by_hand, place)
        if len(referee.findings) > errors:
            self._join_the_table(referee)

    def finish(self, referee: Referee, place: Place) -> None:
        self._settle(referee)
        known = [
            f"{sight.player} is {name}"
            for sight in self._sights.values()
            if (name := sight.values.get("Name")) != self._sides[sight.number]
        ]
        if known:
            referee.notes.append(f"At the table, {', '.join(known)}.")
        referee.notes += self._seats.notes

    def seen(self, changes: Changes) -> Seen | None:
        for one in changes.properties:
            if one.name == "Roll" and (throw := Throw.parse(one.after)):
                return Seen(f"the roll of round {throw.round}", str(throw))
        revealed, side = [], ""
        for sight, stamp in self._orders(changes):
            if stamp and stamp.order.verb == "join":
                card = f"mission {self._card(sight)}" if self.secrets else "a card that only --secrets shows"
                return Seen(f"{sight.player}'s draw of a mission", card)
            if stamp and stamp.order.verb == "reveal":
                revealed.append(sight)
                side = self._sides.get(stamp.actor, "an onlooker")
        if self.secrets:
            cards = ", ".join(f"mission {self._card(sight)} for {sight.player}" for sight in revealed)
        else:  # undo has made them secret again
            players = " and ".join(sight.player for sight in revealed)
            cards = f"the mission of {players}, which only --secrets shows"
        return Seen(f"the reveal by {side}", cards) if revealed else None

    def differences(self, found: Sequence[Difference]) -> list[str]:
        return breaks.in_words(found, {scope: sight.player for scope, sight in self._sights.items()})

    # Looking at the table

    def _shown_throw(self) -> Throw:
        return Throw(*(integer(self.table.properties.get(name, "")) for name in _DICE))

    def _card(self, sight: Sight) -> int | None:
        """The mission that lies at a seat, whether or not it has been revealed."""
        cards = (
            piece.properties for piece in self.table.pieces.values() if "Holder" in piece.body.layout.slots
        )
        return next(
            (integer(card.get("Card", "")) for card in cards if card["Holder"] == str(sight.number)), None
        )

    def _orders(self, changes: Changes) -> Iterator[tuple[Sight, Stamp | None]]:
        for one in changes.properties:
            if one.name == "Stamp" and one.scope in self._sights:
                yield self._sights[one.scope], Stamp.parse(one.after)

    def _take_in(self, changes: Changes, place: Place) -> None:
        self._throw = self._shown_throw()
        for one in changes.properties:
            if sight := self._sights.get(one.scope):
                sight.values[one.name] = one.after
                if one.name.startswith(("Mark_", "Crossed_", "Used_", "Score")):
                    self._touched[sight] = place

    def _note_leftovers(self) -> None:
        """Remember the collections that may still go on, though the referee has had their first part."""
        self._leftovers = {
            (sight.player, using): sight.leftover(using)
            for sight in self._sights.values()
            for using in (None, "barn1", "barn2")
        }

    # Holding back

    def _hold(self, sight: Sight, stamp: Stamp, place: Place) -> None:
        verb, found = stamp.order.verb, faults.of_reuse(sight, stamp, self._throw)
        over = integer(self.table.properties.get("Over", ""))
        automatic = verb == "reveal" and over  # the last action of a game reveals everybody's card
        absent = verb == "leave" and not sight.count("Joined")  # anybody may go on without them
        if not (automatic or absent):
            side = self._sides.get(stamp.actor, "")
            found += self._seats.check(side, sight.player, faults.deed(sight, stamp))
        deed = None
        if verb in _MOVES:
            try:
                move = self._game.parse(self.setup, [sight.word, *stamps.words(stamp.order)])[0]
                deed = Deed(self._time, place, move)
            except InputError as error:
                found.append(faults.impossible(error))
        elif verb in ("join", "leave"):
            self._cards[sight.player] = self._card(sight)
        if verb == ("join" if self.secrets else "reveal") and (card := self._cards[sight.player]):
            deed = Deed(self._time, place, Mission(sight.player), ((card,),))
        if verb == "reveal" and self._card(sight) != self._cards[sight.player]:
            found.append(faults.swapped(sight))
        if found:
            self._faults.append(_Fault(self._time, place, found))
        if deed is not None:
            self._deeds[sight].append(deed)

    # Passing on

    def _roll(self, stamp: Throw | None, shown: Throw, referee: Referee, place: Place) -> None:
        referee.report(faults.of_roll(stamp, self._throw, shown), place)
        referee.play(Roll(), ((shown.blue,), (shown.yellow,)), place)
        self._leftovers = {}

    def _settle(self, referee: Referee) -> None:
        """Play what was held back, and claim what the sheets then show."""
        errors = len(referee.findings)
        refused = self._play_held(referee)
        for sight, place in self._touched.items():
            found = claims.departures(sight, referee.state)
            for subject, departure in found.items():
                explained = sight.player in refused and not claims.is_of_the_score(subject)
                if explained or subject in self._known[sight]:
                    continue
                if isinstance(departure, Violation):
                    referee.report([departure], place)
                else:
                    referee.claim(departure, place)
            self._known[sight] = set(found)
        self._touched.clear()
        if len(referee.findings) > errors:
            self._join_the_table(referee)
        self._note_leftovers()

    def _play_held(self, referee: Referee) -> set[str]:
        """Gives the players who had a move refused."""
        lines = [as_moves(referee.state, deeds) for deeds in self._deeds.values()]
        refused = set()
        held: list[Sequence[Deed | _Fault]] = [self._faults, *lines]
        for one in merge(*held, key=attrgetter("time")):
            if isinstance(one, _Fault):
                referee.report(one.violations, one.place)
                continue
            if isinstance(one.move, Collect):
                self._reopen(one.move, referee)
            if not referee.play(one.move, one.outcome, one.place):
                refused.add(one.move.player)
        self._deeds.clear()
        self._faults.clear()
        return refused

    def _reopen(self, move: Collect, referee: Referee) -> None:
        """Let the rest of a collection pass for a whole one."""
        wood, nail = self._leftovers.pop((move.player, move.using), (0, 0))
        if sum(box[1] for box in move.boxes) <= wood and sum(box[2] for box in move.boxes) <= nail:
            state, turn = referee.state, referee.state.turn(move.player)
            turn = evolve(turn, used=turn.used - {move.using}) if move.using else evolve(turn, acted=False)
            referee.resume(
                effects.seated(state, state.match.seats[move.player], state.ranch(move.player), turn)
            )

    def _join_the_table(self, referee: Referee) -> None:
        """Go on from what the table shows or, if no game can have that, from the referee's own position."""
        with suppress(IllegalMove):
            referee.resume(self.position())
        for sight in self._sights.values():
            self._known[sight] = set(claims.departures(sight, referee.state))
        self._note_leftovers()
