"""From a log's steps to entries."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import takewhile
from operator import le
from typing import cast

from vkit.base.errors import InputError
from vkit.core.entries import Entry, Incident, Note, Play
from vkit.core.events import Violation
from vkit.core.game import AnyGame
from vkit.core.rulesets import Setup
from vkit.core.search import Candidate
from vkit.core.steps import Place
from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.rules.figures import BARNS, BUILDINGS
from vkit.games.rolling_ranch.rules.moves import Mission, Roll
from vkit.games.rolling_ranch.rules.state import Match, State
from vkit.games.rolling_ranch.transcription import breaks, claims, faults, stamps
from vkit.games.rolling_ranch.transcription.collecting import whole_collections
from vkit.games.rolling_ranch.transcription.observed import ObservedSeat, seat_numbers
from vkit.games.rolling_ranch.transcription.stamps import Stamp, Throw
from vkit.table import EntryReader, Seen
from vkit.table.reading import impossible
from vkit.table.seats import Seats
from vkit.vassal.logs import Changes, Difference, SetProperty, Table
from vkit.vassal.logs.commands import MODULE, integer

_MOVES = ("rescue", "cross", "pass", "build", "breed")
_DICE = ("Round", "Blue", "Yellow")


class LogReader(EntryReader):
    """Moves are held back until the round ends or a hand corrects something, for a collection may go on.

    The reader's own view of the dice and the seats therefore takes in a step only after it has been read.
    """

    def __init__(self, game: AnyGame, setup: Setup[Match], table: Table, secrets: bool) -> None:
        super().__init__(game, setup, table, secrets)
        self._throw = self._shown_throw()
        scopes = {n: table.scopes.get(names.scope(n), {}) for n in seat_numbers(table.properties)}
        self._observed = {
            names.scope(number): ObservedSeat(setup.figures, number, values)
            for number, values in scopes.items()
            if values.get("Player") in setup.figures.players
        }
        self._sides = {number: values.get("Side", "") for number, values in scopes.items()}
        self._sides[names.ANYONE] = names.HOT_SEAT
        self.seats = Seats(
            table, {s.player: self._sides[s.number] for s in self._observed.values()}, names.HOT_SEAT
        )
        self._cards = {seat.player: self._card(seat) for seat in self._observed.values()}
        self._times: dict[Place, int] = {}
        self._pending_moves: dict[ObservedSeat, list[Play]] = defaultdict(list)
        self._pending_faults: list[Entry] = []
        self._touched: dict[ObservedSeat, Place] = {}
        self._known: dict[ObservedSeat, set[str]] = defaultdict(set)  # departures that need no new finding

    def position(self) -> State:
        number, blue, yellow = map(str, self._throw)
        rolled = self._throw.round > 0
        lines = [["round", number], ["roll", blue, yellow]] if rolled else []
        for seat in self._observed.values():
            givens = seat.givens(rolled, self._mission(seat), self._going_on(seat))
            lines += ([seat.word, *words] for words in givens)
        return cast(State, self.given(lines))

    def opening(self, place: Place) -> Iterator[Entry]:
        """Before the first roll only missions are taken. Marks that no order made are a written save's."""
        seats = self._observed.values()
        by_hand = any(seat.count("Serial") > seat.count("Joined") for seat in seats)
        marked = any(seat.marks() or any(map(seat.crosses, BUILDINGS)) for seat in seats)
        if self._throw.round or (marked and not by_hand):
            yield from self.start_at(self.position(), place)
            return
        holders = [seat.player for seat in seats if self._cards[seat.player]]
        yield from (Incident(faults.unrecorded_draw(player), place, "warning") for player in holders)
        self._touched = dict.fromkeys(seats, place)
        yield from self._known_missions(place)
        yield from self._settle(place)

    def candidates(self, state: State, goal: State, player: str) -> Iterable[Candidate]:
        return super().candidates(state, goal, player) if state.round == goal.round else ()

    def accounts_for(self, earlier: Table | None, moves: Sequence[object]) -> bool:
        """A click that is no move, such as Done, is no gap. `catch_up` sees to the scores."""
        return True

    def catch_up(self, plays: Sequence[Play], place: Place) -> Iterator[Entry]:
        """Each sheet still shows who gave its last order."""
        for seat in self._observed.values():
            own = [
                one for one in plays if one.move.player == seat.player and not isinstance(one.move, Mission)
            ]
            self._pending_moves[seat] += own
            if self.table.properties.get("Stale") != "1":  # a written save has no scores until it is opened
                self._touched[seat] = place
            if own and (stamp := Stamp.parse(seat.values.get("Stamp", ""))):
                side = self._sides.get(stamp.actor, "")
                yield from self.seats.check(side, seat.player, faults.act(seat, stamp), place)
        yield from self._known_missions(place)

    def _known_missions(self, place: Place) -> Iterator[Entry]:
        for seat in self._observed.values():
            if (card := self._mission(seat)) and self.expected.ranch(seat.player).mission is None:
                yield Play(Mission(seat.player), ((card,),), place)

    def entries(self, changes: Changes, place: Place) -> Iterator[Entry]:
        self._times[place] = len(self._times)
        rolls = [one.after for one in changes.properties if one.name == "Roll" and one.scope == MODULE]
        orders = list(self._orders(changes))
        by_hand = [fault for seat, stamp in orders if (fault := faults.of_correction(seat, stamp))]
        throw = self._shown_throw()
        if throw != self._throw and not rolls:
            by_hand.append(faults.turned(self._throw, throw))
        if rolls or by_hand:
            yield from self._settle(place)
        earlier = self.faults
        for roll in rolls:
            yield from (Incident(one, place) for one in faults.of_roll(Throw.parse(roll), self._throw, throw))
            yield Play(Roll(), ((throw.blue,), (throw.yellow,)), place)
        for seat, stamp in orders:
            if stamp is not None:
                self._hold(seat, stamp, place)
        self._take_in(changes, place)
        if by_hand:
            yield from self._play_pending(set())
            yield from (Incident(violation, place) for violation in by_hand)
        if self.faults > earlier:
            yield from self._rejoin(place)

    def last_entries(self, place: Place) -> Iterator[Entry]:
        yield from self._settle(place)
        known = [
            f"{seat.player} is {name}"
            for seat in self._observed.values()
            if (name := seat.values.get("Name")) != self._sides[seat.number]
        ]
        if known:
            yield Note(f"At the table, {', '.join(known)}.", place)

    def seen(self, changes: Changes) -> Seen | None:
        for one in changes.properties:
            if one.name == "Roll" and (throw := Throw.parse(one.after)):
                return Seen(f"the roll of round {throw.round}", str(throw))
        revealed, side = [], ""
        for seat, stamp in self._orders(changes):
            if stamp and stamp.order.verb == "join":
                card = f"mission {self._card(seat)}" if self.secrets else "a card that only --secrets shows"
                return Seen(f"{seat.player}'s draw of a mission", card, dice=False)
            if stamp and stamp.order.verb == "reveal":
                revealed.append(seat)
                side = self._sides.get(stamp.actor, "an onlooker")
        if self.secrets:
            cards = ", ".join(f"mission {self._card(seat)} for {seat.player}" for seat in revealed)
        else:  # undo has made them secret again
            players = " and ".join(seat.player for seat in revealed)
            cards = f"the mission of {players}, which only --secrets shows"
        return Seen(f"the reveal by {side}", cards, dice=False) if revealed else None

    def differences(self, found: Sequence[Difference]) -> list[str]:
        return breaks.in_words(found, {scope: seat.player for scope, seat in self._observed.items()})

    # Looking at the table

    def _shown_throw(self) -> Throw:
        return Throw(*(integer(self.table.properties.get(name, "")) for name in _DICE))

    def _card(self, seat: ObservedSeat) -> int | None:
        """The mission that lies at a seat, whether or not it has been revealed."""
        cards = (piece.stored for piece in self.table.pieces.values() if "Holder" in piece.body.kind.slots)
        return next(
            (integer(card.get("Card", "")) for card in cards if card["Holder"] == str(seat.number)), None
        )

    def _mission(self, seat: ObservedSeat) -> int | None:
        return seat.count("Mission") or (self._cards[seat.player] if self.secrets else None)

    def _orders(self, changes: Changes) -> Iterator[tuple[ObservedSeat, Stamp | None]]:
        for one in changes.properties:
            if one.name == "Stamp" and one.scope in self._observed:
                yield self._observed[one.scope], Stamp.parse(one.after)

    def _take_in(self, changes: Changes, place: Place) -> None:
        self._throw = self._shown_throw()
        for scope in {one.scope for one in changes.properties} & self._observed.keys():
            self._observed[scope].values = dict(self.table.scopes[scope])
        for one in changes.properties:
            if one.scope in self._observed and one.name.startswith(("Mark_", "Crossed_", "Used_", "Score")):
                self._touched[self._observed[one.scope]] = place

    def _going_on(self, seat: ObservedSeat) -> list[str | None]:
        """The collections that have begun, and whose leftovers pay for boxes still to be crossed."""
        commands = (command for step in self.upcoming for command in step.commands)
        settings = (command for command in commands if isinstance(command, SetProperty))
        boxes: Counter[tuple[str | None, str]] = Counter()
        for one in takewhile(lambda setting: setting.name != "Roll", settings):
            own = one.name == "Stamp" and one.scope == names.scope(seat.number)
            if own and (stamp := Stamp.parse(one.new)) and stamp.order.verb == "cross":
                boxes[None if stamp.order.using == names.NONE else stamp.order.using, stamp.order.where] += 1
        crosses = {using: (boxes[using, "wood"], boxes[using, "nail"]) for using in (None, *BARNS)}
        return [
            using for using, due in crosses.items() if any(due) and all(map(le, due, seat.leftover(using)))
        ]

    # Holding back

    def _hold(self, seat: ObservedSeat, stamp: Stamp, place: Place) -> None:
        verb, found = stamp.order.verb, self._pending_faults
        found += (Incident(violation, place) for violation in faults.of_reuse(seat, stamp, self._throw))
        over = integer(self.table.properties.get("Over", ""))
        automatic = verb == "reveal" and over  # the last action of a game reveals everybody's card
        absent = verb == "leave" and not seat.count("Joined")  # anybody may go on without them
        if not (automatic or absent):
            side = self._sides.get(stamp.actor, "")
            found += self.seats.check(side, seat.player, faults.act(seat, stamp), place)
        if verb in _MOVES:
            try:
                move = self.game.parse(self.setup, [seat.word, *stamps.words(stamp.order)])[0]
                self._pending_moves[seat].append(Play(move, (), place))
            except InputError as error:
                found.append(Incident(impossible(error), place))
        elif verb in ("join", "leave"):
            self._cards[seat.player] = self._card(seat)
        card = self._cards[seat.player]
        again = verb == "reveal" and card == self.expected.ranch(seat.player).mission  # a save hides it anew
        if verb == ("join" if self.secrets else "reveal") and card and not again:
            self._pending_moves[seat].append(Play(Mission(seat.player), ((card,),), place))
        if verb == "reveal" and self._card(seat) != self._cards[seat.player]:
            found.append(Incident(faults.swapped(seat), place))

    # Passing on

    def _settle(self, place: Place) -> Iterator[Entry]:
        """Play what was held back, and claim what the sheets then show."""
        earlier, refused = self.faults, set[str]()
        yield from self._play_pending(refused)
        for seat, touched in self._touched.items():
            found = claims.departures(seat, self.expected)
            for subject, one in found.items():
                explained = seat.player in refused and not claims.is_of_the_score(subject)
                if not (explained or subject in self._known[seat]):
                    yield Incident(one, touched) if isinstance(one, Violation) else self.claim(one, touched)
            self._known[seat] = set(found)
        self._touched.clear()
        if self.faults > earlier:
            yield from self._rejoin(place)

    def _play_pending(self, refused: set[str]) -> Iterator[Entry]:
        """Adds the players whose moves the rules refuse to `refused`."""
        moves = [whole_collections(self.expected, plays) for plays in self._pending_moves.values()]
        pending: list[Sequence[Entry]] = [self._pending_faults, *moves]
        for entry in merge(*pending, key=lambda entry: self._times.get(entry.place, -1)):
            earlier = self.faults
            yield entry
            if isinstance(entry, Play) and self.faults > earlier:
                refused.add(entry.move.player)
        self._pending_moves.clear()
        self._pending_faults.clear()

    def _rejoin(self, place: Place) -> Iterator[Entry]:
        yield from self.rejoin(place)
        for seat in self._observed.values():
            self._known[seat] = set(claims.departures(seat, self.expected))
